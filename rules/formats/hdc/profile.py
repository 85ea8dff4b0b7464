"""The CHARACTER_INFO element: name, looks and story."""

from typing import Any
from xml.etree.ElementTree import Element, SubElement

from rules.build import Original, Profile
from rules.formats.hdc.source import CM_PER_INCH, POUNDS_PER_KG, Source, number_text

_LINES = {
    "CHARACTER_NAME": "name",
    "ALTERNATE_IDENTITIES": "other_names",
    "PLAYER_NAME": "player",
    "HAIR_COLOR": "hair",
    "EYE_COLOR": "eyes",
}
_PROSE = {
    "BACKGROUND": "background",
    "PERSONALITY": "personality",
    "QUOTE": "quote",
    "TACTICS": "tactics",
    "CAMPAIGN_USE": "campaign_use",
    "APPEARANCE": "description",
}
_NOTES = [f"NOTES{number}" for number in range(1, 6)]


def read_profile(element: Element) -> tuple[Profile, Original | None]:
    source = Source(element)
    fields: dict[str, Any] = {name: source.text(attribute) for attribute, name in _LINES.items()}
    fields |= {name: (element.findtext(tag) or "").strip() for tag, name in _PROSE.items()}
    notes = [(element.findtext(tag) or "").strip() for tag in _NOTES]
    while notes and not notes[-1]:
        notes.pop()
    profile = Profile(
        height_cm=source.measure("HEIGHT", CM_PER_INCH, 200),
        weight_kg=source.measure("WEIGHT", 1 / POUNDS_PER_KG, 100),
        notes=tuple(notes),
        **fields,
    )
    unread = [child for child in element if child.tag not in (*_PROSE, *_NOTES)]
    return profile, source.rest(profile_element(profile).attrib, unread)


def profile_element(profile: Profile) -> Element:
    element = Element("CHARACTER_INFO", {attribute: getattr(profile, name) for attribute, name in _LINES.items()})
    element.attrib |= {
        "HEIGHT": number_text(profile.height_cm / CM_PER_INCH),
        "WEIGHT": number_text(profile.weight_kg * POUNDS_PER_KG),
        "CAMPAIGN_NAME": "",
        "GENRE": "",
        "GM": "",
    }
    for tag, name in _PROSE.items():
        SubElement(element, tag).text = getattr(profile, name)
    last = len(_NOTES) - 1
    notes = [*(*profile.notes, *[""] * last)[:last], "\n\n".join(profile.notes[last:])]
    for tag, text in zip(_NOTES, notes, strict=True):
        SubElement(element, tag).text = text
    return element
