"""Guesses the choices that an `.hdc`, a write-up or a version 1 file states only in words. The engine never guesses."""

from dataclasses import replace

from rules.build import Ability
from rules.build.guesses import marked_as_guesses, without_guesses
from rules.formats.guessing.defenses import guess_defenses
from rules.formats.guessing.perks import guess_silver_source


def with_guesses(abilities: tuple[Ability, ...]) -> tuple[Ability, ...]:
    """Earlier guesses are made again. What a person chose is left alone."""
    return tuple(_guessed(without_guesses(ability)) for ability in abilities)


def _guessed(ability: Ability) -> Ability:
    guess = marked_as_guesses(ability, guess_silver_source(guess_defenses(ability)))
    return replace(guess, members=tuple(map(_guessed, ability.members)))
