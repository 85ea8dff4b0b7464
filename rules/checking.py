"""Refuses a Build that is past the limits or names what the catalogue lacks, wherever it came from."""

from collections import Counter
from collections.abc import Iterable

from pydantic import ValidationError

from rules import catalogue
from rules.build import Ability, Build, Choice, walk
from rules.catalogue import Entry
from rules.fields import MAX_ABILITIES, MAX_ADDERS, MAX_DEPTH, MAX_LEVELS, MAX_MODIFIERS, RefusedError


def check_build(build: Build) -> None:
    check_abilities(build.abilities)
    ids = Counter(ability.id for ability in walk(build.abilities))
    check_count(ids.total() - len(catalogue.characteristics()))
    if repeated := [ability_id for ability_id, count in ids.items() if count > 1]:
        raise RefusedError(f"two abilities have the id “{repeated[0]}”")


def check_count(abilities: int) -> None:
    if abilities > MAX_ABILITIES:
        raise RefusedError(f"a character holds at most {MAX_ABILITIES:,} abilities")


def check_depth(depth: int) -> None:
    if depth > MAX_DEPTH:
        raise RefusedError(f"abilities, adders and modifiers nest at most {MAX_DEPTH} deep")


def check_abilities(abilities: Iterable[Ability], depth: int = 1) -> None:
    for ability in abilities:
        check_depth(depth)
        entry = catalogue.abilities().get(ability.key)
        if entry is None:
            raise RefusedError(f"the catalogue has no ability “{ability.key}”")
        title = ability.name or ability.label or entry.name
        if any(member.section != ability.section for member in ability.members):
            raise RefusedError(f"{title} holds an ability of another section")
        if _count(ability.modifiers) + _count(ability.adders) > MAX_ADDERS + MAX_MODIFIERS:
            raise RefusedError(f"{title} has more than {MAX_ADDERS + MAX_MODIFIERS} adders and modifiers")
        _check_choice(ability, entry, title, 1)
        check_abilities(ability.members, depth + 1)


def _count(choices: Iterable[Choice]) -> int:
    return sum(1 + _count(choice.adders) + _count(choice.modifiers) for choice in choices)


def _check_choice(choice: Choice, entry: Entry, title: str, depth: int) -> None:
    check_depth(depth)
    if abs(choice.levels) > entry.level_limit:
        raise RefusedError(f"{title}: {entry.name} takes at most {entry.level_limit:,} levels")
    if len(choice.modifiers) > MAX_MODIFIERS:
        raise RefusedError(f"{title} has more than {MAX_MODIFIERS} modifiers")
    if any(figure is not None and abs(figure) > MAX_LEVELS for figure in (choice.base, choice.per_level)):
        raise RefusedError(f"{title}: a cost is at most {MAX_LEVELS:,}")
    offered = catalogue.adders_of(entry, choice)
    for adder in choice.adders:
        _check_choice(adder, catalogue.adder_entry(offered, adder.key), title, depth + 1)
    for modifier in choice.modifiers:
        _check_choice(modifier, catalogue.modifier_entry(entry, modifier.key), title, depth + 1)


def refusal(error: ValidationError) -> RefusedError:
    """The first thing that pydantic found, as one line."""
    first = error.errors()[0]
    where = ".".join(str(step) for step in first["loc"])
    cause = first["msg"].removeprefix("Value error, ")
    return RefusedError(f"{where}: {cause}" if where else cause)
