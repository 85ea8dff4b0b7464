"""The fields that say where a defense covers, which defense is meant, and what it works against."""

import re
from collections.abc import Iterator
from dataclasses import replace

from builder.forms.choices import Place, guessable_control
from builder.forms.controls import Control
from rules.build import Ability, Modifier
from rules.catalogue.effects.figures import (
    DamageReductionEffect,
    OnlyAgainstEffect,
    ResistantEffect,
    StartingSilverEffect,
)
from rules.catalogue.tables import tables
from rules.core.fields import RefusedError
from rules.costs.declared import modifier_effects, own_effect
from rules.costs.pricing import Priced, every
from rules.effects.bonuses import can_be_conditional, covers_locations
from rules.effects.sources import EVERYWHERE
from rules.wording.quantities import rolls_text

_RANGE = re.compile(r"([0-9]{1,2})(?:[-–]([0-9]{1,2}))?")
_DAMAGE_SORTS = [("", "Not chosen"), ("physical", "Physical"), ("energy", "Energy"), ("mental", "Mental")]
_DEFENSES = [
    ("", "PD and ED"),
    ("pd", "PD"),
    ("ed", "ED"),
    ("mental", "Mental Defense"),
    ("power", "Power Defense"),
    ("flash", "Flash Defense"),
]


def _read_rolls(text: str) -> tuple[int, ...]:
    rolls: set[int] = set()
    for part in re.sub(r"\s*([-–])\s*", r"\1", text).replace(",", " ").split():
        match = _RANGE.fullmatch(part)
        ends = sorted((int(match[1]), int(match[2] or match[1]))) if match else []
        if not ends or not EVERYWHERE.issuperset(ends):
            raise RefusedError("Enter rolls from 3 to 18, such as 3-5, 9-13, or nothing for all.")
        rolls.update(range(ends[0], ends[1] + 1))
    return tuple(sorted(rolls))


def _locations(place: Place[Ability]) -> Control:
    control = guessable_control(place, "locations", "Hit Locations covered", "line")
    return replace(
        control,
        value=rolls_text(place.choice.locations),
        put=lambda text: control.put(_read_rolls(text)),
        hint=control.hint or "Rolls on 3d6, such as 3-5, 9-13. Empty for all.",
    )


def defense_controls(place: Place[Ability], priced: Priced) -> Iterator[Control]:
    ability = place.choice
    protects = any(covers_locations(each.entry) for each in every([priced]))
    if ability.locations or (protects and ability.section != "characteristics"):
        yield _locations(place)
    if (reduction := own_effect(priced, DamageReductionEffect)) and not reduction.against:
        yield guessable_control(place, "defense", "Reduces damage that is", "select", choices=_DAMAGE_SORTS)
    if place.entry.pricing == "naked-advantage" and modifier_effects(priced, ResistantEffect):
        yield guessable_control(place, "defense", "Makes Resistant", "select", choices=_DEFENSES)


def silver_controls(place: Place[Ability]) -> Iterator[Control]:
    if (effect := place.entry.effect(StartingSilverEffect)) and not effect.source:
        sources = [(row.key, row.name) for row in tables().starting_silver]
        yield guessable_control(
            place, "silver_source", "Adds starting silver as", "select", choices=[("", "Nothing"), *sources]
        )


def condition_controls(place: Place[Modifier], owner: Priced) -> Iterator[Control]:
    """For a Limitation in the player's own words. Only Works Against has its condition as its option."""
    entry = place.entry
    own_words = entry.kind == "limitation" and (entry.custom or entry.repeatable)
    offered = own_words and any(can_be_conditional(each.entry) for each in every([owner]))
    if place.choice.only_against or (offered and not entry.effect(OnlyAgainstEffect)):
        control = guessable_control(place, "only_against", "Works only against", "line")
        yield replace(control, hint=control.hint or "Such as fire. The sheet then lists it apart from the totals.")
