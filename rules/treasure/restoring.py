"""An earlier Build, made fit to stand in for today's without making or losing coins or anything that changed hands."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction

from rules.build import Ability, Build, Receipt, edits, walk
from rules.build.companions import every_companion
from rules.core.fields import RefusedError
from rules.effects.equipment.coins import price_text, silver_in
from rules.library.buying import paid
from rules.library.picks import by_id, with_picks
from rules.library.receipts import Receipts, receipts_of, refund_for


def with_todays_equipment(earlier: Build, today: Build) -> Build:
    """For when a piece has changed hands since. It has today's receipts too, so that nothing is refunded twice."""
    gear = (each for each in today.abilities if each.section == "equipment")
    abilities = (*(each for each in earlier.abilities if each.section != "equipment"), *gear)
    bought = {pick.id: pick for pick in today.profile.picks if pick.kind == "equipment"}
    kept = {pick.id: pick for pick in earlier.profile.picks if pick.kind != "equipment" or pick.id in bought}
    receipts = {pick.id: pick.receipts for pick in today.profile.picks}
    picks = (replace(pick, receipts=receipts.get(pick.id, ())) for pick in (kept | bought).values())
    return with_picks(replace(earlier, abilities=abilities), picks)


def _purchases(build: Build) -> Counter[Receipt]:
    purchases: Counter[Receipt] = Counter()
    for pick in build.profile.picks:
        for receipt in receipts_of(build, pick):
            purchases[replace(receipt, times=1)] += receipt.times
    return purchases


def _bought_only_by(build: Build, other: Build) -> dict[str, Receipts]:
    """By the id of the piece."""
    found: dict[str, Receipts] = {}
    for receipt, times in (_purchases(build) - _purchases(other)).items():
        found[receipt.ability] = (*found.get(receipt.ability, ()), replace(receipt, times=times))
    return found


def _paid_for_more(build: Build, other: Build) -> Fraction:
    """What `build` paid for the pieces that it holds beyond those of `other`. What was used up counts for nothing."""
    held, others_held = by_id(build.abilities), by_id(other.abilities)
    others_bought, silver = _bought_only_by(other, build), Fraction(0)
    for piece, receipts in _bought_only_by(build, other).items():
        if piece in held:
            in_both = others_held[piece].quantity if piece in others_held else 0
            in_both -= sum(each.quantity * each.times for each in others_bought.get(piece, ()))
            silver += refund_for(receipts, piece, max(0, held[piece].quantity - max(0, in_both)))
    return silver


def _shoppers(build: Build) -> dict[str, Build]:
    """All who spend from its purse."""
    return {"": build} | {each.id: each.build for each in every_companion(build)}


def with_shopping_undone(earlier: Build, today: Build) -> Build:
    """With today's purse, which gets back what was bought since and pays again for what was given back since."""
    then, now, cost = _shoppers(earlier), _shoppers(today), Fraction(0)
    for shopper in then.keys() | now.keys():
        old, new = then.get(shopper, Build()), now.get(shopper, Build())
        cost += _paid_for_more(old, new) - _paid_for_more(new, old)
    purse = today.profile.purse
    if cost > silver_in(purse):
        held = str(purse) or "nothing"
        raise RefusedError(f"Buying its equipment back costs {price_text(cost)}, and the purse holds {held}.")
    return paid(replace(earlier, profile=replace(earlier.profile, purse=purse)), cost)


def without_lost_treasure(earlier: Build, today: tuple[Ability, ...]) -> tuple[Ability, ...]:
    """`today` is the earlier abilities as the ledger now marks them. Treasure is no part of what a GM approves."""
    gifts = {each.id for each in walk(today) if each.granted}
    for each in walk(earlier.abilities):
        if each.granted and each.treasure and each.id not in gifts:
            today = edits.swapped(today, each.id)
    return today
