"""A character's picks, and which of its abilities are their copies."""

import hashlib
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import lru_cache

from rules.build import Ability, Build, Origin, Pick, edits, walk
from rules.build.edits import Abilities
from rules.campaign import CampaignRules
from rules.core.fields import MAX_ABILITIES, RefusedError
from rules.core.memo import remembered
from rules.costs.pricing import price_alone
from rules.effects.equipment.gear import with_state_of
from rules.library.items import digest
from rules.wording import title


@lru_cache(maxsize=4096)
def copy_id(pick_id: str, entry_key: str) -> str:
    """Always the same for one entry of one pick, and all digits, as HERO Designer needs."""
    return str(10**13 + int(hashlib.sha256(f"{pick_id} {entry_key}".encode()).hexdigest(), 16) % (9 * 10**13))


def by_id(abilities: Iterable[Ability]) -> dict[str, Ability]:
    return {ability.id: ability for ability in walk(abilities)}


def is_unedited(ability: Ability) -> bool:
    return ability.origin is not None and ability.origin.digest == digest(ability)


def is_replaceable(copy: Ability, build: Build) -> bool:
    """Whether it can go without the loss of the player's work, which includes a sheet that was built for it."""
    return is_unedited(copy) and by_id([copy]).keys().isdisjoint(each.ability for each in build.companions)


def title_of(ability: Ability, rules: CampaignRules) -> str:
    return title(price_alone(ability, rules))[:200]


def picks_of(build: Build) -> tuple[Pick, ...]:
    """Without the spells, gear and so on that the player has since removed."""
    ids = by_id(build.abilities)
    return tuple(
        pick
        for pick in build.profile.picks
        if pick.template or pick.raised or pick.overlaps or any(copy_id(pick.id, key) in ids for key in pick.entries)
    )


def find_pick(build: Build, pick_id: str) -> Pick:
    for pick in build.profile.picks:
        if pick.id == pick_id:
            return pick
    raise RefusedError("That choice is no longer there. It may have been changed in another tab.")


def with_picks(build: Build, picks: Iterable[Pick]) -> Build:
    return replace(build, profile=replace(build.profile, picks=tuple(picks)))


def with_pick(build: Build, pick: Pick) -> Build:
    """In the place of the one with its id, or else last."""
    return with_picks(build, ({each.id: each for each in build.profile.picks} | {pick.id: pick}).values())


def copies_of(build: Build, pick: Pick) -> list[Ability]:
    held = by_id(build.abilities)
    return [held[ability_id] for key in pick.entries if (ability_id := copy_id(pick.id, key)) in held]


def times_taken(build: Build, item_id: str) -> int:
    """For equipment, how many there are."""
    return sum(
        sum(copy.quantity for copy in copies_of(build, pick)) if pick.kind == "equipment" else 1
        for pick in picks_of(build)
        if pick.item == item_id
    )


def added_members(copy: Ability) -> Iterator[Ability]:
    """What the player has put inside a copy, such as a rope in a pack."""
    if not copy.members or is_unedited(copy):
        return
    copied = {copy_id(copy.id, str(number)) for number in range(MAX_ABILITIES)}
    for member in copy.members:
        if member.id in copied:
            yield from added_members(member)
        else:
            yield member


def origin_of(pick: Pick) -> Origin:
    return Origin(item=pick.item, version=pick.version, name=pick.name, unofficial=pick.unofficial)


def with_copy_ids(ability: Ability, ability_id: str) -> Ability:
    members = (with_copy_ids(each, copy_id(ability_id, str(number))) for number, each in enumerate(ability.members))
    return replace(ability, id=ability_id, from_gm=ability.section == "equipment", members=tuple(members))


@remembered
def as_copy(ability: Ability, ability_id: str, origin: Origin) -> Ability:
    """As a character's copy: with its own ids, and its origin."""
    copy = with_copy_ids(ability, ability_id)
    ids = {old.id: new.id for old, new in zip(walk([ability]), walk([copy]), strict=True)}
    return replace(edits.repointed(copy, ids), origin=replace(origin, digest=digest(ability)))


def with_copy(abilities: Abilities, new: Ability) -> Abilities:
    """In the place of the copy with its id, whose play state it keeps, or else at the end."""
    held = by_id(abilities)
    old = held.get(new.id)
    # A member that the player has moved out of its container keeps its id.
    if (held.keys() - by_id((old,) if old else ()).keys()) & by_id(new.members).keys():
        new = replace(new, members=tuple(map(edits.copied, new.members)))
    if old is None:
        return (*abilities, new)
    if old.section != new.section:
        return (*edits.swapped(abilities, old.id), new)
    new = with_state_of(new, old) if new.section == "equipment" else new
    return edits.swapped(abilities, old.id, replace(new, off=old.off))
