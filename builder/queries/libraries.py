"""Reads libraries. A campaign's is kept decoded for as long as its `library_stamp` stays the same."""

import json
from dataclasses import dataclass
from functools import cache
from threading import Lock
from typing import NamedTuple

from cachetools import LRUCache, cached

from builder.models import Campaign, Character
from builder.models.library import IssuedEquipment, LibraryItem
from builder.storage.ability_rows import shrink_abilities
from builder.storage.formats import ITEM
from rules.catalogue import Catalogue
from rules.core.fields import MAX_UPLOAD
from rules.core.memo import remembered
from rules.library import Item, Library, library_of, starter_library, write_library
from rules.library.files import MAX_ITEMS, every_starter

MAX_STORED = MAX_UPLOAD  # characters of text in one library


@remembered
def encoded(item: Item) -> str:
    return json.dumps(ITEM.dump(item), separators=(",", ":"))


@cached(LRUCache(MAX_STORED, getsizeof=lambda kept: kept[1]), key=lambda text: text, lock=Lock())
def _decoded(text: str) -> tuple[Item, int]:
    item = ITEM.load(json.loads(text))
    shrink_abilities(item.abilities)
    return item, len(text)


def item_in(row: LibraryItem) -> Item:
    """The same text gives the same object, in every campaign, so that cached prices are shared."""
    return _decoded(row.stored)[0]


@dataclass(frozen=True)
class _Loaded:
    library: Library
    creatures: Library
    size: int


def _stamp(campaign: Campaign) -> str:
    return campaign.library_stamp


def _stamp_and_ruleset(campaign: Campaign) -> tuple[str, Catalogue]:
    return campaign.library_stamp, campaign.rules.ruleset


@cached(LRUCache(MAX_STORED, getsizeof=lambda loaded: loaded.size), key=_stamp_and_ruleset, lock=Lock())
def _loaded(campaign: Campaign) -> _Loaded:
    texts = LibraryItem.objects.filter(campaign=campaign.pk, removed=False).values_list("stored", flat=True)
    items = [_decoded(text)[0] for text in texts]
    offered = (item for item in items if not item.creature and item.entries(campaign.rules.ruleset))
    creatures = (item for item in items if item.creature)
    return _Loaded(library_of(offered), library_of(creatures), max(1, sum(map(len, texts))))


class ListedItem(NamedTuple):
    pk: int  # of its row
    item: Item
    removed: bool


@cached(LRUCache(3 * MAX_ITEMS, getsizeof=lambda listed: len(listed) + 1), key=_stamp, lock=Lock())
def listed_items(campaign: Campaign) -> tuple[ListedItem, ...]:
    """With the creatures, and what has been removed."""
    rows = LibraryItem.objects.filter(campaign=campaign.pk).values_list("pk", "stored", "removed")
    return tuple(ListedItem(pk, _decoded(text)[0], removed) for pk, text, removed in rows)


@cache
def _starter() -> Library:
    return library_of(starter_library())


def campaign_library(campaign: Campaign | None) -> Library:
    """What players are offered, which is no creature and no empty item. Without a campaign, the starter."""
    return _loaded(campaign).library if campaign else _starter()


def campaign_creatures(campaign: Campaign) -> Library:
    """The hidden ones too."""
    return _loaded(campaign).creatures


def library_file(campaign: Campaign, *, with_rules: bool = False) -> bytes:
    rows = list(campaign.library.all())
    starters = {item.id for item in every_starter()}
    removed = (row.ref for row in rows if row.removed and row.ref in starters)
    items = (item_in(row) for row in rows if not row.removed)
    return write_library(items, campaign.rules, removed, with_rules=with_rules)


def library_for(character: Character) -> Library:
    return campaign_library(character.library_campaign)


@cached(LRUCache(64), key=_stamp, lock=Lock())
def issued_equipment(campaign: Campaign) -> frozenset[str]:
    return frozenset(IssuedEquipment.objects.filter(campaign=campaign.pk).values_list("digest", flat=True))
