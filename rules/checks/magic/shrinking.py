"""Lowers a spell's levels until it is within a ceiling on Active Points."""

from bisect import bisect_right
from dataclasses import replace

from rules.build import Ability
from rules.campaign import CampaignRules
from rules.costs.pricing import every, price_alone
from rules.effects.placed import Placed


def _smaller_levels(place: Placed) -> range:
    return range(max(1, place.item.entry.min_levels), place.item.ability.levels)


def _active_at(place: Placed, levels: int, rules: CampaignRules) -> int:
    """Inside what holds it, whose Advantages it inherits."""
    spell = whole = replace(place.item.ability, levels=levels)
    for holder in reversed(place.above):
        whole = replace(holder.ability, members=(whole,))
    return next(each.active for each in every([price_alone(whole, rules)]) if each.ability.id == spell.id)


def can_shrink(place: Placed, most: int, rules: CampaignRules) -> bool:
    levels = _smaller_levels(place)
    return bool(levels) and _active_at(place, levels[0], rules) <= most


def within_ceiling(ability: Ability, place: Placed, most: int, rules: CampaignRules) -> Ability:
    """With the most levels that fit. `place` is the same ability, for which `can_shrink` holds."""
    levels = _smaller_levels(place)
    fitting = bisect_right(levels, most, key=lambda each: _active_at(place, each, rules))
    return replace(ability, levels=levels[fitting - 1])
