"""A campaign's library as its page lists it."""

from dataclasses import dataclass
from threading import Lock

from cachetools import LRUCache, cached

from builder.models import Campaign
from builder.queries.libraries import ListedItem, listed_items
from rules.library import Item
from rules.library.quick_start import by_category


@dataclass(frozen=True)
class Shelves:
    items: list[Item]
    pks: dict[str, int]  # of each item's row, by its id
    categories: dict[str, list[Item]]
    unofficial: int
    removed: list[ListedItem]


def _key(campaign: Campaign, *, gm: bool) -> object:
    return campaign.library_stamp, campaign.rules.ruleset, campaign.rules.quick_start_steps, gm


@cached(LRUCache(4), key=_key, lock=Lock())
def shelves_of(campaign: Campaign, *, gm: bool) -> Shelves:
    """Without the creatures. A player's have no empty item, and no removed one."""
    rules, listed = campaign.rules, [each for each in listed_items(campaign) if not each.item.creature]
    items = [each.item for each in listed if not each.removed and (gm or each.item.entries(rules.ruleset))]
    return Shelves(
        items=items,
        pks={each.item.id: each.pk for each in listed},
        categories=by_category(items, rules),
        unofficial=sum(item.unofficial for item in items),
        removed=[each for each in listed if each.removed and gm],
    )
