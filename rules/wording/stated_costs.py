"""A write-up without the costs that were entered by hand."""

from dataclasses import replace

from rules.costs.pricing import Priced


def without_stated_costs(item: Priced) -> Priced:
    """Only to be written up: the write-up of an unpriced ability states no cost but its Active Points."""
    ability = replace(item.ability, unpriced="Costs are left out")
    parts = item.members if item.entry.holds == "members" else tuple(map(without_stated_costs, item.members))
    return replace(item, ability=ability, members=parts, multiplied=False)
