"""HERO Designer has no field for choices such as a weapon's group. An import guesses them from the text.

Where that guess would be wrong, a last line in the ability's notes states them.
"""

import json
from dataclasses import replace
from typing import Any

from pydantic import TypeAdapter

from rules.build import Ability, Modifier
from rules.build.guesses import C, guessable, picked
from rules.catalogue import Catalogue
from rules.formats.guessing import with_guesses

Abilities = tuple[Ability, ...]

_MARK = "Narosia choices: "
_ADAPTERS: dict[type, TypeAdapter[Any]] = {Ability: TypeAdapter(Ability), Modifier: TypeAdapter(Modifier)}
# For the ability, under an empty name, and for each modifier, under its name from `_named`: the fields that differ.
_LINE = TypeAdapter(dict[str, dict[str, Any]])


def _named(modifiers: tuple[Modifier, ...]) -> list[tuple[str, Modifier]]:
    keys = [each.key for each in modifiers]
    return [(f"{each.key} {keys[: at + 1].count(each.key)}", each) for at, each in enumerate(modifiers)]


def _differences(own: C, guess: C) -> dict[str, Any]:
    names = {name for name in guessable(own) if getattr(own, name) != getattr(guess, name)}
    differing: dict[str, Any] = _ADAPTERS[type(own)].dump_python(own, mode="json", include=names)
    return differing


def _noted(ability: Ability, guess: Ability) -> Ability:
    stated = {"": _differences(ability, guess)}
    for (name, own), other in zip(_named(ability.modifiers), guess.modifiers, strict=True):
        stated[name] = _differences(own, other)
    notes = ability.notes
    if stated := {name: fields for name, fields in stated.items() if fields}:
        notes = "\n".join(filter(None, (notes, _MARK + json.dumps(stated, ensure_ascii=False))))
    return replace(ability, notes=notes, members=tuple(map(_noted, ability.members, guess.members)))


def _unchosen(ability: Ability) -> Ability:
    modifiers = tuple(replace(each, guessed=(), corrected=False, **guessable(each)) for each in ability.modifiers)
    members = tuple(map(_unchosen, ability.members))
    return replace(ability, guessed=(), corrected=False, modifiers=modifiers, members=members, **guessable(ability))


def with_choices_in_notes(abilities: Abilities, catalogue: Catalogue) -> Abilities:
    return tuple(map(_noted, abilities, with_guesses(map(_unchosen, abilities), catalogue)))


def _with_stated(choice: C, stated: dict[str, Any]) -> C:
    if not stated.keys() <= guessable(choice).keys():
        raise ValueError("not a stored choice")
    required = {"id": "0", "section": "powers"} if isinstance(choice, Ability) else {}
    read = _ADAPTERS[type(choice)].validate_python({"key": choice.key, **required, **stated})
    return picked(choice, **{name: getattr(read, name) for name in stated})


def _from_notes(ability: Ability) -> Ability:
    ability = replace(ability, members=tuple(map(_from_notes, ability.members)))
    notes, _, last = ability.notes.rpartition("\n")
    if not last.startswith(_MARK):
        return ability
    try:
        stated = _LINE.validate_json(last.removeprefix(_MARK))
        modifiers = tuple(_with_stated(each, stated.get(name, {})) for name, each in _named(ability.modifiers))
        return replace(_with_stated(ability, stated.get("", {})), modifiers=modifiers, notes=notes)
    except ValueError:  # a line that someone has edited stays in the notes
        return ability


def with_choices(abilities: Abilities, catalogue: Catalogue) -> Abilities:
    """Guessed, and then corrected by what the notes state."""
    return tuple(map(_from_notes, with_guesses(abilities, catalogue)))
