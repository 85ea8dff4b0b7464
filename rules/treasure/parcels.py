"""What a GM hands out at one time: coins, and items from the library."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Annotated

from pydantic import Field

from rules.build import Ability, Origin, Purse, edits
from rules.campaign import CampaignRules
from rules.catalogue import Catalogue
from rules.core.fields import MAX_LEVELS, Key, Line, Positive, RefusedError, strict
from rules.effects.equipment.gear import is_folder, is_plain
from rules.formats.guessing import with_gaps_guessed
from rules.library.items import REQUIRED, Item
from rules.library.picks import as_copy
from rules.treasure.gifts import as_gift

MAX_LOTS = 40


def name_with_count(name: str, count: int) -> str:
    """`Torch`, or `3 × Torch`."""
    return name if count == 1 else f"{count:,} × {name}"


@strict
@dataclass(frozen=True, kw_only=True)
class Lot:
    """So many of one library item. Its figures are read when it is given."""

    item: Key
    name: Line
    count: Positive = 1

    def __str__(self) -> str:
        return name_with_count(self.name, self.count)


@strict
@dataclass(frozen=True, kw_only=True)
class Parcel:
    coins: Purse = field(default_factory=Purse)
    lots: Annotated[tuple[Lot, ...], Field(max_length=MAX_LOTS)] = ()

    def __bool__(self) -> bool:
        return self != Parcel()

    def __str__(self) -> str:
        return ", ".join(filter(None, map(str, (self.coins, *self.lots))))


def can_be_given(item: Item, catalogue: Catalogue) -> bool:
    if item.kind != "equipment":
        return False
    entries = item.within(REQUIRED, catalogue)
    return bool(entries) and all(entry.ability.section == "equipment" for entry in entries)


def _unpacked(ability: Ability) -> Iterator[Ability]:
    """Each piece by itself, so that the party can share them out. A folder is a piece if it is a real pack."""
    if not is_folder(ability):
        yield ability
        return
    if ability.price or ability.weight_kg or not ability.members:
        yield replace(ability, members=())
    for member in ability.members:
        yield from _unpacked(member)


def pieces_of(item: Item, count: int, rules: CampaignRules) -> Iterator[Ability]:
    """Each is a gift, except for plain gear such as a rope, which is like any other."""
    catalogue = rules.ruleset
    if not can_be_given(item, catalogue):
        raise RefusedError(f"{item.name} cannot be given: only an item that is all equipment can.")
    origin = Origin(item=item.id, version=item.version(catalogue), name=item.name, unofficial=item.unofficial)
    for listed in (piece for entry in item.within(REQUIRED, catalogue) for piece in _unpacked(entry.ability)):
        if listed.quantity * count > MAX_LEVELS:
            raise RefusedError(f"A quantity is at most {MAX_LEVELS:,}.")
        copy = edits.copied(as_copy(listed, listed.id, origin))
        (piece,) = with_gaps_guessed((replace(copy, quantity=listed.quantity * count),), catalogue)
        yield piece if is_plain(piece, catalogue) else as_gift(piece)
