"""The group and the tags of an NPC or a creature, as a GM types them."""

import re
from collections.abc import Iterable

from rules.build.profile import MAX_TAGS
from rules.core.fields import RefusedError

LONGEST_TAG = 40
_LONGEST_GROUP = 80


def tidy_tags(tags: Iterable[str]) -> tuple[str, ...]:
    """In lower case, so that Undead and undead are one tag."""
    return tuple(dict.fromkeys(filter(None, (" ".join(each.lower().split()).lstrip("# ") for each in tags))))


def read_tags(text: str) -> tuple[str, ...]:
    tags = tidy_tags(re.split(r"[,;]", text))
    if len(tags) > MAX_TAGS or any(len(each) > LONGEST_TAG for each in tags):
        raise RefusedError(f"Give up to {MAX_TAGS} tags of up to {LONGEST_TAG} letters, with commas between.")
    return tags


def read_group(text: str) -> str:
    if len(group := " ".join(text.split())) > _LONGEST_GROUP:
        raise RefusedError(f"A group’s name has at most {_LONGEST_GROUP} letters.")
    return group
