"""Finds the effects that the catalogue declares for a priced ability: on itself, its adders and its modifiers."""

from collections.abc import Iterator
from typing import Any, TypeVar

from rules.build import Adder, bought
from rules.catalogue import Entry, adder_entry, adders_of
from rules.catalogue.model import Data
from rules.core.memo import remembered
from rules.costs.chosen_effects import chosen_effect, chosen_effects
from rules.costs.modifiers import Valued
from rules.costs.pricing import Priced

E = TypeVar("E", bound=Data)


def own_effect(item: Priced, kind: type[E]) -> E | None:
    effect: E | None = _own_effects(item).get(kind)
    return effect


@remembered
def _own_effects(item: Priced) -> dict[type, Any]:
    return {type(effect): effect for effect in reversed(chosen_effects(item.entry, item.ability))}


def adder_effects(item: Priced, kind: type[E]) -> Iterator[tuple[Entry, Adder, E]]:
    for adder in bought(item.ability.adders):
        entry = adder_entry(adders_of(item.entry, item.ability), adder.key)
        if effect := chosen_effect(entry, adder, kind):
            yield entry, adder, effect


def modifier_effects(item: Priced, kind: type[E]) -> list[tuple[Valued, E]]:
    """Those that it inherits too."""
    return _modifier_effects(item).get(kind, [])


@remembered
def _modifier_effects(item: Priced) -> dict[type, list[tuple[Valued, Any]]]:
    found: dict[type, list[tuple[Valued, Any]]] = {}
    for valued in item.modifiers:
        for effect in chosen_effects(valued.entry, valued.modifier):
            found.setdefault(type(effect), []).append((valued, effect))
    return found
