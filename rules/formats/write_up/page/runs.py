"""A short stat block runs its entries together: `Skills: Climbing 11-, KS: Herbs 11-, WF: Blades, Bows`."""

import re
from dataclasses import replace

from rules.core.memo import remembered
from rules.formats.write_up.entry.drafts import quoted
from rules.formats.write_up.entry.modifiers import pieces_of
from rules.formats.write_up.entry.parsing import is_a_choice, is_written_up
from rules.formats.write_up.page.lines import NUMBERED, Line
from rules.wording.words import COUNT, count_of, masked, split

_MOST_PIECES = 100
_SIGNED = re.compile(r"[+-]\d")
_BETWEEN_NAMES = re.compile(r"[,;](?: and)? | and (?=an? |\d)", re.I)
_COUNTED = re.compile(rf"(?:(?:an?|({COUNT}))x? (?!m\b))?(.+?)(?: \(?x(\d{{1,4}})\)?| \((\d{{1,4}})\))?\.?", re.I)


@remembered
def entries_on(line: Line) -> list[Line]:
    """The line itself, unless it holds several entries."""
    if line.stated or line.is_row:
        return [line]
    if is_a_choice(line.text) and not line.is_run:
        return [replace(line, doubt="it leaves a choice open: buy what you choose in its place")]
    only_named = line.parsed.doubts and not (line.parsed.is_gear or is_written_up(line.text))
    if line.setting.section == "equipment" and only_named and not NUMBERED.match(line.text):
        return _named_gear(line)
    # A subject takes in any words, so `PS: Cook, AK: Aarn` reads as one Skill without a doubt.
    if not line.is_run and not line.parsed.doubts and not re.search(r"[,;] \w{2,3}: ", masked(line.text)):
        return [line]
    pieces = pieces_of(line.text.removesuffix("."))
    modified = any(piece.value is not None for piece in pieces)
    if not 1 < len(pieces) <= _MOST_PIECES or (modified and not line.is_run):
        return [line]
    items: list[Line] = []
    for piece in pieces:
        item = _item(line, piece.source, len(items))
        if items and not (piece.value is None and _is_purchase(item)):
            longer = _item(line, f"{items[-1].text}{piece.separator} {item.text}", len(items) - 1)
            if piece.value is not None or _is_more_of(items[-1], item, longer):
                items[-1] = longer
                continue
        items.append(item)
    items[0].remarks = line.remarks
    whole = sum(map(_is_purchase, items))
    return items if line.is_run or (whole > 1 and 2 * whole > len(items)) else [line]


def _item(line: Line, text: str, before: int) -> Line:
    return replace(line, source=text, text=text, place=line.place + before, remarks=[], is_run=False)


def _is_more_of(first: Line, second: Line, both: Line) -> bool:
    """Whether the second says more of the first: `WF: Blades, Bows`, but not `PS: Cook, Fizzbang 12-`."""
    if both.parsed.doubts or (second.parsed.parts and ":" in masked(second.text)):
        return False
    subject = both.parsed.parts[0].draft.readings[0].subject
    return not (first.parsed.whole and f", {second.text.split()[0]}" in subject and re.search(r"\d-", both.text))


def _is_purchase(item: Line) -> bool:
    """In a list, `6 PD` is more likely a figure of the Power before it than the character's own."""
    return item.parsed.whole and (item.parsed.kind != "characteristic" or _SIGNED.search(item.text) is not None)


def _named_gear(line: Line) -> list[Line]:
    """Equipment that is only named: `Spear, 2 daggers and a rope`."""
    names = [name for _, name in split(line.text, _BETWEEN_NAMES) if name.strip(" .")] if line.is_run else [line.text]
    items: list[Line] = []
    for name in names[:_MOST_PIECES] if len(names) <= _MOST_PIECES else [line.text]:
        said = _COUNTED.fullmatch(name.strip())
        assert said
        count = max(1, count_of(said[1] or said[3] or said[4] or "1"))
        item = _item(line, name if line.is_run else line.source, len(items))
        item.text = f"{said[2][0].upper()}{said[2][1:]} (gear: x{count})"
        item.remarks = [f"{quoted(said[2])} has no write-up, so it came in as plain gear"]
        items.append(item)
    return items
