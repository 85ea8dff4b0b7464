"""Writes a character as HERO Designer does."""

import base64
import hashlib
from collections.abc import Iterator
from dataclasses import replace
from itertools import count
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from rules.build import Adder, Choice, Modifier, Original, walk
from rules.build.switching import switched_on
from rules.campaign import CampaignRules
from rules.campaign.extra_characteristics import KEY as EXTRA_KEY
from rules.campaign.kind_rules import rules_for
from rules.catalogue import Entry, adder_entry, adders_of, option_of
from rules.catalogue.effects.actions import LinkedEffect
from rules.catalogue.fresh import with_every_characteristic
from rules.catalogue.sheet_kinds import kind_of
from rules.core import safe_xml
from rules.core.fields import printable
from rules.costs.clips import with_clips
from rules.costs.modifiers import charge_shifts
from rules.costs.pricing import Priced, price_build
from rules.costs.terms import filed
from rules.formats.file import CharacterFile
from rules.formats.hdc.addendum import with_addendum
from rules.formats.hdc.attributes import (
    NEVER,
    SECTION_TAGS,
    ability_attributes,
    adder_attributes,
    modifier_attributes,
    tag_of,
)
from rules.formats.hdc.custom_skills import with_custom_skills
from rules.formats.hdc.ids import is_number
from rules.formats.hdc.kinds import root_attributes
from rules.formats.hdc.links import point_to_partners
from rules.formats.hdc.naming import with_names
from rules.formats.hdc.profile import profile_element
from rules.formats.hdc.stand_ins import with_stand_ins
from rules.formats.hdc.stored_values import as_stored
from rules.formats.hdc.switches import default_rules, extra_maxima, switch_attributes
from rules.formats.hdc.template import built_in
from rules.formats.hdc.template_writing import name_extras_by_id, written_template
from rules.formats.hdc.wording import own_wording
from rules.sheet import make_sheet
from rules.wording.charges import clips_text

_FIRST_FREE_ID = 10**11
# By Complication, the adder whose wording opens a bracket that HERO Designer closes when it prints.
_OPENS_BRACKET = {
    "ACCIDENTALCHANGE": "CIRCUMSTANCES",
    "DEPENDENCE": "SUBSTANCE",
    "DEPENDENTNPC": "USEFULNESS",
    "DISTINCTIVEFEATURES": "CONCEALABILITY",
    "ENRAGED": "CIRCUMSTANCES",
    "HUNTED": "CAPABILITIES",
    "PHYSICALLIMITATION": "OCCURS",
    "PSYCHOLOGICALLIMITATION": "SITUATION",
    "SUSCEPTIBILITY": "CONDITION",
    "VULNERABILITY": "ATTACK",
}
_PICTURES = {b"\x89PNG": "png", b"GIF8": "gif", b"RIFF": "webp"}


def document(file: CharacterFile) -> Element:
    """Its ids must be numbers, and its Extra Characteristics labelled by their names."""
    rules = rules_for(file.build, file.rules)
    build = replace(switched_on(file.build), profile=with_addendum(file.build, rules))
    build = with_every_characteristic(build, rules.ruleset)
    sheet = make_sheet(build, rules)
    if rules.npc:  # the format always has a budget, so it gets one that it just fills
        rules = replace(rules, total_points=max(0, sheet.points.total), matching_complications=0)
    template = written_template(build, rules, file.hdc.get("CHARACTER"))
    build, rules = with_stand_ins(with_custom_skills(with_names(build, sheet), sheet), rules, template)
    root = Element("CHARACTER", root_attributes(kind_of(build)))
    budget = SubElement(
        root,
        "BASIC_CONFIGURATION",
        BASE_POINTS=str(rules.total_points),
        DISAD_POINTS=str(rules.matching_complications),
        EXPERIENCE=str(build.experience),
    )
    root.append(profile_element(build.profile))

    writer = _Writer(rules, template.extra_ids, {ability.id for ability in walk(build.abilities)})
    priced = price_build(build, rules)
    for section, tag in SECTION_TAGS.items():
        holder = SubElement(root, tag)
        for item in priced:
            if item.ability.section == section:
                writer.ability(holder, item)

    if file.portrait:
        SubElement(root, "IMAGE").text = base64.encodebytes(file.portrait).decode()
    switches = SubElement(root, "RULES", switch_attributes(rules, build.profile.notes))
    for element in [*root, root]:
        _restore(element, file.hdc.get(element.tag))
    for image in root.findall("IMAGE"):
        image.attrib |= dict.fromkeys(("FileName", "FilePath"), _picture_name(file.portrait))
    switches.attrib |= extra_maxima(rules, template.extra_ids)
    if template.element is not None:
        _build_on(root, template.element, kind_of(build).hdc)
    if switches.attrib == switch_attributes(default_rules(built_in(root), rules)):
        root.remove(switches)
        budget.attrib.setdefault("RULES", "Default")
    elif budget.get("RULES") == "Default":
        del budget.attrib["RULES"]
    point_to_partners(root)
    name_extras_by_id(root, template.extra_ids)
    return root


def as_bytes(root: Element) -> bytes:
    indent(root)
    text = f'\ufeff<?xml version="1.0" encoding="UTF-16"?>\n{tostring(root, encoding="unicode")}\n'
    return printable(text).replace("\n", "\r\n").encode("utf-16-be")


def _picture_name(picture: bytes) -> str:
    """Foundry VTT keeps one file for each name, so two pictures must never share one."""
    return f"portrait-{hashlib.sha256(picture).hexdigest()[:16]}.{_PICTURES.get(picture[:4], 'jpg')}"


def _build_on(root: Element, template: Element, usual: str) -> None:
    """A custom template takes the place of the root's attribute, and names the built-in one itself."""
    kept = root.find("TEMPLATE")
    if kept is None:
        template.set("extends", built_in(root) or usual)
        root.append(template)
    else:
        root[list(root).index(kept)] = template
    if kept is None or root.get("TEMPLATE") == usual:
        del root.attrib["TEMPLATE"]


def _restore(element: Element, original: Original | None) -> None:
    if original:
        element.tag = original.tag or element.tag
        element.attrib |= original.attributes
        element.extend(safe_xml.parse(text) for text in original.elements)


class _Writer:
    def __init__(self, rules: CampaignRules, extra_ids: dict[str, str], used_ids: set[str]) -> None:
        self.rules, self.extra_ids, self.used_ids = rules, extra_ids, used_ids
        self.ids: Iterator[str] = (str(number) for number in count(_FIRST_FREE_ID) if str(number) not in used_ids)

    def ability(self, holder: Element, priced: Priced, parent_id: str = "") -> None:
        entry, ability = priced.entry, priced.ability
        extra_id = self.extra_ids.get(ability.label.casefold()) if ability.key == EXTRA_KEY else None
        if extra_id:
            ability = replace(ability, per_level=None, level_size=None)
        attributes = ability_attributes(entry, ability, priced.container)
        element = self._element(holder, tag_of(entry), attributes, entry, ability)
        if extra_id:
            element.tag = extra_id
            element.set("XMLID", extra_id)
        if is_number(ability.id):
            element.set("ID", ability.id)
        if holder.tag in SECTION_TAGS.values():
            first = 1 if ability.section == "characteristics" else 0
            element.set("POSITION", str(first + len(holder) - 1))
        if parent_id:
            element.set("PARENTID", parent_id)
        for valued in priced.modifiers:
            # A container's Autofire is stated again on a member that pays a surcharge for it.
            if not valued.inherited or (not valued.settled and valued.as_priced != valued.modifier):
                for kind, modifier in as_stored(valued):
                    self._modifier(element, kind, modifier)
        for member in priced.members:
            if entry.holds == "members":
                self.ability(holder, member, element.attrib["ID"])
            else:
                self.ability(element, member)

    def _modifier(self, holder: Element, entry: Entry, modifier: Modifier) -> None:
        if entry.pricing == "charges":
            shifted = tuple(replace(adder, base=shift) for adder, shift in charge_shifts(entry, modifier))
            modifier = with_clips(replace(modifier, adders=shifted), label=clips_text(entry, modifier))
        element = self._element(holder, "MODIFIER", modifier_attributes(entry, modifier), entry, modifier)
        if entry.effect(LinkedEffect) and (partners := self.used_ids.intersection(modifier.applies_to.abilities)):
            element.set("LINKED_ID", min(partners, key=modifier.applies_to.abilities.index))
        self._inner_modifiers(element, entry, modifier)

    def _inner_modifiers(self, element: Element, entry: Entry, choice: Adder | Modifier) -> None:
        for inner in choice.modifiers:
            stored = inner if inner.value is None else replace(inner, base=inner.value, value=None)
            self._modifier(element, self.rules.ruleset.modifier_entry(entry, inner.key), stored)

    def _element(self, holder: Element, tag: str, attributes: dict[str, str], entry: Entry, choice: Choice) -> Element:
        element = SubElement(holder, tag, attributes | {"ID": next(self.ids)})
        SubElement(element, "NOTES").text = choice.notes
        _restore(element, choice.hdc)
        for name in NEVER.get(entry.hdc, ()):
            element.attrib.pop(name, None)
        # The file's exact wording is kept only while it still says what the choice says.
        if choice.hdc and "XMLID" not in choice.hdc.attributes:
            if own_wording(element.attrib["ALIAS"], entry, choice.levels) != choice.label:
                element.set("ALIAS", attributes["ALIAS"])
        elif choice.label:
            element.set("ALIAS", choice.label)
        said = own_wording(element.get("OPTION_ALIAS", ""), option_of(entry, choice))
        if "OPTION_ALIAS" in attributes and said != choice.option_text:
            element.set("OPTION_ALIAS", attributes["OPTION_ALIAS"])

        offered = adders_of(entry, choice)
        for adder in filed(offered, choice.adders):
            kind = adder_entry(offered, adder.key)
            inner = self._element(element, "ADDER", adder_attributes(kind, adder, self.rules.ruleset), kind, adder)
            self._inner_modifiers(inner, kind, adder)
            said = inner.get("OPTION_ALIAS", "(")
            if kind.hdc == _OPENS_BRACKET.get(entry.hdc) and not adder.option_text and not said.startswith("("):
                inner.set("OPTION_ALIAS", f"({said}")
        return element
