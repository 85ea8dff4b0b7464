"""NPCs that share a sheet act as a mob: one after another, with one Next for them all."""

from dataclasses import replace

from rules.play.combatant import Combatant
from rules.play.dice import Die
from rules.play.fight import Fight, FightStep, LogLine, public_line
from rules.play.turn import advance, next_to_act


def _has_underway_ready(who: Combatant) -> bool:
    return who.underway is not None and who.underway.ready


def mate_is_next(fight: Fight) -> bool:
    if not fight.current or _has_underway_ready(fight[fight.current]):
        return False
    current = fight[fight.current]
    following = next_to_act(fight.with_combatant(replace(current, left=0)))
    return following is not None and following.mob == current.mob


def usual_target(fight: Fight, who: Combatant) -> str:
    """The id of their last target if that one is still up, or else of the target of the last of their mob to act."""
    up = {each.id for each in fight.combatants if not (each.status.knocked_out or each.status.dead)}
    mates = sorted((each for each in fight.combatants if each.mob == who.mob), key=lambda each: each.acted_at)
    return next((each.aimed_at for each in (who, *reversed(mates)) if each.aimed_at in up), "")


def _is_done(who: Combatant) -> bool:
    return not who.extra and (who.holding or not who.left or not who.able)


def pass_on(fight: Fight, die: Die) -> FightStep:
    """When one of a mob is done, the next of it has the Phase. A miss stays open to cards."""
    lines: list[LogLine] = []
    missed, rolled, began_with = fight.pending, fight.open_roll, fight.current
    if missed and missed.check.success:
        return FightStep(fight, ())
    while mate_is_next(fight) and _is_done(fight[fight.current]):
        fight, log = advance(fight, die)
        lines += log
    if fight.current == began_with:
        return FightStep(fight, ())
    return FightStep(replace(fight, pending=missed, open_roll=rolled), (*lines, phase_line(fight)))


def advance_past_mob(fight: Fight, die: Die) -> FightStep:
    """`advance`, and past the rest of a mob whose Phase it is."""
    lines: list[LogLine] = []
    while True:
        more = mate_is_next(fight)
        fight, log = advance(fight, die)
        lines += log
        if not more or _has_underway_ready(fight[fight.current]):
            return FightStep(fight, tuple(lines))


def phase_line(fight: Fight) -> LogLine:
    if not fight.current:
        return public_line("Nobody has a Phase.")
    who = fight[fight.current]
    return public_line(f"What {who.name} began is ready." if _has_underway_ready(who) else f"{who.name} has the Phase.")
