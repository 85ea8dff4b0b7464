"""Refuses text that is not write-ups, or is too many: at a glance where that shows, and again once it is read."""

import re
from collections.abc import Sequence
from itertools import pairwise

from rules.catalogue.validation import check_count
from rules.core.fields import MAX_ABILITIES, RefusedError
from rules.formats.write_up.entry.figures import COST
from rules.formats.write_up.entry.gear import cut_gear
from rules.formats.write_up.entry.heads import named_in
from rules.formats.write_up.page.lines import MOST_PIECES, NOTES, Line, carries_on
from rules.formats.write_up.page.seams import first_modifier

_LONGEST_UNREAD = 20_000  # characters. A shorter list of unknown names comes in flagged, to be mended
_SIGN = re.compile(
    r"\dd6|[( ][+-](?:\d )?\d(?:/\d)?\)|(?:^|: |^\d+\s)\+\d{1,3} |\s\d\d?-(?:$|[\s,;])|\bcost -?\d", re.I
)


def strange_lines(lines: list[Line], *, alone: bool) -> set[int]:
    """The numbers of the lines that show no sign of a write-up, unless a glance is enough to refuse the text."""
    with_next = zip(lines, [*(below.text for below in lines[1:]), ""], strict=False)  # a name may be wrapped
    strange = [line for line, below in with_next if not (_has_sign(line) or _names_ability(line, below[:30]))]
    if alone:  # beside other creatures, they may be a bestiary's foreword
        _check_any_read(strange, len(lines))
    if len(lines) > MAX_ABILITIES:
        if len(strange) > 0.75 * len(lines):  # fewer may be the wrapped words of good entries
            wrapped = wrapped_lines(lines)
            starts = [line for line in strange if line.number not in wrapped]
            _check_most_read(starts, len(lines) - len(wrapped), spare=MOST_PIECES)
        check_count(sum(_starts_entry(*pair) for pair in pairwise(lines)) - MOST_PIECES)
    return {line.number for line in strange}


def wrapped_lines(lines: list[Line]) -> set[int]:
    """The numbers of those that start in mid-sentence. A paragraph of prose becomes one entry, however narrow."""
    return {line.number for above, line in pairwise(lines) if carries_on(above, line)}


def check_entries(entries: Sequence[Line], *, alone: bool) -> None:
    unread = [line for line in entries if line.parsed.doubts and not (line.parsed.parts and _has_sign(line))]
    if alone:
        _check_any_read(unread, len(entries))
    _check_most_read(unread, len(entries))
    check_count(len(entries))


def _check_any_read(unread: Sequence[Line], among: int) -> None:
    if len(unread) == among and sum(len(line.text) for line in unread) > _LONGEST_UNREAD:
        raise RefusedError("it holds no write-ups")


def _check_most_read(unread: Sequence[Line], among: int, spare: int = 0) -> None:
    """Each line that is not understood would be an entry, but too many abilities is then not the cause to give."""
    if among - spare > MAX_ABILITIES and 2 * len(unread) > among:
        raise RefusedError(f"most of it is not write-ups, from line {unread[0].number} on")


def _names_ability(line: Line, below: str = "") -> bool:
    said = f"{line.text} {below}"[cost.end() if (cost := COST.match(line.text)) else 0 :]
    return any(any(named_in(each.strip()[:60], line.catalogue)) for each in re.split(r"[:)\t]", said)[:3])


def _has_sign(line: Line) -> bool:
    is_labelled = line.role != "entry" or line.setting.section == "equipment" or NOTES.match(line.text)
    return bool(is_labelled or _SIGN.search(line.text) or cut_gear(line.text, is_equipment=False)[1])


def _starts_entry(above: Line, line: Line) -> bool:
    """Whether the line names an ability, and cannot be more of the one above."""
    opens_row = ": " in line.text or (COST.match(above.text) and COST.match(line.text))
    may_be_wrapped = above.full and above.text[-1].isalnum() and not opens_row
    return not (may_be_wrapped or carries_on(above, line) or first_modifier(line.text)) and _names_ability(line)
