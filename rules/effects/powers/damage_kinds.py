"""Kinds of damage, such as fire. A conditional defense or a Vulnerability works against some of them."""

import re
from collections.abc import Iterable

from rules.build.abilities import MOST_KINDS
from rules.core.fields import RefusedError
from rules.core.text import caseless

MAGIC = "magic"
STANDARD_KINDS = ("acid", "cold", "fire", "holy", "iron", "light", "lightning", "poison", "silver", "sound", "unholy")
# An attack is of these by what it is, with nothing picked.
IMPLIED_KINDS = (MAGIC, "physical", "energy", "mental", "killing", "normal", "ranged", "hand-to-hand")
_LONGEST_KIND = 40


def tidy_kinds(kinds: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, map(caseless, kinds))))


def read_kinds(text: str) -> tuple[str, ...]:
    """`Fire, holy and silver`. Any word may be a kind."""
    kinds = tidy_kinds(re.split(r"[,;/&]|\s(?:and|or)\s", text, flags=re.IGNORECASE))
    if len(kinds) > MOST_KINDS or any(len(each) > _LONGEST_KIND for each in kinds):
        raise RefusedError(f"Name up to {MOST_KINDS} kinds of up to {_LONGEST_KIND} letters, such as fire, silver.")
    return kinds
