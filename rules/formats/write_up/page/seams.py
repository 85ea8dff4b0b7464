"""How two lines would read as one entry, where punctuation leaves it open. In the examples, `/` is the break.

A name or a subject would take in any words at all, so it may do so only where the page shows that the line was wrapped.
A figure at the break stays in the text, for `end_column` to weigh.
"""

import re
from collections.abc import Iterator
from itertools import pairwise

from rules.formats.write_up.entry.figures import END
from rules.formats.write_up.entry.modifiers import Piece, is_known, pieces_of
from rules.formats.write_up.page.lines import UNFINISHED, Line, breaks_name, carries_on
from rules.formats.write_up.page.mending import mended
from rules.formats.write_up.page.runs import doubts_in, entries_on
from rules.wording.words import DICE, masked

_WORD = re.compile(r"[^\W\d_]+")


def as_one(above: Line, below: Line, ahead: list[Line]) -> Line | None:
    """In the first way that leaves no doubt, or else in the best; None if they must stay apart."""
    # A long list of entries stays in its lines, or all of it would be read again for each.
    ends_item = above.text.endswith((",", ";")) and not doubts_in(above)
    if ends_item and len(entries_on(below)) > 1 and _stands_alone(below):
        return None
    doubted = []
    for both in _ways_to_join(above, below, ahead):
        if not doubts_in(both):
            return both
        doubted.append(both)
    return min(doubted, key=doubts_in, default=None)


def first_modifier(text: str) -> Piece | None:
    """The piece that the text opens with, if it has a modifier's shape."""
    first = pieces_of(END.sub("", text))[0]
    said = masked(first.source)
    return first if first.value is not None and ":" not in said and not DICE.search(said) else None


def _ways_to_join(above: Line, below: Line, ahead: list[Line]) -> Iterator[Line]:
    """The likeliest first: modifiers under their Power, a wrapped line, a name over its Power."""
    if not doubts_in(above) and not UNFINISHED.search(above.parsed.text):
        is_more_of_phrase = below.parsed.cost is None and (carries_on(above, below) or breaks_name(above, below))
        if _opens_modifiers(above, below, ahead):
            yield above.run_on(below, f"{above.text}, {below.text}")
        elif _stands_alone(below) and not is_more_of_phrase:
            return
    if both := _as_wrapped(above, below):
        yield both
    if both := _as_named(above, below):
        yield both


def _opens_modifiers(above: Line, below: Line, ahead: list[Line]) -> bool:
    """The books put a Power's modifiers on the line under it, with no comma between: `Blast 8d6 / OAF (-1)`."""
    if not above.parsed.parts:
        return False
    power, wording = above.parsed.parts[-1].draft, above.parsed.text
    last = pieces_of(wording)[-1]
    in_modifiers = power.readings[0].modifiers or last.source.isdigit()
    if in_modifiers and above.full and wording[-1].isalnum() and last.value is None:
        return False  # it was wrapped in the middle of one: `OAF (-1), Gestures / throughout (-½)`
    text = below.text
    for more in ahead if below.parsed.doubts and below.full else ():  # its first modifier may be wrapped too
        text = mended(text, more.text, below.setting)
    first = first_modifier(text)
    if first is None:  # with no value, it must be in the catalogue, and no ability
        return bool(below.parsed.doubts) and is_known(
            power.entry, pieces_of(END.sub("", below.text))[0], above.catalogue
        )
    if is_known(power.entry, first, above.catalogue):
        return not (below.parsed.whole and below.parsed.parts[0].draft.entry.pricing == "naked-advantage")
    # One of the player's own starts as a phrase does.
    return not below.parsed.whole and not text[0].isdigit() and (wording.islower() or not text[0].islower())


def _as_named(above: Line, below: Line) -> Line | None:
    """A name, known by its cost or its colon, over a write-up that has neither: `22 Fire Bolt 5 / Blast 8d6`."""
    if not above.parsed.doubts or below.parsed.cost is not None or _name(below):
        return None
    name = above.text.removesuffix(above.columns.last_figures(above.text))
    if re.search(r"[:;]|\dd6", name[:-1]) or first_modifier(name):
        return None
    if name.endswith(":"):
        return above.run_on(below)
    return above.run_on(below, f"{above.text}: {below.text}") if above.parsed.cost is not None else None


def _as_wrapped(above: Line, below: Line) -> Line | None:
    both = above.run_on(below)
    if not _hides_entry(above, below, both):
        return both
    if not _looks_wrapped(above, below):
        return None
    if both.parsed.cost is None and above.parsed.whole and not UNFINISHED.search(above.text):
        both.remarks = [*above.remarks, f"Line {below.number} was taken for more of it"]
    return both


def _hides_entry(above: Line, below: Line, both: Line) -> bool:
    """Whether joining puts in a name, a subject or a note what may be an entry of its own: `KS: Herbs / Stealth`."""
    last, first = _WORD.findall(above.text[-60:])[-1:], _WORD.findall(below.text[:60])[:1]
    words = _own_words(both)
    across = any(list(pair) == last + first for pair in pairwise(words))
    added = bool(first) and above.parsed.whole and words.count(first[0]) > _own_words(above).count(first[0])
    return across or added or _name(both) not in ("", _name(above), _name(below))


def _looks_wrapped(above: Line, below: Line) -> bool:
    """The signs of the page, the surest first. One entry has one cost, so a cost column tells most."""
    cost_above, cost_below = above.parsed.cost is not None, below.parsed.cost is not None
    starts_row = cost_below
    if above.columns.has_cost_last:  # a figure in front is only END, and a cost may end a row's last line
        cost_above &= above.text[-1].isdigit() or _first_line_has_figures(above)
        starts_row &= _first_line_has_figures(below)
    in_list = above.text.endswith((",", ";"))
    if carries_on(above, below) and not in_list and not (starts_row and above.parsed.whole):
        return True
    if below.after_gap or starts_row or (cost_above and cost_below):
        return False
    if above.parsed.doubts and breaks_name(above, below):
        return True
    if cost_below and _name(below) and above.text.endswith(")"):
        return False
    if not (cost_above or cost_below) and _reads_apart(above, below):
        return False
    unfinished = not above.parsed.whole and bool(above.parsed.parts or cost_above)
    return above.full or unfinished or in_list


def _reads_apart(above: Line, below: Line) -> bool:
    """Whether the line below is an entry with a figure or a name, or only an ability's name under a whole entry."""
    if _stands_alone(below) and re.search(r"[\d:]", below.text):
        return True
    return above.parsed.whole and bool(below.parsed.parts) and not re.search(r"[\d(]", below.text)


def _stands_alone(line: Line) -> bool:
    first = entries_on(line)[0].parsed
    return first.whole or (not first.doubts and bool(re.search(r"[\d:]", line.text)))


def _first_line_has_figures(line: Line) -> bool:
    return bool(line.joined_from and line.columns.last_figures(line.joined_from[0][1]))


def _name(line: Line) -> str:
    parsed = line.parsed
    return parsed.name or (parsed.parts[0].draft.readings[0].name if parsed.parts else "")


def _own_words(line: Line) -> list[str]:
    return [word for each in entries_on(line) for word in _WORD.findall(each.parsed.own_text)]
