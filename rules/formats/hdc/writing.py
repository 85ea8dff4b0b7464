"""Writes a character as HERO Designer does."""

import base64
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import count
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from rules import catalogue, safe_xml
from rules.build import Adder, Choice, Modifier, Original, walk
from rules.campaign import CampaignRules
from rules.catalogue import Entry
from rules.catalogue.fresh import with_every_characteristic
from rules.costs.base import extra_characteristic
from rules.costs.modifiers import Valued, charge_shifts, value_of
from rules.costs.pricing import Priced, is_spell, price_build
from rules.formats.file import CharacterFile
from rules.formats.hdc.attributes import SECTION_TAGS, ability_attributes, adder_attributes, modifier_attributes, tag_of
from rules.formats.hdc.profile import profile_element
from rules.formats.hdc.switches import switch_attributes, template_rules
from rules.formats.hdc.wording import own_wording

ROOT_ATTRIBUTES = {"version": "6.0", "TEMPLATE": "builtIn.Heroic6E.hdt"}
_FIRST_FREE_ID = 10**11


def write(file: CharacterFile) -> bytes:
    build, rules = with_every_characteristic(file.build), file.rules
    root = Element("CHARACTER", ROOT_ATTRIBUTES)
    budget = {"BASE_POINTS": rules.total_points, "DISAD_POINTS": rules.matching_complications}
    budget["EXPERIENCE"] = build.experience
    SubElement(root, "BASIC_CONFIGURATION", {name: str(points) for name, points in budget.items()})
    root.append(profile_element(build.profile))

    writer = _Writer(rules, {ability.id for ability in walk(build.abilities)})
    priced = price_build(build, rules)
    for section, tag in SECTION_TAGS.items():
        holder = SubElement(root, tag)
        for item in priced:
            if item.ability.section == section:
                writer.ability(holder, item)

    if file.portrait:
        SubElement(root, "IMAGE", FileName="portrait").text = base64.encodebytes(file.portrait).decode()
    # HERO Designer has no spell divisor, so each spell carries it as a multiplier.
    switches = switch_attributes(
        replace(rules, multipliers_allowed=rules.multipliers_allowed or rules.spell_divisor > 1)
    )
    if "RULES" in file.hdc or switches != switch_attributes(template_rules("")) or "CHARACTER" in file.hdc:
        SubElement(root, "RULES", switches)
    for element in [*root, root]:
        _restore(element, file.hdc.get(element.tag))
    _drop_what_the_template_implies(root, "RULES" in file.hdc)

    indent(root)
    text = f'\ufeff<?xml version="1.0" encoding="UTF-16"?>\n{tostring(root, encoding="unicode")}\n'
    return text.encode("utf-16-be")


def _drop_what_the_template_implies(root: Element, had_rules: bool) -> None:
    own_templates = [each.get("extends", "") for each in root.iter("TEMPLATE")]
    template = own_templates[-1] if own_templates else root.get("TEMPLATE", "")
    if own_templates and root.get("TEMPLATE") == ROOT_ATTRIBUTES["TEMPLATE"]:
        del root.attrib["TEMPLATE"]
    switches = root.find("RULES")
    if switches is not None and not had_rules and switches.attrib == switch_attributes(template_rules(template)):
        root.remove(switches)


def _restore(element: Element, original: Original | None) -> None:
    if original:
        element.tag = original.tag or element.tag
        element.attrib |= original.attributes
        element.extend(safe_xml.parse(text.encode()) for text in original.elements)


def _as_stored(valued: Valued) -> tuple[Entry, Modifier]:
    """A file has no final values, so find the flat figure that gives one that was typed or pasted."""
    entry, modifier = valued.entry, valued.modifier
    if modifier.value is None:
        return entry, modifier
    free = replace(modifier, value=None)
    bases = [None, modifier.value, *(Fraction(eighths, 8) for eighths in sorted(range(-80, 81), key=abs))]
    for base in bases:
        if value_of(entry, replace(free, base=base), valued.setting).value == modifier.value:
            return entry, replace(free, base=base)
    label = modifier.label or entry.name
    custom = Modifier(
        key="custom", label=label, base=modifier.value, comment=modifier.comment, private=modifier.private
    )
    return catalogue.modifiers()["custom"], custom


class _Writer:
    def __init__(self, rules: CampaignRules, used_ids: set[str]) -> None:
        self.rules = rules
        self.ids: Iterator[str] = (str(number) for number in count(_FIRST_FREE_ID) if str(number) not in used_ids)

    def ability(self, holder: Element, priced: Priced, parent_id: str = "") -> None:
        entry, ability, rules = priced.entry, priced.ability, self.rules
        if rules.spell_divisor > 1:
            multiplier = ability.multiplier if rules.multipliers_allowed else Fraction(1)
            whole = not priced.container or priced.container.holds == "members"
            divisor = rules.spell_divisor if whole and is_spell(ability, priced.modifiers) else 1
            ability = replace(ability, multiplier=multiplier / divisor)
        if entry.key == "custom-characteristic" and (extra := extra_characteristic(ability, rules)):
            ability = replace(ability, per_level=extra.cost)

        attributes = ability_attributes(entry, ability, priced.container)
        element = self._element(holder, tag_of(entry), attributes, entry, ability)
        stored_id = ability.id.partition("#")[0]
        if stored_id.isascii() and stored_id.isdigit():
            element.set("ID", stored_id)
        if holder.tag in SECTION_TAGS.values():
            element.set("POSITION", str(len(holder) - (ability.section != "characteristics")))
        if parent_id:
            element.set("PARENTID", parent_id)
        for valued in priced.modifiers:
            if not valued.inherited:
                self._modifier(element, *_as_stored(valued))
        for member in priced.members:
            if entry.holds == "members":
                self.ability(holder, member, element.attrib["ID"])
            else:
                self.ability(element, member)

    def _modifier(self, holder: Element, entry: Entry, modifier: Modifier) -> None:
        if entry.pricing == "charges":
            shifted = tuple(replace(adder, base=shift) for adder, shift in charge_shifts(entry, modifier))
            modifier = replace(modifier, adders=shifted)
        element = self._element(holder, "MODIFIER", modifier_attributes(entry, modifier), entry, modifier)
        self._inner_modifiers(element, entry, modifier)

    def _inner_modifiers(self, element: Element, entry: Entry, choice: Adder | Modifier) -> None:
        for inner in choice.modifiers:
            stored = inner if inner.value is None else replace(inner, base=inner.value, value=None)
            self._modifier(element, catalogue.modifier_entry(entry, inner.key), stored)

    def _element(self, holder: Element, tag: str, attributes: dict[str, str], entry: Entry, choice: Choice) -> Element:
        element = SubElement(holder, tag, attributes | {"ID": next(self.ids)})
        SubElement(element, "NOTES").text = choice.notes
        _restore(element, choice.hdc)
        # The file's exact wording is kept only while it still says what the choice says.
        if choice.hdc and "XMLID" not in choice.hdc.attributes:
            if own_wording(element.attrib["ALIAS"], entry, choice.levels) != choice.label:
                element.set("ALIAS", attributes["ALIAS"])
        elif choice.label:
            element.set("ALIAS", choice.label)
        said = own_wording(element.get("OPTION_ALIAS", ""), catalogue.option_of(entry, choice))
        if "OPTION_ALIAS" in attributes and said != choice.option_text:
            element.set("OPTION_ALIAS", attributes["OPTION_ALIAS"])

        offered = catalogue.adders_of(entry, choice)
        for adder in choice.adders:
            kind = catalogue.adder_entry(offered, adder.key)
            inner = self._element(element, "ADDER", adder_attributes(kind, adder), kind, adder)
            self._inner_modifiers(inner, kind, adder)
        return element
