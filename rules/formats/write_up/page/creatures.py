"""The third stage: parts one creature from the next, and finds each one's name."""

import re
from dataclasses import dataclass, field, replace
from itertools import pairwise

from rules.build import Profile, SheetKindKey
from rules.core.fields import RefusedError
from rules.formats.write_up.page.lines import Line
from rules.formats.write_up.page.sorting import Heading, Movement, Part, Prose
from rules.formats.write_up.page.story import profile_of

MAX_CREATURES = 100

_NAME = re.compile(
    r"([^\W\d_][^\d:;.!?()]{0,60}?(?: [#x]?\d{1,2})?(?: \((?:[^\d()]{1,30}|x\d{1,3})\))?)(?: \(\d+ (?:points|pts)\))?:?"
)
_FURTHEST_NAME = 40  # lines above its table
_WORD = re.compile(r"(?<![\w'])(?![IVX]+$)\w[\w']*")


@dataclass
class Creature:
    """All that the text says of one creature. A plain list of write-ups is one without a name."""

    lines: list[Line] = field(default_factory=list)
    headings: list[Heading] = field(default_factory=list)
    movement: list[Movement] = field(default_factory=list)
    prose: list[Prose] = field(default_factory=list)

    @property
    def kind(self) -> SheetKindKey | None:
        """Where our own title gives it."""
        return next((each.kind for each in self.headings if each.kind), None)

    def profile(self) -> Profile:
        """The books print a name in capitals, which is not how it is spelt."""
        profile = profile_of(self.prose)
        if self.kind or not profile.name.isupper():
            return profile
        return replace(profile, name=_WORD.sub(lambda word: word[0].capitalize(), profile.name))


def creatures_in(parts: list[Part]) -> list[Creature]:
    starts = _starts(parts)
    if len(starts) > MAX_CREATURES:
        raise RefusedError(f"it holds more than {MAX_CREATURES} stat blocks")
    return [_creature(parts[start:end]) for start, end in pairwise([*starts, len(parts)])]


def _is_value(part: Part | None) -> bool:
    return isinstance(part, Line) and part.stated is not None


def _is_whole_total(part: Part) -> bool:
    return isinstance(part, Heading) and any(total.of == "cost" and not total.sections for total in part.totals)


def _starts(parts: list[Part]) -> list[int]:
    """A creature starts at a name, where the Characteristics start over, or at a table after the whole total."""
    starts = [0]
    stated: dict[str, int] = {}  # where the creature states each Characteristic
    run, has_entries, totalled = 0, False, False
    for at, part in enumerate(parts):
        start = None
        if isinstance(part, Prose) and part.field == "name":
            start = at if has_entries else None
        elif isinstance(part, Line) and part.stated:
            run = run if at and _is_value(parts[at - 1]) else at
            if (earlier := stated.get(part.stated.entry.key)) is not None:
                top = _top(parts, run if run > earlier else at)
                start = _name_above(parts, top, earlier + 1)
                if start is None and _opens_table(parts, top):
                    start = top
        elif totalled and isinstance(part, Heading) and not part.totals and part.section != "complications":
            start = _name_above(parts, at, max(starts[-1] + 1, at - 2))
        if start is not None and start > starts[-1]:
            starts.append(start)
            stated = {key: place for key, place in stated.items() if place >= start}
            has_entries = totalled = False
        if isinstance(part, Line) and part.stated:
            stated.setdefault(part.stated.entry.key, at)
        has_entries |= isinstance(part, Line)
        totalled |= has_entries and _is_whole_total(part)
    return starts


def _opens_table(parts: list[Part], top: int) -> bool:
    """A few values that are said again, such as OCV and DCV, are no new creature."""
    return sum(map(_is_value, parts[top : top + 4])) >= (2 if isinstance(parts[top], Heading) else 3)


def _top(parts: list[Part], at: int) -> int:
    """Where the headings over this part begin."""
    while at and isinstance(above := parts[at - 1], Heading) and above.section == "characteristics":
        at -= 1
    return at


def _name_on(part: Part) -> str:
    if isinstance(part, Prose) and not part.field:
        part = part.line
    if not isinstance(part, Line) or part.stated or part.is_run or not (name := _NAME.fullmatch(part.text)):
        return ""
    words = name[1].split()
    capitalised = (
        all(word[0].isupper() for word in words if len(word) > 4 and word[0].isalpha()) and name[1][0].isupper()
    )
    is_name = len(words) <= 8 and (capitalised or part.after_gap) and not name[1].endswith(",")
    return name[1] if is_name and (_stands_out(part) or part.parsed.doubts) else ""


def _stands_out(line: Line) -> bool:
    return line.text.isupper() or line.source.startswith(("#", "**", "=", "[b]"))


def _name_above(parts: list[Part], top: int, floor: int) -> int | None:
    """Some words about a creature may stand between its name and its table."""
    found, past_label = None, False
    for at in range(top - 1, max(floor, top - _FURTHEST_NAME) - 1, -1):
        part = parts[at]
        if isinstance(part, Heading | Movement):
            break
        line = part.line if isinstance(part, Prose) else part
        if _name_on(part) and _stands_out(line):
            return at
        if _name_on(part) and not past_label and (found is None or (found == at + 1 and line.after_gap)):
            found = at
        elif isinstance(part, Prose):
            past_label |= bool(part.field)
        elif part.stated or part.is_run or part.parsed.whole or part.parsed.cost is not None:
            break
    return found


def _with_name(parts: list[Part]) -> list[Part]:
    """The first line names a stat block, and what stands between it and the first table is story."""
    if sum(map(_is_value, parts)) < 2 and not any(map(_is_whole_total, parts)):
        return parts
    top = next(at for at, part in enumerate(parts) if _is_value(part) or isinstance(part, Heading))
    named = any(isinstance(part, Prose) and part.field == "name" for part in parts[:top])
    opening: list[Part] = []
    if top and not named:
        first, table = parts[0], parts[top]
        line = first.line if isinstance(first, Prose | Movement | Heading) else first
        over_table = top == 1 and isinstance(table, Heading) and table.section == "characteristics"
        name = _name_on(first) or (
            line.text if over_table and isinstance(first, Line) and _NAME.fullmatch(line.text) else ""
        )
        if not name:
            return parts
        opening.append(Prose(replace(line, text=name), field="name"))
    for part in parts[len(opening) : top]:
        is_story = isinstance(part, Line) and not part.is_run and not re.search(r"\d-|\dd6|^\d|\([+-]", part.text)
        opening.append(Prose(part) if isinstance(part, Line) and is_story and part.parsed.doubts else part)
    return opening + parts[top:]


def _creature(parts: list[Part]) -> Creature:
    creature = Creature()
    for part in _with_name(parts):
        match part:
            case Line():
                creature.lines.append(part)
            case Heading():
                creature.headings.append(part)
            case Movement():
                creature.movement.append(part)
            case Prose():
                creature.prose.append(part)
    return creature
