"""Which kind of sheet a file holds, and in which edition."""

from collections.abc import Mapping
from xml.etree.ElementTree import Element

from rules.build import Original
from rules.campaign import standard_ruleset
from rules.catalogue.sheet_kinds import SheetKind, sheet_kinds
from rules.core import safe_xml
from rules.formats.hdc.template import built_in, id_of


def root_attributes(kind: SheetKind) -> dict[str, str]:
    return {"version": "6.0", "TEMPLATE": kind.hdc}


def _family(template: str) -> str:
    """The same for both editions."""
    return template.strip().lower().removesuffix(".hdt").removesuffix("6e")


def _ids(kind: SheetKind) -> set[str]:
    return {entry.hdc for entry in standard_ruleset().of_kind(kind.key).characteristics.values()}


def _listed(root: Element) -> set[str]:
    return {id_of(each) for each in root.iterfind("CHARACTERISTICS/*")}


def _named_by(template: str) -> SheetKind | None:
    others = (kind for kind in sheet_kinds().values() if not kind.person)
    return next((kind for kind in others if _family(kind.hdc) == _family(template)), None)


def kind_in(root: Element) -> SheetKind:
    """By the built-in template. Where a custom one hides that, the Characteristics show it."""
    if kind := _named_by(built_in(root)):
        return kind
    character = sheet_kinds()["character"]
    listed, usual = _listed(root), _ids(character)
    for kind in sheet_kinds().values():
        if not kind.characteristics:
            continue
        its = _ids(kind)
        if (listed & usual) - its:  # the file has one that this kind lacks
            continue
        if peculiar := its - usual:
            if peculiar <= listed:
                return kind
        elif its <= listed and not built_in(root):
            return kind
    return character


def is_fifth_edition(root: Element) -> bool:
    if template := built_in(root):
        return "6e" not in template.lower()
    # Only 5th Edition has COM or DEF, and no OCV.
    listed = _listed(root)
    return bool(listed & {"COM", "DEF"}) and "OCV" not in listed


def kind_kept(kept: Mapping[str, Original]) -> SheetKind:
    """Version 0.2.0 took a computer or an automaton for a character. `kept` is what it kept of the file, by tag."""
    root = Element("CHARACTER")
    if original := kept.get("CHARACTER"):
        root.attrib |= original.attributes
        root.extend(map(safe_xml.parse, original.elements))
    if original := kept.get("BASIC_CONFIGURATION"):
        root.append(Element("BASIC_CONFIGURATION", original.attributes))
    return _named_by(built_in(root)) or sheet_kinds()["character"]
