"""Library items that only repeat the catalogue, as Quick Start's card for Stealth does."""

from rules.catalogue import Catalogue, Entry
from rules.catalogue.fresh import new_ability
from rules.catalogue.search import folded
from rules.library.items import Item, digest


def stock_entry(item: Item, catalogue: Catalogue) -> Entry | None:
    """The catalogue's entry, if the item has its name and gives just what adding it would."""
    entries = item.entries(catalogue)
    if len(entries) != 1:
        return None
    ability = entries[0].ability
    entry = catalogue.abilities[ability.key]
    if folded(item.name) != folded(entry.name):
        return None
    return entry if digest(ability) == digest(new_ability(entry.key, catalogue, ability.section)) else None
