"""What was paid for a pick's equipment. A refund comes from these, never from today's price or quantity."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from fractions import Fraction
from math import ceil

from rules.build import Ability, Build, Pick, Receipt, walk
from rules.core.fields import MAX_LEVELS
from rules.effects.equipment.coins import in_coins
from rules.library.picks import added_members, by_id, copies_of, with_pick

Receipts = tuple[Receipt, ...]


def equipment_of(build: Build, pick: Pick) -> list[Ability]:
    """Every piece, folder and part that came with the pick and is still in its copies."""
    copies = [copy for copy in copies_of(build, pick) if copy.section == "equipment"]
    added = by_id(member for copy in copies for member in added_members(copy))
    return [each for each in walk(copies) if each.id not in added]


def receipts_of(build: Build, pick: Pick) -> Receipts:
    """Version 0.2.0 kept none, so its equipment counts as bought one by one at the price that it shows."""
    if pick.receipts is not None:
        return pick.receipts
    return tuple(
        Receipt(ability=each.id, silver=in_coins(each.price), times=each.quantity) for each in equipment_of(build, pick)
    )


def with_receipts(build: Build, ability_id: str) -> Build:
    """With the receipts for this piece written down, before its quantity changes for no money."""
    for pick in build.profile.picks:
        if pick.receipts is None and ability_id in by_id(copies_of(build, pick)):
            return with_pick(build, replace(pick, receipts=receipts_of(build, pick)))
    return build


def with_receipts_trimmed(build: Build, ability_id: str, left: int) -> Build:
    """With receipts for no more than are left of that piece, so that one that has changed hands is not refunded."""
    for pick in build.profile.picks:
        if pick.receipts and latest(pick.receipts, ability_id):
            build = with_pick(build, replace(pick, receipts=tuple(_covering(pick.receipts, ability_id, left))))
    return build


def _covering(receipts: Receipts, ability_id: str, left: int) -> Iterator[Receipt]:
    """The earliest are kept. So is one for a bundle of which only a part is left."""
    for receipt in receipts:
        if receipt.ability != ability_id:
            yield receipt
        elif left > 0:
            times = min(receipt.times, ceil(Fraction(left, receipt.quantity)))
            left -= times * receipt.quantity
            yield replace(receipt, times=times)


def receipt_for(ability_id: str, listed: Ability, times: int = 1) -> Receipt:
    silver = in_coins(listed.price * listed.quantity)
    return Receipt(ability=ability_id, quantity=listed.quantity, silver=silver, times=times)


def total_paid(receipts: Iterable[Receipt]) -> Fraction:
    return Fraction(sum(each.silver * each.times for each in receipts))


def latest(receipts: Receipts, ability_id: str) -> Receipt | None:
    return next((each for each in reversed(receipts) if each.ability == ability_id), None)


def without_latest(receipts: Receipts, ability_id: str) -> Receipts:
    """With one purchase fewer of that piece."""
    last = latest(receipts, ability_id)
    others = tuple(each for each in receipts if each is not last)
    return (*others, replace(last, times=last.times - 1)) if last and last.times > 1 else others


def with_another(receipts: Receipts, new: Receipt) -> Receipts:
    last = latest(receipts, new.ability)
    if last is None or (last.quantity, last.silver) != (new.quantity, new.silver):
        return (*receipts, new)
    others = (each for each in receipts if each is not last)
    return (*others, replace(last, times=min(MAX_LEVELS, last.times + new.times)))


def refund_for(receipts: Receipts, ability_id: str, quantity: int) -> Fraction:
    """For that many of a piece, the latest bought first. What was not bought brings nothing."""
    silver = Fraction(0)
    for receipt in (each for each in reversed(receipts) if each.ability == ability_id):
        back = min(quantity, receipt.quantity * receipt.times)
        silver += in_coins(receipt.silver * back / receipt.quantity)
        quantity -= back
    return silver
