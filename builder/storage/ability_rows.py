"""Turns rows into abilities, and the difference between two sets of abilities into row changes."""

from collections import defaultdict
from collections.abc import Collection, Container, Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import groupby
from operator import itemgetter
from threading import Lock
from typing import Any

from cachetools import LRUCache
from django.db.models import Case, QuerySet, TextField, Value, When
from django.db.models.functions import Cast
from pydantic_core import from_json

from builder import models
from builder.storage.ability_writing import ABILITY_COLUMNS, MODIFIER_COLUMNS, PositionedAbility, row_values, write_rows
from builder.storage.choice_ids import number_missing_ids
from builder.storage.formats import ABILITY, MODIFIER
from builder.storage.prepared import Prepared
from rules.build import SECTIONS, Ability, Build, walk
from rules.build.companions import every_build
from rules.build.edits import Abilities
from rules.core.frozen import shrink
from rules.core.memo import remembered
from rules.core.progress import with_progress

_MODIFIER_AT = -len(MODIFIER_COLUMNS) - 1  # where a modifier begins in a row of the join

# An ability's row, the rows of its modifiers, and the same for each of its members.
_Rows = tuple[tuple[Any, ...], tuple[tuple[Any, ...], ...], tuple["_Rows", ...]]
_Decoded = dict[_Rows, tuple[Ability, int]]  # each ability, with the length of its rows as text


@dataclass
class _Kept:
    decoded: _Decoded
    edited: Abilities = ()  # as edits have left them since
    edited_at: tuple[int, datetime] | None = None  # the character's `version` and `changed_at` then


# Each character's abilities as last read. Unchanged rows give the same object, whose price is already cached.
# An entry's size is capped so that even the largest character fits, and is not priced again on every edit.
CACHE_SIZE = 600_000  # characters of text, which take some 50 MB with their prices
_MAX_ENTRY_SIZE = 360_000  # over half, so that only one such is kept
_cache: LRUCache[int, _Kept] = LRUCache(
    CACHE_SIZE, getsizeof=lambda kept: min(_MAX_ENTRY_SIZE, sum(size for _, size in kept.decoded.values()))
)
_cache_lock = Lock()
# The join has a row for each modifier. An ability's details can be long, so only the first row has them.
_DETAILS_ONCE = Case(
    When(modifiers__position__gt=0, then=Value("")), default=Cast("details", TextField()), output_field=TextField()
)


def _joined(names: tuple[str, ...], row: tuple[Any, ...]) -> dict[str, Any]:
    """A row's named columns and the `details` that follow them, as one dictionary."""
    *columns, details = row
    return {**from_json(details), **dict(zip(names, columns, strict=True))}


def _as_json(rows: _Rows) -> dict[str, Any]:
    """Each row is upgraded by itself, since an edit leaves the others in the version that wrote them."""
    own, modifiers, members = rows
    stored = ABILITY.upgraded(_joined(("id", *ABILITY_COLUMNS), own))
    stored["modifiers"] = [MODIFIER.upgraded(_joined(MODIFIER_COLUMNS, each)) for each in modifiers]
    stored["members"] = list(map(_as_json, members))
    number_missing_ids(stored)
    return stored


@Prepared
def _with_modifiers(characters: list[int]) -> QuerySet[models.Ability, tuple[Any, ...]]:
    found = models.Ability.objects.filter(character__in=characters).order_by("position", "pk", "modifiers__position")
    modifier = (*(f"modifiers__{name}" for name in MODIFIER_COLUMNS), "modifiers__details")
    return found.values_list("pk", "character", "container", "ref", *ABILITY_COLUMNS, _DETAILS_ONCE, *modifier)


def _read(characters: Collection[int]) -> dict[int, tuple[_Rows, ...]]:
    members = defaultdict(list)
    for pk, joined in groupby(_with_modifiers.rows(characters), itemgetter(0)):
        rows = list(joined)
        first = rows[0]
        modifiers = () if first[_MODIFIER_AT] is None else tuple([row[_MODIFIER_AT:] for row in rows])
        members[first[1:3]].append((pk, first[3:_MODIFIER_AT], modifiers))

    def nested(character: int, container: int | None) -> tuple[_Rows, ...]:
        inside = members[character, container]
        return tuple(
            (row, modifiers, nested(character, pk) if (character, pk) in members else ())
            for pk, row, modifiers in inside
        )

    return {character: nested(character, None) for character in characters}


def load_abilities(characters: Collection[int]) -> dict[int, Abilities]:
    """One query, however many characters."""
    with _cache_lock:
        known = {pk: _cache[pk].decoded if pk in _cache else {} for pk in characters}
    loaded = {}
    for pk, abilities in _read(characters).items():
        decoded = _decoded(abilities, known[pk])
        if len(characters) > 1:  # it is lists that fill the cache, and an edit has no time to spare
            shrink_abilities(ability for rows, (ability, _) in decoded.items() if rows not in known[pk])
        with _cache_lock:
            _cache[pk] = _Kept(decoded)
        top = sorted((ability for ability, _ in decoded.values()), key=lambda ability: SECTIONS.index(ability.section))
        loaded[pk] = tuple(top)
    return loaded


def shrink_abilities(abilities: Iterable[Ability]) -> None:
    """For new ones that will be kept, before another thread can see them."""
    for ability in walk(abilities):
        for choice in (ability, *ability.modifiers):
            shrink(choice)


def forget_older() -> None:
    """Keeps only the characters that were read last, about as many as play at one table."""
    with _cache_lock:
        while _cache.currsize > CACHE_SIZE // 5:
            _cache.popitem()


def _decoded(abilities: Iterable[_Rows], known: _Decoded) -> _Decoded:
    return {rows: known.get(rows) or (ABILITY.validated(_as_json(rows)), len(str(rows))) for rows in abilities}


def keep_as_edited(character: models.Character, stored: Abilities, before: Abilities, after: Abilities) -> None:
    """After the usual edit, which adds, removes and moves nothing. `before` is `stored` under the rules in force."""
    same = unchanged_ids(before, after)
    changed = {each.id: each for each in after if each.id not in same}
    if not same or not changed.keys() <= {each.id for each in stored}:
        return
    with _cache_lock:
        if kept := _cache.get(character.pk):
            kept.edited = tuple(changed.get(each.id, each) for each in stored)
            kept.edited_at = character.version, character.changed_at


def as_edited(character: models.Character) -> Abilities | None:
    """None unless this process made its last change. The caller holds its lock, and has read it since taking that."""
    with _cache_lock:
        kept = _cache.get(character.pk)
        return kept.edited if kept and kept.edited_at == (character.version, character.changed_at) else None


@remembered
def _without_members(ability: Ability) -> Ability:
    return replace(ability, members=())


def flattened(
    abilities: Iterable[Ability], container: str = "", skip: Container[str] = ()
) -> Iterator[PositionedAbility]:
    counts = dict.fromkeys(SECTIONS, 0)
    for ability in abilities:
        if ability.id not in skip:
            alone = _without_members(ability) if ability.members else ability
            yield PositionedAbility(container, counts[ability.section], alone)
            if ability.members:
                yield from flattened(ability.members, ability.id)
        counts[ability.section] += 1


def unchanged_ids(old: Abilities, new: Abilities) -> set[str]:
    """The ids that need no comparing, in the usual edit that adds, removes and moves nothing."""
    if [(each.id, each.section) for each in old] != [(each.id, each.section) for each in new]:
        return set()
    return {one.id for one, other in zip(old, new, strict=True) if one is other}


def prepare_rows(build: Build, stored: Build) -> None:
    """Each ability that `stored` lacks remembers what storing it needs, so that this is not worked out under a lock."""
    had = {id(each.ability) for sheet in every_build(stored) for each in flattened(sheet.abilities)}
    abilities = [each.ability for sheet in every_build(build) for each in flattened(sheet.abilities)]
    for ability in with_progress([each for each in abilities if id(each) not in had], "Preparing ability"):
        row_values(ability)


def store_abilities(character: models.Character, before: Abilities, after: Abilities) -> None:
    same = unchanged_ids(before, after)
    old = {each.ability.id: each for each in flattened(before, skip=same)}
    new = {each.ability.id: each for each in flattened(after, skip=same)}
    write_rows(character.pk, [each for ref, each in new.items() if each != old.get(ref)], old)
    # Last, because deleting a container deletes whatever has not yet been moved out of it.
    if removed := old.keys() - new.keys():
        character.abilities.filter(ref__in=removed).delete()
