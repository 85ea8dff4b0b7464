"""Holds back an entry that a character has from elsewhere, and returns it when the other is given up.

The entry is kept in the pick's Overlap as it was taken, so that returning it needs no library.
"""

from collections.abc import Callable, Iterable
from dataclasses import replace

from rules.build import Ability, Build, Overlap, Pick, edits
from rules.campaign import CampaignRules
from rules.catalogue import Catalogue
from rules.core.fields import MAX_LEVELS
from rules.costs.pricing import price_alone
from rules.library.everyman import EVERYMAN, every_possible_everyman
from rules.library.items import Item, digest, unmarked
from rules.library.overlaps import OwnedSoFar, best_first, comparable, owned_among
from rules.library.picks import (
    as_copy,
    by_id,
    copy_id,
    is_replaceable,
    is_unedited,
    origin_of,
    title_of,
    with_copy,
    with_pick,
    with_picks,
)


def with_overlaps_updated(before: Build, after: Build, rules: CampaignRules) -> Build:
    """`after`, with the overlaps that the change from `before` causes or ends. Every other is left as it is."""
    gone, new = _only_in(before, after, rules.ruleset), _only_in(after, before, rules.ruleset)
    if not gone and not new:
        return after
    build, returned = _released(
        after,
        owned_among(before.abilities, rules.ruleset),
        owned_among(gone, rules.ruleset),
        owned_among(new, rules.ruleset),
    )
    return _held_back(build, returned | {each.id for each in new}, rules)


def _only_in(build: Build, other: Build, catalogue: Catalogue) -> list[Ability]:
    digests = {each.id: digest(each) for each in comparable(other.abilities, catalogue)}
    return [each for each in comparable(build.abilities, catalogue) if digests.get(each.id) != digest(each)]


def _released(build: Build, had: OwnedSoFar, gone: OwnedSoFar, new: OwnedSoFar) -> tuple[Build, set[str]]:
    """With each entry whose duplicate is among the `gone`, and the ids of those."""
    abilities, held = build.abilities, by_id(build.abilities)
    picks, returned = [], set()
    for pick in build.profile.picks:
        overlaps = []
        for overlap in pick.overlaps:
            ability_id, entry = copy_id(pick.id, overlap.entry), overlap.ability
            copy = held.get(ability_id)
            left_to_the_player = not is_unedited(copy) if copy else overlap.in_part
            if entry is None or left_to_the_player or not (gone.old_part(entry) or new.old_part(entry)):
                overlaps.append(overlap)
                continue
            # Any part that the character lacked before this change was removed by the player, so it stays out.
            owed = had.old_part(entry)
            if owed and gone.old_part(owed):
                abilities = with_copy(abilities, as_copy(owed, ability_id, origin_of(pick)))
                returned.add(ability_id)
            elif owed:
                overlaps.append(replace(overlap, ability=owed))
        picks.append(replace(pick, overlaps=tuple(overlaps)))
    return with_picks(replace(build, abilities=abilities), picks), returned


def has_own_native_language(build: Build, catalogue: Catalogue) -> bool:
    """One that the player added, named or otherwise changed. A gift leaves room for the free one."""
    return any(
        each.native and not (each.granted or is_unedited(each)) for each in comparable(build.abilities, catalogue)
    )


def _held_back(build: Build, new_ids: set[str], rules: CampaignRules) -> Build:
    """A new copy gives way to any better duplicate, and an old one only to a new duplicate."""
    owners = {copy_id(pick.id, key): (pick.id, key) for pick in build.profile.picks for key in pick.entries}
    # Of two equals, the one already held stays, and then the one taken first.
    order = {ability_id: number for number, ability_id in enumerate(owners) if ability_id in new_ids}
    in_order = sorted(comparable(build.abilities, rules.ruleset), key=lambda each: order.get(each.id, -1))
    better, better_and_new = OwnedSoFar(rules.ruleset), OwnedSoFar(rules.ruleset)
    templates = {pick.id for pick in build.profile.picks if pick.template}
    for ability in best_first(in_order, rules):
        pick_id, key = owners.get(ability.id, ("", ""))
        is_new_copy = ability.id in new_ids and pick_id in templates and is_replaceable(ability, build)
        if is_new_copy and ability.native and has_own_native_language(build, rules.ruleset):
            # Only one is free. The character does not speak this one, so nothing gives way to it.
            build = _with_overlap(build, pick_id, key, ability, None, rules)
            continue
        rest = (better if ability.id in new_ids else better_and_new).new_part(ability)
        if rest is not ability and pick_id and is_replaceable(ability, build):
            build = _with_overlap(build, pick_id, key, ability, rest, rules)
        better.add(ability)
        if ability.id in new_ids:
            better_and_new.add(ability)
    return build


def _with_overlap(
    build: Build, pick_id: str, key: str, copy: Ability, rest: Ability | None, rules: CampaignRules
) -> Build:
    """With only the `rest` of the copy, if there is any."""
    pick = next(each for each in build.profile.picks if each.id == pick_id)
    overlaps = {each.entry: each for each in pick.overlaps}
    earlier = overlaps[key].ability if key in overlaps else None
    whole = replace(earlier or unmarked(copy), off=copy.off)
    points = price_alone(whole, rules).paid - (price_alone(rest, rules).paid if rest else 0)
    overlaps[key] = Overlap(
        entry=key,
        title=title_of(whole, rules),
        points=0 if whole.section == "complications" else min(MAX_LEVELS, points),
        in_part=rest is not None,
        ability=whole,
    )
    left = [replace(rest, origin=replace(copy.origin, digest=digest(rest)))] if rest and copy.origin else []
    build = replace(build, abilities=edits.swapped(build.abilities, copy.id, *left))
    return with_pick(build, replace(pick, overlaps=tuple(overlaps.values())))


def standing_overlaps(build: Build, pick: Pick, catalogue: Catalogue) -> list[Overlap]:
    """Those whose entry the character still has from elsewhere. The player may have removed that since."""
    if not pick.overlaps:
        return []
    owned = owned_among(build.abilities, catalogue)

    def stands(entry: Ability) -> bool:
        return owned.old_part(entry) is entry or (entry.native and has_own_native_language(build, catalogue))

    return [each for each in pick.overlaps if each.ability is None or stands(each.ability)]


def held_back_keys(build: Build, pick: Pick, catalogue: Catalogue) -> set[str]:
    """Of the pick's entries that have no copy at all, because the character has them from elsewhere."""
    return {each.entry for each in standing_overlaps(build, pick, catalogue) if not each.in_part}


def with_entries_as_taken(pick: Pick, items_with_id: Callable[[str], Iterable[Item]], catalogue: Catalogue) -> Pick:
    """A pick of version 0.2.0, with its held-back entries and its suggestions from wherever they are unchanged."""
    items = [every_possible_everyman(catalogue)] if pick.item == EVERYMAN else list(items_with_id(pick.item))
    # The version that was taken comes last, so that its entries are the ones used.
    items.sort(key=lambda item: item.version(catalogue) == pick.version)
    entries = {entry.digest: entry for item in items for entry in item.entries(catalogue)}
    found = {key: entries[taken] for key, taken in pick.entries.items() if taken in entries}

    def filled(overlap: Overlap) -> Overlap:
        if overlap.ability or overlap.entry not in found:
            return overlap
        copy = as_copy(found[overlap.entry].ability, copy_id(pick.id, overlap.entry), origin_of(pick))
        return replace(overlap, ability=unmarked(copy))

    suggestions = pick.suggestions or tuple(sorted(key for key, entry in found.items() if entry.group.suggested))
    return replace(pick, suggestions=suggestions, overlaps=tuple(map(filled, pick.overlaps)))
