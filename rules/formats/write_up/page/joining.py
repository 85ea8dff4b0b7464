"""Joins the lines of each entry.

Punctuation settles most breaks. The rest are settled from the foot of the page up, so that what stands below a line is
always complete: the line takes in as much of it as still reads as one entry. A name or a subject would take in any
words at all, so it may do so only where the page shows that the line was wrapped.
"""

import re
from collections import deque
from collections.abc import Iterator
from itertools import islice, pairwise

from rules.build import Choice
from rules.catalogue.validation import check_count
from rules.core.progress import counted
from rules.formats.write_up.entry.figures import COST, END, is_apart
from rules.formats.write_up.entry.modifiers import Piece, is_known, pieces_of
from rules.formats.write_up.page.layouts import shape
from rules.formats.write_up.page.lines import (
    BROKEN,
    MAX_ENTRY,
    MOST_PIECES,
    NUMBERED,
    UNFINISHED,
    Line,
    breaks_name,
    carries_on,
    is_open,
    mended,
    merged,
)
from rules.formats.write_up.page.runs import entries_on
from rules.wording.words import DICE, masked

_MOST_TRIES = 4  # in a row that do not read well
_MOST_DOUBTS = 3  # that more words could still end
_LONGEST_HEAD = 80  # characters, within which an entry names its ability or has a colon

_RUNS_ON = shape("runs_on")
_A_CHOICE = re.compile(r"\d+\s\d+\spoints'?\sworth\b", re.I)  # it never reads well, and lasts until the next cost
_VALUE = re.compile(r"[+-](?:\d |\d/)?\d(?:/\d)?\)")
_WORD = re.compile(r"[^\W\d_]+")


def joined(lines: list[Line]) -> list[Line]:
    """One line for each entry."""
    found: deque[Line] = deque()
    for line in counted(merged(lines, _by_punctuation)[::-1], "Reading line"):
        entry, taken = _longest(line, list(islice(found, MOST_PIECES)))
        for _ in range(taken):
            found.popleft()
        found.appendleft(entry)
        check_count(len(found) - MOST_PIECES)
    return merged(found, _with_stray)


def _may_join(above: Line, below: Line) -> bool:
    goes_on = above.role in ("entry", "run") or (above.stated is not None and bool(above.stated.rest))
    starts = below.role != "entry" or below.notes or NUMBERED.match(below.text)
    same_section = above.role == "run" or above.setting.section == below.setting.section
    return goes_on and same_section and not starts and len(above.text) + len(below.text) < MAX_ENTRY


def _by_punctuation(above: Line, below: Line) -> Line | None:
    if not _may_join(above, below) or not _must_run_on(above, below):
        return None
    # A PDF gives the END column after an entry's first line.
    end = END.search(above.text) if above.text[0].isdigit() and re.match(r"(?i)\(|plus |Price", below.text) else None
    before = above.text[: end.start()] if end and is_apart(end) else above.text
    return above.run_on(below, mended(before, below.text, below.catalogue))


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
    return bool(amid and _first_modifier(after))


def _first_modifier(text: str) -> Piece | None:
    """The piece that the text opens with, if it has a modifier's shape."""
    first = pieces_of(END.sub("", text))[0]
    said = masked(first.source)
    return first if first.value is not None and ":" not in said and not DICE.search(said) else None


def _doubts(line: Line) -> int:
    return sum(each.parsed.doubts for each in entries_on(line))


def _longest(line: Line, following: list[Line]) -> tuple[Line, int]:
    """The line with as many of those below as read as one entry, and how many that is."""
    best, grown = (line, 0), line
    for count, below in enumerate(following, 1):
        if count - best[1] > _MOST_TRIES or _is_beyond_mending(grown) or not _may_join(grown, below):
            break
        if not (both := _together(grown, below, following[count : count + 2])):
            break
        grown = both
        if not _doubts(grown) and not is_open(grown.text):
            best = grown, count
    return best


def _is_beyond_mending(line: Line) -> bool:
    """More words can finish what the text was in the middle of, but nothing before that."""
    if not _doubts(line):
        return False
    if not line.parsed.parts:
        return len(line.text) > _LONGEST_HEAD and ":" not in line.text
    runs_on = len(line.text) > 2 * _LONGEST_HEAD and not re.search("[,;(:]", line.text)
    return runs_on or line.parsed.doubts > _MOST_DOUBTS


def _together(above: Line, below: Line, ahead: list[Line]) -> Line | None:
    """The two as one, in the way that reads best; None if they must stay apart."""
    # A long list of entries stays in its lines, or all of it would be read again for each.
    if above.text.endswith((",", ";")) and len(entries_on(below)) > 1 and _stands_alone(below) and not _doubts(above):
        return None
    ways = []
    for text, is_plain in _seams(above, below, ahead):
        both = above.run_on(below, text)
        if not is_plain and _hides(above, below, both):
            if not _looks_wrapped(above, below):
                continue
            if both.parsed.cost is None and above.parsed.whole and not UNFINISHED.search(above.text):
                both.remarks = [*above.remarks, f"Line {below.number} was taken for more of it"]
        if not _doubts(both):
            return both
        ways.append(both)
    return min(ways, key=_doubts, default=None)


def _seams(above: Line, below: Line, ahead: list[Line]) -> Iterator[tuple[str, bool]]:
    """Each way that the two could be one, the likeliest first; and whether it gives each a place of its own."""
    before, after, catalogue = above.text, below.text, above.catalogue
    usual = above.columns.in_usual_order(before)
    end = END.search(usual) if above.parsed.cost is not None or above.columns.kinds else None
    bare = usual[: end.start()] if end else usual
    read = usual if usual.endswith(above.parsed.text) else bare  # `Mental Defense 5` has no END
    closed = not _doubts(above) and not UNFINISHED.search(read)
    is_more_of_phrase = below.parsed.cost is None and (carries_on(above, below) or breaks_name(above, below))
    if closed and _opens_modifiers(above, read, below, ahead):  # `Blast 8d6` and `OAF (-1)`
        yield f"{read}, {after}", True
    elif closed and _stands_alone(below) and not is_more_of_phrase:
        return
    # A last figure is the END column, or else belongs to the words that follow it: `OAF (-1), 4` and `Charges (-1)`.
    is_column = end and is_apart(end) and (not bare.endswith((",", ";", ":")) or "\t" in end[0])
    for text in dict.fromkeys([bare, before] if is_column else [before, bare]):
        yield mended(text, after, catalogue), False
    is_name = above.parsed.doubts and (bare.endswith(":") or above.parsed.cost is not None)
    if is_name and not re.search(r"[:;]|\dd6", bare[:-1]) and below.parsed.cost is None and not _name(below):
        # `22 Fire Bolt 5` and `Blast 8d6`
        yield f"{bare.rstrip(':')}: {after}", True


def _stands_alone(line: Line) -> bool:
    first = entries_on(line)[0].parsed
    return first.whole or (not first.doubts and bool(re.search(r"[\d:]", line.text)))


def _opens_modifiers(above: Line, bare: str, below: Line, ahead: list[Line]) -> bool:
    """The books put a Power's modifiers on the line under it, with no comma between."""
    if not above.parsed.parts:
        return False
    draft, last = above.parsed.parts[-1].draft, pieces_of(bare)[-1]
    in_modifiers = draft.readings[0].modifiers or last.source.isdigit()
    if in_modifiers and above.full and bare[-1].isalnum() and last.value is None:
        return False  # it was wrapped in the middle of one
    text = below.text
    for more in ahead if below.parsed.doubts and below.full else ():  # its first modifier may be wrapped too
        text = mended(text, more.text, below.catalogue)
    first = _first_modifier(text)
    if first is None:
        first = pieces_of(END.sub("", below.text))[0]
        return bool(below.parsed.doubts) and is_known(draft.entry, first, above.catalogue)
    if is_known(draft.entry, first, above.catalogue):
        return not (below.parsed.whole and below.parsed.parts[0].draft.entry.pricing == "naked-advantage")
    return not below.parsed.whole and not text[0].isdigit() and (bare.islower() or not text[0].islower())


def _hides(above: Line, below: Line, both: Line) -> bool:
    """Whether joining puts in a name, a subject or a note what may be an entry of its own."""
    last, first = _WORD.findall(above.text[-60:])[-1:], _WORD.findall(below.text[:60])[:1]
    words = _own_words(both)
    across = any(list(pair) == last + first for pair in pairwise(words))
    added = bool(first) and above.parsed.whole and words.count(first[0]) > _own_words(above).count(first[0])
    return across or added or _name(both) not in ("", _name(above), _name(below))


def _looks_wrapped(above: Line, below: Line) -> bool:
    """One entry has one cost, so a cost column tells most."""
    cost_is_last = "cost" in above.columns.sides[1]
    opens = above.parsed.cost is not None and (above.text[-1].isdigit() or not cost_is_last)
    closes = below.parsed.cost is not None
    starts_row = closes and not cost_is_last
    if carries_on(above, below) and not above.text.endswith((",", ";")) and not (starts_row and above.parsed.whole):
        return True
    if below.after_gap or starts_row or (opens and closes):
        return False
    if not (opens or closes):
        if _stands_alone(below) and re.search(r"[\d:]", below.text):
            return False
        if above.parsed.whole and below.parsed.parts and not re.search(r"[\d(]", below.text):
            return False
    unfinished = not above.parsed.whole and bool(above.parsed.parts or opens)
    return above.full or unfinished or above.text.endswith((",", ";"))


def _name(line: Line) -> str:
    parsed = line.parsed
    return parsed.name or (parsed.parts[0].draft.readings[0].name if parsed.parts else "")


def _own_words(line: Line) -> list[str]:
    """The words of it that the catalogue does not vouch for."""

    def texts(choice: Choice) -> Iterator[str]:
        yield from (choice.label, choice.option_text, choice.subject, choice.notes)
        yield from (getattr(choice, "name", ""), getattr(choice, "comment", ""))
        for inner in (*choice.adders, *choice.modifiers):
            yield from texts(inner)

    readings = [part.draft.readings[0] for each in entries_on(line) for part in each.parsed.parts]
    return _WORD.findall(" ".join([line.parsed.name, *(text for reading in readings for text in texts(reading))]))


def _with_stray(above: Line, below: Line) -> Line | None:
    """What is not understood stays with the entry that it plainly belongs to, so that the whole of it is flagged."""
    if not _may_join(above, below) or not below.parsed.doubts or below.after_gap:
        return None
    if re.match(r"[^,;(]*:|\[?Notes?\b", below.text):
        return None
    # A Limitation is never left behind by the Power that it makes cheaper.
    is_modifier = above.parsed.doubts and below.parsed.cost is None and _first_modifier(below.text)
    return above.run_on(below) if is_modifier or carries_on(above, below) else None
