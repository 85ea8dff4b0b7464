"""Keeping Powers on from one Phase to the next."""

from dataclasses import replace

from rules.effects.powers.power import Power
from rules.play.combatant import Combatant
from rules.play.condition import Running
from rules.play.defending import roll_needed
from rules.play.dice import THREE_DICE, Die, Roller, throw
from rules.play.fight import LogLine, Outcome, line_hiding_npc
from rules.play.health import lose
from rules.play.power_costs import active_in_use
from rules.play.side_effects import suffer
from rules.play.success import Check
from rules.play.supplies import draw_on


def end_at_hand(who: Combatant, reserve: str) -> int:
    """In that Endurance Reserve or, with no key, the character's own."""
    return who.status.supplies.get(reserve, 0) if reserve else who.status.end


def _with_phases_left(who: Combatant, running: Running, phases: int) -> Combatant:
    new = replace(running, phases=phases)
    return who.with_condition(on=tuple(new if each.id == running.id else each for each in who.condition.on))


def _roll_to_keep(who: Combatant, running: Running, power: Power, die: Die, *, high: bool) -> Outcome:
    """For a Power whose roll is made in every Phase."""
    if not (power.roll and power.roll.every_phase):
        return who, []
    active = active_in_use(who, power, running.share)
    needed = roll_needed(power.roll, who.figures, active)
    if needed is None:
        return who, []
    check = Check(power.roll.kind, needed, high=high).roll(throw(THREE_DICE, die).total)
    line = line_hiding_npc(who, f"{who.name} rolls to keep {power.name}, {check.text}.", minor=check.success)
    if check.success:
        return who, [line]
    due = [each for each in power.side_effects if each.when in ("failure", "ending")]
    who, suffered = suffer(who.switched_off(running.id), due, active, Roller(die))
    return who, [line, *suffered]


def _keep(who: Combatant, running: Running, power: Power, die: Die, *, high: bool) -> Outcome:
    lines: list[LogLine] = []
    if running.phases is not None:
        if running.phases <= 1:
            return who.switched_off(running.id), lines
        who = _with_phases_left(who, running, running.phases - 1)
    if running.upkeep > end_at_hand(who, running.reserve):
        return who.switched_off(running.id), [line_hiding_npc(who, f"{who.name} has too little END for {power.name}.")]
    if running.upkeep:
        if running.reserve:
            paid = draw_on(who.condition, who.fighter, running.reserve, running.upkeep)
        else:
            paid = lose(who.condition, who.fighter, "end", running.upkeep)
        who = replace(who, condition=paid)
        lines.append(line_hiding_npc(who, f"{who.name} pays {running.upkeep} END for {power.name}.", minor=True))
    who, rolled = _roll_to_keep(who, running, power, die, high=high)
    lines += rolled
    return who, lines


def pay_upkeep(who: Combatant, die: Die, *, high: bool) -> Outcome:
    """As a Phase begins. Nobody burns STUN for this: what cannot be paid for stops, the newest first."""
    lines: list[LogLine] = []
    for running, power in list(who.running):
        if any(each.id == running.id for each in who.condition.on):
            who, log = _keep(who, running, power, die, high=high)
            lines += log
    return who, lines
