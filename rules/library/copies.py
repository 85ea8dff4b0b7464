"""Copies library items into a character, and takes them out again. What the player has edited is left alone."""

from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import replace
from itertools import count

from rules.build import Ability, Build, Pick, edits, walk
from rules.build.edits import Abilities
from rules.campaign import CampaignRules, extra_characteristics
from rules.catalogue import Catalogue
from rules.catalogue.fresh import with_every_characteristic
from rules.catalogue.validation import check_count
from rules.core.fields import MAX_LEVELS, RefusedError
from rules.core.memo import remembered
from rules.effects.equipment.gear import is_folder
from rules.formats.guessing import guesses_fit_text, with_gaps_guessed
from rules.library.allowed import is_withheld
from rules.library.everyman import EVERYMAN
from rules.library.held_back import held_back_keys, with_overlaps_updated
from rules.library.items import REQUIRED, Item, ItemEntry, Library, digest, digest_with_guesses
from rules.library.picks import (
    added_members,
    as_copy,
    by_id,
    copies_of,
    copy_id,
    find_pick,
    is_replaceable,
    origin_of,
    picks_of,
    with_copy,
    with_copy_ids,
    with_pick,
    with_picks,
)
from rules.library.receipts import receipts_of


def as_raise(characteristic: str, levels: int) -> Ability:
    """So many levels of a Characteristic, which is named as `ItemEntry.raises` names it."""
    name = characteristic.removeprefix("=")
    ability = Ability(id=copy_id("", name), section="characteristics", key=name, levels=levels)
    return replace(ability, key=extra_characteristics.KEY, label=name) if characteristic.startswith("=") else ability


def raised_by(entries: Iterable[ItemEntry]) -> Counter[str]:
    """The levels that they add, by Characteristic."""
    raised: Counter[str] = Counter()
    for entry in entries:
        if entry.raises:
            raised[entry.raises] += entry.ability.levels
    return raised


def _raised(abilities: Abilities, by: Ability) -> Abilities:
    """A campaign's own Characteristic is added if the character lacks it."""
    is_extra = by.key == extra_characteristics.KEY
    rows = [each for each in abilities if each.section == "characteristics" and each.key == by.key]
    if is_extra:
        rows = [each for each in rows if each.label.casefold() == by.label.casefold()]
    if rows:
        return edits.swapped(abilities, rows[0].id, replace(rows[0], levels=rows[0].levels + by.levels))
    return (*abilities, by) if is_extra else abilities


def wanted_entries(item: Item, chosen: Collection[str], rules: CampaignRules) -> list[ItemEntry]:
    return [
        entry
        for entry in item.entries(rules.ruleset)
        if entry.key in chosen or (entry.group == REQUIRED and not is_withheld(entry.ability, rules))
    ]


def removed_by_player(build: Build, pick: Pick, catalogue: Catalogue) -> set[str]:
    """The keys of the entries that have no copy, and are not held back as duplicates."""
    held, held_back = by_id(build.abilities), held_back_keys(build, pick, catalogue)
    return {key for key in pick.entries if key not in held_back and copy_id(pick.id, key) not in held}


def _copy_ids(pick: Pick, entries: list[ItemEntry]) -> dict[str, str]:
    """The id of each ability's copy, by its id in the item and by the copy's own."""
    ids: dict[str, str] = {}
    for entry in entries:
        copy = with_copy_ids(entry.ability, copy_id(pick.id, entry.key))
        for old, new in zip(walk([entry.ability]), walk([copy]), strict=True):
            ids |= {old.id: new.id, new.id: new.id}
    return ids


def _copied(build: Build, pick: Pick, wanted: list[ItemEntry], rules: CampaignRules) -> Build:
    """The pick's copies, brought from the entries that it had to those wanted."""
    build = with_every_characteristic(build, rules.ruleset)
    abilities, held, removed = build.abilities, by_id(build.abilities), removed_by_player(build, pick, rules.ruleset)
    keys = {entry.key: entry.digest for entry in wanted}
    for key in pick.entries.keys() - keys.keys():
        if old := held.get(copy_id(pick.id, key)):
            left = () if is_replaceable(old, build) else (replace(old, origin=None),)
            abilities = edits.swapped(abilities, old.id, *left)
    raised, ids = raised_by(wanted), _copy_ids(pick, wanted)
    for entry in wanted:
        if not entry.raises and pick.entries.get(entry.key) != entry.digest and entry.key not in removed:
            new = as_copy(entry.ability, copy_id(pick.id, entry.key), origin_of(pick))
            (new,) = with_gaps_guessed((edits.repointed(new, ids, keep_others=False),), rules.ruleset, beside=abilities)
            if entry.key not in pick.entries and new.id in held:
                # One that was edited and then given up is still there, and comes back as it is.
                new = replace(held[new.id], origin=new.origin)
            abilities = with_copy(abilities, new)
    for characteristic in {**pick.raised, **raised}:
        if by := raised[characteristic] - pick.raised.get(characteristic, 0):
            abilities = _raised(abilities, as_raise(characteristic, by))
    paid = (each for each in wanted if not each.group.suggested and each.ability.section != "complications")
    unchanged = {key for key, taken in pick.entries.items() if keys.get(key) == taken}
    new_pick = replace(
        pick,
        points=max(-MAX_LEVELS, min(MAX_LEVELS, sum(each.points(rules) for each in paid))),
        entries=keys,
        suggestions=tuple(sorted(each.key for each in wanted if each.group.suggested)),
        raised=dict(raised),
        overlaps=tuple(each for each in pick.overlaps if each.entry in unchanged),
        receipts=receipts_of(build, pick),
    )
    return with_pick(with_picks(replace(build, abilities=abilities), picks_of(build)), new_pick)


def with_pick_entries(build: Build, pick: Pick, wanted: list[ItemEntry], rules: CampaignRules) -> Build:
    """With the pick holding just those entries, and nothing paid for twice because of it."""
    return with_overlaps_updated(build, _copied(build, pick, wanted, rules), rules)


def take(build: Build, item: Item, rules: CampaignRules, chosen: Collection[str] = ()) -> Build:
    """With a copy of the item's required entries and of those `chosen`, for no money. Its Pick is the last."""
    used = {pick.id for pick in build.profile.picks}
    check_count(len(picks_of(build)) + 1)
    free = (each for number in count() if (each := copy_id(item.id, str(number))) not in used)
    if item.kind == "equipment":
        # A piece that was passed on and has come back has its old id, though its pick may have gone.
        held, entries = by_id(build.abilities), item.entries(rules.ruleset)
        free = (each for each in free if all(copy_id(each, entry.key) not in held for entry in entries))
    pick_id = next(free)
    pick = Pick(
        id=pick_id,
        item=item.id,
        kind=item.kind,
        name=item.name,
        version=item.version(rules.ruleset),
        unofficial=item.unofficial,
    )
    build = with_pick_entries(build, pick, wanted_entries(item, chosen, rules), rules)
    pick = find_pick(build, pick_id)
    adds_nothing = sum(not each.in_part for each in pick.overlaps) == len(pick.entries)
    if adds_nothing and not pick.template and item.id != EVERYMAN:
        raise RefusedError(f"You have {item.name} already." if pick.entries else f"{item.name} holds nothing yet.")
    return build


def rechosen(build: Build, pick_id: str, chosen: Collection[str], library: Library, rules: CampaignRules) -> Build:
    pick = find_pick(build, pick_id)
    item = library.get(pick.item)
    if item is None:
        raise RefusedError(f"{pick.name} is no longer in the library, so its choices cannot be changed here.")
    if item.version(rules.ruleset) != pick.version:
        raise RefusedError(f"The GM has changed {pick.name}. Take the update before you change its choices.")
    return with_pick_entries(build, pick, wanted_entries(item, chosen, rules), rules)


def drop(build: Build, pick_id: str, rules: CampaignRules) -> Build:
    """Without that pick. What the player put inside its copies stays, and so do a template's edited copies."""
    pick = find_pick(build, pick_id)
    abilities = build.abilities
    if not pick.template:
        for copy in copies_of(build, pick):
            abilities = edits.swapped(abilities, copy.id, *added_members(copy))
    after = _copied(replace(build, abilities=abilities), pick, [], rules)
    return with_overlaps_updated(
        build, with_picks(after, (each for each in after.profile.picks if each.id != pick_id)), rules
    )


@remembered
def _marked(ability: Ability) -> Ability:
    return replace(ability, from_gm=True, members=tuple(map(_marked, ability.members)))


def _is_issued(piece: Ability, digests: Collection[str], catalogue: Catalogue) -> bool:
    """A plain digest leaves guesses out, so it is enough only for those that follow from the text."""
    return digest_with_guesses(piece) in digests or (digest(piece) in digests and guesses_fit_text(piece, catalogue))


def with_gm_equipment(abilities: Abilities, digests: Collection[str], catalogue: Catalogue) -> Abilities:
    """With `from_gm` set on each piece that is just as the GM made it, whatever origin it claims.

    `digests` gathers the `equipment_digests` of every version that the campaign's items have had.
    """

    def marked(ability: Ability) -> Ability:
        if ability.section != "equipment":
            return ability
        if is_folder(ability):
            return replace(ability, members=tuple(map(marked, ability.members)))
        return _marked(ability) if _is_issued(ability, digests, catalogue) else ability

    return tuple(map(marked, abilities))
