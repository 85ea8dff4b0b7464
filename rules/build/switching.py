"""A player can switch an ability off, to try the build without it."""

from dataclasses import replace

from rules.build import Ability, Build, walk
from rules.core.memo import remembered


def _on(abilities: tuple[Ability, ...]) -> tuple[Ability, ...]:
    return tuple(_with_members_on(each) if each.members else each for each in abilities if not each.off)


@remembered
def _with_members_on(container: Ability) -> Ability:
    return replace(container, members=_on(container.members))


def switched_on(build: Build) -> Build:
    """Without the abilities that are switched off."""
    return replace(build, abilities=_on(build.abilities)) if any(each.off for each in walk(build.abilities)) else build


def all_on(build: Build) -> Build:
    def on(ability: Ability) -> Ability:
        return replace(ability, off=False, members=tuple(map(on, ability.members)))

    return replace(build, abilities=tuple(map(on, build.abilities)))
