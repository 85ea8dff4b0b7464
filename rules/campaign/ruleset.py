"""The standard catalogue, joined to a campaign's own entries and costs."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from threading import Lock

from cachetools import LRUCache, cached

from rules.catalogue import Catalogue, Entry
from rules.catalogue.load import standard_entries
from rules.core.fields import Count, Key, Number, RefusedError, strict


@strict
@dataclass(frozen=True)
class ChangedCost:
    """A campaign's figures for one standard ability or modifier. None leaves a figure as it is."""

    key: Key
    base: Number | None = None
    per_level: Number | None = None
    start: Count | None = None  # of a Characteristic
    is_modifier: bool = False  # an ability and a modifier can have the same key


class Ruleset(Catalogue):
    """Get one from `CampaignRules.ruleset`, which shares it among all rules with the same entries and costs."""

    def __init__(self, own_entries: Iterable[Entry] = (), changed_costs: Iterable[ChangedCost] = ()) -> None:
        entries = {(entry.is_modifier, entry.key): entry for entry in standard_entries()}
        for cost in changed_costs:
            place = cost.is_modifier, cost.key
            if place not in entries:
                raise RefusedError(f"the catalogue has no “{cost.key}” whose cost could be changed")
            entries[place] = _at_cost(entries[place], cost)
        for entry in own_entries:
            place = entry.is_modifier, entry.key
            if place in entries:
                raise RefusedError(f"the catalogue has “{entry.key}” already")
            entries[place] = entry
        super().__init__(entries.values())


def _at_cost(entry: Entry, cost: ChangedCost) -> Entry:
    """Its rolls and options follow, except those that have a figure of their own."""
    figures = {name: value for name in ("base", "per_level") if (value := getattr(cost, name)) is not None}
    rolls = {key: rate.model_copy(update=figures) for key, rate in entry.rolls.items()}
    options = []
    for option in entry.options:
        inherited = {name: value for name, value in figures.items() if getattr(option, name) == getattr(entry, name)}
        options.append(option.but(**inherited))
    start = entry.start if cost.start is None else cost.start
    return entry.but(**figures, start=start, rolls=rolls, options=tuple(options))


@cache
def standard_ruleset() -> Ruleset:
    """For what belongs to no campaign, such as the presets and the starter library."""
    return Ruleset()


def shared_ruleset(own_entries: Sequence[Entry], changed_costs: Sequence[ChangedCost]) -> Ruleset:
    """The same object for the same entries and costs, so that all that is built from a catalogue is built once."""
    if own_entries or changed_costs:
        return _with_house_rules(own_entries, changed_costs)
    return standard_ruleset()


# An Entry holds dicts, so it cannot be hashed.
@cached(LRUCache(32), key=lambda own_entries, changed_costs: repr((own_entries, changed_costs)), lock=Lock())
def _with_house_rules(own_entries: Sequence[Entry], changed_costs: Sequence[ChangedCost]) -> Ruleset:
    return Ruleset(own_entries, changed_costs)
