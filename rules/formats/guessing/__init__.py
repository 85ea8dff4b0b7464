"""Guesses the choices that an `.hdc`, a write-up or a version 1 file states only in words. The engine never guesses."""

from collections.abc import Iterable
from dataclasses import replace

from rules.build import Ability, Build, Pick
from rules.build.guesses import as_chosen, marked_as_guesses, with_true_marks, with_values, without_guesses
from rules.build.profile import with_held_back
from rules.catalogue import Catalogue
from rules.catalogue.effects.actions import SkillLevelsEffect
from rules.core.memo import remembered
from rules.effects.equipment.gear import is_folder
from rules.formats.guessing.actions import guess_actions
from rules.formats.guessing.defenses import guess_defenses
from rules.formats.guessing.perks import guess_silver_source
from rules.formats.guessing.powers import guess_powers
from rules.formats.guessing.scopes import AbilityFinder

Abilities = tuple[Ability, ...]


def with_guesses(abilities: Iterable[Ability], catalogue: Catalogue, beside: Abilities = ()) -> Abilities:
    """Earlier guesses are made again, and what a person chose is left alone. `beside` is what the character has."""
    return with_gaps_guessed(tuple(map(without_guesses, abilities)), catalogue, beside)


def with_gaps_guessed(abilities: Abilities, catalogue: Catalogue, beside: Abilities = ()) -> Abilities:
    """Only what has no value yet is guessed."""
    own = {ability.id for ability in abilities}
    finder = AbilityFinder((*(each for each in beside if each.id not in own), *abilities), catalogue)
    return tuple(_guessed(ability, None, finder, finder) for ability in abilities)


def with_marks_checked(abilities: Abilities, catalogue: Catalogue) -> Abilities:
    """For a file that states its guesses. It cannot keep a value out of the digests by calling it a guess."""
    return tuple(map(with_true_marks, abilities, with_guesses(abilities, catalogue)))


def with_guesses_in_picks(picks: tuple[Pick, ...], catalogue: Catalogue, beside: Abilities) -> tuple[Pick, ...]:
    """For the entries that they hold back."""

    def guessed(ability: Ability) -> Ability:
        return with_guesses([ability], catalogue, beside)[0]

    return tuple(with_held_back(pick, guessed) for pick in picks)


def with_guesses_in_build(build: Build, catalogue: Catalogue) -> Build:
    profile = replace(build.profile, picks=with_guesses_in_picks(build.profile.picks, catalogue, build.abilities))
    return replace(build, profile=profile, abilities=with_guesses(build.abilities, catalogue))


def _has_skill_levels(ability: Ability, catalogue: Catalogue) -> bool:
    return catalogue.abilities[ability.key].effect(SkillLevelsEffect) is not None


def _guessed(ability: Ability, holder: Ability | None, around: AbilityFinder, owner: AbilityFinder) -> Ability:
    """A piece of equipment is guessed by itself, so that the GM's own is the same whoever holds it.

    Only a tool's Skill Levels go on to look among its owner's Skills.
    """
    catalogue = owner.catalogue
    if ability.section == "equipment" and (holder is None or is_folder(holder)):
        holder, around = None, AbilityFinder((ability,), catalogue)
    guess = marked_as_guesses(ability, guess_actions(ability, holder, around))
    if _has_skill_levels(ability, catalogue):
        guess = marked_as_guesses(guess, guess_actions(guess, holder, owner))
    guess = marked_as_guesses(guess, guess_defenses(guess, catalogue))
    guess = marked_as_guesses(guess, guess_powers(guess, holder, catalogue))
    guess = marked_as_guesses(guess, guess_silver_source(guess, catalogue))
    guess = with_values(guess, members=tuple(_guessed(each, ability, around, owner) for each in ability.members))
    return ability if guess == ability else guess


@remembered
def guesses_fit_text(piece: Ability, catalogue: Catalogue) -> bool:
    """Whether a piece of equipment has just the guesses that its text gives."""

    def unowned(ability: Ability, fresh: Ability) -> Ability:
        # Skill Levels with nothing picked count with every Skill, so any pick only narrows them.
        scope = (
            fresh.applies_to if _has_skill_levels(ability, catalogue) and not fresh.applies_to else ability.applies_to
        )
        return replace(ability, applies_to=scope, members=tuple(map(unowned, ability.members, fresh.members)))

    (fresh,) = with_guesses([piece], catalogue)
    return as_chosen(unowned(piece, fresh)) == as_chosen(fresh)
