"""The steps of a working that say where a campaign departs from the standard catalogue."""

from rules.build import Ability
from rules.catalogue import Entry
from rules.core.numbers import plain
from rules.costs.base import Context, base_cost
from rules.costs.working import Step

_LABEL = "Campaign"


def house_rule_steps(entry: Entry, ability: Ability, context: Context) -> list[Step]:
    if entry.house:
        return [Step(_LABEL, f"{entry.name} is a house rule{', since removed' if entry.retired else ''}")]
    standard = entry.standard
    if standard is None:
        return []
    steps = []
    if standard.start != entry.start and ability.section == "characteristics":
        steps.append(Step(_LABEL, f"{entry.start} to start is a house rule, where the standard is {standard.start}"))
    ours, usual = base_cost(entry, ability, context), base_cost(standard, ability, context)
    if ours != usual:
        steps.append(
            Step(_LABEL, f"a Base Cost of {plain(ours)} is a house rule, where the standard is {plain(usual)}")
        )
    return steps
