"""The one way in which things change hands: under every side's lock, with a line in each side's History."""

from collections.abc import Callable, Iterable
from contextlib import ExitStack
from dataclasses import replace

from django.urls import reverse

from builder.models import Campaign, Character, Move, User
from builder.operations.editing import Edit, edit
from builder.operations.locks import locked_campaign, locked_in_campaign
from builder.operations.notices import tell_player
from builder.operations.play.performing import refresh_screens
from builder.operations.treasure.records import follow_charges, follow_gifts, note_equipment_moved
from builder.queries.access import membership_in
from builder.queries.treasure import approved_revisions, holdings_of, stash_of
from builder.storage.formats import HOLDING
from builder.storage.rows import Draft
from rules.build import Ability, Build, Purse
from rules.catalogue.validation import check_build
from rules.core.fields import RefusedError
from rules.effects.equipment.coins import silver_in
from rules.effects.equipment.money import earn_coins, spend_coins
from rules.treasure import Holding, Thing
from rules.treasure.holdings import parted_with, received

Holder = Character | None  # None is the Stash


def name_of_holder(holder: Holder) -> str:
    return str(holder or "the Stash")


class Trade:
    """The holdings of the Stash and of some characters, as one request changes them."""

    def __init__(self, campaign: Campaign, user: User, characters: list[Character]) -> None:
        self.campaign, self.user, self.rules = campaign, user, campaign.rules
        self.gm = membership_in(campaign, user).is_gm
        self.stash = stash_of(campaign)
        self.before: dict[Holder, Holding] = {None: self.stash.holding}
        self.before.update(holdings_of(characters).items())
        self.holdings = dict(self.before)
        self.moves: list[Move] = []

    def change(self, holder: Holder, change: Callable[[Build], Build]) -> None:
        self.holdings[holder] = replace(self.holdings[holder], build=change(self.holdings[holder].build))

    def add_coins(self, holder: Holder, coins: Purse) -> None:
        self.change(holder, lambda build: earn_coins(build, coins))

    def take_coins(self, holder: Holder, coins: Purse) -> None:
        purse = self.holdings[holder].build.profile.purse
        if silver_in(purse) < silver_in(coins):
            held = f"only {purse}" if str(purse) else "no coins"
            raise RefusedError(f"{name_of_holder(holder)} has {held}, so nothing was moved.")
        self.change(holder, lambda build: spend_coins(build, coins))

    def add_thing(self, holder: Holder, thing: Thing) -> None:
        approved = approved_revisions(self.campaign).filter(character=holder).first() if holder else None
        self.holdings[holder] = received(self.holdings[holder], thing, approved.build.abilities if approved else ())

    def take_thing(self, holder: Holder, piece: str, count: int) -> Thing:
        self.holdings[holder], thing = parted_with(self.holdings[holder], piece, count, self.rules)
        return thing

    def record(self, what: str, *sides: Holder) -> None:
        """`sides` is the receiver alone, or the giver and then the receiver."""
        giver = sides[0] if len(sides) > 1 else None
        move = Move(what=what[0].upper() + what[1:], giver=giver, receiver=sides[-1], of_stash=None in sides)
        move.campaign, move.user = self.campaign, self.user
        self.moves.append(move)


def trade(campaign: Campaign, user: User, sides: Iterable[Holder], token: str, action: Callable[[Trade], None]) -> str:
    """Returns what was done, in words. If `action` raises RefusedError, nothing is written."""
    with locked_campaign(campaign) as current, ExitStack() as locks:
        if token and (done := current.moves.filter(token=token).order_by("pk")):
            return f"That is done already. {_sentences(done)}"
        in_order = sorted({each for each in sides if each}, key=lambda each: each.pk)
        characters = [locks.enter_context(locked_in_campaign(each)) for each in in_order]
        if any(each.campaign_id != current.pk for each in characters):
            raise RefusedError(f"One of those is not in {current}.")
        deal = Trade(current, user, characters)
        action(deal)
        _store_stash(deal)
        for character in characters:
            _store_character(deal, character)
        for move in deal.moves:
            move.token = token
        Move.objects.bulk_create(deal.moves)
        _refresh_table(deal)
        return _sentences(deal.moves)


def _sentences(moves: Iterable[Move]) -> str:
    return " ".join(f"{move.what.rstrip('.')}." for move in moves)


def _store_stash(deal: Trade) -> None:
    if deal.holdings[None] != deal.before[None]:
        check_build(deal.holdings[None].build, deal.rules.ruleset)
        deal.stash.stored = HOLDING.dump(deal.holdings[None])
        deal.stash.save()


def _equipment(holding: Holding) -> list[Ability]:
    return [each for each in holding.build.abilities if each.section == "equipment"]


def _store_character(deal: Trade, character: Character) -> None:
    before, after = deal.before[character], deal.holdings[character]
    what = "; ".join(move.what for move in deal.moves if character in (move.giver, move.receiver))
    if not what:
        return
    # Undo could take back only this side of the move.
    edit(character, deal.user, lambda draft: Edit(Draft(after.build, draft.rules), what, undoable=False))
    if _equipment(before) != _equipment(after):
        note_equipment_moved(character)
        follow_gifts(character, before.build, after.build, deal.user, what)
    if before.charges_used != after.charges_used:
        follow_charges(character, before.charges_used, after.charges_used)
    tell_player(character, deal.user, what, reverse("treasure", args=[deal.campaign.pk]))


def _refresh_table(deal: Trade) -> None:
    """Open Play screens read the sheets again. What one hero is given or sells may be a secret, and tells no player."""
    public = any(move.of_stash or move.giver not in (None, move.receiver) for move in deal.moves)
    refresh_screens(deal.campaign, players_too=public)
