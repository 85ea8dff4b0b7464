"""Offers a character what the GM has changed in the library. Nothing changes until the player takes it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from rules.build import Ability, Build, Pick, edits, walk
from rules.build.companions import following, orphans
from rules.campaign import CampaignRules
from rules.catalogue import Catalogue
from rules.catalogue.effects.companions import CompanionEffect
from rules.core.fields import RefusedError
from rules.core.text import points_text
from rules.costs.pricing import price_alone
from rules.effects.equipment.coins import price_text
from rules.library.copies import as_raise, raised_by, removed_by_player, wanted_entries, with_pick_entries
from rules.library.items import REQUIRED, Item, ItemEntry, Library
from rules.library.picks import by_id, copy_id, find_pick, is_replaceable, is_unedited, picks_of, title_of, with_pick
from rules.library.receipts import receipts_of
from rules.wording import write_up
from rules.wording.companions import sheets_text
from rules.wording.quantities import weight_text


@dataclass(frozen=True)
class Update:
    """The original of something taken has changed. Each tuple holds titles."""

    pick: Pick
    item: Item
    version: str  # the item's
    added: tuple[str, ...]
    changed: tuple[str, ...]
    removed: tuple[str, ...]
    overwritten: tuple[str, ...]  # those of `changed` in which the player's own edits would be lost
    figures: tuple[tuple[str, str, str], ...]  # for each of `changed`: its title, as it is, and as it would be
    lost_sheets: str  # of the companions that nothing would pay for any more


def _following_a_rename(build: Build, pick: Pick, item: Item, catalogue: Catalogue) -> tuple[Build, Pick]:
    """An entry's key comes from its name. A lone piece of equipment is still the same piece, in the same number."""
    required = item.within(REQUIRED, catalogue)
    if pick.kind != "equipment" or len(pick.entries) != 1 or len(required) != 1:
        return build, pick
    [(key, taken)], [entry] = pick.entries.items(), required
    held, new_id = by_id(build.abilities), copy_id(pick.id, entry.key)
    copy = held.get(copy_id(pick.id, key))
    if copy is None or new_id in held:
        return build, pick
    receipts = (replace(each, ability=new_id) if each.ability == copy.id else each for each in receipts_of(build, pick))
    pick = replace(pick, entries={entry.key: taken}, receipts=tuple(receipts))
    abilities = edits.swapped(build.abilities, copy.id, replace(copy, id=new_id))
    build = replace(build, abilities=tuple(edits.repointed(each, {copy.id: new_id}) for each in abilities))
    return following(with_pick(build, pick), {copy.id: new_id}), pick


def _following_moved_members(before: Build, after: Build) -> Build:
    """A member's id comes from its place in the copy, so what applies to one must follow it to a new place."""
    had, has = by_id(before.abilities), by_id(after.abilities)
    ids: dict[str, str] = {}
    for copy in (each for each in has.values() if each.origin and had.get(each.id, each) != each):
        old = {each.id: (each.key, each.name or each.subject) for each in walk(had[copy.id].members)}
        new = {each.id: (each.key, each.name or each.subject) for each in walk(copy.members)}
        places, known = {what: key for key, what in new.items()}, set(old.values())
        for key, what in old.items():
            if new.get(key) == what:
                continue
            if what in places:
                ids[key] = places[what]
            elif new.get(key) in known:  # it is gone, and another has taken its place
                ids[key] = copy_id(key, "removed")
    abilities = (edits.repointed(each, ids) if had.get(each.id) == each else each for each in after.abilities)
    return following(replace(after, abilities=tuple(abilities)), ids)


def _with_unpaid_orphaned(build: Build, catalogue: Catalogue) -> Build:
    """A Summon that the GM has made into a Blast keeps its id, but pays for no companion."""
    others = (each.id for each in walk(build.abilities) if not catalogue.abilities[each.key].effect(CompanionEffect))
    return following(build, {key: copy_id(key, "removed") for key in others}) if build.companions else build


def _in_figures(ability: Ability, rules: CampaignRules) -> str:
    priced = price_alone(ability, rules)
    if ability.section == "equipment":
        return f"{write_up(priced)} ({price_text(ability.price)}, {weight_text(ability.weight_kg)})"
    return f"{write_up(priced)} ({points_text(priced.paid)})"


def _figures(old: Ability | None, new: Ability, rules: CampaignRules) -> tuple[str, str, str]:
    return title_of(new, rules), _in_figures(old, rules) if old else "nothing", _in_figures(new, rules)


def _changed_raises(
    pick: Pick, wanted: Iterable[ItemEntry], catalogue: Catalogue
) -> Iterator[tuple[Ability | None, Ability | None]]:
    """Each Characteristic as it is raised and as it would be. Several entries may raise one, so it is their sum."""
    now = raised_by(wanted)
    for name in {**now, **pick.raised}:
        old, new = pick.raised.get(name, 0), now[name]
        is_known = name.startswith("=") or name in catalogue.characteristics  # a file's pick can name anything
        if old != new and is_known:
            yield as_raise(name, old) if old else None, as_raise(name, new) if new else None


def _returning(build: Build, pick: Pick, item: Item, rules: CampaignRules) -> list[str]:
    """What other picks hold back as duplicates, and would bring once the update makes this one differ."""
    held_back = {
        copy_id(other.id, each.entry): f"{each.title} (from {other.name})"
        for other in build.profile.picks
        for each in other.overlaps
        if other.id != pick.id
    }
    if not held_back:
        return []
    new = by_id(_updated(build, pick, item, rules).abilities).keys() - by_id(build.abilities).keys()
    return [title for ability_id, title in held_back.items() if ability_id in new]


def _update(build: Build, taken: Pick, item: Item, rules: CampaignRules) -> Update:
    build, pick = _following_a_rename(build, taken, item, rules.ruleset)
    held, removed = by_id(build.abilities), removed_by_player(build, pick, rules.ruleset)
    wanted = wanted_entries(item, pick.entries, rules)
    added, gone = [], []
    changed: list[tuple[Ability | None, Ability]] = []  # as it is, and as it would be
    for old, new in _changed_raises(pick, wanted, rules.ruleset):
        if old and new:
            changed.append((old, new))
        elif new:
            added.append(new)
        elif old:
            gone.append(old)
    edited = []
    for entry in (each for each in wanted if not each.raises):
        if entry.key not in pick.entries:
            added.append(entry.ability)
        elif pick.entries[entry.key] != entry.digest and entry.key not in removed:
            copy = held.get(copy_id(pick.id, entry.key))
            changed.append((copy, entry.ability))
            if copy and not is_unedited(copy):
                edited.append(copy)
    for key in sorted(pick.entries.keys() - {each.key for each in wanted}):
        copy = held.get(copy_id(pick.id, key))
        if copy and is_replaceable(copy, build):
            gone.append(copy)
    lost = orphans(_updated(build, pick, item, rules)) if build.companions else ()
    return Update(
        pick=taken,
        item=item,
        version=item.version(rules.ruleset),
        added=(*(title_of(each, rules) for each in added), *_returning(build, pick, item, rules)),
        changed=tuple(title_of(new, rules) for _, new in changed),
        removed=tuple(title_of(each, rules) for each in gone),
        overwritten=tuple(title_of(each, rules) for each in edited),
        figures=tuple(_figures(old, new, rules) for old, new in changed),
        lost_sheets=sheets_text(lost) if lost else "",
    )


def updates(build: Build, library: Library, rules: CampaignRules, *, dismissed: bool = False) -> Iterator[Update]:
    """Those that the player has yet to answer, or else those that they have dismissed."""

    def is_wanted(pick: Pick) -> bool:
        version = library[pick.item].version(rules.ruleset) if pick.item in library else pick.version
        return version != pick.version and (version == pick.dismissed) == dismissed

    if any(map(is_wanted, build.profile.picks)):
        yield from (_update(build, pick, library[pick.item], rules) for pick in picks_of(build) if is_wanted(pick))


def without_update(build: Build, pick_id: str, version: str) -> Build:
    """The player keeps what they have, and is told again only when the item next changes."""
    return with_pick(build, replace(find_pick(build, pick_id), dismissed=version))


def updated(build: Build, pick_id: str, library: Library, rules: CampaignRules) -> Build:
    """Only the entries that the GM changed are replaced. Quantities, keeping and coins stay as they are."""
    pick = find_pick(build, pick_id)
    item = library.get(pick.item)
    if item is None:
        raise RefusedError(f"{pick.name} is no longer in the library.")
    return _updated(build, pick, item, rules)


def _updated(build: Build, pick: Pick, item: Item, rules: CampaignRules) -> Build:
    build, pick = _following_a_rename(build, pick, item, rules.ruleset)
    version = item.version(rules.ruleset)
    pick = replace(pick, kind=item.kind, name=item.name, version=version, unofficial=item.unofficial, dismissed="")
    after = with_pick_entries(build, pick, wanted_entries(item, pick.entries, rules), rules)
    return _with_unpaid_orphaned(_following_moved_members(build, after), rules.ruleset)
