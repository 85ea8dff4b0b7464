"""Finds and changes the companions in a Build, however deep they are."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace

from rules.build import Build, Companion, walk
from rules.core.fields import RefusedError

GONE = "That companion is no longer there. It may have been removed in another tab."


def every_companion(build: Build) -> Iterator[Companion]:
    """Each before its own companions."""
    for companion in build.companions:
        yield companion
        yield from every_companion(companion.build)


def every_build(build: Build) -> Iterator[Build]:
    """The character's, and then each companion's."""
    yield build
    for companion in every_companion(build):
        yield companion.build


def _line_to(build: Build, companion_id: str) -> list[Companion]:
    for companion in build.companions:
        if companion.id == companion_id:
            return [companion]
        if further := _line_to(companion.build, companion_id):
            return [companion, *further]
    return []


def line_to(build: Build, companion_id: str) -> list[Companion]:
    """The companions that own it, outermost first, and then itself."""
    if line := _line_to(build, companion_id):
        return line
    raise RefusedError(GONE)


def key_within(companion_id: str, key: str = "") -> str:
    """What its owner calls an ability or a finding of a companion. With no key, it stands for the companion itself."""
    return f"{companion_id}/{key}"


def prefix_of(build: Build, companion_id: str) -> str:
    """What the character puts before the ids and keys of a companion that may be several deep."""
    return "".join(key_within(each.id) for each in line_to(build, companion_id))


def split_id(ability_id: str) -> tuple[str, str]:
    """The id of the companion whose ability it is, if any, and the id that the ability has there."""
    *companions, own = ability_id.split("/")
    return (companions[-1] if companions else ""), own


def with_each(build: Build, change: Callable[[Companion], Companion]) -> Build:
    """With `change` made to each of its own companions."""
    return replace(build, companions=tuple(map(change, build.companions))) if build.companions else build


def throughout(build: Build, change: Callable[[Build], Build]) -> Build:
    """With `change` made to the character and to every companion."""
    return with_each(change(build), lambda each: replace(each, build=throughout(each.build, change)))


def with_companion(build: Build, changed: Companion) -> Build:
    """With it in the place of the one that has its id."""

    def swap(each: Companion) -> Companion:
        return changed if each.id == changed.id else replace(each, build=with_companion(each.build, changed))

    return with_each(build, swap)


def changed_in(build: Build, companion_id: str, change: Callable[[Build], Build]) -> Build:
    """With `change` made to that companion's Build or, given no id, to the character's."""
    if not companion_id:
        return change(build)
    companion = line_to(build, companion_id)[-1]
    return with_companion(build, replace(companion, build=change(companion.build)))


def following(build: Build, ids: Mapping[str, str]) -> Build:
    """With each of its own companions still paid for by the same ability, given the new `ids` by the old."""
    return with_each(build, lambda each: replace(each, ability=ids.get(each.ability, each.ability)))


def orphans(build: Build) -> tuple[Companion, ...]:
    """Those of its own companions whose ability has gone."""
    if not build.companions:
        return ()
    ids = {ability.id for ability in walk(build.abilities)}
    return tuple(each for each in build.companions if each.ability not in ids)


def without_orphans(build: Build) -> Build:
    gone = {each.id for each in orphans(build)}
    return replace(build, companions=tuple(each for each in build.companions if each.id not in gone)) if gone else build
