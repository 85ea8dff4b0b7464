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


def _with(who: Combatant, running: Running, *new: Running) -> Combatant:
    return who.with_condition(
        on=tuple(kept for each in who.condition.on for kept in (new if each.id == running.id else (each,)))
    )


def _keep(who: Combatant, running: Running, power: Power, die: Die, *, high: bool) -> Outcome:
    lines: list[LogLine] = []
    if running.phases is not None:
        if running.phases <= 1:
            return _with(who, running), lines
        who = _with(who, running, replace(running, phases=running.phases - 1))
    if running.upkeep > end_at_hand(who, running.reserve):
        return _with(who, running), [line_hiding_npc(who, f"{who.name} has too little END for {power.name}.")]
    if running.upkeep:
        if running.reserve:
            paid = draw_on(who.condition, who.fighter, running.reserve, running.upkeep)
        else:
            paid = lose(who.condition, who.fighter, "end", running.upkeep)
        who = replace(who, condition=paid)
        lines.append(
            replace(line_hiding_npc(who, f"{who.name} pays {running.upkeep} END for {power.name}."), minor=True)
        )
    active = active_in_use(who, power, running.share)
    if power.roll and power.roll.every_phase and (needed := roll_needed(power.roll, who.figures, active)) is not None:
        check = Check(power.roll.kind, needed, high=high).roll(throw(THREE_DICE, die).total)
        lines.append(
            replace(line_hiding_npc(who, f"{who.name} rolls to keep {power.name}, {check.text}."), minor=check.success)
        )
        if not check.success:
            due = [each for each in power.side_effects if each.when in ("failure", "ending")]
            who, suffered = suffer(_with(who, running), due, active, Roller(die))
            lines += suffered
    return who, lines


def pay_upkeep(who: Combatant, die: Die, *, high: bool) -> Outcome:
    """As a Phase begins. Nobody burns STUN for this: what cannot be paid for stops, the newest first."""
    lines: list[LogLine] = []
    for running, power in list(who.running):
        if any(each.id == running.id for each in who.condition.on):
            who, log = _keep(who, running, power, die, high=high)
            lines += log
    return who, lines
