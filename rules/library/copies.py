"""Copies library items into a character, and keeps track of them. What the player has edited is left alone."""

import hashlib
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import count

from rules import edits
from rules.build import Ability, Build, Origin, Overlap, Pick, walk
from rules.campaign import CampaignRules
from rules.catalogue.fresh import with_every_characteristic
from rules.checking import check_count
from rules.costs.pricing import price_alone
from rules.equipment.gear import is_folder, pieces, with_quantity, with_state_of
from rules.equipment.money import spend
from rules.fields import MAX_LEVELS, RefusedError
from rules.formats.write_up import title
from rules.library.everyman import EVERYMAN, everyman
from rules.library.items import REQUIRED, Entry, Item, Library, digest
from rules.library.overlaps import Holdings, best_first, comparable
from rules.memo import remembered

Abilities = tuple[Ability, ...]


@dataclass(frozen=True)
class Update:
    """The original of something taken has changed. Each tuple holds titles."""

    pick: Pick
    item: Item
    added: tuple[str, ...]
    changed: tuple[str, ...]
    removed: tuple[str, ...]
    overwritten: tuple[str, ...]  # those of `changed` in which the player's own edits would be lost


@lru_cache(maxsize=4096)
def copy_id(pick_id: str, entry_key: str) -> str:
    """Always the same for one entry of one pick, and all digits, as HERO Designer needs."""
    return str(10**13 + int(hashlib.sha256(f"{pick_id} {entry_key}".encode()).hexdigest(), 16) % (9 * 10**13))


def _by_id(abilities: Abilities) -> dict[str, Ability]:
    return {ability.id: ability for ability in walk(abilities)}


def _as_copied(ability: Ability) -> bool:
    return ability.origin is not None and ability.origin.digest == digest(ability)


@remembered
def _title(ability: Ability) -> str:
    return title(price_alone(ability))[:200]


def picks_of(build: Build) -> tuple[Pick, ...]:
    """Without the spells, gear and so on that the player has since removed."""
    ids = _by_id(build.abilities)
    return tuple(
        pick
        for pick in build.profile.picks
        if pick.template or pick.raised or pick.overlaps or any(copy_id(pick.id, key) in ids for key in pick.entries)
    )


def copies_of(build: Build, item: Item) -> list[Ability]:
    return [each for each in walk(build.abilities) if each.origin and each.origin.item == item.id]


def times_taken(build: Build, item: Item) -> int:
    """For equipment, how many there are."""
    if item.kind == "equipment":
        return sum(each.quantity for each in copies_of(build, item))
    return sum(pick.item == item.id for pick in picks_of(build))


def find_pick(build: Build, pick_id: str) -> Pick:
    for pick in build.profile.picks:
        if pick.id == pick_id:
            return pick
    raise RefusedError("That choice is no longer there. It may have been changed in another tab.")


def _with(build: Build, abilities: Abilities, picks: Iterable[Pick]) -> Build:
    return replace(build, abilities=abilities, profile=replace(build.profile, picks=tuple(picks)))


@remembered
def _stamped(ability: Ability, ability_id: str, item: Item) -> Ability:
    def own(each: Ability, own_id: str) -> Ability:
        members = (own(member, copy_id(own_id, str(number))) for number, member in enumerate(each.members))
        return replace(each, id=own_id, from_gm=each.section == "equipment", members=tuple(members))

    origin = Origin(
        item=item.id, version=item.version, name=item.name, unofficial=item.unofficial, digest=digest(ability)
    )
    return replace(own(ability, ability_id), origin=origin)


def _placed(abilities: Abilities, new: Ability) -> Abilities:
    """In the place of the copy with its id, whose play state it keeps, or else at the end."""
    held = _by_id(abilities)
    old = held.get(new.id)
    # A member that the player has moved out of its container keeps its id.
    if (held.keys() - _by_id((old,) if old else ()).keys()) & _by_id(new.members).keys():
        new = replace(new, members=tuple(map(edits.copied, new.members)))
    if old is None:
        return (*abilities, new)
    if old.section != new.section:
        return (*edits.swapped(abilities, old.id), new)
    new = with_state_of(new, old) if new.section == "equipment" else new
    return edits.swapped(abilities, old.id, replace(new, off=old.off))


def _raised(abilities: Abilities, characteristic: str, by: int) -> Abilities:
    name = characteristic.removeprefix("=")
    key = name if name == characteristic else "custom-characteristic"
    rows = (each for each in abilities if each.section == "characteristics" and each.key == key)
    row = next((each for each in rows if key == name or each.label.casefold() == name.casefold()), None)
    if row:
        return edits.swapped(abilities, row.id, replace(row, levels=row.levels + by))
    new = Ability(id=copy_id("", name), section="characteristics", key=key, label=name, levels=by)
    return (*abilities, new) if key != name else abilities


def _laid(build: Build, pick: Pick, item: Item, wanted: list[Entry], rules: CampaignRules) -> Build:
    """The pick's copies, brought from the entries that it had to those wanted."""
    build = with_every_characteristic(build)
    abilities, held = build.abilities, _by_id(build.abilities)
    keys = {entry.key: entry.digest for entry in wanted}
    for key in pick.entries.keys() - keys.keys():
        if old := held.get(copy_id(pick.id, key)):
            left = () if _as_copied(old) else (replace(old, origin=None),)
            abilities = edits.swapped(abilities, old.id, *left)
    raised: Counter[str] = Counter()
    for entry in wanted:
        ability_id = copy_id(pick.id, entry.key)
        if entry.raises:
            raised[entry.raises] += entry.ability.levels
        elif entry.key in pick.entries and pick.entries[entry.key] != entry.digest:
            abilities = _placed(abilities, _stamped(entry.ability, ability_id, item))
        elif entry.key not in pick.entries:
            new = _stamped(entry.ability, ability_id, item)
            # One that was edited and then given up is still there, and comes back as it is.
            abilities = _placed(abilities, replace(held[ability_id], origin=new.origin) if ability_id in held else new)
    for characteristic in {**pick.raised, **raised}:
        if by := raised[characteristic] - pick.raised.get(characteristic, 0):
            abilities = _raised(abilities, characteristic, by)
    paid = (each for each in wanted if not each.group.suggested and each.ability.section != "complications")
    new_pick = replace(
        pick,
        kind=item.kind,
        name=item.name,
        version=item.version,
        unofficial=item.unofficial,
        points=max(-MAX_LEVELS, min(MAX_LEVELS, sum(each.points(rules) for each in paid))),
        entries=keys,
        raised=dict(raised),
        overlaps=tuple(each for each in pick.overlaps if each.entry in keys),
    )
    picks = {each.id: each for each in picks_of(build)} | {pick.id: new_pick}
    return _with(build, abilities, picks.values())


def _settled(build: Build, library: Library, rules: CampaignRules) -> Build:
    """With nothing paid for twice. An entry that was held back returns once its twin has gone."""
    abilities, picks = build.abilities, picks_of(build)
    held = _by_id(abilities)
    lost: dict[str, list[Overlap]] = {pick.id: [] for pick in picks}
    owners = {copy_id(pick.id, key): (pick, key) for pick in picks for key in pick.entries}
    for pick in (each for each in picks if each.overlaps):
        item = everyman(rules) if pick.item == EVERYMAN else library.get(pick.item)
        entries = {entry.key: entry for entry in item.entries} if item else {}
        for overlap in pick.overlaps:
            ability_id = copy_id(pick.id, overlap.entry)
            old, entry = held.get(ability_id), entries.get(overlap.entry)
            if item and entry and (_as_copied(old) if old else not overlap.in_part):
                abilities = _placed(abilities, _stamped(entry.ability, ability_id, item))

    def movable(ability: Ability) -> bool:
        return ability.id in owners and _as_copied(ability)

    # Of two equals, the player's own stays, and then the one taken first.
    order = {ability_id: number for number, ability_id in enumerate(owners)}
    in_order = sorted(comparable(abilities), key=lambda each: order.get(each.id, -1))
    holdings = Holdings()
    for ability in best_first(in_order, rules):
        new = holdings.new_part(ability)
        if new is not ability and movable(ability) and ability.origin:
            pick, key = owners[ability.id]
            points = price_alone(ability, rules).paid - (price_alone(new, rules).paid if new else 0)
            back = min(MAX_LEVELS, points) if ability.section != "complications" else 0
            lost[pick.id].append(Overlap(entry=key, title=_title(ability), points=back, in_part=new is not None))
            left = [replace(new, origin=replace(ability.origin, digest=digest(new)))] if new else []
            abilities = edits.swapped(abilities, ability.id, *left)
        holdings.add(ability)
    return _with(build, abilities, (replace(pick, overlaps=tuple(lost[pick.id])) for pick in picks))


def _wanted(item: Item, chosen: Collection[str]) -> list[Entry]:
    return [entry for entry in item.entries if entry.group == REQUIRED or entry.key in chosen]


def take(build: Build, item: Item, library: Library, rules: CampaignRules, chosen: Collection[str] = ()) -> Build:
    """With a copy of the item's required entries and of those `chosen`, for no money. Its Pick is the last."""
    used = {pick.id for pick in build.profile.picks}
    check_count(len(picks_of(build)) + 1)
    pick_id = next(each for number in count() if (each := copy_id(item.id, str(number))) not in used)
    pick = Pick(id=pick_id, item=item.id, kind=item.kind, name=item.name)
    build = _settled(_laid(build, pick, item, _wanted(item, chosen), rules), {**library, item.id: item}, rules)
    pick = next((each for each in build.profile.picks if each.id == pick_id), pick)
    idle = sum(not each.in_part for each in pick.overlaps) == len(pick.entries)
    if idle and not pick.template and item.id != EVERYMAN:
        raise RefusedError(f"You have {item.name} already." if pick.entries else f"{item.name} holds nothing yet.")
    return build


def rechosen(build: Build, pick_id: str, chosen: Collection[str], library: Library, rules: CampaignRules) -> Build:
    pick = find_pick(build, pick_id)
    item = library.get(pick.item)
    if item is None:
        raise RefusedError(f"{pick.name} is no longer in the library, so its choices cannot be changed here.")
    if item.version != pick.version:
        raise RefusedError(f"The GM has changed {pick.name}. Take the update before you change its choices.")
    return _settled(_laid(build, pick, item, _wanted(item, chosen), rules), library, rules)


def drop(build: Build, pick_id: str, library: Library, rules: CampaignRules) -> Build:
    """Without that pick. A template leaves behind the abilities that the player has edited."""
    pick = find_pick(build, pick_id)
    build = _laid(build, pick, Item(id=pick.item, kind=pick.kind, name=pick.name), [], rules)
    abilities = build.abilities
    for key in () if pick.template else pick.entries:
        abilities = edits.swapped(abilities, copy_id(pick.id, key))
    return _settled(
        _with(build, abilities, (each for each in build.profile.picks if each.id != pick_id)), library, rules
    )


def stocked(build: Build, item: Item, library: Library, rules: CampaignRules, quantity: int) -> Build:
    """With that many more of a piece of equipment, in one row where the character has just such a one."""
    entries, held = item.within(REQUIRED), _by_id(build.abilities)
    if not entries or any(entry.ability.section != "equipment" for entry in entries):
        raise RefusedError(f"{item.name} is not for sale: only an item that is all equipment can be bought.")
    if not 1 <= quantity <= MAX_LEVELS:
        raise RefusedError(f"Buy from 1 to {MAX_LEVELS:,} at a time.")

    def whole(pick: Pick) -> bool:
        copies = ((held.get(copy_id(pick.id, entry.key)), entry) for entry in entries)
        return pick.item == item.id and all(copy and digest(copy) == entry.digest for copy, entry in copies)

    pick = next(filter(whole, picks_of(build)), None)
    if pick is None:
        build, quantity = take(build, item, library, rules), quantity - 1
        pick = build.profile.picks[-1]
    for entry in entries:
        copy = edits.find(build.abilities, copy_id(pick.id, entry.key))
        for piece, listed in zip(pieces([copy]), pieces([entry.ability]), strict=True):
            build = with_quantity(build, piece.id, piece.quantity + quantity * listed.quantity)
    return build


def buy(build: Build, item: Item, library: Library, rules: CampaignRules, quantity: int = 1) -> Build:
    """Equipment, paid for from the purse."""
    return spend(stocked(build, item, library, rules, quantity), item.price * quantity)


def updates(build: Build, library: Library) -> Iterator[Update]:
    if all(pick.item not in library or library[pick.item].version == pick.version for pick in build.profile.picks):
        return
    held = _by_id(build.abilities)
    for pick in picks_of(build):
        item = library.get(pick.item)
        if item is None or item.version == pick.version:
            continue
        wanted = {entry.key: entry for entry in _wanted(item, pick.entries)}
        changed = [each for key, each in wanted.items() if pick.entries.get(key, each.digest) != each.digest]
        edited = (held.get(copy_id(pick.id, each.key)) for each in changed)
        gone = [key for key in pick.entries if key not in wanted]
        copies = {key: held.get(copy_id(pick.id, key)) for key in gone}
        yield Update(
            pick,
            item,
            added=tuple(_title(each.ability) for key, each in wanted.items() if key not in pick.entries),
            changed=tuple(_title(each.ability) for each in changed),
            removed=tuple(
                _title(copy) if copy else key.upper()
                for key, copy in sorted(copies.items())
                if (_as_copied(copy) if copy else key in pick.raised)
            ),
            overwritten=tuple(_title(each) for each in edited if each and not _as_copied(each)),
        )


def updated(build: Build, pick_id: str, library: Library, rules: CampaignRules) -> Build:
    """Only the entries that the GM changed are replaced. Quantities, keeping and coins stay as they are."""
    pick = find_pick(build, pick_id)
    item = library.get(pick.item)
    if item is None:
        raise RefusedError(f"{pick.name} is no longer in the library.")
    return _settled(_laid(build, pick, item, _wanted(item, pick.entries), rules), library, rules)


@remembered
def _marked(ability: Ability) -> Ability:
    return replace(ability, from_gm=True, members=tuple(map(_marked, ability.members)))


def with_gm_equipment(abilities: Abilities, digests: Collection[str]) -> Abilities:
    """With `from_gm` set on each piece that is just as the GM made it, whatever origin it claims.

    `digests` gathers the `equipment_digests` of every version that the campaign's items have had.
    """

    def judged(ability: Ability) -> Ability:
        if ability.section != "equipment":
            return ability
        if is_folder(ability):
            return replace(ability, members=tuple(map(judged, ability.members)))
        return _marked(ability) if digest(ability) in digests else ability

    return tuple(map(judged, abilities))
