"""What a defense's text says about where it covers, which defense it means and what it works against."""

import re
from collections.abc import Iterator
from dataclasses import replace

from rules.build import Ability, Modifier, walk
from rules.build.guesses import with_values
from rules.catalogue import Catalogue, Entry
from rules.catalogue.effects.figures import DamageReductionEffect, OnlyAgainstEffect, ResistantEffect
from rules.catalogue.tables import tables
from rules.costs.chosen_effects import chosen_effect
from rules.effects.bonuses import can_be_conditional, covers_locations
from rules.effects.sources import EVERYWHERE

_LEAD = re.compile(r"\b(?:locations?\b|locs?\b\.?)", re.IGNORECASE)
# The list ends at anything else, such as the weight in "Locations 9-13, 5 kg".
_ITEM = re.compile(
    r"(?:[\s,;:&/+(#]|and\b)*+"
    r"(?:(\d{1,2})(?:\s*+(?:[-‐-―−]|to|through)\s*+(\d{1,2}))?+(?!\d|\.\d|\s*+(?:kg|lbs?|end|r?[pe]d|def)\b)|([a-z]+))",
    re.IGNORECASE,
)
_ONLY_AGAINST = re.compile(r"\bonly\s+(?:\w+\s+){0,2}?(?:against|versus|vs\b\.?)\s*+([^;()]+)", re.IGNORECASE)
_SIDES = {
    "pd": re.compile(r"\b(?:r?pd|physical)\b", re.IGNORECASE),
    "ed": re.compile(r"\b(?:r?ed|energy)\b", re.IGNORECASE),
}
_OTHER_DEFENSE = re.compile(r"\b(mental|power|flash) def", re.IGNORECASE)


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


def _texts(modifier: Modifier) -> tuple[str, ...]:
    return modifier.comment, modifier.label, modifier.option_text, modifier.subject


def _locations(ability: Ability) -> tuple[int, ...]:
    """The 3d6 rolls in a phrase such as "Locations 6-7, 16-18"; none if it has no such phrase."""
    texts = [text for each in ability.modifiers for text in _texts(each)]
    for text in (*texts, ability.name, ability.label, ability.notes):
        if rolls := EVERYWHERE & {roll for lead in _LEAD.finditer(text) for roll in _listed(text, lead.end())}:
            return tuple(sorted(rolls))
    return ()


def _defense(entry: Entry, ability: Ability, catalogue: Catalogue) -> str:
    if (reduction := chosen_effect(entry, ability, DamageReductionEffect)) and not reduction.against:
        text = f"{ability.subject} {ability.option_text}".lower()
        return next((sort for sort in ("mental", "physical", "energy") if sort in text), "")
    modifiers = (catalogue.modifier_entry(entry, each.key) for each in ability.modifiers)
    if entry.pricing == "naked-advantage" and any(each.effect(ResistantEffect) for each in modifiers):
        text = f"{ability.subject} {ability.name} {ability.label}"
        if sides := [key for key, pattern in _SIDES.items() if pattern.search(text)]:
            return sides[0] if len(sides) == 1 else ""
        if other := _OTHER_DEFENSE.search(text):
            return other[1].lower()
    return ""


def _with_condition(owner: Entry, modifier: Modifier, catalogue: Catalogue) -> Modifier:
    """Only Works Against needs no guess, as its option is its condition."""
    entry = catalogue.modifier_entry(owner, modifier.key)
    if entry.kind == "advantage" or entry.effect(OnlyAgainstEffect) is not None:
        return modifier
    found = next(filter(None, map(_ONLY_AGAINST.search, _texts(modifier))), None)
    return replace(modifier, only_against=found[1].strip()) if found else modifier


def guess_defenses(ability: Ability, catalogue: Catalogue) -> Ability:
    """With `locations`, `defense` and its modifiers' `only_against` filled in. The caller visits its members."""
    entries = catalogue.abilities
    if ability.key not in entries:
        return ability
    entry, held = entries[ability.key], [entries[each.key] for each in walk([ability]) if each.key in entries]
    if any(map(covers_locations, held)):
        ability = replace(ability, locations=_locations(ability))
    if any(map(can_be_conditional, held)):
        ability = replace(
            ability, modifiers=tuple(_with_condition(entry, each, catalogue) for each in ability.modifiers)
        )
    return with_values(ability, defense=_defense(entry, ability, catalogue) or ability.defense)
