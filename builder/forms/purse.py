"""The purse's fields, and the switches of each piece of equipment."""

from dataclasses import dataclass, replace

from builder.forms.controls import Control, ControlGroup
from builder.storage.rows import Draft
from rules.build import MAX_COINS, Ability
from rules.catalogue import Catalogue
from rules.effects.equipment import Keeping, keeping_of, keepings_for, with_coins
from rules.effects.equipment.gear import is_folder, needs_approval


def purse_form(draft: Draft) -> ControlGroup:
    def control(coin: str) -> Control:
        put = lambda count: replace(draft, build=with_coins(draft.build, **{coin: count}))  # noqa: E731
        had = getattr(draft.build.profile.purse, coin)
        return Control(f"purse.{coin}", coin.title(), "whole", had, put, most=MAX_COINS)

    return ControlGroup(controls=[control(coin) for coin in ("gold", "silver", "copper", "bits")])


@dataclass(frozen=True)
class Switches:
    keeping: Keeping
    keepings: tuple[Keeping, ...]
    quantity: int | None  # None for a folder
    fewer: bool  # False for the last of a piece that needs approval, which only Remove takes away
    more: bool


def switches(piece: Ability, catalogue: Catalogue) -> Switches:
    quantity = None if is_folder(piece) else piece.quantity
    fewer = piece.quantity > 1 or not needs_approval(piece, catalogue)
    return Switches(keeping_of(piece, catalogue), keepings_for(piece, catalogue), quantity, fewer, not piece.granted)
