"""What only a GM does with treasure."""

from collections.abc import Iterable
from dataclasses import replace

from builder.models import Campaign, Character, Stash, User
from builder.operations.locks import locked_campaign
from builder.operations.treasure.trading import Holder, Trade, name_of_holder, trade
from builder.queries.libraries import item_in
from rules.core.fields import RefusedError
from rules.effects.equipment.coins import split_coins
from rules.treasure import Parcel, Thing
from rules.treasure.parcels import pieces_of


def _portions(parcel: Parcel, heroes: list[Character]) -> dict[Holder, Parcel]:
    if len(heroes) < 2:
        return {heroes[0] if heroes else None: parcel}
    share, over = split_coins(parcel.coins, len(heroes))
    return {**dict.fromkeys(heroes, Parcel(coins=share)), None: replace(parcel, coins=over)}


def _hand_over(deal: Trade, holder: Holder, parcel: Parcel, reason: str) -> None:
    """An item that has been removed from the library since the parcel was made up can still be given."""
    items = {row.ref: item_in(row) for row in deal.campaign.library.filter(ref__in=[lot.item for lot in parcel.lots])}
    lots = []
    for lot in parcel.lots:
        if lot.item not in items:
            raise RefusedError(f"{lot.name} is not in the library.")
        lots.append(replace(lot, name=items[lot.item].name))
        for piece in pieces_of(items[lot.item], lot.count, deal.rules):
            deal.add_thing(holder, Thing(piece))
    deal.add_coins(holder, parcel.coins)
    what = f"The GM gave {name_of_holder(holder)} {replace(parcel, lots=tuple(lots))}"
    deal.record(f"{what}: {reason}" if reason else what, holder)


def give_parcel(
    campaign: Campaign, gm: User, parcel: Parcel, heroes: Iterable[Character], reason: str, token: str = ""
) -> str:
    """To one hero, or with none to the Stash. Several split the coins, and whatever is left goes to the Stash."""
    heroes = list(dict.fromkeys(heroes))

    def give(deal: Trade) -> None:
        if not deal.gm:
            raise RefusedError("Only the campaign's GM can give treasure.")
        if not parcel:
            raise RefusedError("Give some coins, or pick an item.")
        for holder, portion in _portions(parcel, heroes).items():
            if portion:
                _hand_over(deal, holder, portion, reason)

    return trade(campaign, gm, heroes, token, give)


def set_sale_percent(campaign: Campaign, percent: int) -> None:
    with locked_campaign(campaign) as current:
        Stash.objects.update_or_create(campaign=current, defaults={"sale_percent": percent})
