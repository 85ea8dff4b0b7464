"""One fight played to its end, by the same steps as at the table."""

from dataclasses import dataclass
from random import Random
from typing import Literal

from rules import play
from rules.core.fields import RefusedError
from rules.core.rounding import increments
from rules.core.time_chart import TURN
from rules.encounters.conduct import Conduct, member_of
from rules.encounters.lineup import Lineup
from rules.play import THREE_DICE, Combatant, Fight, Roller
from rules.play.damage import STUN_MULTIPLIER
from rules.play.dice import Die

MOST_TURNS = 10
_USUAL_SIZE = 10

Winner = Literal["heroes", "foes", ""]


@dataclass(frozen=True, kw_only=True)
class Trial:
    winner: Winner  # empty if both sides or neither still stood after MOST_TURNS
    turns: int  # of twelve Segments from the start, with the last one begun
    effort: int  # its Phases, which count for more in a crowd, since each takes longer to play
    fallen: tuple[int, ...]  # a member, for each of its copies that went down
    dying: tuple[int, ...]  # those of them who were at 0 BODY or less
    used: frozenset[tuple[int, str]]  # as in Conduct


def _assembled(lineup: Lineup, *, foes_first: bool) -> Fight:
    fight = Fight()
    for at in (*lineup.foes, *lineup.heroes) if foes_first else (*lineup.heroes, *lineup.foes):
        member, condition = lineup.members[at], lineup.ready[at].condition
        # A player's character joins only once, so each of a hero's group of Followers joins under a ref of its own.
        batches = [1] * member.copies if member.side == "player" else [member.copies]
        for number, copies in enumerate(batches):
            ref = f"{at}/{number}"
            fight, _ = play.add(fight, member.fighter, member.side, ref=ref, copies=copies, condition=condition)
    return fight


def _with_damage_rolled(fight: Fight, lineup: Lineup, roller: Roller) -> Fight:
    die = roller.die
    while (pending := fight.pending) and pending.check.success:
        if not (due := play.damage_due(fight)):
            fight = play.apply_maneuver(fight, roller).fight
            continue
        located = pending.attack.takes_location and (due.kind == "killing" or lineup.hit_locations)
        try:
            fight = play.roll_damage(
                fight,
                play.throw(play.dice_of(due), die),
                play.throw(THREE_DICE, die).total if located else None,
                multiplier=play.throw(STUN_MULTIPLIER, die).total if pending.attack.covers_area else 0,
                negation_die=die,
                knockback_die=die if lineup.knockback else None,
            ).fight
        except RefusedError:  # more dice than a roll can have
            fight = play.drop_attack(fight).fight
    return fight


def _is_down(who: Combatant) -> bool:
    return who.status.knocked_out or who.status.body <= 0


def _sides(fight: Fight, lineup: Lineup) -> set[Winner]:
    standing = (each for each in fight.combatants if member_of(each) not in lineup.crewed)
    return {"foes" if each.side == "foe" else "heroes" for each in standing}


def _die_of(chance: Random) -> Die:
    return lambda: int(6 * chance.random()) + 1


def play_trial(lineup: Lineup, seed: int, number: int) -> Trial:
    """The same for the same seed and number, whichever were played before it."""
    chance = Random(f"{seed}/{number}")
    roller = Roller(_die_of(chance))
    conduct = Conduct(lineup, chance, roller)
    fallen: list[Combatant] = []
    # Whoever joined first wins the last tie for going first, so the sides take turns at that.
    fight = play.begin(_assembled(lineup, foes_first=number % 2 == 1), roller.die).fight
    began, phases = fight.now, 0
    while True:
        for who in filter(_is_down, fight.combatants):
            fight = play.remove(fight, who.id).fight
            fallen.append(who)
        if len(_sides(fight, lineup)) < 2 or fight.now - began >= MOST_TURNS * TURN:
            break
        before = fight
        if fight.current:
            fight = _with_damage_rolled(conduct.act(fight), lineup, roller)
        if fight is before:
            fight = play.advance(fight, roller.die).fight
            phases += 1
    standing = _sides(fight, lineup)
    return Trial(
        winner=standing.pop() if len(standing) == 1 else "",
        turns=min(MOST_TURNS, increments(fight.now - began + 1, TURN)),
        effort=phases * max(lineup.size, _USUAL_SIZE) // _USUAL_SIZE,
        fallen=tuple(map(member_of, fallen)),
        dying=tuple(member_of(who) for who in fallen if who.status.body <= 0),
        used=frozenset(conduct.used),
    )
