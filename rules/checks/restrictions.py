"""What an ability uses that the campaign bans, or that needs the GM's consent."""

from collections.abc import Iterator
from dataclasses import dataclass

from rules.build import Choice
from rules.campaign import CampaignRules
from rules.catalogue import Entry, option_of
from rules.catalogue.parts import parts_chosen
from rules.costs.pricing import Priced


@dataclass(frozen=True)
class Restriction:
    key: str  # as the rules list it
    name: str
    banned: bool  # otherwise, ask first


def _own_choices(item: Priced) -> list[tuple[Entry, Choice]]:
    modifiers = (each for each in item.modifiers if not each.inherited)
    return [(item.entry, item.ability), *((each.entry, each.modifier) for each in modifiers)]


def restrictions(item: Priced, rules: CampaignRules) -> Iterator[Restriction]:
    """Its own, not its members'."""
    if not rules.banned and not rules.ask_first:
        return
    used = {}
    for entry, choice in _own_choices(item):
        used[entry.key] = entry.name
        used |= {address: ": ".join(names[1:]) for address, names in parts_chosen(entry, choice)}
    for key, name in used.items():
        if key in rules.banned or key in rules.ask_first:
            yield Restriction(key, name, banned=key in rules.banned)


def retired_in(item: Priced) -> Iterator[str]:
    """The names of the house entries and options in it that the GM has removed."""
    for entry, choice in _own_choices(item):
        if entry.retired:
            yield entry.name
        elif entry.retired_options and (option := option_of(entry, choice)) and option.retired:
            yield f"{entry.name} ({option.name})"
