"""A campaign's own figures for a standard entry, and the entry that they make."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated, Literal

from pydantic import Field

from rules.catalogue import Entry
from rules.core.fields import MAX_DEPTH, Count, Key, Number, Positive, strict

MAX_CHANGED_COSTS = 2000

PartKind = Literal["option", "adder", "modifier", "amount", "roll"]
# From an entry down to one of its parts. A `roll` is `general` or `characteristic`; an `adder` may be in any group.
PartPath = tuple[tuple[PartKind, Key], ...]


@strict
@dataclass(frozen=True)
class ChangedCost:
    """A campaign's figures for one standard ability or modifier. None leaves a figure as it is."""

    key: Key
    base: Number | None = None
    per_level: Number | None = None
    start: Count | None = None  # of a Characteristic
    is_modifier: bool = False  # an ability and a modifier can have the same key
    part: Annotated[PartPath, Field(max_length=MAX_DEPTH)] = ()  # empty for the entry itself
    level_size: Positive | None = None  # the levels that `per_level` buys; only a HERO Designer template changes it

    @property
    def figures(self) -> dict[str, Fraction]:
        return {name: value for name in ("base", "per_level") if (value := getattr(self, name)) is not None}


def at_cost(entry: Entry, cost: ChangedCost) -> Entry:
    """A part that the entry does not have is passed over."""
    return _at_cost(entry, cost, cost.part)


def _changed(entry: Entry, **changes: object) -> Entry:
    return entry.but(standard=entry.standard or entry, **changes)


def _at_cost(entry: Entry, cost: ChangedCost, path: PartPath) -> Entry:
    if not path:
        return _with_figures(entry, cost)
    (kind, key), rest = path[0], path[1:]

    def if_named(part: Entry) -> Entry:
        return _at_cost(part, cost, rest) if part.key == key else part

    if kind == "option":
        return _changed(entry, options=tuple(map(if_named, entry.options)))
    if kind == "modifier":
        return _changed(entry, modifiers=tuple(map(if_named, entry.modifiers)))
    if kind == "adder":
        return _changed(entry, adders=_in_every_group(entry.adders, if_named))
    if kind == "amount":
        rate = {} if cost.per_level is None else {"per_level": cost.per_level}
        amounts = (each.model_copy(update=rate) if each.key == key else each for each in entry.amounts)
        return _changed(entry, amounts=tuple(amounts))
    rolls = {
        on: each.model_copy(update=cost.figures) if (on == "general") == (key == "general") else each
        for on, each in entry.rolls.items()
    }
    return _changed(entry, rolls=rolls)


def _in_every_group(adders: Iterable[Entry], change: Callable[[Entry], Entry]) -> tuple[Entry, ...]:
    return tuple(
        change(each.but(adders=_in_every_group(each.adders, change)) if each.adders else each) for each in adders
    )


def _with_figures(entry: Entry, cost: ChangedCost) -> Entry:
    """Its rolls and options follow, except those that have a figure of their own."""
    figures = cost.figures
    rolls = {key: rate.model_copy(update=figures) for key, rate in entry.rolls.items()}
    size = {"level_size": cost.level_size} if cost.level_size else {}
    options = []
    for option in entry.options:
        inherited = {
            name: value for name, value in {**figures, **size}.items() if getattr(option, name) == getattr(entry, name)
        }
        options.append(_changed(option, **inherited) if inherited else option)
    start = entry.start if cost.start is None else cost.start
    return _changed(entry, **figures, **size, start=start, rolls=rolls, options=tuple(options))
