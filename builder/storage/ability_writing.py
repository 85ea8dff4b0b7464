"""Writes the rows of abilities and their modifiers. The SQL is by hand, as Django's takes five times as long."""

import json
from collections.abc import Iterable
from typing import Any, NamedTuple

from django.db import connection

from builder.storage.choice_ids import dump_with_ids
from builder.storage.formats import ABILITY
from rules.build import Ability, Choice
from rules.core.memo import remembered
from rules.core.stored import STAMP, VERSION

# The fields of the dataclasses that have columns of the same name. The rest are in `details`.
MODIFIER_COLUMNS = ("key", "option", "levels")
ABILITY_COLUMNS = ("section", "name", "key", "option", "levels")

_BY_REF = "(SELECT id FROM builder_ability WHERE character_id = %s AND ref = %s)"
_WRITE_ABILITY = f"""
    INSERT INTO builder_ability (character_id, ref, container_id, position, {", ".join(ABILITY_COLUMNS)}, details)
    VALUES (%s, %s, {_BY_REF}, %s, {"%s, " * len(ABILITY_COLUMNS)}%s)
    ON CONFLICT (character_id, ref) DO UPDATE SET
    {", ".join(f"{name} = excluded.{name}" for name in ("container_id", "position", *ABILITY_COLUMNS, "details"))}
"""
_DELETE_MODIFIERS = f"DELETE FROM builder_modifier WHERE ability_id = {_BY_REF}"
_ADD_MODIFIER = f"""
    INSERT INTO builder_modifier (ability_id, position, {", ".join(MODIFIER_COLUMNS)}, details)
    VALUES ({_BY_REF}, %s, {"%s, " * len(MODIFIER_COLUMNS)}%s)
"""

_Row = tuple[Any, ...]


class PositionedAbility(NamedTuple):
    container: str
    position: int
    ability: Ability  # without its members


class _Values(NamedTuple):
    own: _Row
    modifiers: tuple[_Row, ...]


@remembered
def row_values(ability: Ability) -> _Values:
    """Of an ability without its members. It is loaded again first, so that no unreadable row is stored."""
    stored = dump_with_ids(ability)
    ABILITY.load({STAMP: VERSION, **stored})
    del stored["id"]
    modifiers = zip(ability.modifiers, stored.pop("modifiers", ()), strict=True)
    return _Values(
        _values(ABILITY_COLUMNS, ability, stored), tuple(_values(MODIFIER_COLUMNS, *each) for each in modifiers)
    )


def _values(columns: tuple[str, ...], choice: Choice, stored: dict[str, Any]) -> _Row:
    details = {name: value for name, value in stored.items() if name not in columns}
    return *(getattr(choice, name) for name in columns), json.dumps({STAMP: VERSION, **details})


def write_rows(character: int, changed: Iterable[PositionedAbility], old: dict[str, PositionedAbility]) -> None:
    """A container comes before its members."""
    abilities, outdated, modifiers = list[_Row](), list[_Row](), list[_Row]()
    for container, position, ability in changed:
        values, which = row_values(ability), (character, ability.id)
        abilities.append((*which, character, container, position, *values.own))
        had = old[ability.id].ability.modifiers if ability.id in old else ()
        if ability.modifiers != had:
            modifiers += ((*which, place, *each) for place, each in enumerate(values.modifiers))
            if had:
                outdated.append(which)
    with connection.cursor() as cursor:
        for sql, rows in ((_WRITE_ABILITY, abilities), (_DELETE_MODIFIERS, outdated), (_ADD_MODIFIER, modifiers)):
            if rows:
                cursor.executemany(sql, rows)
