"""Words that buy several things with the same modifiers: `+5 PD/+5 ED`, `Physical and Energy Damage Reduction`."""

import re

from rules.catalogue import Catalogue
from rules.catalogue.tables import tables
from rules.core.memo import remembered
from rules.wording.templates import spellings
from rules.wording.words import masked

_ENDS = r"(?=$|[,;])"


def _any_of(names: list[str]) -> str:
    return "|".join(sorted(map(re.escape, names), key=len, reverse=True))


@remembered
def _lists(catalogue: Catalogue) -> list[tuple[re.Pattern[str], re.Pattern[str]]]:
    """Each kind of list in its place in a write-up, and one item of it."""
    entries = catalogue.abilities.values()
    stat = _any_of([entry.name for entry in catalogue.characteristics.values()])
    aids = _any_of([name for entry in entries if entry.open_options for name in spellings(entry)])
    group = f"(?:{_any_of([row.name.removesuffix(' Group') for row in tables().sense_groups])})(?: Groups?)?"
    either = ",? (?:and|&) |/"
    listed = f"{either}|, "
    reduction = r"(?=[^;]*Damage Reduction)(?:\d\d ?%|Resistant|Damage Reduction|[ ,:(]){0,8}"
    kinds = [  # what stands before the list, an item, what stands between two, and what follows
        ("", rf"\+\d{{1,4}} (?:{stat})", f"{either}|(?<=PD|CV), ", _ENDS),  # +5 CON and +5 BODY
        (r"\+\d{1,4} ", stat, either, _ENDS),  # +1 OCV/DCV
        (reduction, "Physical|Energy|Mental", f"{either}|, (?=Energy)", ""),  # Physical and Energy Damage Reduction
        (rf"[^,;]{{0,20}}\b(?:{aids})\b[^,;]{{0,40}}? (?:with|for) ", group, listed, _ENDS),  # +2 PER with two Groups
        ("", group, listed, " Flash Defense"),  # Sight and Hearing Group Flash Defense
        ("", aids, listed, " (?:with|for) "),  # Discriminatory and Analyze for Normal Smell
    ]
    return [
        (re.compile(rf"{before}((?:{item})(?:(?:{between})(?:{item})){{1,5}}){after}", re.I), re.compile(item, re.I))
        for before, item, between, after in kinds
    ]


def one_by_one(text: str, catalogue: Catalogue) -> list[str]:
    """A write-up for each thing bought. Only the first has the player's name for them."""
    name, colon, _ = masked(text).rpartition(": ")
    start = len(name + colon)
    for pattern, item in _lists(catalogue):
        if match := pattern.match(text, start):
            before, after = text[start : match.start(1)], text[match.end(1) :]
            first, *others = (before + each + after for each in item.findall(match[1]))
            return [text[:start] + first, *others]
    return [text]
