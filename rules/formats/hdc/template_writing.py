"""The template that makes HERO Designer price a character as its rules do."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from xml.etree.ElementTree import Element

from rules.build import Build, Original, walk
from rules.campaign import CampaignRules, ChangedCost, standard_ruleset
from rules.campaign.campaign_rules import extra_key
from rules.campaign.extra_characteristics import KEY as EXTRA_KEY
from rules.catalogue import Catalogue, Entry
from rules.catalogue.sheet_kinds import kind_of
from rules.core import safe_xml
from rules.costs.changeable import standard_entry
from rules.formats.hdc.custom_skills import AS_CUSTOM_SKILLS
from rules.formats.hdc.template import DefinitionKey, define, definition_key, new_definition, undefine
from rules.formats.hdc.template_costs import has_no_figure, write_changed_figures
from rules.formats.hdc.template_entries import entry_definition, extra_definition
from rules.formats.hdc.template_reading import TemplateRules, by_definition_key, rules_of_template

_CUSTOM_IDS = tuple(f"CUSTOM{number}" for number in range(1, 11))  # HERO Designer has no more
_TAG = re.compile(r"[A-Z][A-Z0-9_]*")


@dataclass(frozen=True)
class WrittenTemplate:
    element: Element | None  # None: a built-in template will do
    extra_ids: dict[str, str]  # the XMLID of each Characteristic that it adds, by its case-folded name
    costs: tuple[ChangedCost, ...]  # those that it states


def _is_writable(cost: ChangedCost, rules: CampaignRules) -> bool:
    entry = standard_entry(cost.key, is_modifier=cost.is_modifier)
    if (
        entry is None
        or definition_key(entry) is None
        or entry.hdc in AS_CUSTOM_SKILLS
        or has_no_figure(entry, cost.part)
    ):
        return False
    sharing = by_definition_key(standard_ruleset())[definition_key(entry)]
    return len(sharing) == 1 or all(_costs_of(each, rules) == _costs_of(entry, rules) for each in sharing)


def _applying(build: Build, rules: CampaignRules) -> list[ChangedCost]:
    return [each for each in rules.changed_costs if each.is_modifier or each.key not in kind_of(build).restated]


def unwritten_costs(build: Build, rules: CampaignRules) -> tuple[ChangedCost, ...]:
    return tuple(each for each in _applying(build, rules) if not _is_writable(each, rules))


def _costs_of(entry: Entry, rules: CampaignRules) -> set[ChangedCost]:
    return {replace(each, key="") for each in rules.changed_costs if each.key == entry.key}


def _changed_costs(had: CampaignRules, wanted: CampaignRules) -> Iterator[tuple[str, Element]]:
    def entry_in(catalogue: Catalogue, key: str, is_modifier: bool) -> Entry:
        return (catalogue.modifiers if is_modifier else catalogue.abilities)[key]

    for named in dict.fromkeys((each.key, each.is_modifier) for each in (*had.changed_costs, *wanted.changed_costs)):
        old, new = entry_in(had.ruleset, *named), entry_in(wanted.ruleset, *named)
        if key := definition_key(new):
            definition = new_definition(new)
            if write_changed_figures(definition, old, new):
                yield key[0], definition


def _entries(had: CampaignRules, wanted: CampaignRules) -> Iterator[tuple[str, Element]]:
    for each in wanted.house_entries:
        if each not in had.house_entries and (key := definition_key(each.entry())):
            yield key[0], entry_definition(each)


def _extra_ids(kept: TemplateRules, rules: CampaignRules) -> dict[str, str]:
    """Only an id that can be a tag and begin an attribute's name will do."""
    ids = {extra.name.casefold(): xmlid for xmlid, extra in kept.extras.items() if _TAG.fullmatch(xmlid)}
    free = (each for each in _CUSTOM_IDS if ("CHARACTERISTICS", each) not in kept.template.definitions)
    new = (extra.name.casefold() for extra in rules.extra_characteristics if extra.name.casefold() not in ids)
    return ids | dict(zip(new, free, strict=False))


def _extras(kept: TemplateRules, rules: CampaignRules, ids: dict[str, str]) -> Iterator[tuple[str, Element]]:
    for extra in rules.extra_characteristics:
        xmlid = ids.get(extra.name.casefold())
        if xmlid and kept.extras.get(xmlid) != replace(extra, maximum=None):
            old = kept.template.definitions.get(("CHARACTERISTICS", xmlid))
            definition = extra_definition(extra, xmlid if old is None else old.tag)
            if old is not None and "XMLID" in old.attrib:
                definition.set("XMLID", xmlid)
            yield "CHARACTERISTICS", definition


def name_extras_by_id(root: Element, ids: dict[str, str]) -> None:
    """Wherever a Skill or its definition rolls on an Extra Characteristic. `ids` are a WrittenTemplate's."""
    by_key = {extra_key(name).upper(): xmlid for name, xmlid in ids.items()}
    for element in root.iterfind(".//*[@CHARACTERISTIC]"):
        if (key := element.attrib["CHARACTERISTIC"]).startswith("="):
            element.set("CHARACTERISTIC", by_key.get(key, "GENERAL"))


def _outdated(kept: TemplateRules, build: Build, rules: CampaignRules) -> set[DefinitionKey]:
    """What the file's template added and the character no longer has. It could hide a namesake of today's."""
    had, has = ({definition_key(entry) for entry in each.own_entries()} for each in (kept.rules, rules))
    names = {extra.name.casefold() for extra in rules.extra_characteristics}
    names |= {each.label.casefold() for each in walk(build.abilities) if each.key == EXTRA_KEY}
    extras = {("CHARACTERISTICS", xmlid) for xmlid, extra in kept.extras.items() if extra.name.casefold() not in names}
    return {key for key in had - has if key} | extras


def written_template(build: Build, rules: CampaignRules, original: Original | None) -> WrittenTemplate:
    """`original` is what was kept of the file's root. A template there is changed only where the rules differ."""
    elements = map(safe_xml.parse, original.elements if original else ())
    layer = next((each for each in elements if each.tag == "TEMPLATE"), None)
    kind = build.profile.sheet_kind
    kept = TemplateRules() if layer is None else rules_of_template(layer, kind=kind)
    if layer is not None and (outdated := _outdated(kept, build, rules)):
        undefine(layer, outdated)
        kept = rules_of_template(layer, kind=kind)
    unwritten = unwritten_costs(build, rules)
    costs = tuple(each for each in _applying(build, rules) if each not in unwritten)
    ids = _extra_ids(kept, rules)
    definitions = [
        *_extras(kept, rules, ids),
        *_changed_costs(kept.rules, CampaignRules(changed_costs=costs)),
        *_entries(kept.rules, rules),
    ]
    if layer is None:
        if not definitions and not unwritten:
            return WrittenTemplate(None, ids, costs)
        layer = Element("TEMPLATE", version="2.0")
    define(layer, definitions)
    return WrittenTemplate(layer, ids, costs)
