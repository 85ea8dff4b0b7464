"""An earlier Build, made fit to stand in for today's without making or losing anything that has changed hands."""

from dataclasses import replace

from rules.build import Ability, Build, Companion, edits, walk
from rules.build.companions import with_each, without_orphans
from rules.library.picks import with_picks


def with_todays_equipment(earlier: Build, today: Build, *, moved: bool) -> Build:
    """With today's receipts, so that nothing is refunded twice. If any piece has `moved` since, with today's pieces."""
    abilities, picks = earlier.abilities, earlier.profile.picks
    if moved:
        gear = (each for each in today.abilities if each.section == "equipment")
        abilities = (*(each for each in abilities if each.section != "equipment"), *gear)
        bought = {pick.id: pick for pick in today.profile.picks if pick.kind == "equipment"}
        kept = {pick.id: pick for pick in picks if pick.kind != "equipment" or pick.id in bought}
        picks = tuple((kept | bought).values())
    receipts = {pick.id: pick.receipts for pick in today.profile.picks}
    picks = tuple(replace(pick, receipts=receipts.get(pick.id, ())) for pick in picks)
    companions = {each.id: each.build for each in today.companions}

    def with_its_own(each: Companion) -> Companion:
        """A companion's gear is refunded to its owner's purse, and never changes hands."""
        return replace(each, build=with_todays_equipment(each.build, companions.get(each.id, Build()), moved=False))

    return with_each(without_orphans(with_picks(replace(earlier, abilities=abilities), picks)), with_its_own)


def without_lost_treasure(earlier: Build, today: tuple[Ability, ...]) -> tuple[Ability, ...]:
    """`today` is the earlier abilities as the ledger now marks them. Treasure is no part of what a GM approves."""
    gifts = {each.id for each in walk(today) if each.granted}
    for each in walk(earlier.abilities):
        if each.granted and each.treasure and each.id not in gifts:
            today = edits.swapped(today, each.id)
    return today
