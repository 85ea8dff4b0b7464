"""The third stage: parts one creature from the next, and finds each one's name."""

import re
from dataclasses import replace
from itertools import pairwise

from rules.core.fields import RefusedError
from rules.formats.write_up.page.lines import Line

MAX_CREATURES = 100

_NAME = re.compile(
    r"([^\W\d_][^\d:;.!?()]{0,60}?(?: [#x]?\d{1,2})?(?: \((?:[^\d()]{1,30}|x\d{1,3})\))?)"
    r"(?: \(\d+ (?:points|pts)\))?:?",
    re.I,
)
_FURTHEST_NAME = 40  # lines above its table


def creatures_in(lines: list[Line]) -> list[list[Line]]:
    """The lines of each. A plain list of write-ups is one creature without a name."""
    starts = _starts(lines)
    if len(starts) > MAX_CREATURES:
        raise RefusedError(f"it holds more than {MAX_CREATURES} stat blocks")
    return [_with_name(lines[start:end]) for start, end in pairwise([*starts, len(lines)])]


def _starts(lines: list[Line]) -> list[int]:
    """A creature starts at a name, where the Characteristics start over, or at a table after the whole total."""
    starts = [0]
    stated: dict[str, int] = {}  # where the creature states each Characteristic
    table, has_entries, totalled = 0, False, False
    for at, line in enumerate(lines):
        start = None
        if line.fills == "name" and has_entries:
            start = at
        elif line.stated and line.buys:
            table = table if at and lines[at - 1].role == "value" else at
            if (earlier := stated.setdefault(line.stated.entry.key, at)) < at:
                start = _start_of_table(lines, table if table > earlier else at, earlier + 1)
        elif totalled and line.role == "heading" and not line.totals and line.setting.section != "complications":
            start = _name_above(lines, at, at - 2)
        if start is not None and start > starts[-1]:
            starts.append(start)
            stated = {each.stated.entry.key: at for each in lines[start : at + 1] if each.stated and each.buys}
            has_entries = totalled = False
        has_entries |= line.buys
        totalled |= has_entries and any(total.is_whole for total in line.totals)
    return starts


def _start_of_table(lines: list[Line], top: int, floor: int) -> int | None:
    """At its name, or else at its top. A few values that are said again, such as OCV and DCV, are no new table."""
    while top > floor and lines[top - 1].role == "heading" and lines[top - 1].setting.section == "characteristics":
        top -= 1
    if (name := _name_above(lines, top, floor)) is not None:
        return name
    return top if sum(line.role in ("value", "heading") for line in lines[top : top + 4]) > 2 else None


def _name_on(line: Line) -> str:
    if line.role not in ("entry", "story", "aside") or line.label or not (name := _NAME.fullmatch(line.text)):
        return ""
    words = name[1].split()
    capitalised = all(not word[0].islower() for word in words if len(word) > 4 or word == words[0])
    is_name = len(words) <= 8 and (capitalised or line.after_gap) and not name[1].endswith(",")
    return name[1] if is_name and (_stands_out(line) or line.parsed.doubts) else ""


def _stands_out(line: Line) -> bool:
    return line.text.isupper() or line.source.startswith(("#", "**", "=", "[b]"))


def _name_above(lines: list[Line], top: int, floor: int) -> int | None:
    """Some words about a creature may stand between its name and its table, and labels too if the name stands out."""
    found, past_label = None, False
    for at in reversed(range(max(0, floor, top - _FURTHEST_NAME), top)):
        line, name = lines[at], _name_on(lines[at])
        if name and _stands_out(line):
            return at
        if name and not past_label and (found is None or (found == at + 1 and line.after_gap)):
            found = at
        elif line.fills:
            past_label |= bool(line.label) or line.role == "detail"
        elif line.role != "entry" or line.parsed.whole or line.parsed.cost is not None:
            break
    return found


def _with_name(lines: list[Line]) -> list[Line]:
    """The first line names a stat block, and what stands between it and the first table is story."""
    if sum(line.role == "value" for line in lines) < 2 and not any(t.is_whole for line in lines for t in line.totals):
        return lines
    top = next(at for at, line in enumerate(lines) if line.role in ("value", "heading", "figures"))
    first, *opening = lines[: top + 1]
    if top and not any(line.fills == "name" for line in lines[:top]):
        # Right over the table, even `Shadowing` is a name.
        over_table = top == 1 and first.role == "entry" and lines[1].setting.section == "characteristics"
        if not (name := _name_on(first) or (first.text if over_table and _NAME.fullmatch(first.text) else "")):
            return lines
        first = replace(first, role="detail", fills="name", text=name)
    return [*map(_as_story, [first, *opening]), *lines[top + 1 :]]


def _as_story(line: Line) -> Line:
    is_story = line.role == "entry" and not re.search(r"\d-|\dd6|^\d|\([+-]", line.text) and line.parsed.doubts
    return replace(line, role="story", fills="background") if is_story else line
