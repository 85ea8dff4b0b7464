"""Finds the entries in pasted text, and tells them from headings."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import takewhile

from rules.build import Section
from rules.checking import check_count
from rules.fields import MAX_LINE, RefusedError
from rules.formats.write_up.abilities import Setting
from rules.formats.write_up.breaks import breaks_phrase, closed_by, joined, mended, must_run_on
from rules.formats.write_up.characteristics import Stated, stated_on
from rules.formats.write_up.effort import spend
from rules.formats.write_up.entries import Parsed, parse
from rules.formats.write_up.modifiers import pieces_of
from rules.formats.write_up.words import key, normal

MAX_LINES = 10_000
MAX_ENTRY = 2 * MAX_LINE
_MOST_BREAKS = 40

_SECTIONS: dict[str, Section] = {
    "characteristic": "characteristics",
    "char": "characteristics",
    "skill": "skills",
    "perk": "perks",
    "perquisite": "perks",
    "talent": "talents",
    "martial": "martial_arts",
    "maneuver": "martial_arts",
    "power": "powers",
    "spell": "powers",
    "complication": "complications",
    "disadvantage": "complications",
    "equipment": "equipment",
    "gear": "equipment",
}
_HEADING_WORDS = {
    *_SECTIONS,
    *key("Abilities Arts Cost Damage DCV Effect END Experience Matching Movement Name Notes OCV Phase Points"),
    *key("Roll Total Val Value"),
}
_BULLET = re.compile(r"(?:[•·▪◦*>-]\s+)+|#+\s*")
_SOLD_BACK = re.compile(r"^(Characteristics|Powers) \(-", re.I)
_ENDS_LINE = re.compile(r"\d{1,5}$")
_FIELD = re.compile(
    r"(?:Effect|Target(?:/Area Affected)?|Casting \w+|Duration|Range|END Cost|[\w ]{0,20}Penalty|Description):", re.I
)
_TITLE = re.compile(r"(.*?) ?\(-?\d+ of -?\d+ points\):?", re.I)
_WORKED_OUT = re.compile(r"Phases:? (?:\d\d?(?:[,;]|$)|none\b)", re.I)
_GAME_INFORMATION = re.compile(r"Game Information:\s*", re.I)


@dataclass
class Line:
    """An entry, which may have been several lines."""

    number: int
    source: str
    text: str
    indent: int
    after_gap: bool
    breaks: int = 0
    section: Section | None = None
    notes: str = ""
    remarks: list[str] = field(default_factory=list)
    parsed: Parsed = field(default_factory=lambda: Parsed(""))
    place: int = 1  # among several on one line
    stated: Stated | None = None  # the whole value of a Characteristic

    @property
    def id(self) -> str:
        return str(self.number) if self.place == 1 else f"{self.number}#{self.place}"


def _lines(text: str) -> Iterator[Line]:
    after_gap = True
    sources = re.split(r"\r\n|[\r\n\u2028\u2029\x85]", text)
    if sum(bool(source.strip()) for source in sources) > MAX_LINES:
        raise RefusedError(f"it has more than {MAX_LINES:,} lines")
    for number, source in enumerate(sources, 1):
        clean = _cleaned(source)
        if len(clean) > MAX_ENTRY:
            raise RefusedError(f"line {number} is longer than {MAX_ENTRY:,} characters")
        spend(30 + len(clean) // 3)
        blank = not any(map(str.isalnum, clean)) or bool(_TITLE.fullmatch(clean) or _WORKED_OUT.match(clean))
        if not blank:
            spaced = source.expandtabs(4)
            yield Line(number, source.strip(), clean, len(spaced) - len(spaced.lstrip()), after_gap)
        after_gap = blank


def name_in(text: str) -> str:
    """The character's name, where the text opens as a stat block does."""
    title = _TITLE.fullmatch(_cleaned(text.lstrip().partition("\n")[0][:MAX_LINE]))
    return title[1] if title else ""


def _cleaned(source: str) -> str:
    """The line without the marks of a list, a table or Markdown. A tab stands between its columns."""
    text = re.sub(r"\*\*|\\(?=[^\w\s])", "", normal(source + "\n")).replace("|", "\t").strip()
    text = re.sub(
        r"\s+",
        lambda gap: "\t" if "\t" in gap[0] or (gap[0] != " " and _ENDS_LINE.match(text, gap.end())) else " ",
        text,
    )
    bullet = _BULLET.match(text)
    return text[bullet.end() :] + ":" * (text[0] == "#" and text[-1] != ":") if bullet else text


def _section_heading(text: str) -> tuple[bool, Section | None]:
    """Whether the line only heads a section or its columns, or totals one; and which section."""
    words = key(text := _SOLD_BACK.sub(r"\1 (", text))
    names = [word for word in words if word.isalpha()]
    counted = len(names) < len(words)
    if not names or not _HEADING_WORDS.issuperset(names) or text.lower() in ("power", "end"):
        return False, None
    if counted and not (
        re.fullmatch(r"[\w &]+ \(\d+(?: points)?\):?", text)
        or {"total", "cost", "experience", "matching"} & set(names[:3])
    ):
        return False, None
    if re.search(r"\(cost|\([+-]|\bcosts end", text, re.I):
        return False, None
    return True, None if "total" in names else next((_SECTIONS[name] for name in names if name in _SECTIONS), None)


def _grimoire(lines: list[Line]) -> Iterator[Line]:
    """A spell in a grimoire is a name, some lines of description, and then its Game Information."""
    held: list[Line] = []
    for line in lines:
        information = _GAME_INFORMATION.match(line.text)
        if not information:
            held.append(line)
            continue
        start = next((at for at, each in enumerate(held) if _FIELD.match(each.text)), len(held))
        named = bool(start and not re.search(r"[\d(]", held[start - 1].text))
        block, text = held[start - named :], line.text[information.end() :]
        yield from held[: start - named]
        yield replace(
            block[0] if block else line,
            source="\n".join(each.source for each in (*block, line)),
            text=f"{block[0].text.rstrip(':')}: {text}".strip() if named else text,
            notes="\n".join(each.source for each in block[named:])[:20_000],
        )
        held = []
    yield from held


def _with_brackets_closed(lines: list[Line]) -> Iterator[Line]:
    place = 0
    while place < len(lines):
        line, place = lines[place], place + 1
        while len(line.text) < MAX_ENTRY and (
            count := closed_by(line.text, [each.text for each in lines[place : place + 6]])
        ):
            for more in lines[place : place + count]:
                line.source, line.text = f"{line.source}\n{more.source}", mended(line.text, more.text)
            place += count
        yield line


def _with_values_read(lines: Iterable[Line]) -> Iterator[Line]:
    """Each whole Characteristic as a line of its own, that says what is bought."""
    section: Section | None = None
    for line in lines:
        section = _section_heading(line.text)[1] or section
        headed = section == "characteristics"
        found, rest = stated_on(line.text, headed=headed) if section != "equipment" else ([], line.text)
        for place, (source, stated) in enumerate(found, 1):
            second = f"Its second figure, {stated.second}, is left to the Powers that give it"
            remarks = [second] * bool(stated.second and not headed)
            if len(found) == 1 and stated.cost is None and (not headed or source[0].isdigit()):
                remarks.append(f"{stated.own} was taken as the whole of {stated.entry.name}")
            yield replace(line, source=source, text=stated.text, stated=stated, place=place, remarks=remarks)
        if rest:
            yield replace(line, source=rest, text=rest, place=len(found) + 1) if found else line


def lines_of(text: str) -> list[Line]:
    return list(_with_values_read(_with_brackets_closed(list(_grimoire(list(_lines(text)))))))


def _is_heading(line: Line, following: Line | None, shouting: bool) -> bool:
    """A few words that name no ability, standing over some that do."""
    text = line.text
    if not line.parsed.doubts or not following or re.search(r"[\d(;]", text) or len(text.split()) > 8:
        return False
    words = key(text)
    titled = text.endswith(":") or (text.isupper() and not shouting) or bool(words and words[-1] in _SECTIONS)
    titled = titled or (":" in text and _section_heading(text.partition(":")[0])[0] and not line.parsed.parts)
    return titled or (line.after_gap and not line.parsed.parts and ":" not in text)


def entries_of(lines: list[Line], setting: Setting) -> list[Line]:
    found: list[Line] = []
    above: Line | None = None
    for place, line in enumerate(lines):
        heading, section = _section_heading(line.text)
        if line.stated or (above and above.stated and not above.stated.rest and not pieces_of(line.text)[0].value):
            above = None
        runs_on = above and must_run_on(above.text, line.text)
        if heading and above and not line.after_gap:
            runs_on = runs_on or breaks_phrase(above.text, above.parsed, line.text)
        mid_sentence = above and not line.after_gap and line.text.islower() > above.text.islower()
        if heading and not runs_on and not mid_sentence:
            setting, above = replace(setting, section=section or setting.section), None
            continue
        line.section, line.parsed = setting.section, parse(line.text, setting)
        ahead = [each.text for each in takewhile(lambda each: not each.after_gap, lines[place + 1 : place + 6])]
        room = above and above.breaks < _MOST_BREAKS and len(above.text) + len(line.text) < MAX_ENTRY
        if above and room and (runs_on or not line.after_gap or above.text.endswith((",", ";"))):
            whole = joined((above.text, above.parsed), (line.text, line.parsed), ahead, setting)
            if whole:
                above.source, above.text, above.parsed = f"{above.source}\n{line.source}", whole, parse(whole, setting)
                above.breaks += 1
                continue
        found.append(above := line)
        check_count(len(found))
    shouting = "".join(line.source for line in lines).isupper()
    return [each for line in _without_headings(found, shouting) for each in _listed(line, setting)]


def _listed(line: Line, setting: Setting) -> list[Line]:
    """A short stat block runs its Skills together: `Skills: Climbing 11-, KS: Herbs 11-, WF: Blades, Bows`."""
    label, _, rest = line.text.partition(": ")
    pieces = pieces_of(rest if rest and _section_heading(label)[0] else line.text)
    if not line.parsed.doubts or not 1 < len(pieces) <= 60 or any(piece.value is not None for piece in pieces):
        return [line]
    items: list[Line] = []
    for piece in pieces:
        text, parsed = piece.source, parse(piece.source, setting)
        if items and not parsed.whole and (longer := parse(f"{items[-1].text}, {text}", setting)).whole:
            text, parsed = f"{items.pop().text}, {text}", longer
        items.append(replace(line, source=text, text=text, parsed=parsed, place=line.place + len(items), remarks=[]))
    items[0].remarks = line.remarks
    whole = sum(item.parsed.whole for item in items)
    return items if whole > 1 and 2 * whole > len(items) else [line]


def _without_headings(lines: list[Line], shouting: bool) -> Iterator[Line]:
    for line, following in zip(lines, [*lines[1:], None], strict=False):
        if following and _is_heading(line, following, shouting) and not heads_list(line, following):
            following.remarks += [
                *line.remarks,
                f"Line {line.number}, “{line.text.rstrip(':')}”, was taken for a heading",
            ]
            following.after_gap = True
        else:
            yield line


def heads_list(line: Line, following: Line | None) -> bool:
    """Whether the line is only the name of the numbered entries under it."""
    parsed = line.parsed
    if parsed.empty_list:
        return True
    if not following or following.parsed.number != (*parsed.number, 1) or parsed.cost:
        return False
    if parsed.parts and not parsed.doubts:
        return not parsed.parts[0].draft.entry.holds and not re.search(r"[\d(]", parsed.text)
    return not (parsed.parts and parsed.parts[0].draft.entry.holds)
