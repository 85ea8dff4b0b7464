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


def guessable(choice: C) -> dict[str, Any]:
    """The fields that can be guessed, each with the value that it has until it is guessed or picked."""
    return _UNCHOSEN[type(choice)]


def picked(choice: C, **values: Any) -> C:
    """With values that a person chose, in place of any guess."""
    if any(name in choice.guessed and value != getattr(choice, name) for name, value in values.items()):
        # Nothing is guessed again on a corrected choice, so its other guesses now stand as chosen.
        return replace(choice, guessed=(), corrected=True, **values)
    return replace(choice, guessed=tuple(name for name in choice.guessed if name not in values), **values)


def with_values(choice: C, **values: Any) -> C:
    """`replace`, but with no copy if nothing differs. Most guesses find nothing, and copying an Ability is slow."""
    if all(getattr(choice, name) == value for name, value in values.items()):
        return choice
    return replace(choice, **values)


def _unguessed(choice: C) -> C:
    if not choice.guessed:
        return choice
    unchosen = {name: value for name, value in guessable(choice).items() if name in choice.guessed}
    return replace(choice, guessed=(), **unchosen)


def _has_marks(ability: Ability) -> bool:
    if any(each.guessed or each.corrected for each in ability.modifiers):
        return True
    return bool(ability.guessed) or ability.corrected or any(map(_has_marks, ability.members))


def without_guesses(ability: Ability) -> Ability:
    if not _has_marks(ability):
        return ability
    modifiers, members = tuple(map(_unguessed, ability.modifiers)), tuple(map(without_guesses, ability.members))
    return with_values(_unguessed(ability), modifiers=modifiers, members=members)


def _marked(stated: C, guess: C) -> C:
    if stated.corrected:
        return stated
    found: dict[str, Any] = {
        name: getattr(guess, name)
        for name, unchosen in guessable(stated).items()
        if getattr(stated, name) == unchosen != getattr(guess, name)
    }
    marks: Any = (*stated.guessed, *found)
    return replace(stated, guessed=marks, **found) if found else stated


def marked_as_guesses(stated: Ability, guess: Ability) -> Ability:
    """`stated`, with what it left unchosen taken from `guess` and marked. Its members are left as they are."""
    if guess == stated:
        return stated
    modifiers = tuple(_marked(own, other) for own, other in zip(stated.modifiers, guess.modifiers, strict=True))
    return replace(_marked(stated, guess), modifiers=modifiers)


def with_guesses_of(ability: Ability, record: Ability) -> Ability:
    """With the guesses of `record` in place of its own. The two must be the same but for guesses."""
    guess = marked_as_guesses(without_guesses(ability), record)
    return replace(guess, members=tuple(map(with_guesses_of, ability.members, record.members)))


def _unmarked(choice: C) -> C:
    return replace(choice, guessed=(), corrected=False)


def as_chosen(ability: Ability) -> Ability:
    """With each guess as though a person had picked it, and with no record of corrections."""
    if not _has_marks(ability):
        return ability
    modifiers, members = tuple(map(_unmarked, ability.modifiers)), tuple(map(as_chosen, ability.members))
    return replace(_unmarked(ability), modifiers=modifiers, members=members)


def _with_true_marks(choice: C, guess: C) -> C:
    kept = tuple(name for name in choice.guessed if getattr(choice, name, None) == getattr(guess, name, None))
    return replace(choice, guessed=kept)


def with_true_marks(ability: Ability, guess: Ability) -> Ability:
    """A value that is marked as a guess but differs from `guess` counts as chosen, and so shows in every digest."""
    modifiers = tuple(map(_with_true_marks, ability.modifiers, guess.modifiers))
    members = tuple(map(with_true_marks, ability.members, guess.members))
    return replace(_with_true_marks(ability, guess), modifiers=modifiers, members=members)
