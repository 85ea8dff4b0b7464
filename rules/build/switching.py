"""A player can switch an ability off, to try the build without it."""

from dataclasses import replace

from rules.build import Ability, Build, walk
from rules.build.companions import throughout, without_orphans
from rules.core.memo import remembered


def _on(abilities: tuple[Ability, ...]) -> tuple[Ability, ...]:
    return tuple(_with_members_on(each) if each.members else each for each in abilities if not each.off)


@remembered
def _with_members_on(container: Ability) -> Ability:
    return replace(container, members=_on(container.members))


def _own_on(build: Build) -> Build:
    if any(each.off for each in walk(build.abilities)):
        return without_orphans(replace(build, abilities=_on(build.abilities)))
    return build


def switched_on(build: Build) -> Build:
    """Without the abilities that are switched off, or the companions that those pay for."""
    return throughout(build, _own_on)


def all_on(build: Build) -> Build:
    def on(ability: Ability) -> Ability:
        return replace(ability, off=False, members=tuple(map(on, ability.members)))

    def own_on(each: Build) -> Build:
        if any(ability.off for ability in walk(each.abilities)):
            return replace(each, abilities=tuple(map(on, each.abilities)))
        return each

    return throughout(build, own_on)
