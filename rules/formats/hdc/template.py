"""The template that a character is built on: one of HERO Designer's own, or a custom one kept in the file.

A custom template extends another, which may be nested in it. Each layer states only what it adds or changes.
"""

import json
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from typing import Any
from xml.etree.ElementTree import Element, SubElement

from rules.catalogue import Entry

_OURS = "Narosia: "  # begins a last line in a description, with what HERO Designer has no attribute for, as JSON
_SECTIONS = {
    "characteristic": ("CHARACTERISTICS", ""),
    "skill": ("SKILLS", "SKILL"),
    "enhancer": ("SKILL_ENHANCERS", "ENHANCER"),
    "maneuver": ("MARTIAL_ARTS", "MANEUVER"),
    "perk": ("PERKS", "PERK"),
    "talent": ("TALENTS", "TALENT"),
    "power": ("POWERS", ""),
    "advantage": ("MODIFIERS", "MODIFIER"),
    "limitation": ("MODIFIERS", "MODIFIER"),
    "complication": ("DISADVANTAGES", "DISAD"),
}
_PARTS = ("OPTION", "ADDER", "MODIFIER")

DefinitionKey = tuple[str, str]  # the tag of a section, and the id of a definition in it


@dataclass
class Template:
    """What all the layers come to."""

    definitions: dict[DefinitionKey, Element] = field(default_factory=dict)
    removed: list[DefinitionKey] = field(default_factory=list)
    own_modifiers: dict[str, Element] = field(default_factory=dict)  # those defined inside a Power, by id

    def section(self, tag: str) -> Iterator[Element]:
        return (each for (section, _), each in self.definitions.items() if section == tag)

    def definition(self, xmlid: str, *, is_modifier: bool) -> Element | None:
        xmlid = xmlid.upper()
        if is_modifier:
            return self.definitions.get(("MODIFIERS", xmlid), self.own_modifiers.get(xmlid))
        keys = ((section, xmlid) for section, _ in _SECTIONS.values() if section != "MODIFIERS")
        return next((self.definitions[each] for each in keys if each in self.definitions), None)


def built_in(root: Element) -> str:
    """The name of the built-in template that the character's own comes down to, if the file says."""
    extended = [each.get("extends", "") for each in root.iter("TEMPLATE")]
    named = [each.get("TEMPLATE", "") for each in (root, *root.findall("BASIC_CONFIGURATION"))]
    return next((name for name in (*extended, *named) if name.lower().startswith("builtin.")), "")


def id_of(definition: Element) -> str:
    """All maneuvers have one XMLID, and go by their names."""
    xmlid = definition.get("XMLID", "").strip() or definition.tag
    return (definition.get("DISPLAY", xmlid).strip() if xmlid == "MANEUVER" else xmlid).upper()


def name_of(definition: Element) -> str:
    name = definition.get("DISPLAY", "").strip() or definition.get("XMLID", "").strip() or definition.tag
    return " ".join(name.split())[:60].strip()


def definition_key(entry: Entry) -> DefinitionKey | None:
    """A list or a framework is in no template."""
    if entry.kind not in _SECTIONS:
        return None
    return _SECTIONS[entry.kind][0], entry.hdc_match.get("DISPLAY", entry.hdc).upper()


def new_definition(entry: Entry) -> Element:
    """An element that names the entry, and says nothing of it yet."""
    if display := entry.hdc_match.get("DISPLAY"):
        return Element(entry.hdc, DISPLAY=display)
    tag = _SECTIONS[entry.kind][1]
    return Element(tag, XMLID=entry.hdc) if tag and entry.kind != "maneuver" else Element(entry.hdc)


def describe(definition: Element, summary: str, ours: dict[str, Any]) -> None:
    SubElement(definition, "DEFINITION").text = f"{summary}\n{_OURS}{json.dumps(ours, ensure_ascii=False)}".lstrip()


def description_of(definition: Element) -> tuple[str, dict[str, Any]]:
    """Its summary, and what a last line of ours states."""
    text = (definition.findtext("DEFINITION") or "").strip()
    summary, _, last = text.rpartition("\n")
    try:
        ours = json.loads(last.removeprefix(_OURS)) if last.startswith(_OURS) else None
    except (ValueError, RecursionError):
        ours = None
    return (summary, ours) if isinstance(ours, dict) else (text, {})


def _overlay(definition: Element, layer: Element) -> None:
    """Options, adders and modifiers are changed one by one. Any other child replaces those with its tag."""
    definition.attrib |= layer.attrib
    replaced = {child.tag for child in layer if child.tag not in _PARTS}
    definition[:] = [child for child in definition if child.tag not in replaced]
    parts = {(child.tag, id_of(child)): child for child in definition if child.tag in _PARTS}
    for child in layer:
        if child.tag not in _PARTS:
            definition.append(child)
            continue
        if (child.tag, id_of(child)) not in parts:
            parts[child.tag, id_of(child)] = SubElement(definition, child.tag)
        _overlay(parts[child.tag, id_of(child)], child)


def _stated(layer: Element) -> Iterator[tuple[str, Element]]:
    sections = {section for section, _ in _SECTIONS.values()}
    return ((section.tag, each) for section in layer if section.tag in sections for each in section)


def template_in(root: Element) -> Template:
    definitions: dict[DefinitionKey, Element] = {}
    removed: dict[DefinitionKey, None] = {}
    for layer in reversed(list(root.iter("TEMPLATE"))):
        # A layer may remove an entry in order to define it afresh.
        for section, each in sorted(_stated(layer), key=lambda stated: stated[1].tag != "REMOVE"):
            if each.tag == "REMOVE":
                key = section, (each.text or each.get("XMLID", "")).strip().upper()
                definitions.pop(key, None)
                removed[key] = None
            else:
                removed.pop((section, id_of(each)), None)
                _overlay(definitions.setdefault((section, id_of(each)), Element(each.tag)), each)
    own = {id_of(modifier): modifier for each in definitions.values() for modifier in each.findall("MODIFIER")}
    return Template(definitions, list(removed), own)


def undefine(root: Element, keys: Collection[DefinitionKey]) -> None:
    """Takes these definitions out of every layer."""
    for layer in list(root.iter("TEMPLATE")):
        for section in layer:
            section[:] = [each for each in section if (section.tag, id_of(each)) not in keys]


def define(layer: Element, definitions: list[tuple[str, Element]]) -> None:
    """Puts each definition into its section of the layer, over whatever the layer says of the same thing."""
    stated = {(section, id_of(each)): each for section, each in _stated(layer)}
    for section, definition in definitions:
        key = section, id_of(definition)
        if key not in stated:
            holder = layer.find(section)
            stated[key] = SubElement(SubElement(layer, section) if holder is None else holder, definition.tag)
        _overlay(stated[key], definition)
