"""An ID in an `.hdc` is a number, and an id here can be any word."""

import re
from collections.abc import Mapping
from dataclasses import replace
from itertools import count

from rules.build import Build, edits, walk

_NUMBER = re.compile("[0-9]{1,18}")  # as many digits as always fit the number that HERO Designer reads


def is_number(ability_id: str) -> bool:
    return bool(_NUMBER.fullmatch(ability_id))


def numbers_for(build: Build) -> dict[str, str]:
    """A free number for each id that is none."""
    used = dict.fromkeys(each.id for each in walk(build.abilities))
    free = (str(number) for number in count(10**14) if str(number) not in used)
    return {each: next(free) for each in used if not is_number(each)}


def renumbered(build: Build, ids: Mapping[str, str]) -> Build:
    """With these ids changed, also where something applies to them."""
    if not ids:
        return build
    build = edits.each_changed(build, lambda each: replace(each, id=ids.get(each.id, each.id)))
    return replace(build, abilities=tuple(edits.repointed(each, ids) for each in build.abilities))
