"""A hero's Perk can be a share in a vehicle or a base that belongs to the party."""

from dataclasses import replace

from rules.build import PAID_SECTIONS, Ability, Build, Share, walk
from rules.build.companions import throughout
from rules.build.switching import switched_on


def shares_in(build: Build, key: str) -> list[Ability]:
    """The character's own Perks that put points into the party's property with that key."""
    with_sheets = {each.ability for each in build.companions}
    return [
        each
        for each in walk(switched_on(build).abilities)
        if each.share_in and each.share_in.key == key and each.section in PAID_SECTIONS and each.id not in with_sheets
    ]


def points_put_in(build: Build, key: str) -> int:
    return sum(max(0, each.amounts.get("points", 0)) for each in shares_in(build, key))


def as_share(perk: Ability, share: Share | None) -> Ability:
    """It is printed with the name of what it is a share in, unless its player has worded it otherwise."""
    if perk.subject in ("", perk.share_in.name if perk.share_in else ""):
        perk = replace(perk, subject=share.name if share else "")
    return replace(perk, share_in=share, amounts=perk.amounts | {"number": 1})


def without_shares(build: Build) -> Build:
    """Each becomes plain points, as it must outside the campaign where it was bought."""

    def plain(ability: Ability) -> Ability:
        if not any(each.share_in for each in walk([ability])):
            return ability
        return replace(ability, share_in=None, members=tuple(map(plain, ability.members)))

    return throughout(build, lambda each: replace(each, abilities=tuple(map(plain, each.abilities))))
