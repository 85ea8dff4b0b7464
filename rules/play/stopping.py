"""Switching a Power off, and the Side Effects that come apart from its use."""

from collections.abc import Container
from dataclasses import replace

from rules.core.fields import RefusedError
from rules.play.activation import active_in_use, power_called
from rules.play.condition import Condition
from rules.play.dice import Roller
from rules.play.fight import Fight, FightStep, LogLine, update_combatant
from rules.play.side_effects import suffer


def switch_off(fight: Fight, combatant: str, key: str, roller: Roller) -> FightStep:
    """`key` is a Running Power's id, or a Power's for every use of it. This can be done at any moment."""
    who, lines = fight[combatant], list[LogLine]()
    if not (stopped := [(running, power) for running, power in who.running if key in (running.id, power.id)]):
        raise RefusedError("That is not on.")
    for running, power in stopped:
        who = who.with_condition(on=tuple(each for each in who.condition.on if each.id != running.id))
        endings = [each for each in power.side_effects if each.when == "ending"]
        who, log = suffer(who, endings, active_in_use(who, power, running.share), roller)
        lines += log
    return update_combatant(fight, who, lines)


def set_off_side_effects(fight: Fight, combatant: str, power: str, roller: Roller) -> FightStep:
    """For those that only the GM can know to be due, as after a named act."""
    who = fight[combatant]
    if not (found := power_called(who, power)).side_effects:
        raise RefusedError(f"{found.name} has no Side Effects.")
    return update_combatant(fight, *suffer(who, found.side_effects, found.active, roller))


def still_kept_up(condition: Condition, running: Container[str]) -> Condition:
    """Without what was kept up by a Power that stopped while this character was elsewhere. `running` are ids."""
    if all(not each.kept_by or each.kept_by in running for each in (*condition.on, *condition.lasting)):
        return condition
    return replace(
        condition,
        on=tuple(each for each in condition.on if not each.kept_by or each.kept_by in running),
        lasting=condition.lasting.mapped(lambda each: each if not each.kept_by or each.kept_by in running else None),
    )
