"""Turns a character's rows into a Build, and the difference between two Builds into row changes."""

import json
from collections import defaultdict
from collections.abc import Collection, Container, Iterable, Iterator
from dataclasses import dataclass, replace
from threading import Lock
from typing import Any

from cachetools import LRUCache
from django.db.models import Case, TextField, Value, When
from django.db.models.functions import Cast

from builder import models
from builder.storage.choice_ids import dump_with_ids, number_missing_ids
from builder.storage.formats import ABILITY, MODIFIER, PROFILE, RULES, rules_from
from rules.build import SECTIONS, Ability, Build
from rules.campaign import CampaignRules
from rules.core.stored import STAMP, VERSION


@dataclass(frozen=True)
class Draft:
    """A live character's choices, and the rules that price them."""

    build: Build
    rules: CampaignRules

    def but(self, **changes: Any) -> "Draft":
        return Draft(replace(self.build, **changes), self.rules)


# An ability's row, the rows of its modifiers, and the same for each of its members.
_Rows = tuple[tuple[Any, ...], tuple[tuple[Any, ...], ...], tuple["_Rows", ...]]
_Decoded = dict[_Rows, tuple[Ability, int]]  # each ability, with the letters in its rows

# Each character's abilities as last read. The same rows give the same object, which keeps its remembered price.
# The cache has room for one character of any size, or the largest would be priced afresh on every edit.
KEPT_LETTERS = 600_000  # some 40 MB
_MOST_COUNTED = 350_000
_kept: LRUCache[int, _Decoded] = LRUCache(
    KEPT_LETTERS, getsizeof=lambda decoded: min(_MOST_COUNTED, sum(letters for _, letters in decoded.values()))
)
_keeping = Lock()
# The join would repeat an ability's details, notes and all, beside each of its modifiers.
_DETAILS_ONCE = Case(
    When(modifiers__position__gt=0, then=Value("")), default=Cast("details", TextField()), output_field=TextField()
)


def _as_json(rows: _Rows) -> dict[str, Any]:
    """Each row is upgraded by itself, since an edit leaves the others in the version that wrote them."""
    (ref, section, key, levels, details), modifiers, members = rows
    stored = ABILITY.upgraded(json.loads(details) | {"id": ref, "section": section, "key": key, "levels": levels})
    stored["modifiers"] = [
        MODIFIER.upgraded(json.loads(details) | {"key": key, "levels": levels}) for key, levels, details in modifiers
    ]
    stored["members"] = list(map(_as_json, members))
    number_missing_ids(stored)
    return stored


def _read(characters: Collection[int]) -> dict[int, tuple[_Rows, ...]]:
    own: dict[tuple[int, str], dict[str, tuple[tuple[Any, ...], list[Any]]]] = defaultdict(dict)
    found = models.Ability.objects.filter(character__in=characters).order_by("position", "pk", "modifiers__position")
    for row in found.values_list(
        *("character", "container", "ref", "section", "key", "levels", _DETAILS_ONCE),
        *("modifiers__key", "modifiers__levels", Cast("modifiers__details", TextField())),
    ):
        _, modifiers = own[row[0], row[1]].setdefault(row[2], (row[2:7], []))
        if row[7] is not None:
            modifiers.append(row[7:])

    def held(pk: int, container: str) -> tuple[_Rows, ...]:
        inside = own.get((pk, container))
        return tuple((row, tuple(modifiers), held(pk, row[0])) for row, modifiers in inside.values()) if inside else ()

    return {pk: held(pk, "") for pk in characters}


def load_drafts(characters: Iterable[models.Character]) -> dict[int, Draft]:
    """As stored, under each character's own rules. One query, however many characters."""
    by_id = {character.pk: character for character in characters}
    with _keeping:
        known = {pk: _kept.get(pk, {}) for pk in by_id}
    drafts = {}
    for pk, abilities in _read(by_id).items():
        character, decoded = by_id[pk], _decoded(abilities, known[pk])
        with _keeping:
            _kept[pk] = decoded
        top = sorted((ability for ability, _ in decoded.values()), key=lambda ability: SECTIONS.index(ability.section))
        profile = PROFILE.load(character.profile | {"name": character.name})
        build = Build(profile=profile, experience=character.own_experience, abilities=tuple(top))
        drafts[pk] = Draft(build, rules_from(character.own_rules))
    return drafts


def _decoded(abilities: Iterable[_Rows], known: _Decoded) -> _Decoded:
    return {rows: known.get(rows) or (ABILITY.validated(_as_json(rows)), len(str(rows))) for rows in abilities}


@dataclass(frozen=True)
class PositionedAbility:
    container: str
    position: int
    ability: Ability  # without its members


def placed(abilities: Iterable[Ability], container: str = "", but: Container[str] = ()) -> Iterator[PositionedAbility]:
    counts = dict.fromkeys(SECTIONS, 0)
    for ability in abilities:
        if ability.id not in but:
            alone = replace(ability, members=()) if ability.members else ability
            yield PositionedAbility(container, counts[ability.section], alone)
            yield from placed(ability.members, ability.id) if ability.members else ()
        counts[ability.section] += 1


def untouched(before: Draft, after: Draft) -> set[str]:
    """The ids that need no comparing, in the usual edit that adds, removes and moves nothing."""
    old, new = before.build.abilities, after.build.abilities
    if [(each.id, each.section) for each in old] != [(each.id, each.section) for each in new]:
        return set()
    return {one.id for one, other in zip(old, new, strict=True) if one is other}


def store(character: models.Character, before: Draft | None, after: Draft) -> None:
    """Write what differs, reading it back first so that nothing unreadable is stored. The caller holds the lock."""
    if before is None or before.build.profile != after.build.profile:
        character.name = after.build.profile.name
        character.profile = PROFILE.dump(replace(after.build.profile, name=""))
        PROFILE.load(character.profile)
    if before is None or before.rules != after.rules:
        character.own_rules = RULES.dump(after.rules)
    if before is None or before.build.experience != after.build.experience:
        character.own_experience = after.build.experience
    character.version += 1
    character.save()

    same = untouched(before, after) if before else set()
    old = {each.ability.id: each for each in placed(before.build.abilities if before else (), but=same)}
    new = {each.ability.id: each for each in placed(after.build.abilities, but=same)}
    if gone := old.keys() - new.keys():
        character.abilities.filter(ref__in=gone).delete()
    _write(character, [each for ref, each in new.items() if each != old.get(ref)], old)


def _write(character: models.Character, changed: list[PositionedAbility], old: dict[str, PositionedAbility]) -> None:
    rows, new_modifiers = [], []
    for each in changed:
        ability = each.ability
        details = {STAMP: VERSION, **dump_with_ids(ability)}
        ABILITY.load(details)
        modifiers = [{STAMP: VERSION, **modifier} for modifier in details.pop("modifiers", [])]
        row = models.Ability(
            character=character,
            ref=details.pop("id"),
            container=each.container,
            position=each.position,
            section=details.pop("section"),
            key=details.pop("key"),
            levels=details.pop("levels", 0),
            details=details,
        )
        rows.append(row)
        if ability.modifiers != (old[ability.id].ability.modifiers if ability.id in old else ()):
            new_modifiers.append((row, modifiers))
    models.Ability.objects.bulk_create(
        rows,
        update_conflicts=True,
        unique_fields=["character", "ref"],
        update_fields=["container", "position", "section", "key", "levels", "details"],
    )
    if new_modifiers:
        models.Modifier.objects.filter(ability__in=[row for row, _ in new_modifiers]).delete()
        models.Modifier.objects.bulk_create(
            models.Modifier(ability=row, position=n, key=each.pop("key"), levels=each.pop("levels", 0), details=each)
            for row, modifiers in new_modifiers
            for n, each in enumerate(modifiers)
        )
