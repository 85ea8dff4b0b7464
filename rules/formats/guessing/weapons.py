"""What a weapon's text says about its group and its STR Minimum."""

import re
from functools import lru_cache

from rules.build import Modifier
from rules.catalogue.tables import tables
from rules.formats.guessing.words import words, words_in_order

# A Longbow is a bow, but a Rainbow is not.
_PREFIX = "(?:great|long|short|broad|back|bastard|battle|war|hand|quarter|sledge|pick|bull|recurve|horse)?"
_STR_MINIMUM = re.compile(r"\bstr(?:ength)?\W{0,3}min(?:imum)?\W{0,9}(\d{1,3})", re.IGNORECASE)


@lru_cache(maxsize=4096)
def weapon_group_in(name: str) -> str:
    text = " ".join(words_in_order(name))
    for group in tables().weapon_groups:
        weapons = "|".join(" ".join(words_in_order(each)) for each in group.weapons)
        if re.search(rf"\b{_PREFIX}(?:{weapons})\b", text):
            return group.key
    return ""


def groups_called(phrase: str) -> tuple[str, ...]:
    """Those of which the phrase is a name: Blades are swords and daggers."""
    said = words(phrase)
    return tuple(each.key for each in tables().weapon_groups if said and said <= words(each.key, *each.also))


def str_minimum_in(modifier: Modifier) -> int | None:
    found = _STR_MINIMUM.search(f"{modifier.label} {modifier.option_text} {modifier.comment}")
    return int(found[1]) if found else None
