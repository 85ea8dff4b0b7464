"""How two lines would read as one entry, where punctuation leaves it open.

A name or a subject would take in any words at all, so it may do so only where the page shows that the line was wrapped.
"""

import re
from collections.abc import Iterator
from itertools import pairwise

from rules.formats.write_up.entry.figures import END, is_apart
from rules.formats.write_up.entry.modifiers import Piece, is_known, pieces_of
from rules.formats.write_up.page.lines import UNFINISHED, Line, breaks_name, carries_on, mended
from rules.formats.write_up.page.runs import entries_on
from rules.wording.words import DICE, masked

_WORD = re.compile(r"[^\W\d_]+")


def as_one(above: Line, below: Line, ahead: list[Line]) -> Line | None:
    """In the way that reads best; None if they must stay apart."""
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


def doubts_in(line: Line) -> int:
    return sum(each.parsed.doubts for each in entries_on(line))


def first_modifier(text: str) -> Piece | None:
    """The piece that the text opens with, if it has a modifier's shape."""
    first = pieces_of(END.sub("", text))[0]
    said = masked(first.source)
    return first if first.value is not None and ":" not in said and not DICE.search(said) else None


def _ways_to_join(above: Line, below: Line, ahead: list[Line]) -> Iterator[Line]:
    """The likeliest first: modifiers under their Power, a wrapped line, a name over its Power."""
    usual = above.columns.in_usual_order(above.text)
    end = END.search(usual) if above.parsed.cost is not None or above.columns.kinds else None
    bare = usual[: end.start()] if end else usual
    read = usual if usual.endswith(above.parsed.text) else bare  # `Mental Defense 5` has no END
    if not doubts_in(above) and not UNFINISHED.search(read):
        is_more_of_phrase = below.parsed.cost is None and (carries_on(above, below) or breaks_name(above, below))
        if _opens_modifiers(above, read, below, ahead):  # `Blast 8d6` and `OAF (-1)`
            yield above.run_on(below, f"{read}, {below.text}")
        elif _stands_alone(below) and not is_more_of_phrase:
            return
    # A last figure is the END column, or else belongs to the words that follow it: `OAF (-1), 4` and `Charges (-1)`.
    is_column = end and is_apart(end) and (not bare.endswith((",", ";", ":")) or "\t" in end[0])
    if re.search(r"[^\W\d] [1-9]\d*$", above.text) and above.columns.last_figures(above.text) and not above.first:
        is_column = False  # it follows a word, so `Line.parsed` weighs it against the entry's END
    texts = [bare, above.text] if is_column else [above.text, bare]
    for text in [above.text] if above.columns.has_cost_last else dict.fromkeys(texts):
        if both := _as_wrapped(above, below, mended(text, below.text, above.catalogue)):
            yield both
    is_name = above.parsed.doubts and (bare.endswith(":") or above.parsed.cost is not None)
    if is_name and not re.search(r"[:;]|\dd6", bare[:-1]) and below.parsed.cost is None and not _name(below):
        yield above.run_on(below, f"{bare.rstrip(':')}: {below.text}")  # `22 Fire Bolt 5` and `Blast 8d6`


def _as_wrapped(above: Line, below: Line, text: str) -> Line | None:
    both = above.run_on(below, text)
    if not _hides(above, below, both):
        return both
    if not _looks_wrapped(above, below):
        return None
    if both.parsed.cost is None and above.parsed.whole and not UNFINISHED.search(above.text):
        both.remarks = [*above.remarks, f"Line {below.number} was taken for more of it"]
    return both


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
    first = first_modifier(text)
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
    cost_is_first = not above.columns.has_cost_last
    # Where the cost is last, a figure in front is only END.
    opens = above.parsed.cost is not None and (cost_is_first or above.text[-1].isdigit() or bool(above.first_figures))
    closes = below.parsed.cost is not None
    starts_row = closes and (cost_is_first or bool(below.first_figures))
    if carries_on(above, below) and not above.text.endswith((",", ";")) and not (starts_row and above.parsed.whole):
        return True
    if below.after_gap or starts_row or (opens and closes):
        return False
    if above.parsed.doubts and breaks_name(above, below):
        return True
    if closes and _name(below) and above.text.endswith(")"):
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
    return [word for each in entries_on(line) for word in _WORD.findall(each.parsed.own_text)]
