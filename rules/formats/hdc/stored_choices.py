"""HERO Designer has no field for choices such as a weapon's group. An import guesses them from the text.

Where that guess would be wrong, a last line in the ability's notes states them.
"""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import count
from typing import Any

from pydantic import TypeAdapter

from rules.build import SECTIONS, Ability, Modifier, edits, walk
from rules.build.guesses import C, guessable, picked
from rules.catalogue import Catalogue
from rules.formats.guessing import with_guesses

Abilities = tuple[Ability, ...]

_MARK = "Narosia choices: "
_ID = "[0-9]{1,18}"
OFF_LINE = re.compile(rf"Switched-off (?P<name>\S+ \d+) has ID (?P<id>{_ID})(?:\. (?P<choices>{_MARK}.*))?")
_ADAPTERS: dict[type, TypeAdapter[Any]] = {Ability: TypeAdapter(Ability), Modifier: TypeAdapter(Modifier)}
# For the ability, under an empty name, and for each modifier, under its name from `_named`: the fields that differ.
_LINE = TypeAdapter(dict[str, dict[str, Any]])


def _named(choices: Iterable[C]) -> Iterator[tuple[str, C]]:
    """Each by its key and its number among those with that key: `blast 2`."""
    seen: Counter[str] = Counter()
    for each in choices:
        seen[each.key] += 1
        yield f"{each.key} {seen[each.key]}", each


def _fieldless(choice: C) -> dict[str, Any]:
    """The choices that HERO Designer has no field for, each with its value until it is made."""
    return guessable(choice) | ({"magic_system": ""} if isinstance(choice, Ability) else {})


def _differences(own: C, guess: C) -> dict[str, Any]:
    names = {name for name in _fieldless(own) if getattr(own, name) != getattr(guess, name)}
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
    return replace(ability, guessed=(), corrected=False, modifiers=modifiers, members=members, **_fieldless(ability))


def with_choices_in_notes(abilities: Abilities, catalogue: Catalogue) -> Abilities:
    return tuple(map(_noted, abilities, with_guesses(map(_unchosen, abilities), catalogue)))


def _referred_to(abilities: Abilities) -> set[str]:
    scopes = [each.applies_to for each in walk(abilities)]
    scopes += [modifier.applies_to for each in walk(abilities) for modifier in each.modifiers]
    return {key for scope in scopes for key in scope.abilities}


def with_numeric_ids(abilities: Abilities) -> Abilities:
    """An `.hdc` keeps only an id that is a number, so any other that a choice refers to becomes one."""
    used = {each.id for each in walk(abilities)}
    free = (str(number) for number in count(10**14) if str(number) not in used)
    ids = {key: next(free) for key in sorted(_referred_to(abilities)) if not re.fullmatch(_ID, key)}

    def renumbered(ability: Ability) -> Ability:
        return replace(ability, id=ids.get(ability.id, ability.id), members=tuple(map(renumbered, ability.members)))

    return tuple(edits.repointed(renumbered(each), ids) for each in abilities)


def off_lines(off: Abilities, everything: Abilities, catalogue: Catalogue) -> Iterator[str]:
    """What the write-ups of switched-off abilities leave out: their choices, and the ids that others refer to."""
    guesses = {each.id: each for each in walk(with_guesses(map(_unchosen, everything), catalogue))} if off else {}
    referred_to = _referred_to(everything)
    as_written = sorted(off, key=lambda each: SECTIONS.index(each.section))
    for name, ability in _named(walk(as_written)):
        stated = _noted(replace(ability, notes="", members=()), guesses[ability.id]).notes
        line = f"Switched-off {name} has ID {ability.id}" + (f". {stated}" if stated else "")
        if (stated or ability.id in referred_to) and OFF_LINE.fullmatch(line):
            yield line


def with_off_lines(off: Abilities, lines: list[re.Match[str]]) -> Abilities:
    """With their ids back, and their choices in their notes, where `with_choices` reads them."""
    by_name = {line["name"]: line for line in lines}
    by_id = {each.id: by_name[name] for name, each in _named(walk(off)) if name in by_name}

    def restored(ability: Ability) -> Ability:
        if line := by_id.get(ability.id):
            ability = replace(ability, id=line["id"], notes="\n".join(filter(None, (ability.notes, line["choices"]))))
        return replace(ability, members=tuple(map(restored, ability.members)))

    ids = {key: line["id"] for key, line in by_id.items()}
    return tuple(edits.repointed(restored(each), ids) for each in off)


def _with_stated(choice: C, stated: dict[str, Any]) -> C:
    if not stated.keys() <= _fieldless(choice).keys():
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
