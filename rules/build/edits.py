"""Changes to the tree of a character's abilities. Each returns a new tree, and leaves the rest untouched."""

import secrets
from collections.abc import Callable, Mapping
from dataclasses import replace

from rules.build import Ability, Build, Scope, Section, walk
from rules.core.fields import RefusedError
from rules.core.memo import remembered

Abilities = tuple[Ability, ...]


def find(abilities: Abilities, ability_id: str) -> Ability:
    for ability in walk(abilities):
        if ability.id == ability_id:
            return ability
    raise RefusedError("That ability is no longer there. It may have been removed in another tab.")


def container_of(abilities: Abilities, ability_id: str) -> Ability | None:
    return next((each for each in walk(abilities) for member in each.members if member.id == ability_id), None)


def outermost(abilities: Abilities, ability_id: str) -> Ability:
    """The ability itself, or whatever holds it and is in nothing else."""
    container = container_of(abilities, ability_id)
    return outermost(abilities, container.id) if container else find(abilities, ability_id)


def enclosing_gift(abilities: Abilities, ability_id: str) -> Ability | None:
    """The GM's gift that it is, or is a part of."""
    gifts = (each for each in walk(abilities) if each.granted)
    return next((gift for gift in gifts if any(each.id == ability_id for each in walk([gift]))), None)


def _among_siblings(abilities: Abilities, ability_id: str, change: Callable[[Abilities, int], Abilities]) -> Abilities:
    for index, ability in enumerate(abilities):
        if ability.id == ability_id:
            return change(abilities, index)
        members = _among_siblings(ability.members, ability_id, change) if ability.members else ability.members
        if members is not ability.members:
            return (*abilities[:index], replace(ability, members=members), *abilities[index + 1 :])
    return abilities


def swapped(abilities: Abilities, ability_id: str, *new: Ability) -> Abilities:
    """`new` in the place of that ability: none removes it, and two put a second after it."""
    return _among_siblings(abilities, ability_id, lambda row, at: (*row[:at], *new, *row[at + 1 :]))


def shifted(abilities: Abilities, ability_id: str, by: int) -> Abilities:
    """One place up (-1) or down (1) among its neighbours."""

    def shift(row: Abilities, at: int) -> Abilities:
        neighbours = [index for index, each in enumerate(row) if each.section == row[at].section]
        place = neighbours.index(at) + by
        if not 0 <= place < len(neighbours):
            return row
        changed = list(row)
        changed[at], changed[neighbours[place]] = row[neighbours[place]], row[at]
        return tuple(changed)

    return _among_siblings(abilities, ability_id, shift)


def each_changed(build: Build, change: Callable[[Ability], Ability]) -> Build:
    """Members are changed before their container."""

    def changed(ability: Ability) -> Ability:
        return change(replace(ability, members=tuple(map(changed, ability.members))) if ability.members else ability)

    return replace(build, abilities=tuple(map(changed, build.abilities)))


def in_section(ability: Ability, section: Section) -> Ability:
    return replace(ability, section=section, members=tuple(in_section(each, section) for each in ability.members))


def repointed(ability: Ability, ids: Mapping[str, str], *, keep_others: bool = True) -> Ability:
    """Whatever in it applies to an ability with one of these ids now applies to the id given for that."""

    def moved(scope: Scope) -> Scope:
        return replace(
            scope, abilities=tuple(ids.get(key, key) for key in scope.abilities if keep_others or key in ids)
        )

    return replace(
        ability,
        applies_to=moved(ability.applies_to),
        modifiers=tuple(
            replace(each, applies_to=moved(each.applies_to)) if each.applies_to.abilities else each
            for each in ability.modifiers
        ),
        members=tuple(repointed(each, ids, keep_others=keep_others) for each in ability.members),
    )


@remembered
def referred_to(ability: Ability) -> list[str]:
    """The ids of the abilities that anything in it applies to, in order."""
    scopes = (scope for each in walk([ability]) for scope in (each.applies_to, *(m.applies_to for m in each.modifiers)))
    return [key for scope in scopes for key in scope.abilities]


def with_ids(ability: Ability, ids: Mapping[str, str]) -> Ability:
    """It and all that it holds under their new `ids`. What they apply to is for `repointed`."""
    return replace(ability, id=ids[ability.id], members=tuple(with_ids(each, ids) for each in ability.members))


def copied(ability: Ability, copy_id: str = "") -> Ability:
    """The same ability under new ids. A gift of the GM is not copied with it."""

    def renumbered(each: Ability) -> Ability:
        members = tuple(map(renumbered, each.members))
        return replace(each, id=ids[each.id], granted=False, treasure=False, members=members)

    ids = {each.id: new_id() for each in walk([ability])} | {ability.id: copy_id or new_id()}
    return repointed(renumbered(ability), ids)


def duplicated(abilities: Abilities, ability: Ability, copy_id: str) -> Abilities:
    return swapped(abilities, ability.id, ability, copied(ability, copy_id))


def raised(abilities: Abilities, characteristic: str, by: int) -> Abilities:
    own = next(each for each in abilities if each.section == "characteristics" and each.key == characteristic)
    return swapped(abilities, own.id, replace(own, levels=own.levels + by))


def new_id() -> str:
    """Digits only, because HERO Designer reads an ID as a number."""
    return str(10**12 + secrets.randbelow(9 * 10**12))
