"""What the Treasure page shows of the Stash and of each hero."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from builder.forms.treasure import PassCoinsForm, choices_of, key_of
from builder.models import Campaign, Character, Stash, User
from builder.operations.treasure.trading import Holder
from builder.queries.treasure import holdings_of, unapproved_with_belongings
from rules.build import Ability, Purse
from rules.campaign import CampaignRules
from rules.costs.pricing import price_alone
from rules.effects.equipment import price_text
from rules.effects.equipment.gear import is_plain, needs_approval, worth
from rules.treasure import Holding
from rules.treasure.holdings import charges_in, movable
from rules.treasure.selling import offer_for
from rules.wording import title, write_up
from rules.wording.quantities import weight_text


@dataclass(frozen=True)
class PieceRow:
    key: str  # the same each time that the page is drawn, and safe in an element's id
    piece: Ability
    title: str
    write_up: str  # empty for plain gear
    figures: str  # the weight and price of one
    needs_approval: bool
    charges: str  # how many are left, once any are used
    offer: Fraction  # for one

    @property
    def offer_text(self) -> str:
        return price_text(self.offer)


@dataclass(frozen=True)
class HolderCard:
    hero: Character | None
    key: str
    purse: Purse
    rows: list[PieceRow]
    coins_form: PassCoinsForm | None  # None for someone who may only look
    receivers: list[tuple[str, str]]  # the likeliest first
    awaits_approval: bool


def _row(piece: Ability, holder: Holder, holding: Holding, percent: int, rules: CampaignRules) -> PieceRow:
    priced, full = price_alone(piece, rules), charges_in(piece, rules)
    used = sum(min(count, holding.charges_used.get(key, 0)) for key, count in full.items())
    charges = f"{sum(full.values()) - used} of {sum(full.values())} Charges left" if used else ""
    one = replace(piece, quantity=1)
    figures = (piece.weight_kg and weight_text(piece.weight_kg), worth([one]) and price_text(worth([one])))
    return PieceRow(
        key=f"{key_of(holder)}-{piece.id.encode().hex()}",
        piece=piece,
        title=title(priced),
        write_up="" if is_plain(piece, rules.ruleset) else write_up(price_alone(one, rules)),
        figures=", ".join(each for each in figures if each),
        needs_approval=needs_approval(piece, rules.ruleset),
        charges=charges,
        offer=offer_for(piece, percent),
    )


def holder_cards(
    campaign: Campaign, stash: Stash, heroes: Sequence[Character], user: User, sent: PassCoinsForm | None, *, gm: bool
) -> list[HolderCard]:
    """The Stash, the user's own heroes and, for a GM, the others. `sent` is a form to show again with its errors."""
    own = [each for each in heroes if each.owner_id == user.pk]
    others = [each for each in heroes if each not in own]
    holdings: dict[Holder, Holding] = {None: stash.holding}
    holdings.update(holdings_of(own + others if gm else own).items())
    waiting = set() if gm else set(unapproved_with_belongings(campaign))

    def card(holder: Holder, holding: Holding) -> HolderCard:
        form = None
        if holder in own or (holder is None and (own or gm)):
            form = sent if sent and sent.initial["giver"] == key_of(holder) else PassCoinsForm(heroes, holder)
        pieces = movable(holding.build.abilities)
        rows = [_row(each, holder, holding, stash.sale_percent, campaign.rules) for each in pieces]
        receivers = choices_of([each for each in (None, *own, *others) if each != holder])
        return HolderCard(holder, key_of(holder), holding.build.profile.purse, rows, form, receivers, holder in waiting)

    return [card(holder, holding) for holder, holding in holdings.items()]
