"""Finds effects on a modifier's own adders and modifiers, as Concentration's "throughout" is."""

from typing import TypeVar

from rules.build import Modifier
from rules.catalogue import Entry
from rules.costs.chosen_effects import Effects, chosen_effect
from rules.costs.modifiers import Valued

E = TypeVar("E")


def within(valued: Valued, kind: type[E]) -> list[E]:
    """On the modifier, its option, its adders and its own modifiers."""
    entries = {each.key: each for each in valued.entry.modifiers}
    inner = (chosen_effect(entries[each.key], each, kind) for each in valued.modifier.modifiers if each.key in entries)
    return [*Effects(valued.entry, valued.modifier).all(kind), *filter(None, inner)]


def modifier_size(entry: Entry, modifier: Modifier) -> int:
    return max(1, entry.size(min(modifier.levels, entry.level_limit)))
