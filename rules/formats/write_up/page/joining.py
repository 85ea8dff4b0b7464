"""Joins the lines of each entry, in three passes.

Punctuation settles most breaks. The rest are settled from the foot of the page up, so that what stands below a line is
always complete: the line takes in as much of it as still reads as one entry. Last, stray words join their entry.
"""

import re
from collections import deque
from itertools import islice

from rules.core.fields import MAX_ABILITIES
from rules.core.progress import with_progress
from rules.formats.write_up.entry.figures import COST
from rules.formats.write_up.entry.modifiers import pieces_of
from rules.formats.write_up.page.counting import check_entries, strange_lines, wrapped_lines
from rules.formats.write_up.page.layouts import shape
from rules.formats.write_up.page.lines import (
    BROKEN,
    MAX_ENTRY,
    MOST_PIECES,
    NOTES,
    Line,
    breaks_name,
    carries_on,
    merged,
)
from rules.formats.write_up.page.mending import NUMBERED, is_open
from rules.formats.write_up.page.runs import doubts_in
from rules.formats.write_up.page.seams import as_one, first_modifier

_MOST_TRIES = 4  # in a row that do not read well
_MOST_DOUBTS = 3  # that more words could still end
_LONGEST_HEAD = 80  # characters, within which an entry names its ability or has a colon
_HEAD_PIECES = 3  # `Damage Reduction, Physical, Resistant,` still lacks its size

_RUNS_ON = shape("runs_on")
_A_CHOICE = re.compile(r"\d+\s\d+\spoints'?\sworth\b", re.I)  # it never reads well, and lasts until the next cost
_VALUE = re.compile(r"[+-](?:\d |\d/)?\d(?:/\d)?\)")


def joined(lines: list[Line], *, alone: bool) -> list[Line]:
    """One line for each entry."""
    lines = merged(lines, _by_punctuation)
    strange, wrapped = strange_lines(lines, alone=alone), wrapped_lines(lines)
    found: deque[Line] = deque()
    starts = 0  # of those found. Notes and wrapped words will join the entries above them
    for line in with_progress(lines[::-1], "Reading line"):
        following = list(islice(found, MOST_PIECES))
        in_prose = sum(each.number in strange for each in (line, *following[:_MOST_TRIES])) > _MOST_TRIES
        entry, taken = (line, 0) if in_prose else _longest(line, following)
        for _ in range(taken):
            starts -= _is_start(found.popleft(), wrapped)
        found.appendleft(entry)
        starts += _is_start(entry, wrapped)
        if starts > MAX_ABILITIES + MOST_PIECES:
            check_entries(found, alone=False)  # the lines above are not yet read
    return merged(found, _with_stray)


def _is_start(line: Line, wrapped: set[int]) -> bool:
    return line.number not in wrapped and not NOTES.fullmatch(line.text)


def _may_join(above: Line, below: Line) -> bool:
    goes_on = above.role in ("entry", "run") or (above.stated is not None and bool(above.stated.rest))
    starts = below.role != "entry" or below.notes or NUMBERED.match(below.text)
    same_section = above.role == "run" or above.setting.section == below.setting.section
    return goes_on and same_section and not starts and len(above.text) + len(below.text) < MAX_ENTRY


def _by_punctuation(above: Line, below: Line) -> Line | None:
    return above.run_on(below) if _may_join(above, below) and _must_run_on(above, below) else None


def _must_run_on(above: Line, below: Line) -> bool:
    before, after = above.text, below.text
    if BROKEN.search(before[-9:]) or _RUNS_ON.match(after):
        return True
    if _A_CHOICE.match(before) and above.full and not COST.match(after):
        return True
    if ":" not in after and breaks_name(above, below) and below.parsed.doubts:
        return True
    # Most breaks fall in a list of modifiers, which shows without reading the whole entry again at each.
    amid = before.endswith((",", ";")) or (before[-1].isalpha() and not after[0].isdigit() and _VALUE.search(before))
    return bool(amid and first_modifier(after))


def _longest(line: Line, following: list[Line]) -> tuple[Line, int]:
    """The line with as many of those below as read as one entry, and how many that is."""
    best, grown = (line, 0), line
    for count, below in enumerate(following, 1):
        if count - best[1] > _MOST_TRIES or _is_beyond_mending(grown) or not _may_join(grown, below):
            break
        if not (both := as_one(grown, below, following[count : count + 2])):
            break
        grown = both
        if not doubts_in(grown) and not is_open(grown.text):
            best = grown, count
    return best


def _is_beyond_mending(line: Line) -> bool:
    """More words can finish what the text was in the middle of, but nothing before that."""
    if not doubts_in(line):
        return False
    if line.text.endswith((",", ";")) and len(pieces_of(line.text)) > _HEAD_PIECES:
        return True
    if not line.parsed.parts:
        return len(line.text) > _LONGEST_HEAD and ":" not in line.text
    runs_on = len(line.text) > 2 * _LONGEST_HEAD and not re.search("[,;(:]", line.text)
    return runs_on or line.parsed.doubts > _MOST_DOUBTS


def _with_stray(above: Line, below: Line) -> Line | None:
    """What is not understood stays with the entry that it plainly belongs to, so that the whole of it is flagged."""
    if not _may_join(above, below) or not below.parsed.doubts or below.after_gap:
        return None
    if re.match(r"[^,;(]*:|\[?Notes?\b", below.text):
        return None
    # A Limitation is never left behind by the Power that it makes cheaper.
    is_modifier = below.parsed.cost is None and first_modifier(below.text)
    return above.run_on(below) if carries_on(above, below) or (is_modifier and above.parsed.doubts) else None
