"""The standard catalogue, joined to a campaign's own entries and costs."""

from collections.abc import Iterable, Sequence
from functools import cache
from threading import Lock

from cachetools import LRUCache, cached

from rules.campaign.changed_costs import ChangedCost, at_cost
from rules.catalogue import Catalogue, Entry
from rules.catalogue.load import standard_entries
from rules.core.fields import RefusedError


class Ruleset(Catalogue):
    """Get one from `CampaignRules.ruleset`, which shares it among all rules with the same entries and costs."""

    def __init__(self, own_entries: Sequence[Entry] = (), changed_costs: Iterable[ChangedCost] = ()) -> None:
        entries = {(entry.is_modifier, entry.key): entry for entry in standard_entries()}
        for cost in changed_costs:
            place = cost.is_modifier, cost.key
            if place not in entries:
                raise RefusedError(f"the catalogue has no “{cost.key}” whose cost could be changed")
            entries[place] = at_cost(entries[place], cost)
        extras = {each.key: each for each in own_entries if each.kind == "characteristic"}
        for entry in (each for each in own_entries if each.kind != "characteristic"):
            if extra := extras.get(next(iter(entry.rolls), "")):
                entry = entry.but(rolls_on_name=extra.name)
            place = entry.is_modifier, entry.key
            if place in entries:
                raise RefusedError(f"the catalogue has “{entry.key}” already")
            entries[place] = entry
        super().__init__(entries.values(), extras.values())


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
