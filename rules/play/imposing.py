"""The GM puts an effect on a character, corrects one, or ends one."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, get_args

from rules.catalogue.effects.using import CombatValueShare
from rules.core.fields import MAX_LEVELS, RefusedError, printable
from rules.core.time_chart import LONGEST
from rules.effects.powers.power import FigureChange
from rules.play.dice import Die
from rules.play.fight import Fight, FightStep, line_hiding_npc, line_hiding_npc_numbers, public_line, update_combatant
from rules.play.lasting.effect import LastingEffect
from rules.play.lasting.recurring import Exposure
from rules.play.lasting.states import CHANGEABLE, Prone, TypedCondition
from rules.play.repeating import strike_exposed

LONGEST_NAME = 60
_MOST_CHANGE = 1000


def impose(
    fight: Fight,
    combatant: str,
    name: str,
    *,
    changes: Mapping[str, int] | None = None,
    ocv: CombatValueShare = "full",
    dcv: CombatValueShare = "full",
    seconds: int | None = None,
) -> FightStep:
    """Any condition, such as Poisoned. `changes` are by the keys of CHANGEABLE. Players see its name."""
    name, changes = " ".join(printable(name).split()), changes or {}
    if not 0 < len(name) <= LONGEST_NAME:
        raise RefusedError(f"Name the condition, in at most {LONGEST_NAME} characters.")
    if not changes.keys() <= CHANGEABLE.keys() or any(abs(each) > _MOST_CHANGE for each in changes.values()):
        raise RefusedError(f"A condition changes a Characteristic or a defense, by at most {_MOST_CHANGE:,}.")
    if not {ocv, dcv} <= set(get_args(CombatValueShare)):
        raise RefusedError("A Combat Value is full, half or zero.")
    if seconds is not None and not 1 <= seconds <= LONGEST:
        raise RefusedError("A condition lasts from a Segment to a century, or until it is ended.")
    figures = tuple(FigureChange(key, amount) for key, amount in changes.items() if amount)
    effect = TypedCondition(name=name, figures=figures, ocv=ocv, dcv=dcv, remaining=seconds)
    who = fight[combatant].under(effect)
    return update_combatant(
        fight, who, [line_hiding_npc_numbers(who, f"{who.name} is under “{name}”", effect.detail(who.fighter))]
    )


def knock_down(fight: Fight, combatant: str) -> FightStep:
    who = fight[combatant]
    if who.condition.lasting.prone or not who.fighter.kind.creature:
        return FightStep(fight, ())
    return update_combatant(fight, who.under(Prone()), [public_line(f"{who.name} is prone.")])


def expose(fight: Fight, combatant: str, susceptibility: str, die: Die) -> FightStep:
    """To the Susceptibility with that id. It strikes at once or, until the effect is ended, after each interval."""
    who = fight[combatant]
    if not (to := next((each for each in who.fighter.susceptibilities if each.id == susceptibility), None)):
        raise RefusedError(f"{who.name} has no such Susceptibility.")
    if not (to.every or to.each_phase):
        return update_combatant(fight, *strike_exposed(who, to, die))
    if any(each.to.id == to.id for each in who.condition.lasting.exposures):
        raise RefusedError(f"{who.name} is exposed to that already.")
    line = line_hiding_npc(who, f"{who.name} is exposed: {to.name}.")
    return update_combatant(fight, who.under(Exposure(to=to, due_in=to.every)), [line])


def end_effect(fight: Fight, combatant: str, effect: int) -> FightStep:
    who = fight[combatant]
    return update_combatant(fight, who.swapping(who.condition.lasting.find(effect), None))


def effect_numbers(effect: LastingEffect) -> dict[str, tuple[str, int]]:
    """The label and present value of each number, by the key that `correct_effect` takes."""
    names = effect.numbers | ({} if effect.remaining is None else {"remaining": "Segments left"})
    return {key: (name, getattr(effect, key)) for key, name in names.items()}


def correct_effect(fight: Fight, combatant: str, effect: int, what: str, value: int) -> FightStep:
    """0 ends it."""
    who = fight[combatant]
    found = who.condition.lasting.find(effect)
    if what not in effect_numbers(found):
        raise RefusedError(f"{found.label} has no “{what[:40]}” to change.")
    name, was = effect_numbers(found)[what]
    most = LONGEST if what == "remaining" else MAX_LEVELS // 10
    if not 0 <= value <= most:
        raise RefusedError(f"{name} must be between 0 and {most:,}.")
    new: dict[str, Any] = {what: value}
    line = line_hiding_npc(who, f"The GM corrects {found.label} on {who.name}: {name} from {was} to {value}.")
    return update_combatant(fight, who.swapping(found, replace(found, **new) if value else None), [line])
