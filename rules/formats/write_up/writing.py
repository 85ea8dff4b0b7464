"""Writes an ability out."""

from rules.costs.modifiers import Valued
from rules.costs.pricing import Priced
from rules.numbers import signed


def title(priced: Priced) -> str:
    """A short name to refer to the ability by."""
    return priced.ability.name or priced.ability.label or priced.entry.name


def modifier_text(valued: Valued) -> str:
    return f"{valued.modifier.label or valued.entry.name} ({signed(valued.value)})"


def write_up(priced: Priced, roll: int | None = None) -> str:
    """Everything after the ability's own name."""
    return ", ".join([priced.entry.name, *map(modifier_text, priced.modifiers)])
