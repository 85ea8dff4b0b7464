"""Changed costs that a template has no figure for, such as that of a Barrier's length."""

from dataclasses import replace
from fractions import Fraction

from rules.build import Ability, Adder, Build, Modifier
from rules.build.edits import each_changed
from rules.build.guesses import C
from rules.campaign import CampaignRules
from rules.catalogue import Entry
from rules.costs.base import PRICINGS, Context
from rules.costs.modifiers import Valued, value_of
from rules.costs.own_values import own_values
from rules.costs.pricing import every, price_build
from rules.costs.working import total

_HOUSE_COST = "By a house rule"


def with_house_costs(build: Build, here: CampaignRules, there: CampaignRules) -> Build:
    """An adder makes up each changed cost that a template cannot state."""
    values = own_values(build, here.ruleset)
    valued = {each.ability.id: each.modifiers for each in every(price_build(build, here))}

    def base_cost(ability: Ability, rules: CampaignRules) -> Fraction:
        entry = rules.ruleset.abilities[ability.key]
        return total(PRICINGS[entry.pricing](entry, ability, Context(rules, rules.ruleset, values)).terms)

    def stated(own: Valued, owner: Entry) -> Modifier:
        entry = there.ruleset.modifier_entry(owner, own.modifier.key)
        more = own.value - value_of(entry, own.modifier, own.setting).value
        return _with_house_cost(own.modifier, more)

    def changed(ability: Ability) -> Ability:
        owner = there.ruleset.abilities[ability.key]
        modifiers = tuple(stated(each, owner) for each in valued[ability.id] if not each.inherited)
        more = base_cost(ability, here) - base_cost(ability, there)
        return _with_house_cost(replace(ability, modifiers=modifiers[: len(ability.modifiers)]), more)

    return each_changed(build, changed)


def _with_house_cost(choice: C, more: Fraction) -> C:
    return (
        replace(choice, adders=(*choice.adders, Adder(key="custom", label=_HOUSE_COST, base=more))) if more else choice
    )


def without_house_costs(build: Build) -> Build:
    def plain(choice: C) -> C:
        adders = tuple(each for each in choice.adders if each.label != _HOUSE_COST)
        return replace(choice, adders=adders)

    return each_changed(build, lambda ability: replace(plain(ability), modifiers=tuple(map(plain, ability.modifiers))))
