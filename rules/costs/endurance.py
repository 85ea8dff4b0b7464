"""What an ability costs in END each time it is used."""

from fractions import Fraction

from rules.build import Ability
from rules.catalogue import Entry
from rules.core.rounding import round_cost
from rules.costs.base import Context
from rules.costs.modifiers import Valued, advantages_of
from rules.costs.terms import figures
from rules.costs.working import Step, rounded


def naturally_uses_end(entry: Entry, ability: Ability) -> bool:
    return ability.uses_end if entry.custom else entry.uses_end


def end_cost(
    entry: Entry, ability: Ability, base: Fraction, modifiers: tuple[Valued, ...], context: Context
) -> tuple[int, list[Step]]:
    has = {valued.entry.key: valued for valued in modifiers}
    costs, reduced = has.get("costs-endurance"), has.get("reduced-endurance")
    if not costs and not naturally_uses_end(entry, ability):
        return 0, []
    if not costs and "charges" in has:
        return 0, [Step("END", "0, with Charges")]
    if reduced and reduced.modifier.option == "0-end":
        return 0, [Step("END", "0, with Reduced Endurance")]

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
    if reduced or (costs and costs.modifier.option == "costs-half-endurance"):
        end = max(1, round_cost(Fraction(end, 2)))
        text += f"; halved: {end}"
    if increased := has.get("increased-endurance-cost"):
        times = figures(increased.entry, increased.modifier).end_multiplier
        end *= times
        text += f"; × {times} = {end}"
    return end, [Step("END", text)]
