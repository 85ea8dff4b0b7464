"""ALIAS and OPTION_ALIAS: HERO Designer's wording of an entry, or the player's own in its place."""

import re

from rules.catalogue import Entry
from rules.core.fields import MAX_LINE


def standard_alias(entry: Entry, levels: int = 0) -> str:
    return entry.hdc_alias or entry.wording.replace("{n}", str(entry.size(levels))) or entry.name


def _plain(text: str) -> str:
    return re.sub(r"[\s:()]+", " ", text).strip().casefold()


def own_wording(alias: str, entry: Entry | None, levels: int = 0) -> str:
    """The alias if the player wrote it; nothing if it only says what the entry is."""
    alias = alias[:MAX_LINE].strip()
    if entry:
        # HERO Designer appends the size bought, as in "Combat Luck (3 PD/3 ED)", and that would go stale.
        sizeless = re.sub(r"\([^()\d]*\d[^()]*\)$", "", alias) if entry.takes_levels else alias
        usual = {_plain(name) for name in (entry.name, entry.hdc_alias, standard_alias(entry, levels))}
        if {_plain(alias), _plain(sizeless)} & usual:
            return ""
    # A Complication's first option opens a bracket that the program closes when it prints.
    return alias.removeprefix("(") if alias.count("(") > alias.count(")") else alias
