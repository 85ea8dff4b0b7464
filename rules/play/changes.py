"""What a change to one figure does to a Fighter. Powers, lasting effects and the GM's corrections all come here."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any

from rules.effects.attacks.attack import Attack
from rules.effects.attacks.plan import at_share
from rules.effects.attacks.rows import attack_rows
from rules.effects.combat import Defense
from rules.effects.combat.defenses import Reduction
from rules.effects.equipment.load import load_at
from rules.effects.powers.power import FigureChange
from rules.effects.rolls import characteristic_roll
from rules.effects.sources import EVERYWHERE
from rules.play.fighter import CHARACTERISTIC_FIELDS, NATURAL_MOVEMENT, Fighter, Guard

MOST_SPD = 12
_NUMBERS = CHARACTERISTIC_FIELDS | {
    "initiative": "initiative",
    "dex_roll": "dex_roll",
    "perception": "perception",
    "knockback": "knockback_resistance",
}
_NEVER_NEGATIVE = ("spd", "con", "rec", "end", "knockback_resistance")
_DEFENSES = ("pd", "ed", "mental", "power")


def guards_of(each_place: Iterable[Guard]) -> tuple[Guard, ...]:
    """Neighbours that are alike become one."""
    guards: list[Guard] = []
    for guard in each_place:
        if guards and (guards[-1].pd, guards[-1].ed) == (guard.pd, guard.ed):
            guards.pop()
        guards.append(guard)
    return tuple(guards)


def in_play(attack: Attack) -> Attack:
    """A fight has no use for a row's working."""
    return replace(attack, level_sources=(), working=())


def with_attacks_summed(fighter: Fighter) -> Fighter:
    if not (arsenal := fighter.arsenal):
        return fighter
    attacker = fighter.attacker
    rows = attack_rows(arsenal, {move.attack.id: attacker for move in arsenal.moves})
    return replace(fighter, attacks=tuple(in_play(row) for row in rows if row.id not in attacker.unavailable))


def with_attack_shares(fighter: Fighter, shares: Mapping[str, Fraction]) -> Fighter:
    """With those attacks, by id, at that share of their size. With none of it, an attack is gone."""
    if not shares or not (arsenal := fighter.arsenal):
        return fighter
    moves = []
    for move in arsenal.moves:
        share = shares.get(move.attack.id)
        moves.append(replace(move, attack=at_share(move.attack, share, arsenal.points_per_end)) if share else move)
    unavailable = (*fighter.unavailable, *(key for key, share in shares.items() if not share))
    return with_attacks_summed(replace(fighter, arsenal=replace(arsenal, moves=tuple(moves)), unavailable=unavailable))


def _defense(defense: Defense, key: str, changes: Iterable[FigureChange], worn: int) -> Defense:
    """`worn` is the best piece of armour that it counts already."""
    for change in changes:
        total, resistant, amount = defense.total, defense.resistant, change.amount
        if change.figure == f"resistant_{key}":
            resistant = max(0, resistant + amount)
            total = max(total, resistant)
        elif change.figure == key:
            if change.worn:
                amount, worn = max(0, amount - worn), max(amount, worn)
            total = max(0, total + amount)
            resistant = max(0, min(total, resistant + amount if change.resistant else resistant))
        else:
            continue
        defense = Defense(
            total,
            resistant,
            hardened=max(defense.hardened, 0 if change.resistant else change.hardened),
            resistant_hardened=max(defense.resistant_hardened, change.hardened if change.resistant else 0),
            impenetrable=max(defense.impenetrable, change.impenetrable),
        )
    return defense


def _defenses(fighter: Fighter, changes: Sequence[FigureChange]) -> dict[str, Any]:
    armour = [each for power in fighter.powers if power.does == "passive" for each in power.changes if each.worn]

    def at(holder: Fighter | Guard, key: str, roll: int | None) -> Defense:
        def covers(change: FigureChange) -> bool:
            return roll is None or not change.locations or roll in change.locations

        worn = max((each.amount for each in armour if each.figure == key and covers(each)), default=0)
        return _defense(getattr(holder, key), key, filter(covers, changes), worn)

    def guard(roll: int) -> Guard:
        holder = next((each for each in fighter.guards if roll <= each.up_to), None) or fighter
        return Guard(roll, at(holder, "pd", roll), at(holder, "ed", roll))

    return {key: at(fighter, key, None) for key in _DEFENSES} | {"guards": guards_of(map(guard, sorted(EVERYWHERE)))}


def _reductions(reductions: tuple[Reduction, ...], change: FigureChange) -> tuple[Reduction, ...]:
    """A negative one takes away the Reduction of that size."""
    meant = Reduction(change.sort, abs(change.amount), change.resistant)
    return (*reductions, meant) if change.amount > 0 else tuple(each for each in reductions if each != meant)


def _targeting(groups: tuple[str, ...], change: FigureChange) -> tuple[str, ...]:
    """A negative one takes the Sense Group away."""
    return (*groups, change.sort) if change.amount > 0 else tuple(each for each in groups if each != change.sort)


def _added_to(amounts: dict[str, int], key: str, amount: int) -> dict[str, int]:
    return amounts | {key: max(0, amounts.get(key, 0) + amount)}


def _add_what_follows(before: Fighter, new: dict[str, Any]) -> None:
    """To `new`: the rolls that move with DEX and INT, and the load's penalties, which move with STR."""

    def add(name: str, amount: int) -> None:
        new[name] = new.get(name, getattr(before, name)) + amount

    if "dex" in new:
        add("initiative", new["dex"] - before.dex)
        add("dex_roll", roll_moved(before.dex, new["dex"]))
    if "intelligence" in new:
        add("perception", roll_moved(before.intelligence, new["intelligence"]))
    if "strength" in new and before.load_kg:
        was, load = load_at(before.load_kg, before.strength), load_at(before.load_kg, new["strength"])
        add("dex_roll", load.dcv - was.dcv)
        add("dcv", before.burden)
        new["burden"] = min(-load.dcv, max(0, new["dcv"]))
        new["load_end"] = load.end_per_turn
        add("dcv", -new["burden"])


def roll_moved(was: int, value: int) -> int:
    """By how much a roll on a Characteristic changes with it."""
    return characteristic_roll(value).target - characteristic_roll(was).target


def _moved(attack: Attack, before: Fighter, after: Fighter) -> Attack:
    ocv = after.omcv - before.omcv if attack.uses_omcv else after.ocv - before.ocv
    return replace(
        attack, ocv=None if attack.ocv is None else attack.ocv + ocv, dcv=attack.dcv + after.dcv - before.dcv
    )


def changed(fighter: Fighter, changes: Sequence[FigureChange]) -> Fighter:
    if not changes:
        return fighter
    new: dict[str, Any] = {}
    for change in changes:
        figure, amount = change.figure, change.amount
        if name := _NUMBERS.get(figure):
            new[name] = new.get(name, getattr(fighter, name)) + amount
        elif figure in ("flash", "negation"):
            new[figure] = _added_to(new.get(figure, getattr(fighter, figure)), change.sort, amount)
        elif figure in NATURAL_MOVEMENT or change.sort == "movement":
            new["movement"] = _added_to(new.get("movement", fighter.movement), figure, amount)
        elif figure == "reduction":
            new[figure] = _reductions(new.get(figure, fighter.reduction), change)
        elif figure == "targeting":
            new[figure] = _targeting(new.get(figure, fighter.targeting), change)
    if any(each.figure.removeprefix("resistant_") in _DEFENSES for each in changes):
        new |= _defenses(fighter, changes)
    _add_what_follows(fighter, new)
    new |= {name: max(0, new[name]) for name in _NEVER_NEGATIVE if name in new}
    new["spd"] = min(MOST_SPD, new.get("spd", fighter.spd))
    after = replace(fighter, **new)
    if after.strength != fighter.strength and after.arsenal:
        return with_attacks_summed(after)
    if (after.ocv, after.omcv, after.dcv) != (fighter.ocv, fighter.omcv, fighter.dcv):
        return replace(after, attacks=tuple(_moved(each, fighter, after) for each in after.attacks))
    return after
