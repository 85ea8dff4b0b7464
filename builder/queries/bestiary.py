"""Who may read which of a campaign's creatures."""

from builder.models import Campaign, User
from builder.models.library import LibraryItem
from builder.queries.access import is_gm
from builder.queries.libraries import campaign_creatures, item_in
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


def creature_in(row: LibraryItem, *, gm: bool) -> Item | None:
    """As a GM or a player may read it. None if it is no creature, or is not theirs to see."""
    item = item_in(row)
    if item.creature is None:
        return None
    if gm:
        return item
    return None if row.removed else as_players_see(item)


def creature_rows(campaign: Campaign, *, gm: bool) -> list[tuple[LibraryItem, Item]]:
    """By name. A GM's include the removed ones."""
    found = [(row, item) for row in campaign.library.all() if (item := creature_in(row, gm=gm))]
    return sorted(found, key=lambda each: each[1].name.casefold())
