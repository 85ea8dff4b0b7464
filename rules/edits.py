"""Changes to the tree of a character's abilities. Each returns a new tree, and leaves the rest untouched."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from rules import catalogue
from rules.build import Ability, Section, walk
from rules.catalogue import Entry
from rules.catalogue.fresh import new_ability, new_id
from rules.fields import RefusedError

Abilities = tuple[Ability, ...]


def _entry(ability: Ability) -> Entry:
    return catalogue.abilities()[ability.key]


def find(abilities: Abilities, ability_id: str) -> Ability:
    for ability in walk(abilities):
        if ability.id == ability_id:
            return ability
    raise RefusedError("That ability is no longer there. It may have been removed in another tab.")


def container_of(abilities: Abilities, ability_id: str) -> Ability | None:
    return next((each for each in walk(abilities) if any(member.id == ability_id for member in each.members)), None)


def outermost(abilities: Abilities, ability_id: str) -> Ability:
    """The ability itself, or whatever holds it and is in nothing else."""
    ability = find(abilities, ability_id)
    return next(top for top in abilities if any(each is ability for each in walk([top])))


def gift_holding(abilities: Abilities, ability_id: str) -> Ability | None:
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


def unpacked(abilities: Abilities, container: Ability) -> Abilities:
    """What it holds, in its place. If it was switched off, so were they, and they stay so."""
    members = (replace(each, off=True) if container.off else each for each in container.members)
    return swapped(abilities, container.id, *members)


def keeps_members(container: Ability) -> bool:
    """Whether they stay when it is removed. A Skill Enhancer takes Skills in unasked, but a gift is one whole."""
    return bool(container.members) and _entry(container).kind == "enhancer" and not container.granted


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


def in_section(ability: Ability, section: Section) -> Ability:
    return replace(ability, section=section, members=tuple(in_section(each, section) for each in ability.members))


def copied(ability: Ability) -> Ability:
    """The same ability under new ids. A gift of the GM is not copied with it."""
    return replace(ability, id=new_id(), granted=False, members=tuple(map(copied, ability.members)))


def duplicated(abilities: Abilities, ability: Ability, copy_id: str) -> Abilities:
    return swapped(abilities, ability.id, ability, replace(copied(ability), id=copy_id))


def grouped(abilities: Abilities, ability: Ability, group_id: str) -> Abilities:
    heading = replace(new_ability("list", ability.section, group_id), name="New group", members=(ability,))
    container = container_of(abilities, ability.id)
    if container and not can_hold(container, heading):
        raise RefusedError("Move it out of what holds it first.")
    return swapped(abilities, ability.id, heading)


def can_hold(container: Ability, ability: Ability) -> bool:
    outer, inner = _entry(container), _entry(ability)
    if not outer.holds or container.section != ability.section or container.granted:
        return False
    if outer.kind == "enhancer":
        return bool(set(outer.types) & set(inner.types)) and not inner.holds
    if outer.comes_with:
        return inner.key == outer.comes_with
    return outer.key == "list" or inner.holds != "members"


def homes_for(abilities: Abilities, ability: Ability) -> Iterator[Ability]:
    inside = {each.id for each in walk([ability])}
    return (each for each in walk(abilities) if each.id not in inside and can_hold(each, ability))


def _put(abilities: Abilities, ability: Ability, container_id: str) -> Abilities:
    if not container_id:
        return (*abilities, ability)
    container = find(abilities, container_id)
    if not can_hold(container, ability):
        raise RefusedError(f"{_entry(container).name} cannot hold {_entry(ability).name}.")
    return swapped(abilities, container.id, replace(container, members=(*container.members, ability)))


def moved(abilities: Abilities, ability_id: str, container_id: str) -> Abilities:
    return _put(swapped(abilities, ability_id), find(abilities, ability_id), container_id)


def _enhancers(abilities: Abilities) -> Iterator[Ability]:
    """Not those that are switched off, which would switch off what they took in."""
    for each in abilities:
        if not each.off:
            if _entry(each).kind == "enhancer":
                yield each
            elif each.members:
                yield from _enhancers(each.members)


def added(abilities: Abilities, ability: Ability, container_id: str = "") -> Abilities:
    """Add it at the end. A Skill Enhancer and the Skills it covers find each other, whichever comes first."""
    if _entry(ability).kind == "enhancer":
        covered = tuple(each for each in abilities if can_hold(ability, each))
        abilities = tuple(each for each in abilities if each not in covered)
        ability = replace(ability, members=ability.members + covered)
    enhancers = (each.id for each in _enhancers(abilities) if can_hold(each, ability))
    return _put(abilities, ability, container_id or next(enhancers, ""))


def raised(abilities: Abilities, characteristic: str, by: int) -> Abilities:
    own = next(each for each in abilities if each.section == "characteristics" and each.key == characteristic)
    return swapped(abilities, own.id, replace(own, levels=own.levels + by))


def all_added(abilities: Abilities, new: Iterable[Ability], container_id: str = "") -> Abilities:
    for ability in new:
        abilities = added(abilities, ability, container_id)
    return abilities
