"""An edit as the parts of a Draft that it changed, each with its value before and after; and how to reverse one.

A companion that is added or removed is one part. The parts of one that is changed are named by `key_within`.
"""

from collections import Counter, defaultdict
from collections.abc import Container
from dataclasses import fields, is_dataclass, replace
from typing import Any

from builder.storage.ability_rows import flattened, unchanged_ids
from builder.storage.choice_ids import dump_with_ids
from builder.storage.formats import ABILITY, COMPANION, PROFILE, RULES
from builder.storage.rows import Draft
from rules.build import SECTIONS, Ability, Build, Companion, Profile, walk
from rules.build.companions import key_within, orphans, throughout
from rules.core.fields import RefusedError
from rules.core.stored import STAMP, VERSION, version_of
from rules.core.stored.schema import Json

Changes = dict[str, tuple[Any, Any]]
BEFORE, AFTER = 0, 1
_PROFILE = "profile "
_COMPANION = "companion "
_ABILITY_ORDERS = ("section ", "members ")
_ORDERS = (*_ABILITY_ORDERS, "companions")
_NEVER_TRIMMED = (
    "key",
    "id",
    "section",
    "granted",
    "from_gm",
    "treasure",
)  # an Ability needs these, or `_changed` does
_NEIGHBOURS = 3  # an ability that is put back follows the nearest of these that is still there


class ChangedSinceError(RefusedError):
    def __init__(self) -> None:
        super().__init__("it has been changed again since")


def _profile_parts(profile: Profile) -> dict[str, Any]:
    return {_PROFILE + each.name: getattr(profile, each.name) for each in fields(Profile)}


def _parts(build: Build, skip: Container[str] = ()) -> dict[str, Any]:
    parts = _profile_parts(build.profile)
    parts |= {"experience": build.experience, "companions": [each.id for each in build.companions]}
    for each in flattened(build.abilities, skip=skip):
        parts[f"ability {each.ability.id}"] = each.ability
        order = f"members {each.container}" if each.container else f"section {each.ability.section}"
        parts.setdefault(order, []).append(each.ability.id)
    return parts


def _split(changes: dict[str, Any]) -> tuple[dict[str, Any], dict[str, dict[str, Any]]]:
    """A Build's own parts, and those of each of its companions."""
    own: dict[str, Any] = {}
    theirs: dict[str, dict[str, Any]] = defaultdict(dict)
    for name, pair in changes.items():
        companion, _, part = name.partition("/")
        if part:
            theirs[companion][part] = pair
        else:
            own[name] = pair
    return own, theirs


def _within(companion_id: str, changes: dict[str, Any]) -> dict[str, Any]:
    return {key_within(companion_id, name): pair for name, pair in changes.items()}


def dump_changes(changes: Changes) -> Json:
    dumped = {name: [_dump(name.rpartition("/")[2], side) for side in pair] for name, pair in changes.items()}
    return {STAMP: VERSION} | dumped


def _dump(name: str, value: Any) -> Any:
    """A field of the profile that is at its default is stored as null."""
    if name.startswith(_PROFILE):
        field = name.removeprefix(_PROFILE)
        return PROFILE.unstamped(Profile(**{field: value})).get(field)
    if isinstance(value, Ability):
        return dump_with_ids(value)
    if isinstance(value, Companion):
        return COMPANION.unstamped(value)
    return RULES.unstamped(value) if name == "rules" else value


def trimmed(stored: Json) -> Json:
    """For the journal: without the fields of an ability, and the ends of an order, that are the same on both sides.

    `applied` changes only what differs, so it has no need of them.
    """
    kept = dict(stored)
    for name, pair in stored.items():
        part = name.rpartition("/")[2]
        if part.startswith("ability ") and all(pair):
            kept[name] = _trimmed_ability(*pair)
        elif part.startswith(_ABILITY_ORDERS) and all(pair):
            kept[name] = _trimmed_order(*pair)
    return kept


def _trimmed_ability(old: Json, new: Json) -> list[Json]:
    same = {name for name in old if name in new and old[name] == new[name]}.difference(_NEVER_TRIMMED)
    return [{name: value for name, value in side.items() if name not in same} for side in (old, new)]


def _trimmed_order(old: list[str], new: list[str]) -> list[list[str]]:
    first = _shared_start(old, new)
    after_last = _shared_start(old[first:][::-1], new[first:][::-1])
    return [side[max(0, first - _NEIGHBOURS) : len(side) - after_last] for side in (old, new)]


def _shared_start(old: list[str], new: list[str]) -> int:
    differing = (place for place, (one, other) in enumerate(zip(old, new, strict=False)) if one != other)
    return next(differing, min(len(old), len(new)))


def load_changes(stored: Json) -> Changes:
    return _loaded({name: pair for name, pair in stored.items() if name != STAMP}, version_of(stored))


def _loaded(stored: Json, version: int) -> Changes:
    own, theirs = _split(stored)
    old, new = (_load_side(own, side, version) for side in (BEFORE, AFTER))
    changes = {name: (old[name], new[name]) for name in old if old[name] != new[name]}
    for companion_id, parts in theirs.items():
        changes |= _within(companion_id, _loaded(parts, version))
    return changes


def _load_side(stored: Json, side: int, version: int) -> dict[str, Any]:
    stamp = {STAMP: version}
    parts: dict[str, Any] = {}
    profile = {}
    for name, pair in stored.items():
        value = pair[side]
        if name.startswith(_PROFILE):
            if value is not None:
                profile[name.removeprefix(_PROFILE)] = value
        elif name == "rules":
            parts[name] = RULES.load(stamp | value)
        elif name.startswith("ability ") and value is not None:
            parts[name] = ABILITY.load(stamp | value)
        elif name.startswith(_COMPANION) and value is not None:
            parts[name] = COMPANION.load(stamp | value)
        else:
            parts[name] = value
    # As a whole Profile, so that an upgrade can rename its fields.
    return parts | _profile_parts(PROFILE.load(stamp | profile))


def _differences(old: dict[str, Any], new: dict[str, Any]) -> Changes:
    differing = (name for name in old.keys() | new.keys() if old.get(name) != new.get(name))
    return {name: (old.get(name), new.get(name)) for name in differing}


def _terms(companion: Companion) -> dict[str, Any]:
    return {"paid by": companion.ability, "matching": companion.matching_complications}


def _between(before: Build, after: Build) -> Changes:
    same = unchanged_ids(before.abilities, after.abilities)
    changes = _differences(_parts(before, same), _parts(after, same))
    old, new = ({each.id: each for each in build.companions} for build in (before, after))
    for ref in old | new:
        if ref not in old or ref not in new:
            changes[_COMPANION + ref] = old.get(ref), new.get(ref)
        elif old[ref] is not new[ref]:
            inside = _differences(_terms(old[ref]), _terms(new[ref])) | _between(old[ref].build, new[ref].build)
            changes |= _within(ref, inside)
    return changes


def changes_between(before: Draft, after: Draft) -> Changes:
    return _differences({"rules": before.rules}, {"rules": after.rules}) | _between(before.build, after.build)


def merged(earlier: Changes, later: Changes) -> Changes:
    """`earlier` may have been trimmed, and `later` has not."""
    both = dict(earlier)
    for name, (between, last) in later.items():
        both[name] = (_at_first(name, *earlier[name], between) if name in earlier else between), last
    return {name: pair for name, pair in both.items() if pair[BEFORE] != pair[AFTER]}


def _at_first(name: str, old: Any, new: Any, between: Any) -> Any:
    """The whole of `old`, given that `between` is the whole of `new`."""
    if name.rpartition("/")[2].startswith(_ABILITY_ORDERS):
        return _reordered(between or [], new or [], old or []) or None
    if all(isinstance(each, Ability) for each in (old, new, between)):
        differing = (each.name for each in fields(Ability) if getattr(old, each.name) != getattr(new, each.name))
        return replace(between, **{field: getattr(old, field) for field in differing})
    return old


def inverted(changes: Changes) -> Changes:
    return {name: (after, before) for name, (before, after) in changes.items()}


def applied(draft: Draft, changes: Changes) -> Draft:
    """The draft with these changes made. Whatever else has changed stays, or ChangedSinceError is raised."""
    build, parts = _applied(draft.build, {"rules": draft.rules}, changes)
    return Draft(build, parts["rules"])


def _applied(build: Build, beside: dict[str, Any], changes: Changes) -> tuple[Build, dict[str, Any]]:
    """`beside` holds the parts that are not in the Build. They come back among all the parts."""
    own, theirs = _split(changes)
    parts: dict[str, Any] = _parts(build) | beside | {_COMPANION + each.id: each for each in build.companions}
    for name, (old, new) in own.items():
        current = parts.get(name)
        if name.startswith(_ORDERS):
            parts[name] = _reordered(current or [], old or [], new or [])
        elif name.startswith(_COMPANION):
            parts[name] = _added_or_removed(current, old, new)
        else:
            parts[name] = _changed(current, old, new)
    for ref, inside in theirs.items():
        parts[_COMPANION + ref] = _companion_changed(parts.get(_COMPANION + ref), inside)
    changed = Build(
        profile=Profile(**{each.name: parts[_PROFILE + each.name] for each in fields(Profile)}),
        experience=parts["experience"],
        abilities=_abilities(parts),
        companions=tuple(parts[_COMPANION + ref] for ref in parts["companions"]),
    )
    if orphans(changed):
        raise ChangedSinceError
    return changed, parts


def _companion_changed(companion: Companion | None, changes: Changes) -> Companion:
    if companion is None:
        raise ChangedSinceError
    build, parts = _applied(companion.build, _terms(companion), changes)
    return replace(companion, ability=parts["paid by"], matching_complications=parts["matching"], build=build)


def _as_chosen(companion: Companion | None) -> Companion | None:
    """Without what is derived from the GM's records, in which a difference is not a conflicting edit."""

    def unmarked(ability: Ability) -> Ability:
        return replace(ability, granted=False, from_gm=False, members=tuple(map(unmarked, ability.members)))

    def chosen(build: Build) -> Build:
        abilities = sorted(map(unmarked, build.abilities), key=lambda each: SECTIONS.index(each.section))
        return replace(build, experience=0, abilities=tuple(abilities))

    return companion and replace(companion, build=throughout(companion.build, chosen))


def _added_or_removed(current: Companion | None, old: Companion | None, new: Companion | None) -> Companion | None:
    if _as_chosen(current) != _as_chosen(old):
        raise ChangedSinceError
    return new


def _changed(current: Any, old: Any, new: Any) -> Any:
    if isinstance(current, Ability) and isinstance(old, Ability):
        # These are derived from the GM's records, so a difference in them is not a conflicting edit.
        current = replace(current, granted=old.granted, from_gm=old.from_gm, treasure=old.treasure)
    if old == new:
        return current
    if current == old:
        return new
    if not all(map(is_dataclass, (current, old, new))):
        raise ChangedSinceError
    names = [each.name for each in fields(current)]
    return replace(
        current, **{name: _changed(*(getattr(each, name) for each in (current, old, new))) for name in names}
    )


def _reordered(current: list[str], old: list[str], new: list[str]) -> list[str]:
    """`current`, with the removals, moves and additions that turn `old` into `new`."""
    removed, added = set(old) - set(new), set(new) - set(old) - set(current)
    order = [ref for ref in current if ref not in removed]
    shared = set(order) & set(old)
    wanted = [ref for ref in new if ref in shared]
    if wanted != [ref for ref in old if ref in shared]:
        moved = iter(wanted)
        order = [next(moved) if ref in shared else ref for ref in order]
    place = 0
    for ref in new:
        if ref in added:
            order.insert(place, ref)
        if ref in added or ref in shared:
            place = order.index(ref) + 1
    return order


def _abilities(parts: dict[str, Any]) -> tuple[Ability, ...]:
    """Each ability must be in exactly one place, and its container must still exist."""
    found = {each.id: each for each in parts.values() if isinstance(each, Ability)}
    places = Counter(ref for name, order in parts.items() if name.startswith(_ABILITY_ORDERS) for ref in order)
    if any(places[ref] != 1 for ref in found):
        raise ChangedSinceError

    def listed(order: str) -> tuple[Ability, ...]:
        refs = [ref for ref in parts.get(order, ()) if ref in found]
        return tuple(replace(found[ref], members=listed(f"members {ref}")) for ref in refs)

    abilities = tuple(ability for section in SECTIONS for ability in listed(f"section {section}"))
    if len(list(walk(abilities))) != len(found):
        raise ChangedSinceError
    return abilities
