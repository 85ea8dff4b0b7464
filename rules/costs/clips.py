"""How many clips of Charges a level buys: twice as many, or four times once that makes the Charges an Advantage."""

import re
from dataclasses import replace
from typing import Any

from rules import catalogue
from rules.build import Adder, Modifier
from rules.catalogue import Entry
from rules.costs.terms import option_or_entry

CLIPS = "clips"  # the key of the adder


def clips_of(charges: Modifier) -> Adder | None:
    return next((adder for adder in charges.adders if adder.key == CLIPS), None)


def _bought(entry: Entry, charges: Modifier, levels: int) -> int:
    """Recoverable and the like move along the ladder first."""
    others = (adder for adder in charges.adders if adder.key != CLIPS)
    moved = sum(max(0, option_or_entry(catalogue.adder_entry(entry.adders, each.key), each).steps) for each in others)
    limitations = sum(option.base <= 0 for option in entry.options)
    doublings = max(0, min(levels, limitations - 1 - entry.options.index(option_or_entry(entry, charges)) - moved))
    return 1 << (2 * max(0, levels) - doublings)


def _stated_count(clips: Adder) -> int | None:
    """A count that the levels do not give is stored in the label, which is also where an `.hdc` file keeps it."""
    found = re.search(r"[1-9]\d{0,8}", clips.label)
    return int(found[0]) if found else None


def clip_count(entry: Entry, charges: Modifier) -> int:
    """A count that came with a file or a paste stands."""
    if (clips := clips_of(charges)) is None:
        return 1
    return _stated_count(clips) or _bought(entry, charges, clips.levels)


def with_clips(charges: Modifier, **changes: Any) -> Modifier:
    adders = (replace(each, **changes) if each.key == CLIPS else each for each in charges.adders)
    return replace(charges, adders=tuple(adders))


def with_clip_count(entry: Entry, charges: Modifier, count: int) -> Modifier:
    """At the fewest levels that give that many."""
    levels = next(levels for levels in range(count.bit_length() + 1) if _bought(entry, charges, levels) >= count)
    return with_clips(
        charges, levels=levels, label="" if _bought(entry, charges, levels) == count else f"{count} clips"
    )
