"""The room that a character takes in its native file. It is limited so that what is stored can be imported again."""

from pydantic import TypeAdapter
from pydantic_core import to_json

from rules.build import Ability, Build, Profile
from rules.core.fields import MAX_UPLOAD, RefusedError
from rules.core.memo import remembered

# With the largest portrait, which is 1.1 MB in a file, these two fit one upload.
MAX_CHARACTER = 8 * 2**20
MAX_RULES = 2**19
# Each list item counts as at least this many bytes, so that a limit on size is one on items too.
_LEAST_ITEM = 40
MAX_LIST_ITEMS = MAX_UPLOAD // _LEAST_ITEM

_COMPANION = 400  # for its own fields, beside its Build

_ABILITY, _PROFILE = TypeAdapter(Ability), TypeAdapter(Profile)


def _list_items(document: object) -> int:
    count, pending = 0, [document]
    while pending and count <= MAX_LIST_ITEMS:
        value = pending.pop()
        if isinstance(value, dict):
            pending += value.values()
        elif isinstance(value, list):
            count += len(value)
            pending += value
    return count


def check_list_items(document: object) -> None:
    """Before validation, which is slow to report a fault in each of millions."""
    if _list_items(document) > MAX_LIST_ITEMS:
        raise RefusedError(f"its lists hold more than {MAX_LIST_ITEMS:,} items")


def size_of(document: object) -> int:
    """In bytes, as JSON with no spaces."""
    return max(len(to_json(document)), _LEAST_ITEM * _list_items(document))


@remembered
def _ability_size(ability: Ability) -> int:
    return size_of([_ABILITY.dump_python(ability, mode="json", exclude_defaults=True)])


def build_size(build: Build) -> int:
    profile = _PROFILE.dump_python(build.profile, mode="json", exclude_defaults=True)
    companions = sum(_COMPANION + build_size(each.build) for each in build.companions)
    return size_of(profile) + sum(map(_ability_size, build.abilities)) + companions
