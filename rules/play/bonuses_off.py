"""Combat Skill Levels and Talents count with no attack while they are off or stowed."""

from collections.abc import Container, Iterator
from dataclasses import replace

from rules.effects.attacks.moves import Move
from rules.effects.scope import Group, amount_of
from rules.play.changes import with_attacks_summed
from rules.play.fighter import Fighter


def _groups(groups: tuple[Group, ...], off: Container[str]) -> Iterator[Group]:
    for group in groups:
        kept = tuple(each for each in group.addends if each.ability not in off)
        if total := group.total - amount_of(group.addends) + amount_of(kept):
            yield replace(group, total=total, addends=kept)


def _move(move: Move, off: Container[str]) -> Move:
    had = move.bonuses
    bonuses = replace(had, levels=tuple(_groups(had.levels, off)), talents=tuple(_groups(had.talents, off)))
    return move if bonuses == had else replace(move, bonuses=bonuses)


def without_bonuses_off(fighter: Fighter) -> Fighter:
    if not (arsenal := fighter.arsenal) or not fighter.unavailable:
        return fighter
    moves = tuple(_move(each, fighter.unavailable) for each in arsenal.moves)
    if moves == arsenal.moves:
        return fighter
    return with_attacks_summed(replace(fighter, arsenal=replace(arsenal, moves=moves)))
