"""Finds effects on a modifier's own adders and modifiers, as Concentration's "throughout" is."""

from typing import TypeVar

from rules.build import Modifier
from rules.catalogue import Entry
from rules.costs.chosen_effects import Effects, chosen_effect
from rules.costs.modifiers import Valued
from rules.costs.pricing import Priced

E = TypeVar("E")


def within(valued: Valued, kind: type[E]) -> list[E]:
    """On the modifier, its option, its adders and its own modifiers."""
    entries = {each.key: each for each in valued.entry.modifiers}
    inner = (chosen_effect(entries[each.key], each, kind) for each in valued.modifier.modifiers if each.key in entries)
    return [*Effects(valued.entry, valued.modifier).all(kind), *filter(None, inner)]


def modifiers_with(item: Priced, kind: type[E]) -> list[tuple[Valued, E]]:
    """The modifiers that declare this themselves, each with the effect of its chosen option."""
    found = ((each, chosen_effect(each.entry, each.modifier, kind)) for each in item.modifiers)
    return [(valued, effect) for valued, effect in found if effect]


def size_of(entry: Entry, modifier: Modifier) -> int:
    return max(1, entry.size(min(modifier.levels, entry.level_limit)))
