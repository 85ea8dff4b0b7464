"""Which Hit Locations a piece of armour covers, read from the words on it."""

import re
from collections.abc import Iterator

from rules.build import Ability
from rules.catalogue.tables import tables

EVERYWHERE = frozenset(range(3, 19))

_LEAD = re.compile(r"\b(?:locations?\b|locs?\b\.?)", re.IGNORECASE)
# The list ends at anything else, such as the weight in "Locations 9-13, 5 kg".
_ITEM = re.compile(
    r"(?:[\s,;:&/+(#]|and\b)*+"
    r"(?:(\d{1,2})(?:\s*+(?:[-‐-―−]|to|through)\s*+(\d{1,2}))?+(?!\d|\.\d|\s*+(?:kg|lbs?|end|r?[pe]d|def)\b)|([a-z]+))",
    re.IGNORECASE,
)


def _listed(text: str, start: int) -> Iterator[int]:
    while item := _ITEM.match(text, start):
        low, high, word = item.groups()
        if word:
            places = [row for row in tables().hit_locations if _singular(row.name) == _singular(word)]
            if not places:
                return
            low, high = places[0].low, places[0].high
        ends = sorted((int(low), int(high or low)))
        yield from range(ends[0], ends[1] + 1)
        start = item.end()


def _singular(name: str) -> str:
    return name.lower().removesuffix("s").replace("feet", "foot")


def locations_named(ability: Ability) -> frozenset[int]:
    """The 3d6 rolls in a phrase such as "Locations 6-7, 16-18"; none if it has no such phrase."""
    texts = [text for each in ability.modifiers for text in (each.comment, each.label, each.option_text, each.subject)]
    for text in (*texts, ability.name, ability.label, ability.notes):
        if rolls := EVERYWHERE & {roll for lead in _LEAD.finditer(text) for roll in _listed(text, lead.end())}:
            return rolls
    return frozenset()
