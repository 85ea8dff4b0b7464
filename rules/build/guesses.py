"""Choices that were guessed from text. They count in every figure, but in no digest until a person picks a value."""

from dataclasses import fields, replace
from typing import Any, TypeVar, get_args

from rules.build.abilities import Ability, Guessable, Modifier
from rules.core.stored import Stored

C = TypeVar("C", Ability, Modifier)

_ABILITY = Stored(Ability)
_UNCHOSEN: dict[type, dict[str, Any]] = {
    kind: {each.name: each.default for each in fields(kind) if each.name in get_args(Guessable)}
    for kind in (Ability, Modifier)
}


def choices_json(ability: Ability) -> dict[str, Any]:
    """What digests and fingerprints are taken of."""
    return _ABILITY.to_digest(without_guesses(ability))


def _unguessed(choice: C) -> C:
    if not choice.guessed:
        return choice
    unchosen = {name: value for name, value in _UNCHOSEN[type(choice)].items() if name in choice.guessed}
    return replace(choice, guessed=(), **unchosen)


def without_guesses(ability: Ability) -> Ability:
    modifiers, members = tuple(map(_unguessed, ability.modifiers)), tuple(map(without_guesses, ability.members))
    return replace(_unguessed(ability), modifiers=modifiers, members=members)


def _marked(stated: C, guess: C) -> C:
    if stated.corrected:
        return stated
    found = {
        name: getattr(guess, name)
        for name, unchosen in _UNCHOSEN[type(stated)].items()
        if getattr(stated, name) == unchosen != getattr(guess, name)
    }
    marks: Any = tuple(found)
    return replace(stated, guessed=marks, **found) if found else stated


def marked_as_guesses(stated: Ability, guess: Ability) -> Ability:
    """`stated`, with what it left unchosen taken from `guess` and marked. Its members are left as they are."""
    modifiers = tuple(_marked(own, other) for own, other in zip(stated.modifiers, guess.modifiers, strict=True))
    return replace(_marked(stated, guess), modifiers=modifiers)
