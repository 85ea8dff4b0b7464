"""Writes a character as HERO Designer does."""

import base64
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import count
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from rules.build import Adder, Choice, Modifier, Original, walk
from rules.build.switching import switched_on
from rules.campaign import CampaignRules
from rules.campaign.extra_characteristics import KEY as EXTRA_KEY
from rules.campaign.extra_characteristics import labelled_by_name
from rules.campaign.kind_rules import rules_for
from rules.catalogue import Entry, adder_entry, adders_of, option_of
from rules.catalogue.fresh import with_every_characteristic
from rules.catalogue.sheet_kinds import kind_of
from rules.core import safe_xml
from rules.core.fields import printable
from rules.core.rounding import increments
from rules.costs.clips import clips_text, with_clips
from rules.costs.modifiers import Valued, charge_shifts, value_of
from rules.costs.pricing import Priced, price_build
from rules.costs.terms import filed
from rules.formats.file import CharacterFile
from rules.formats.hdc.addendum import with_addendum
from rules.formats.hdc.attributes import SECTION_TAGS, ability_attributes, adder_attributes, modifier_attributes, tag_of
from rules.formats.hdc.kinds import root_attributes
from rules.formats.hdc.links import point_to_partners
from rules.formats.hdc.profile import profile_element
from rules.formats.hdc.stand_ins import with_stand_ins
from rules.formats.hdc.stored_choices import with_choices_in_notes, with_numeric_ids
from rules.formats.hdc.switches import extra_maxima, switch_attributes, template_rules
from rules.formats.hdc.template import built_in
from rules.formats.hdc.template_writing import name_extras_by_id, written_template
from rules.formats.hdc.wording import own_wording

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
_LONGEST_ID = 18  # digits that always fit the number that HERO Designer reads
_PICTURES = {b"\x89PNG": "png", b"GIF8": "gif", b"RIFF": "webp"}


def write(file: CharacterFile) -> bytes:
    build, rules = labelled_by_name(file.build, rules_for(file.build, file.rules))
    build = replace(build, abilities=with_numeric_ids(build.abilities))
    build = replace(switched_on(build), profile=with_addendum(build, rules))
    build = replace(build, abilities=with_choices_in_notes(build.abilities, rules.ruleset))
    template = written_template(build, rules, file.hdc.get("CHARACTER"))
    build, rules = with_stand_ins(with_every_characteristic(build, rules.ruleset), rules, template)
    root = Element("CHARACTER", root_attributes(kind_of(build)))
    budget = {"BASE_POINTS": rules.total_points, "DISAD_POINTS": rules.matching_complications}
    budget["EXPERIENCE"] = build.experience
    SubElement(root, "BASIC_CONFIGURATION", {name: str(points) for name, points in budget.items()})
    root.append(profile_element(build.profile))

    writer = _Writer(rules, template.extra_ids, {ability.id for ability in walk(build.abilities)})
    priced = price_build(build, rules)
    for section, tag in SECTION_TAGS.items():
        holder = SubElement(root, tag)
        for item in priced:
            if item.ability.section == section:
                writer.ability(holder, item)

    if file.portrait:
        name = f"portrait.{_PICTURES.get(file.portrait[:4], 'jpg')}"
        SubElement(root, "IMAGE", FileName=name, FilePath=name).text = base64.encodebytes(file.portrait).decode()
    switches = SubElement(root, "RULES", switch_attributes(rules, build.profile.notes))
    for element in [*root, root]:
        _restore(element, file.hdc.get(element.tag))
    switches.attrib |= extra_maxima(rules, template.extra_ids)
    if template.element is not None:
        _build_on(root, template.element, kind_of(build).hdc)
    if switches.attrib == switch_attributes(template_rules(built_in(root), rules)):
        root.remove(switches)
        root[0].attrib.setdefault("RULES", "Default")
    elif root[0].get("RULES") == "Default":
        del root[0].attrib["RULES"]
    point_to_partners(root)
    name_extras_by_id(root, template.extra_ids)

    indent(root)
    text = f'\ufeff<?xml version="1.0" encoding="UTF-16"?>\n{tostring(root, encoding="unicode")}\n'
    return printable(text).replace("\n", "\r\n").encode("utf-16-be")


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


def _with_value(valued: Valued, wanted: Fraction) -> Modifier | None:
    """The modifier with the flat figure that brings it to this value, if there is one."""

    def at(base: Fraction | None) -> Fraction:
        return value_of(valued.entry, replace(valued.modifier, value=None, base=base), valued.setting).value

    def bases() -> Iterator[Fraction | None]:
        yield from (None, wanted)
        sixteenths = range(-256, 257)
        at_first = bisect_left(sixteenths, wanted, key=lambda each: at(Fraction(each, 16)))
        first = Fraction(sixteenths.start + at_first, 16)
        whole_quarter = Fraction(increments(first.numerator * 4, first.denominator), 4)
        yield from (whole_quarter, first)

    return next((replace(valued.modifier, value=None, base=base) for base in bases() if at(base) == wanted), None)


def _as_stored(valued: Valued) -> list[tuple[Entry, Modifier]]:
    """A file has no final values, so find the flat figure that gives one that was typed or pasted."""
    entry, modifier = valued.entry, valued.as_priced
    if modifier.value is None:
        return [(entry, modifier)]
    if stored := _with_value(valued, modifier.value):
        return [(entry, stored)]
    # The value is past the modifier's bounds, so a custom one carries it. Charges stay too, as they decide the END.
    kept = _with_value(valued, Fraction(0)) if entry.pricing == "charges" else None
    label = modifier.label or entry.name
    custom = Modifier(
        key="custom", label=label, base=modifier.value, comment=modifier.comment, private=modifier.private
    )
    return [*([(entry, kept)] if kept else []), (valued.setting.catalogue.modifiers["custom"], custom)]


class _Writer:
    def __init__(self, rules: CampaignRules, extra_ids: dict[str, str], used_ids: set[str]) -> None:
        self.rules, self.extra_ids = rules, extra_ids
        self.ids: Iterator[str] = (str(number) for number in count(_FIRST_FREE_ID) if str(number) not in used_ids)

    def ability(self, holder: Element, priced: Priced, parent_ids: tuple[str, ...] = ()) -> None:
        entry, ability = priced.entry, priced.ability
        extra_id = self.extra_ids.get(ability.label.casefold()) if ability.key == EXTRA_KEY else None
        if extra_id:
            ability = replace(ability, per_level=None, level_size=None)
        attributes = ability_attributes(entry, ability, priced.container)
        element = self._element(holder, tag_of(entry), attributes, entry, ability)
        if extra_id:
            element.tag = extra_id
            element.set("XMLID", extra_id)
        stored_id = ability.id.partition("#")[0]
        # An ID may repeat, but not on a container within its namesake, whose later members it would take.
        clear = not entry.holds or stored_id not in parent_ids
        if clear and stored_id.isascii() and stored_id.isdigit() and len(stored_id) <= _LONGEST_ID:
            element.set("ID", stored_id)
        if holder.tag in SECTION_TAGS.values():
            element.set("POSITION", str(len(holder) - (ability.section != "characteristics")))
        if parent_ids:
            element.set("PARENTID", parent_ids[-1])
        for valued in priced.modifiers:
            # A container's Autofire is stated again on a member that pays a surcharge for it.
            if not valued.inherited or (not valued.settled and valued.as_priced != valued.modifier):
                for kind, modifier in _as_stored(valued):
                    self._modifier(element, kind, modifier)
        for member in priced.members:
            if entry.holds == "members":
                self.ability(holder, member, (*parent_ids, element.attrib["ID"]))
            else:
                self.ability(element, member)

    def _modifier(self, holder: Element, entry: Entry, modifier: Modifier) -> None:
        if entry.pricing == "charges":
            shifted = tuple(replace(adder, base=shift) for adder, shift in charge_shifts(entry, modifier))
            modifier = with_clips(replace(modifier, adders=shifted), label=clips_text(entry, modifier))
        element = self._element(holder, "MODIFIER", modifier_attributes(entry, modifier), entry, modifier)
        self._inner_modifiers(element, entry, modifier)

    def _inner_modifiers(self, element: Element, entry: Entry, choice: Adder | Modifier) -> None:
        for inner in choice.modifiers:
            stored = inner if inner.value is None else replace(inner, base=inner.value, value=None)
            self._modifier(element, self.rules.ruleset.modifier_entry(entry, inner.key), stored)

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
