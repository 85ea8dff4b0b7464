"""Finds the entries in pasted text: mends lines broken mid-entry, and tells headings from abilities."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from rules import catalogue
from rules.build import Section
from rules.checking import check_count
from rules.fields import MAX_LINE, RefusedError
from rules.formats.write_up.abilities import Setting
from rules.formats.write_up.entries import END, Parsed, parse
from rules.formats.write_up.modifiers import is_known, pieces_of
from rules.formats.write_up.vocabulary import known_words
from rules.formats.write_up.words import key, masked, normal, unquoted

MAX_LINES = 10_000
MAX_ENTRY = 2 * MAX_LINE
_MOST_BREAKS = 24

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
    *key(
        "Abilities Arts Cost Damage DCV Effect END Matching Movement Name Notes OCV Phase Points Roll Total Val Value"
    ),
}
_BULLET = re.compile(r"(?:[•·▪◦*>-]\s+)+|#+\s*")
_FIELD = re.compile(
    r"(?:Effect|Target(?:/Area Affected)?|Casting \w+|Duration|Range|END Cost|[\w ]{0,20}Penalty|Description):", re.I
)
_GAME_INFORMATION = re.compile(r"Game Information:\s*", re.I)
_OPEN_END = re.compile(r"(?:[,;/&+(]|\s(?:plus|and|or|of|to|with|for|per))$", re.I)
_RUNS_ON = re.compile(r"[,;)]|\((?!Total:)|plus\s|(?:total|real|active) (?:cost|points):?\s?\d+(?: points?)?\.?$", re.I)
_CLOSED = re.compile(r"(?:[).\]]|\d[m-]?)$")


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


def _lines(text: str) -> Iterator[Line]:
    after_gap = True
    sources = re.split(r"\r\n|[\r\n\u2028\u2029\x85]", text)
    if sum(bool(source.strip()) for source in sources) > MAX_LINES:
        raise RefusedError(f"it has more than {MAX_LINES:,} lines")
    for number, source in enumerate(sources, 1):
        spaced = normal(source + "\n").replace("\n", " ").replace("**", "").rstrip()
        clean = re.sub(
            r"\s{2,}", lambda gap: "\t" if "\t" in gap[0] else " ", spaced.strip().strip("|").replace("|", "\t")
        )
        clean = re.sub(r"\\(?=[^\w\s])", "", clean.strip()[(m.end() if (m := _BULLET.match(clean.strip())) else 0) :])
        if len(clean) > MAX_ENTRY:
            raise RefusedError(f"line {number} is longer than {MAX_ENTRY:,} characters")
        if any(character.isalnum() for character in clean):
            clean += ":" * (spaced.lstrip().startswith("#") and not clean.endswith(":"))
            yield Line(number, source.strip(), clean, len(spaced) - len(spaced.lstrip()), after_gap)
        after_gap = not any(character.isalnum() for character in clean)


def _section_heading(text: str) -> tuple[bool, Section | None]:
    """Whether the line only heads a section or its columns, or totals one; and which section."""
    words = key(text)
    names = [word for word in words if word.isalpha()]
    counted = len(names) < len(words)
    if not names or not _HEADING_WORDS.issuperset(names) or text.lower() in ("power", "end"):
        return False, None
    if counted and not (re.fullmatch(r"[\w &]+ \(\d+(?: points)?\):?", text) or {"total", "cost"} & set(names[:3])):
        return False, None
    if counted and "(cost" in text.lower():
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


def _mended(before: str, after: str) -> str:
    broken = re.search(r"([^\W\d_]{1,30})-$", before[-40:])
    rest = re.match(r"[^\W\d_]{1,30}", after)
    if not broken or not rest:
        tight = before.endswith(("/", "(")) or re.search(r"[(; ][+-]$", before[-3:]) or after[0] in ",;)"
        return before + ("" if tight else " ") + after
    whole, halves = (broken[1] + rest[0]).lower(), {broken[1].lower(), rest[0].lower()}
    hyphenated = whole not in known_words() and (rest[0].istitle() or halves <= known_words())
    return (before if hyphenated else before[:-1]) + after


def _joins(line: Line, following: Line, setting: Setting) -> Iterator[tuple[str, bool]]:
    """Each way that two lines may be one entry, and whether they must be."""
    before, after, parsed, next_parsed = line.text, following.text, line.parsed, following.parsed
    bare = unquoted(before)
    fresh = not next_parsed.doubts and (next_parsed.cost is not None or bool(next_parsed.number))
    if bare.count("(") > bare.count(")"):
        closes = after.find(")") >= 0 and not 0 <= after.find("(") < after.find(")")
        if closes or next_parsed.doubts:
            yield _mended(before, after), True
        return
    if re.search(r"[^\W\d_]-$", before[-2:]) or (
        _OPEN_END.search(before[-8:]) and not fresh and _hangs(before, following)
    ):
        yield _mended(before, after), True
    end = END.search(before)
    # A PDF gives the END column after an entry's first line.
    uncolumned = before[: end.start()] if end and parsed.cost is not None else before
    if _RUNS_ON.match(after):
        yield _mended(uncolumned, after), True
    if following.after_gap or next_parsed.number:
        return
    unnamed = next_parsed.parts and not next_parsed.parts[0].draft.readings[0].name and next_parsed.cost is None
    if unnamed and parsed.doubts and ":" not in before[:-1] and (before.endswith(":") or parsed.cost is not None):
        yield f"{uncolumned.rstrip(':')}: {after}", False
    if parsed.doubts and next_parsed.doubts or (next_parsed.doubts and not _CLOSED.search(before[-2:])):
        yield _mended(before, after), False
    elif parsed.doubts and parsed.parts:
        yield _mended(before, after), False
    if parsed.parts and next_parsed.doubts:
        if is_known(parsed.parts[-1].draft.entry, pieces_of(after)[0]):
            yield f"{uncolumned}, {after}", True
        dangling = parsed.doubts and re.search(r"[,;]", masked(before)) and not before.endswith(")")
        if dangling and (next_parsed.cost is None or "(" in after):
            yield _mended(before, after), True


def _hangs(before: str, following: Line) -> bool:
    """A list of Skills has a comma after each; an entry that is cut short is followed by no whole one."""
    return bool(following.parsed.doubts) or not before.endswith((",", ";")) or _is_modifier(following.text)


def _is_modifier(text: str) -> bool:
    return is_known(catalogue.abilities()["blast"], pieces_of(text)[0])


def _joined(line: Line, following: Line, setting: Setting) -> Line | None:
    if line.breaks >= _MOST_BREAKS or len(line.text) + len(following.text) >= MAX_ENTRY:
        return None
    for text, certain in _joins(line, following, setting):
        parsed = parse(text, setting)
        if certain or not parsed.doubts:
            source = f"{line.source}\n{following.source}"
            return replace(line, source=source, text=text, parsed=parsed, breaks=line.breaks + 1)
    return None


def _is_heading(line: Line, following: Line | None, shouting: bool) -> bool:
    """A few words that name no ability, standing over some that do."""
    text = line.text
    if not line.parsed.doubts or not following or re.search(r"[\d(;]", text) or len(text.split()) > 8:
        return False
    words = key(text)
    titled = text.endswith(":") or (text.isupper() and not shouting) or bool(words and words[-1] in _SECTIONS)
    return titled or (line.after_gap and not line.parsed.parts)


def entries_of(text: str, setting: Setting) -> list[Line]:
    found: list[Line] = []
    open_to_more = False
    for line in _grimoire(list(_lines(text))):
        heading, section = _section_heading(line.text)
        unfinished = open_to_more and (
            found[-1].text.count("(") > found[-1].text.count(")") or _RUNS_ON.match(line.text)
        )
        if heading and not (
            unfinished and not (line.after_gap or found[-1].parsed.cost is not None and "otal" in line.text)
        ):
            setting, open_to_more = replace(setting, section=section or setting.section), False
            continue
        line.section, line.parsed = setting.section, parse(line.text, setting)
        if open_to_more and (joined := _joined(found[-1], line, setting)):
            found[-1] = joined
        else:
            found.append(line)
            check_count(len(found))
        open_to_more = True
    return list(_without_headings(found, text.isupper()))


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
