"""Which abilities can hold which, and the edits that depend on it."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from rules.build import Ability, walk
from rules.build.edits import Abilities, container_of, find, swapped
from rules.catalogue import Catalogue, Entry
from rules.catalogue.fresh import new_ability
from rules.core.fields import RefusedError


def _entry(ability: Ability, catalogue: Catalogue) -> Entry:
    return catalogue.abilities[ability.key]


def unpacked(abilities: Abilities, container: Ability) -> Abilities:
    """What it holds, in its place. If it was switched off, so were they, and they stay so."""
    members = (replace(each, off=True) if container.off else each for each in container.members)
    return swapped(abilities, container.id, *members)


def keeps_members(container: Ability, catalogue: Catalogue) -> bool:
    """Whether they stay when it is removed. A Skill Enhancer takes Skills in unasked, but a gift is one whole."""
    return bool(container.members) and _entry(container, catalogue).kind == "enhancer" and not container.granted


def grouped(abilities: Abilities, ability: Ability, group_id: str, catalogue: Catalogue) -> Abilities:
    heading = replace(new_ability("list", catalogue, ability.section, group_id), name="New group", members=(ability,))
    container = container_of(abilities, ability.id)
    if container and not can_hold(container, heading, catalogue):
        raise RefusedError("Move it out of what holds it first.")
    return swapped(abilities, ability.id, heading)


def can_hold(container: Ability, ability: Ability, catalogue: Catalogue) -> bool:
    outer, inner = _entry(container, catalogue), _entry(ability, catalogue)
    if not outer.holds or container.section != ability.section or container.granted:
        return False
    if outer.kind == "enhancer":
        return bool(set(outer.types) & set(inner.types)) and not inner.holds
    if outer.comes_with:
        return inner.key == outer.comes_with
    return outer.is_list or inner.holds != "members"


def homes_for(abilities: Abilities, ability: Ability, catalogue: Catalogue) -> Iterator[Ability]:
    inside = {each.id for each in walk([ability])}
    holders = (each for each in walk(abilities) if catalogue.abilities[each.key].holds)
    return (each for each in holders if each.id not in inside and can_hold(each, ability, catalogue))


def _put(abilities: Abilities, ability: Ability, container_id: str, catalogue: Catalogue) -> Abilities:
    if not container_id:
        return (*abilities, ability)
    container = find(abilities, container_id)
    if not can_hold(container, ability, catalogue):
        raise RefusedError(f"{_entry(container, catalogue).name} cannot hold {_entry(ability, catalogue).name}.")
    return swapped(abilities, container.id, replace(container, members=(*container.members, ability)))


def moved(abilities: Abilities, ability_id: str, container_id: str, catalogue: Catalogue) -> Abilities:
    return _put(swapped(abilities, ability_id), find(abilities, ability_id), container_id, catalogue)


def _enhancers(abilities: Abilities, catalogue: Catalogue) -> Iterator[Ability]:
    """Not those that are switched off, which would switch off what they took in."""
    for each in abilities:
        if not each.off:
            if _entry(each, catalogue).kind == "enhancer":
                yield each
            elif each.members:
                yield from _enhancers(each.members, catalogue)


def added(abilities: Abilities, ability: Ability, catalogue: Catalogue, container_id: str = "") -> Abilities:
    """Add it at the end. A Skill Enhancer and the Skills it covers find each other, whichever comes first."""
    if _entry(ability, catalogue).kind == "enhancer":
        covered = tuple(each for each in abilities if can_hold(ability, each, catalogue))
        abilities = tuple(each for each in abilities if each not in covered)
        ability = replace(ability, members=ability.members + covered)
    enhancers = (each.id for each in _enhancers(abilities, catalogue) if can_hold(each, ability, catalogue))
    return _put(abilities, ability, container_id or next(enhancers, ""), catalogue)


def all_added(abilities: Abilities, new: Iterable[Ability], catalogue: Catalogue, container_id: str = "") -> Abilities:
    for ability in new:
        abilities = added(abilities, ability, catalogue, container_id)
    return abilities
