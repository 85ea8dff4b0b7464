"""Switching a Power off, and the Side Effects that come apart from its use."""

from collections.abc import Container
from dataclasses import replace

from rules.core.fields import RefusedError
from rules.play.condition import Condition
from rules.play.dice import Roller
from rules.play.fight import Fight, FightStep, LogLine, update_combatant
from rules.play.fighter import Fighter
from rules.play.power_costs import active_in_use, end_for_share
from rules.play.side_effects import suffer
from rules.play.slots import unprepared
from rules.play.usable import power_called


def switch_off(fight: Fight, combatant: str, key: str, roller: Roller) -> FightStep:
    """`key` is a Running Power's id, or a Power's for every use of it. This can be done at any moment."""
    who = fight[combatant]
    stopped = [(running, power) for running, power in who.running if key in (running.id, power.id)]
    if not stopped:
        raise RefusedError("That is not on.")
    lines: list[LogLine] = []
    for running, power in stopped:
        who = who.switched_off(running.id)
        endings = [each for each in power.side_effects if each.when == "ending"]
        who, log = suffer(who, endings, active_in_use(who, power, running.share), roller)
        lines += log
    return update_combatant(fight, who, lines)


def set_off_side_effects(fight: Fight, combatant: str, power: str, roller: Roller) -> FightStep:
    """For those that only the GM can know to be due, as after a named act."""
    who = fight[combatant]
    found = power_called(who, power)
    if not found.side_effects:
        raise RefusedError(f"{found.name} has no Side Effects.")
    return update_combatant(fight, *suffer(who, found.side_effects, found.active, roller))


def still_owned(condition: Condition, fighter: Fighter) -> Condition:
    """After a change to the sheet. A Power that can no longer be on stops, and the rest cost what they now cost."""
    left_out, on = {each.id for each in unprepared(fighter, condition)}, []
    for running in condition.on:
        power = fighter.powers_by_id.get(running.power)
        if running.granted:
            on.append(running)
        elif power and power.stays_on and power.id not in left_out:
            # What it does to others keeps the size that it began with, and so its cost.
            on.append(
                running if running.on_others else replace(running, upkeep=end_for_share(power.upkeep, running.share))
            )
    return condition if tuple(on) == condition.on else replace(condition, on=tuple(on))


def still_kept_up(condition: Condition, running: Container[str]) -> Condition:
    """Without what was kept up by a Power that stopped while this character was elsewhere. `running` are ids."""

    def stands(kept_by: str) -> bool:
        return not kept_by or kept_by in running

    if not stands(condition.form_kept_by):
        condition = replace(condition, form="", form_kept_by="")
    kept = replace(
        condition,
        called=tuple(each for each in condition.called if stands(each.kept_by)),
        on=tuple(each for each in condition.on if stands(each.kept_by)),
        lasting=condition.lasting.mapped(lambda each: each if stands(each.kept_by) else None),
    )
    return condition if kept == condition else kept
