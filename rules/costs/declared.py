"""Finds the effects that the catalogue declares for a priced ability: on itself, its adders and its modifiers."""

from collections.abc import Iterator
from typing import TypeVar

from rules.build import Adder, bought
from rules.catalogue import Entry, adder_entry, adders_of
from rules.catalogue.model import Data
from rules.costs.chosen_effects import chosen_effect
from rules.costs.modifiers import Valued
from rules.costs.pricing import Priced

E = TypeVar("E", bound=Data)


def own_effect(item: Priced, kind: type[E]) -> E | None:
    effect: E | None = item.own_effects.get(kind)
    return effect


def adder_effects(item: Priced, kind: type[E]) -> Iterator[tuple[Entry, Adder, E]]:
    for adder in bought(item.ability.adders):
        entry = adder_entry(adders_of(item.entry, item.ability), adder.key)
        if effect := chosen_effect(entry, adder, kind):
            yield entry, adder, effect


def modifier_effects(item: Priced, kind: type[E]) -> list[tuple[Valued, E]]:
    """Those that it inherits too."""
    return item.modifier_effects.get(kind, [])
