"""An edit as the parts of a Draft that it changed, each with its value before and after; and how to reverse one."""

from collections import Counter
from collections.abc import Container
from dataclasses import fields, is_dataclass, replace
from typing import Any

from builder.storage.choice_ids import dump_with_ids
from builder.storage.formats import ABILITY, PROFILE, RULES
from builder.storage.rows import Draft, flattened, unchanged_ids
from rules.build import SECTIONS, Ability, Build, Profile, walk
from rules.core.fields import RefusedError
from rules.core.stored import STAMP, VERSION, version_of
from rules.core.stored.schema import Json

Changes = dict[str, tuple[Any, Any]]
BEFORE, AFTER = 0, 1
_PROFILE = "profile "
_ORDERS = ("section ", "members ")


class ChangedSinceError(RefusedError):
    def __init__(self) -> None:
        super().__init__("it has been changed again since")


def _profile_parts(profile: Profile) -> dict[str, Any]:
    return {_PROFILE + each.name: getattr(profile, each.name) for each in fields(Profile)}


def _parts(draft: Draft, skip: Container[str] = ()) -> dict[str, Any]:
    parts = _profile_parts(draft.build.profile)
    parts |= {"rules": draft.rules, "experience": draft.build.experience}
    for each in flattened(draft.build.abilities, skip=skip):
        parts[f"ability {each.ability.id}"] = each.ability
        order = f"members {each.container}" if each.container else f"section {each.ability.section}"
        parts.setdefault(order, []).append(each.ability.id)
    return parts


def dump_changes(changes: Changes) -> Json:
    return {STAMP: VERSION} | {name: [_dump(name, side) for side in pair] for name, pair in changes.items()}


def _dump(name: str, value: Any) -> Any:
    """A field of the profile that is at its default is stored as null."""
    if name.startswith(_PROFILE):
        field = name.removeprefix(_PROFILE)
        return PROFILE.unstamped(Profile(**{field: value})).get(field)
    if isinstance(value, Ability):
        return dump_with_ids(value)
    return RULES.unstamped(value) if name == "rules" else value


def load_changes(stored: Json) -> Changes:
    old, new = (_load_side(stored, side) for side in (BEFORE, AFTER))
    return {name: (old[name], new[name]) for name in old if old[name] != new[name]}


def _load_side(stored: Json, side: int) -> dict[str, Any]:
    stamp = {STAMP: version_of(stored)}
    parts: dict[str, Any] = {}
    profile = {}
    for name, pair in stored.items():
        if name == STAMP:
            continue
        value = pair[side]
        if name.startswith(_PROFILE):
            if value is not None:
                profile[name.removeprefix(_PROFILE)] = value
        elif name == "rules":
            parts[name] = RULES.load(stamp | value)
        elif name.startswith("ability ") and value is not None:
            parts[name] = ABILITY.load(stamp | value)
        else:
            parts[name] = value
    # As a whole Profile, so that an upgrade can rename its fields.
    return parts | _profile_parts(PROFILE.load(stamp | profile))


def changes_between(before: Draft, after: Draft) -> Changes:
    same = unchanged_ids(before, after)
    old, new = _parts(before, same), _parts(after, same)
    differing = (name for name in old.keys() | new.keys() if old.get(name) != new.get(name))
    return {name: (old.get(name), new.get(name)) for name in differing}


def merged(earlier: Changes, later: Changes) -> Changes:
    both = earlier | {name: (earlier.get(name, pair)[BEFORE], pair[AFTER]) for name, pair in later.items()}
    return {name: pair for name, pair in both.items() if pair[BEFORE] != pair[AFTER]}


def inverted(changes: Changes) -> Changes:
    return {name: (after, before) for name, (before, after) in changes.items()}


def applied(draft: Draft, changes: Changes) -> Draft:
    """The draft with these changes made. Whatever else has changed stays, or ChangedSinceError is raised."""
    parts = _parts(draft)
    for name, (old, new) in changes.items():
        current = parts.get(name)
        if name.startswith(_ORDERS):
            parts[name] = _reordered(current or [], old or [], new or [])
        else:
            parts[name] = _changed(current, old, new)
    profile = Profile(**{each.name: parts[_PROFILE + each.name] for each in fields(Profile)})
    return Draft(Build(profile=profile, experience=parts["experience"], abilities=_abilities(parts)), parts["rules"])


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
    places = Counter(ref for name, order in parts.items() if name.startswith(_ORDERS) for ref in order)
    if any(places[ref] != 1 for ref in found):
        raise ChangedSinceError

    def listed(order: str) -> tuple[Ability, ...]:
        refs = [ref for ref in parts.get(order, ()) if ref in found]
        return tuple(replace(found[ref], members=listed(f"members {ref}")) for ref in refs)

    abilities = tuple(ability for section in SECTIONS for ability in listed(f"section {section}"))
    if len(list(walk(abilities))) != len(found):
        raise ChangedSinceError
    return abilities
