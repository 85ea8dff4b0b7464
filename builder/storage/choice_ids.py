"""The ids by which the editor's fields name adders and modifiers. Only a character's rows and journal store them."""

from dataclasses import replace
from typing import Any, TypeVar

from pydantic_core import from_json, to_json

from builder.storage.formats import ABILITY
from rules.build import Ability, Adder, Build, Choice, Companion, Modifier, walk
from rules.build.companions import with_each
from rules.build.edits import new_id
from rules.core.memo import remembered

C = TypeVar("C", Adder, Modifier)


def dump_with_ids(ability: Ability) -> dict[str, Any]:
    """The ability as JSON with no version stamp, and with the id of each adder and modifier."""
    stored: dict[str, Any] = from_json(_text_with_ids(ability))
    return stored


@remembered
def _text_with_ids(ability: Ability) -> bytes:
    """Both its row and the journal need it. As text it is small, and no caller can change it."""
    stored = ABILITY.unstamped(ability)
    _write_ids(ability, stored)
    return to_json(stored)


def _write_ids(owner: Choice, stored: dict[str, Any]) -> None:
    for name in ("adders", "modifiers"):
        for choice, inner in zip(getattr(owner, name), stored.get(name, ()), strict=True):
            if choice.id:
                inner["id"] = choice.id
            _write_ids(choice, inner)


def number_missing_ids(stored: dict[str, Any]) -> None:
    """Those stored with no id are numbered within their kind, so that every load gives them the same one."""
    for name in ("adders", "modifiers"):
        seen: dict[str, int] = {}
        for inner in stored.get(name, ()):
            number = seen[inner["key"]] = seen.get(inner["key"], 0) + 1
            inner.setdefault("id", str(number))
            number_missing_ids(inner)


def with_new_ids(before: Build, after: Build) -> Build:
    """`after`, in which whatever was added has an id that has never been used."""
    old = {ability.id: ability for ability in walk(before.abilities)}
    companions = {each.id: each.build for each in before.companions}

    def identified(ability: Ability) -> Ability:
        was = old.get(ability.id)
        if ability is was or all(each.id not in old and _has_ids(each) for each in walk([ability])):
            return ability
        return replace(
            ability,
            adders=_identified(ability.adders, was.adders if was else ()),
            modifiers=_identified(ability.modifiers, was.modifiers if was else ()),
            members=tuple(map(identified, ability.members)),
        )

    def with_ids_inside(companion: Companion) -> Companion:
        was = companions.get(companion.id, Build())
        return companion if companion.build is was else replace(companion, build=with_new_ids(was, companion.build))

    return with_each(replace(after, abilities=tuple(map(identified, after.abilities))), with_ids_inside)


def _has_ids(owner: Choice) -> bool:
    return all(each.id and _has_ids(each) for each in owner.adders + owner.modifiers)


def _identified(choices: tuple[C, ...], before: tuple[C, ...] = ()) -> tuple[C, ...]:
    # Equal choices are not written again, so they must keep the ids that are stored.
    if choices == before:
        return before
    return tuple(
        replace(each, id=each.id or new_id(), adders=_identified(each.adders), modifiers=_identified(each.modifiers))
        for each in choices
    )
