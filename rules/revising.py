"""What of a live character goes into a revision, and so needs the GM's approval."""

import hashlib
import json
from dataclasses import replace

from pydantic import TypeAdapter

from rules.build import SECTIONS, Ability, Build, walk

_BUILD = TypeAdapter(Build)


def _on(abilities: tuple[Ability, ...]) -> tuple[Ability, ...]:
    return tuple(
        replace(each, members=_on(each.members)) if each.members else each for each in abilities if not each.off
    )


def switched_on(build: Build) -> Build:
    """Without the abilities that the player is trying to do without."""
    return replace(build, abilities=_on(build.abilities)) if any(each.off for each in walk(build.abilities)) else build


def _untouched(ability: Ability) -> bool:
    return ability.section == "characteristics" and not (ability.levels or ability.adders or ability.modifiers)


def fingerprint(build: Build) -> str:
    """The same for two Builds that the GM would approve as one. Experience is the GM's own to give."""
    judged = [ability for ability in switched_on(build).abilities if not _untouched(ability)]
    judged.sort(key=lambda ability: SECTIONS.index(ability.section))
    essence = _BUILD.dump_python(
        Build(profile=build.profile, abilities=tuple(judged)), mode="json", exclude_defaults=True
    )
    # Sorted, because PostgreSQL hands JSON back with its keys in another order.
    return hashlib.sha256(json.dumps(essence, sort_keys=True).encode()).hexdigest()


def all_on(build: Build) -> Build:
    def on(ability: Ability) -> Ability:
        return replace(ability, off=False, members=tuple(map(on, ability.members)))

    return replace(build, abilities=tuple(map(on, build.abilities)))
