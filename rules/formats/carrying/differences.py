"""In words, how the rules that a character comes into price it otherwise than those that it had."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from rules.build import Build
from rules.campaign import CampaignRules, standard_ruleset
from rules.campaign.extra_characteristics import counterparts
from rules.campaign.house_entries import HouseEntry
from rules.catalogue import Entry
from rules.costs.changeable import CostFigure, changed_figures, standard_entry
from rules.formats.carrying.used import keys_in
from rules.wording.house_rules import entry_text, extra_text, figure_name, figure_text


def house_difference(had: HouseEntry, source: CampaignRules, has: HouseEntry, target: CampaignRules) -> str:
    before, here = entry_text(had, source.ruleset), entry_text(has, target.ruleset)
    return "" if before == here else f"{has.name} differs here. {here} Before: {before}"


def _costs(entry: Entry, source: CampaignRules, target: CampaignRules) -> Iterator[str]:
    before, here = changed_figures(entry, source.changed_costs), changed_figures(entry, target.changed_costs)
    for figure in {(each.part, each.name): each for each in (*here, *before)}.values():
        old, new = _at_step_of(figure, before), _at_step_of(figure, here)
        if old != new:
            name, numbers = figure_name(figure), f"{figure_text(figure, new)} here, and was {figure_text(figure, old)}"
            yield f"{entry.name}: {name if figure.of else name.lower()} is {numbers}."


def _at_step_of(figure: CostFigure, changed: dict[CostFigure, Fraction]) -> Fraction:
    """The two sets of rules may sell the levels in steps of different sizes."""
    alike = (each for each in changed if (each.part, each.name) == (figure.part, figure.name))
    return next((changed[each] * figure.step / each.step for each in alike), figure.standard)


def differences(build: Build, source: CampaignRules, target: CampaignRules) -> Iterator[str]:
    """Of the changed costs, only those of what it has."""
    used = keys_in(build.abilities) | standard_ruleset().characteristics.keys()
    costs = (*source.changed_costs, *target.changed_costs)
    for key, is_modifier in dict.fromkeys((each.key, each.is_modifier) for each in costs if each.key in used):
        if entry := standard_entry(key, is_modifier=is_modifier):
            yield from _costs(entry, source, target)
    for had, has in counterparts(source.extra_characteristics, target.extra_characteristics).items():
        if extra_text(replace(had, name=has.name)) != extra_text(has):
            yield f"The Characteristic is {extra_text(has)} here, and was {extra_text(had)}."
