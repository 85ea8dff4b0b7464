"""A short stat block runs its entries together: `Skills: Climbing 11-, KS: Herbs 11-, WF: Blades, Bows`."""

import re
from dataclasses import replace

from rules.core.memo import remembered
from rules.formats.write_up.entry.drafts import quoted
from rules.formats.write_up.entry.modifiers import pieces_of
from rules.formats.write_up.entry.parsing import is_a_choice, is_written_up
from rules.formats.write_up.page.lines import MOST_PIECES, Line
from rules.formats.write_up.page.mending import NUMBERED
from rules.wording.words import COUNT, count_of, masked, split

_AND = re.compile(r"(?:^| )(?:and|or|&) ", re.I)
_SIGNED = re.compile(r"[+-]\d")
_BETWEEN_NAMES = re.compile(r"[,;](?: and)? | and (?=an? |\d)", re.I)
_COUNTED = re.compile(rf"(?:(?:an?|({COUNT}))x? (?!m\b))?(.+?)(?: \(?x(\d{{1,4}})\)?| \((\d{{1,4}})\))?\.?", re.I)


def entries_on(line: Line) -> list[Line]:
    """The line itself, unless it holds several entries."""
    return _parted(line) or [line]


def doubts_in(line: Line) -> int:
    return sum(each.parsed.doubts for each in entries_on(line))


@remembered
def _parted(line: Line) -> list[Line]:
    """Empty for one entry: a line that remembered itself would keep its readings until the collector ran."""
    if line.role in ("value", "row"):
        return []
    is_run = line.role == "run"
    if is_a_choice(line.text) and not is_run:
        return [replace(line, doubt="it leaves a choice open: buy what you choose in its place")]
    only_named = line.parsed.doubts and not (line.parsed.is_gear or is_written_up(line.text))
    if line.setting.section == "equipment" and only_named and not NUMBERED.match(line.text):
        return _named_gear(line)
    # A subject takes in any words, so `PS: Cook, AK: Aarn` reads as one Skill without a doubt.
    if not is_run and not line.parsed.doubts and not re.search(r"[,;] \w{2,3}: ", masked(line.text)):
        return []
    pieces = pieces_of(line.text.removesuffix("."))
    modified = any(piece.value is not None for piece in pieces)
    if not 1 < len(pieces) <= MOST_PIECES:
        return []
    if not is_run and (modified or not any(_is_purchase(_item(line, piece.source, 0)) for piece in pieces[:2])):
        return []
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
    return items if is_run or (whole > 1 and 2 * whole > len(items)) else []


def _item(line: Line, text: str, before: int) -> Line:
    role = "entry" if line.role == "run" else line.role
    return replace(line, role=role, source=text, text=text, place=line.place + before, remarks=[])


def _is_more_of(first: Line, second: Line, both: Line) -> bool:
    """Whether the second says more of the first: `WF: Blades, Bows`, but not `PS: Cook, Fizzbang 12-`."""
    if both.parsed.doubts or (second.parsed.parts and ":" in masked(second.text)):
        return False
    last = _AND.split(second.text)
    if len(last) > 1 and not any(replace(second, text=each).parsed.whole for each in last if each):
        return not re.search(r"\d-$", first.text)  # `and` ends the list in `KS: Saints, Relics and Shrines 13-`
    subject = both.parsed.parts[0].draft.readings[0].subject
    return not (first.parsed.whole and f", {second.text.split()[0]}" in subject and re.search(r"\d-", both.text))


def _is_purchase(item: Line) -> bool:
    """In a list, `6 PD` is more likely a figure of the Power before it than the character's own."""
    return item.parsed.whole and (item.parsed.kind != "characteristic" or _SIGNED.search(item.text) is not None)


def _named_gear(line: Line) -> list[Line]:
    """Equipment that is only named: `Spear, 2 daggers and a rope`."""
    names = [name for _, name in split(line.text, _BETWEEN_NAMES) if name.strip(" .")]
    is_run = line.role == "run" and len(names) <= MOST_PIECES
    items: list[Line] = []
    for name in names if is_run else [line.text]:
        said = _COUNTED.fullmatch(name.strip())
        assert said
        count = max(1, count_of(said[1] or said[3] or said[4] or "1"))
        item = _item(line, name if is_run else line.source, len(items))
        item.text = f"{said[2][0].upper()}{said[2][1:]} (gear: x{count})"
        above = [] if items else line.remarks
        item.remarks = [*above, f"{quoted(said[2])} has no write-up, so it came in as plain gear"]
        items.append(item)
    return items
