"""What takes longer than a Phase: Extra Time, and reloading."""

from dataclasses import replace
from typing import Literal

from rules.core.fields import RefusedError
from rules.core.time_chart import TURN
from rules.effects.powers.power import Delay
from rules.play.actions import acting_anywhere, check_not_busy, close_missed_attack
from rules.play.combatant import FULL, Combatant, Underway
from rules.play.fight import Fight, FightStep, LogLine, line_hiding_npc_numbers, public_line, update_combatant


def underway_for(fight: Fight, who: Combatant, name: str, delay: Delay) -> Underway:
    timing: Literal["dex", "half-dex", "last"] = "half-dex" if delay.half_dex else "dex"
    wait = delay.seconds
    if delay.next_phase:
        wait = min(((each - fight.segment - 1) % TURN + 1 for each in who.phases), default=TURN)
    elif 0 < wait < TURN:
        timing = "last"
    return Underway(name=name, at=fight.now + wait, timing=timing, no_other_actions=delay.no_other_actions)


def waiting_line(fight: Fight, who: Combatant, underway: Underway) -> LogLine:
    turn, segment = divmod(underway.at - 1, TURN)
    moment = {"dex": "in", "half-dex": "at half DEX in", "last": "at the end of"}[underway.timing]
    when = f"Segment {segment + 1}" + (f" of Turn {turn:,}" if turn != fight.turn else "")
    text = f"It takes effect {moment} {when}."
    return LogLine(text, "It takes time." if who.npc else text)


def has_lost_its_target(fight: Fight, combatant: str) -> bool:
    """Whether the next blow of their Multiple Attack is at someone who has left the fight."""
    blow = fight[combatant].underway
    return bool(blow and blow.unpaid and blow.use and all(each.id not in blow.use.targets for each in fight.combatants))


def give_up(fight: Fight, combatant: str) -> FightStep:
    """Drop what is under way, as when the GM rules that it is interrupted. What was paid is lost."""
    who = fight[combatant]
    if not who.underway:
        raise RefusedError(f"{who.name} has nothing under way.")
    line = line_hiding_npc_numbers(who, f"{who.name} breaks off", who.underway.name)
    return update_combatant(fight, replace(who, underway=None), [line])


def reloaded(fight: Fight, who: Combatant, charges: str) -> FightStep:
    who = who.with_condition(unloaded=tuple(key for key in who.condition.unloaded if key != charges))
    return update_combatant(fight, who, [public_line(f"{who.name} reloads.")])


def reload(fight: Fight, combatant: str, charges: str) -> FightStep:
    """Change an empty clip. `charges` is a key of `Condition.unloaded`."""
    fight = close_missed_attack(fight)
    who = fight[combatant]
    if charges not in who.condition.unloaded or charges not in who.fighter.charges:
        raise RefusedError("That needs no reloading.")
    who = acting_anywhere(fight, combatant, FULL)
    supply = who.fighter.charges[charges]
    if not (fight.turn and supply.reload.waits):
        return reloaded(fight, who, charges)
    check_not_busy(who)
    underway = replace(underway_for(fight, who, "reloading", supply.reload), reloading=charges, no_other_actions=True)
    lines = [public_line(f"{who.name} begins to reload."), waiting_line(fight, who, underway)]
    return update_combatant(fight, replace(who, underway=underway), lines)
