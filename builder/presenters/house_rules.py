"""What the House rules page lists, and what it offers to change."""

from dataclasses import dataclass
from functools import cache
from typing import Any

from django.utils.text import Truncator

from builder.models import Campaign
from builder.presenters.campaign_rules import own_caps
from builder.queries.libraries import campaign_library
from rules.build import SECTION_NAMES, kind_name
from rules.campaign import standard_ruleset
from rules.campaign.house_entries import HouseModifier, HouseSkill, HouseTalent
from rules.catalogue import Entry, home_section
from rules.costs.changeable import changeable, standard_entry
from rules.library import Item
from rules.wording.house_rules import changed_costs_text, entry_text, template_maxima_text

_SUMMARY = 32  # characters
_ROUTES = {HouseSkill: "house-skill", HouseModifier: "house-modifier", HouseTalent: "house-talent"}

Groups = dict[str, list[tuple[str, str]]]  # a select's values and names, by heading


@dataclass(frozen=True)
class Listed:
    key: str  # what its form's address names it by
    name: str
    text: str
    route: str = ""


def _address(entry: Entry) -> str:
    return f"{'modifier' if entry.is_modifier else 'ability'}:{entry.key}"


def entry_at(address: str) -> Entry | None:
    """The standard entry that the page offered under this value."""
    kind, _, key = address.partition(":")
    return standard_entry(key, is_modifier=kind == "modifier")


@cache
def _cost_choices() -> Groups:
    catalogue = standard_ruleset()
    groups: Groups = {name: [] for name in SECTION_NAMES.values()}
    for entry in sorted((*catalogue.named.values(), *catalogue.modifiers.values()), key=lambda each: each.name):
        if changeable(entry):
            heading = f"{entry.kind.title()}s" if entry.is_modifier else SECTION_NAMES[home_section(entry)]
            groups.setdefault(heading, []).append((_address(entry), entry.name))
    return {heading: entries for heading, entries in groups.items() if entries}


def _templates(campaign: Campaign) -> list[Item]:
    items = (item for item in campaign_library(campaign).values() if item.is_template)
    return sorted(items, key=lambda each: (each.kind != "race", each.kind, each.name))


def _template_choices(campaign: Campaign) -> Groups:
    """With the start of each summary, since a name may not say that these are the dwarves."""
    groups: Groups = {}
    for item in _templates(campaign):
        about = f" ({Truncator(item.summary).chars(_SUMMARY)})" if item.summary else ""
        groups.setdefault(kind_name(item.kind), []).append((item.id, item.name + about))
    return groups


def template_names(campaign: Campaign) -> dict[str, str]:
    """By id. One that has left the library is among them for as long as it moves maxima."""
    stored = {each.item: each.name for each in campaign.rules.template_maxima}
    return stored | {item.id: item.name for item in _templates(campaign)}


def overview(campaign: Campaign) -> dict[str, Any]:
    rules, names = campaign.rules, template_names(campaign)
    entries: list[Listed] = []
    removed: list[Listed] = []
    for entry in sorted(rules.house_entries, key=lambda each: each.name.casefold()):
        text = f"{entry_text(entry, rules.ruleset)} {entry.summary}"
        (removed if entry.retired else entries).append(Listed(entry.key, entry.name, text, _ROUTES[type(entry)]))
    return {
        "entries": entries,
        "removed": removed,
        "costs": [Listed(_address(standard), standard.name, text) for standard, text in changed_costs_text(rules)],
        "cost_choices": _cost_choices(),
        "templates": [
            Listed(each.item, names[each.item], template_maxima_text(each, rules)) for each in rules.template_maxima
        ],
        "template_choices": _template_choices(campaign),
        "caps": list(own_caps(rules)),
    }
