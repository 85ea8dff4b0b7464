"""The CHARACTER_INFO element: name, looks and story."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest
from typing import Any
from xml.etree.ElementTree import Element, SubElement

from rules.build import Original, Profile
from rules.core.fields import MAX_PROSE
from rules.formats.hdc.source import CM_PER_INCH, POUNDS_PER_KG, SourceElement, number_text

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
    source = SourceElement(element)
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


def within_limits(profile: Profile) -> Profile:
    """A text too long for its field runs on into further notes."""
    stories = {name: getattr(profile, name) for name in _PROSE.values()}
    texts = [*profile.notes, *(story[MAX_PROSE:] for story in stories.values() if len(story) > MAX_PROSE)]
    notes = tuple(text[start : start + MAX_PROSE] for text in texts for start in range(0, len(text) or 1, MAX_PROSE))
    return replace(profile, notes=notes, **{name: story[:MAX_PROSE] for name, story in stories.items()})


def note_fields(notes: Sequence[str]) -> dict[str, str]:
    """By tag. The last holds all that the others leave."""
    last = len(_NOTES) - 1
    texts = [*notes[:last], "\n\n".join(notes[last:])]
    return dict(zip_longest(_NOTES, texts, fillvalue=""))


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
    for tag, text in note_fields(profile.notes).items():
        SubElement(element, tag).text = text
    return element
