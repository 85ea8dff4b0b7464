"""Pays for equipment from the library, and refunds it."""

from dataclasses import replace
from fractions import Fraction

from rules.build import Build, Pick, edits, walk
from rules.campaign import CampaignRules
from rules.core.fields import MAX_LEVELS, RefusedError
from rules.effects.equipment.gear import pieces, with_quantity
from rules.effects.equipment.money import earn, spend
from rules.library.copies import drop, take
from rules.library.items import REQUIRED, Item, digest
from rules.library.picks import by_id, copies_of, copy_id, find_pick, picks_of, with_pick
from rules.library.receipts import (
    equipment_of,
    latest,
    receipt_for,
    receipts_of,
    refund_for,
    total_paid,
    with_another,
    without_latest,
)


def _with_more(build: Build, item: Item, rules: CampaignRules, quantity: int) -> tuple[Build, Pick]:
    """Also the pick that they belong to, with its receipts as they were before."""
    entries, held = item.within(REQUIRED, rules.ruleset), by_id(build.abilities)
    if not entries or any(entry.ability.section != "equipment" for entry in entries):
        raise RefusedError(f"{item.name} is not for sale: only an item that is all equipment can be bought.")
    if not 1 <= quantity <= MAX_LEVELS:
        raise RefusedError(f"Buy from 1 to {MAX_LEVELS:,} at a time.")

    def stacks(pick: Pick) -> bool:
        copies = ((held.get(copy_id(pick.id, entry.key)), entry) for entry in entries)
        same = (copy and any(pieces([copy])) and digest(copy) == entry.digest for copy, entry in copies)
        return pick.item == item.id and all(same)

    if pick := next(filter(stacks, picks_of(build)), None):
        pick = replace(pick, receipts=receipts_of(build, pick))
    else:
        build, quantity = take(build, item, rules), quantity - 1
        pick = build.profile.picks[-1]
    for entry in entries:
        copy = edits.find(build.abilities, copy_id(pick.id, entry.key))
        for piece, listed in zip(pieces([copy]), pieces([entry.ability]), strict=True):
            build = with_quantity(build, piece.id, piece.quantity + quantity * listed.quantity)
    return build, pick


def add_free(build: Build, item: Item, rules: CampaignRules) -> Build:
    """With one more of a piece of equipment for no money. It joins an identical piece that the character has."""
    return with_pick(*_with_more(build, item, rules, 1))


def buy(build: Build, item: Item, rules: CampaignRules, quantity: int = 1) -> Build:
    """Equipment, paid for from the purse."""
    build, pick = _with_more(build, item, rules, quantity)
    entries = item.within(REQUIRED, rules.ruleset)
    copies = (edits.find(build.abilities, copy_id(pick.id, entry.key)) for entry in entries)
    pairs = zip(walk(copies), walk(entry.ability for entry in entries), strict=True)
    new = [receipt_for(copy.id, listed, quantity) for copy, listed in pairs]
    receipts = receipts_of(build, pick)
    for receipt in new:
        receipts = with_another(receipts, receipt)
    return spend(with_pick(build, replace(pick, receipts=receipts)), total_paid(new))


def given_back(build: Build, pick_id: str, rules: CampaignRules) -> tuple[Build, Fraction]:
    """Without the latest purchase of a pick of equipment, or with one fewer if none is left. Also the refund due."""
    pick = find_pick(build, pick_id)
    receipts, equipment = receipts_of(build, pick), equipment_of(build, pick)
    counted = {piece.id for piece in pieces(copies_of(build, pick))}
    silver, left = Fraction(0), {}
    for each in equipment:
        receipt = latest(receipts, each.id)
        back = min(each.quantity, receipt.quantity if receipt else 1)
        silver += refund_for(receipts, each.id, back)
        receipts = without_latest(receipts, each.id)
        if each.id in counted:
            left[each.id] = each.quantity - back
    if not any(left.values()):
        return drop(build, pick.id, rules), silver
    for ability_id, quantity in left.items():
        build = with_quantity(build, ability_id, quantity)
    return with_pick(build, replace(pick, receipts=receipts)), silver


def with_receipts_and_cost(before: Build, after: Build) -> tuple[Build, Fraction]:
    """With receipts for the equipment that came with a template or a choice. Also its cost, less what went back."""
    had, has = by_id(before.abilities), by_id(after.abilities)
    if all((had | has)[ability_id].section != "equipment" for ability_id in had.keys() ^ has.keys()):
        return after, Fraction(0)
    old = {pick.id: receipts_of(before, pick) for pick in before.profile.picks}
    silver = Fraction(0)
    for pick in before.profile.picks:
        gone = (each for each in equipment_of(before, pick) if each.id not in has)
        silver -= sum(refund_for(old[pick.id], each.id, each.quantity) for each in gone)
    for pick in after.profile.picks:
        if new := [receipt_for(each.id, each) for each in equipment_of(after, pick) if each.id not in had]:
            kept = (each for each in old.get(pick.id, ()) if each.ability in had and each.ability in has)
            after = with_pick(after, replace(pick, receipts=(*kept, *new)))
            silver += total_paid(new)
    return after, silver


def paid(build: Build, silver: Fraction) -> Build:
    """A negative sum is a refund."""
    return spend(build, silver) if silver >= 0 else earn(build, -silver)
