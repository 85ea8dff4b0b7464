"""The Linked Limitation names its partner here, and holds the partner's ID in HERO Designer."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from rules.formats.hdc.attributes import SECTION_TAGS


def _elements(root: Element) -> Iterator[Element]:
    return (each for section in root if section.tag in SECTION_TAGS.values() for each in section.iter())


def names_by_id(root: Element) -> dict[str, str]:
    abilities = (each for each in _elements(root) if "ID" in each.attrib and each.tag not in ("ADDER", "MODIFIER"))
    return {each.attrib["ID"]: (each.get("NAME") or each.get("ALIAS", "")).strip() for each in abilities}


def point_to_partners(root: Element) -> None:
    names = {ability_id: name.casefold() for ability_id, name in names_by_id(root).items()}
    ids = {name: ability_id for ability_id, name in names.items() if name}
    for link in (each for each in _elements(root) if each.get("XMLID") == "LINKED"):
        wanted = link.get("INPUT", "").strip().casefold()
        if wanted in ids and names.get(link.get("LINKED_ID", "")) != wanted:
            link.set("LINKED_ID", ids[wanted])
