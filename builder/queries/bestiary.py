"""Who may read which of a campaign's creatures."""

from builder.models import Campaign, User
from builder.queries.access import is_gm
from builder.queries.libraries import ListedItem, campaign_creatures, listed_items
from rules.library import Item, Library, library_of
from rules.library.creatures import as_players_see
from rules.library.files import starter_creatures


def bestiary(campaign: Campaign) -> Library:
    """Every creature that is not removed. It is for the GMs alone."""
    return campaign_creatures(campaign)


def creatures_to_take(campaign: Campaign | None, user: User) -> Library:
    """Those that this person may start a companion from."""
    if campaign is None:
        return library_of(starter_creatures())
    if is_gm(user, campaign):
        return bestiary(campaign)
    shown = filter(None, map(as_players_see, bestiary(campaign).values()))
    return library_of(item for item in shown if item.creature and item.creature.access == "companion")


def creature_as_read(item: Item, *, removed: bool, gm: bool) -> Item | None:
    """As a GM or a player may read it. None if it is no creature, or is not theirs to see."""
    if item.creature is None:
        return None
    if gm:
        return item
    return None if removed else as_players_see(item)


def listed_creatures(campaign: Campaign, *, gm: bool) -> list[ListedItem]:
    """By name. A GM's include the removed ones."""
    found = [
        ListedItem(pk, seen, removed)
        for pk, item, removed in listed_items(campaign)
        if (seen := creature_as_read(item, removed=removed, gm=gm))
    ]
    return sorted(found, key=lambda each: each.item.name.casefold())
