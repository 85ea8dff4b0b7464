"""What the party does with what it has. Each returns what was done, in words."""

from collections.abc import Sequence
from fractions import Fraction

from builder.models import Campaign, User
from builder.operations.treasure.trading import Holder, Trade, name_of_holder, trade
from builder.queries.campaigns import party_characters
from builder.queries.treasure import unapproved_with_belongings
from rules.build import Purse
from rules.core.fields import RefusedError
from rules.effects.equipment.coins import price_text, split_coins
from rules.effects.equipment.money import earn
from rules.treasure.holdings import name_of
from rules.treasure.selling import offer_for, proceeds_of


def _check_sides(deal: Trade, giver: Holder, receivers: Sequence[Holder] = ()) -> None:
    """A hero's things are its player's to part with. The Stash's are the GM's, and any player's who has a hero."""
    heroes = list(party_characters(deal.campaign))
    if any(each and each not in heroes for each in (giver, *receivers)):
        raise RefusedError("Only heroes and the Stash can pass things to each other.")
    if giver in receivers:
        raise RefusedError(f"{name_of_holder(giver)} has that already.")
    own = [each for each in heroes if each.owner_id == deal.user.pk]
    if giver and giver not in own:
        raise RefusedError(f"Only the player of {giver} can part with that.")
    if not (own or deal.gm):
        raise RefusedError("You need a hero in this campaign to use the Stash.")


def _check_approved(deal: Trade, giver: Holder) -> None:
    if giver and not deal.gm and giver in unapproved_with_belongings(deal.campaign):
        raise RefusedError(f"{giver} came with belongings, and can pass them on once the GM has approved {giver}.")


def _record_passing(deal: Trade, what: str, giver: Holder, receiver: Holder) -> None:
    if giver:
        deal.record(f"{giver} passed {what} to {name_of_holder(receiver)}", giver, receiver)
    else:
        deal.record(f"{receiver} took {what} from the Stash", giver, receiver)


def pass_coins(
    campaign: Campaign, user: User, giver: Holder, receivers: Sequence[Holder], coins: Purse, token: str = ""
) -> str:
    """Several receivers have even shares, and the giver keeps what cannot be split."""
    receivers = list(dict.fromkeys(receivers))

    def pass_them(deal: Trade) -> None:
        _check_sides(deal, giver, receivers)
        _check_approved(deal, giver)
        share, over = split_coins(coins, len(receivers))
        if not str(share):
            raise RefusedError("That is too little to pass on or share out.")
        deal.take_coins(giver, coins)
        deal.add_coins(giver, over)
        for receiver in receivers:
            deal.add_coins(receiver, share)
            _record_passing(deal, str(share), giver, receiver)

    return trade(campaign, user, [giver, *receivers], token, pass_them)


def pass_piece(
    campaign: Campaign, user: User, giver: Holder, receiver: Holder, piece: str, count: int, token: str = ""
) -> str:
    def pass_it(deal: Trade) -> None:
        _check_sides(deal, giver, [receiver])
        thing = deal.take_thing(giver, piece, count)
        if not thing.piece.granted:
            _check_approved(deal, giver)
        deal.add_thing(receiver, thing)
        _record_passing(deal, name_of(thing.piece, deal.rules), giver, receiver)

    return trade(campaign, user, [giver, receiver], token, pass_it)


def sell(
    campaign: Campaign, user: User, seller: Holder, piece: str, count: int, offer: Fraction, token: str = ""
) -> str:
    """`offer` is what the user's page said that one would fetch."""

    def sell_it(deal: Trade) -> None:
        _check_sides(deal, seller)
        percent = deal.stash.sale_percent
        thing = deal.take_thing(seller, piece, count)
        silver = proceeds_of(thing, percent, deal.rules)
        if offer != (today := offer_for(thing.piece, percent)):
            raise RefusedError(f"One now fetches {price_text(today)}, so nothing was sold.")
        deal.change(seller, lambda build: earn(build, silver))
        sold = f"sold {name_of(thing.piece, deal.rules)} for {price_text(silver)}"
        deal.record(f"{seller or 'The party'} {sold}", seller, seller)

    return trade(campaign, user, [seller], token, sell_it)


def throw_away(campaign: Campaign, user: User, piece: str, count: int, token: str = "") -> str:
    """From the Stash, as when a thing is stolen or was given by mistake."""

    def remove_it(deal: Trade) -> None:
        if not deal.gm:
            raise RefusedError("Only the campaign's GM can remove a thing from the Stash.")
        thing = deal.take_thing(None, piece, count)
        deal.record(f"The GM removed {name_of(thing.piece, deal.rules)} from the Stash", None)

    return trade(campaign, user, [], token, remove_it)
