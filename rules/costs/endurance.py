"""What an ability costs in END each time it is used."""

from fractions import Fraction

from rules.build import Ability
from rules.catalogue import Entry
from rules.catalogue.effects.actions import ChargesEffect, EndEffect
from rules.core.rounding import round_cost
from rules.costs.base import Context
from rules.costs.chosen_effects import chosen_effect
from rules.costs.modifiers import Valued, advantages_of
from rules.costs.working import Step, rounded


class EndStep(Step):
    """The step of a working that gives the END cost."""


def naturally_uses_end(entry: Entry, ability: Ability) -> bool:
    return ability.uses_end if entry.custom else entry.uses_end


def removes_end(valued: Valued) -> bool:
    effect = chosen_effect(valued.entry, valued.modifier, EndEffect)
    return effect is not None and effect.none


def end_cost(
    entry: Entry, ability: Ability, base: Fraction, modifiers: tuple[Valued, ...], context: Context
) -> tuple[int, list[EndStep]]:
    changes = {
        effect.change: (valued, effect)
        for valued in modifiers
        if valued.entry.changes_end and (effect := chosen_effect(valued.entry, valued.modifier, EndEffect))
    }
    costs = "costs" in changes
    reduced, reduction = changes.get("reduced", (None, None))
    if not costs and not naturally_uses_end(entry, ability):
        return 0, []
    if not costs and any(ChargesEffect in valued.entry.effects_by_kind for valued in modifiers):
        return 0, [EndStep("END", "0, with Charges")]
    if reduction and reduction.none:
        return 0, [EndStep("END", "0, with Reduced Endurance")]

    if ability.section == "characteristics" and entry.uses_end:
        base = Fraction(max(0, entry.start + ability.levels))  # paid on the STR or the metres used
    advantages = advantages_of(valued for valued in modifiers if valued is not reduced)
    active = round_cost(base * (1 + advantages))
    if active <= 0:
        return 0, []
    per_end = context.rules.str_per_end if entry.key == "str" else context.rules.active_points_per_end
    end = max(1, round_cost(Fraction(active, per_end)))
    without = " without Reduced Endurance" if reduced else ""
    text = f"{active}{without} ÷ {per_end} = {rounded(Fraction(active, per_end), end)}"
    if any(effect.halved for _, effect in changes.values()):
        end = max(1, round_cost(Fraction(end, 2)))
        text += f"; halved: {end}"
    if "increased" in changes:
        times = changes["increased"][1].times
        end *= times
        text += f"; × {times} = {end}"
    return end, [EndStep("END", text)]
