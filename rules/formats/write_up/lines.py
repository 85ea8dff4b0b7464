"""Pasted text as clean lines, without what a page, a list or a table put around them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property

from rules.catalogue import Catalogue
from rules.core.fields import MAX_LINE, RefusedError
from rules.formats.write_up.abilities import Setting
from rules.formats.write_up.characteristics import Stated
from rules.formats.write_up.effort import spend
from rules.formats.write_up.entries import Parsed, parse
from rules.formats.write_up.vocabulary import known_words
from rules.wording.words import normal, unquoted

MAX_LINES = 10_000
MAX_ENTRY = 2 * MAX_LINE
MAX_NOTES = 20_000
NUMBERED = re.compile(r"(?:\d{1,6}[fvum]?\s)?(?:[\d.]{1,20}|[a-l])\)\s[^\W\d]")

_BULLET = re.compile(r"(?:[•·▪◦*>-]\s+)+|#+\s*")
_BRACKETED_COST = re.compile(r"^[(\[](-?\d{1,3}[fvum]?)(?: (?:pts?|points?))?[)\]]\s(?!plus |and )(?=[a-z+“])", re.I)
_ENDS_LINE = re.compile(r"\d{1,5}$")
_TITLE = re.compile(r"(.*?) ?\(-?\d+ of -?\d+ points\):?", re.I)
_WORKED_OUT = re.compile(r"Phases:? (?:\d\d?(?:[,;]|$)|none\b)", re.I)
_PAGE_HEADING = re.compile(
    r"Page \d{1,4}(?: of \d{1,4})?|(?=\d|.*\d$|[^:]*$)(?!.*(?:[(;]|\dd6|\d-))[^:]{0,40}\b"
    r"(?:Chapter (?:\d\d?|One|Two|Three|Four|Five|Six|Seven|Eight|Nine|Ten)|HERO System|Fantasy Hero)\b.{0,80}",
    re.I,
)
# A PDF often puts a space after a ligature: `Area Of Eff ect`.
_AFTER_LIGATURE = re.compile(r"\b([a-z]{0,20}f[fil]|Th) ([a-z]{1,20})\b", re.I)


@dataclass
class Line:
    """An entry, which may have been several lines."""

    number: int
    source: str
    text: str
    indent: int
    after_gap: bool
    setting: Setting
    breaks: int = 0
    notes: str = ""
    remarks: list[str] = field(default_factory=list)
    doubt: str = ""  # why it cannot be priced, however well it reads
    place: int = 1  # among several on one line
    stated: Stated | None = None  # the whole value of a Characteristic
    option: bool = False  # one of a grimoire's other versions of the spell above

    @property
    def id(self) -> str:
        return str(self.number) if self.place == 1 else f"{self.number}#{self.place}"

    @cached_property
    def parsed(self) -> Parsed:
        """Read only when asked for, as most lines of a broken entry are joined by their punctuation alone."""
        return parse(self.text, self.setting)

    def run_on(self, below: "Line", text: str = "") -> "Line":
        """With the next line added; `text` is the two as one, if they need more than mending."""
        source, text = (
            f"{self.source}\n{below.source}",
            text or mended(self.text, below.text, below.setting.rules.ruleset),
        )
        return replace(self, source=source, text=text, breaks=self.breaks + 1)


def clean_lines(text: str, setting: Setting) -> Iterator[Line]:
    after_gap, new_page = True, False
    sources = re.split(r"\r\n|[\r\n\u2028\u2029\x85]", text)
    if sum(bool(source.strip()) for source in sources) > MAX_LINES:
        raise RefusedError(f"it has more than {MAX_LINES:,} lines")
    for number, source in enumerate(sources, 1):
        clean = _cleaned(source, setting.rules.ruleset) if source else ""
        if len(clean) > MAX_ENTRY:
            raise RefusedError(f"line {number} is longer than {MAX_ENTRY:,} characters")
        spend(30 * bool(source) + len(clean) // 3)
        if not any(map(str.isalnum, clean)) or _TITLE.fullmatch(clean) or _WORKED_OUT.match(clean):
            after_gap = True
        elif _PAGE_HEADING.fullmatch(clean):
            new_page = True
        else:
            spaced = source.expandtabs(4)
            yield Line(
                number, source.strip(), clean, len(spaced) - len(spaced.lstrip()), after_gap and not new_page, setting
            )
            after_gap = new_page = False


def name_in(text: str, catalogue: Catalogue) -> str:
    """The character's name, where the text opens as a stat block does."""
    title = _TITLE.fullmatch(_cleaned(text.lstrip().partition("\n")[0][:MAX_LINE], catalogue))
    return title[1] if title else ""


def _cleaned(source: str, catalogue: Catalogue) -> str:
    """The line without the marks of a list, a table or Markdown. A tab stands between its columns."""
    text = re.sub(r"\*\*|\\(?=[^\w\s])", "", normal(source + "\n")).replace("|", "\t").strip()
    text = re.sub(
        r"\s+",
        lambda gap: "\t" if "\t" in gap[0] or (gap[0] != " " and _ENDS_LINE.match(text, gap.end())) else " ",
        text,
    )
    text = _AFTER_LIGATURE.sub(lambda match: _rejoined(match, catalogue), text)
    bullet = _BULLET.match(text)
    text = text[bullet.end() :] + ":" * (text[0] == "#" and text[-1] != ":") if bullet else text
    return _BRACKETED_COST.sub(r"\1 ", text)


def _rejoined(match: re.Match[str], catalogue: Catalogue) -> str:
    whole = match[1] + match[2]
    return (
        whole
        if whole.lower() in known_words(catalogue) and match[1].lower() not in known_words(catalogue)
        else match[0]
    )


def mended(before: str, after: str, catalogue: Catalogue) -> str:
    broken = re.search(r"([^\W\d_]{1,30})-$", before[-40:])
    rest = re.match(r"[^\W\d_]{1,30}", after)
    if not broken or not rest:
        tight = (
            before.endswith(("/", "(")) or (is_open(before) and before.endswith(("+", " -", "(-"))) or after[0] in ",;)"
        )
        return before + ("" if tight else " ") + after
    whole, halves = (broken[1] + rest[0]).lower(), {broken[1].lower(), rest[0].lower()}
    hyphenated = whole not in known_words(catalogue) and (rest[0].istitle() or halves <= known_words(catalogue))
    return (before if hyphenated else before[:-1]) + after


def is_open(text: str) -> bool:
    bare = unquoted(text)
    return bare.count("(") > bare.count(")") - bool(NUMBERED.match(text))


def _closed_by(before: str, ahead: list[Line]) -> int:
    """How many of the next lines it takes to close a bracket that is open; 0 if none is, or none does."""
    for count, text in enumerate((line.text for line in ahead) if is_open(before) else (), 1):
        if text.count(")") > text.count("(") or (")" in text.partition("(")[0] and not NUMBERED.match(text)):
            return count * (not NUMBERED.match(text))
    return 0


def with_brackets_closed(lines: list[Line]) -> Iterator[Line]:
    place = 0
    while place < len(lines):
        line, place = lines[place], place + 1
        while len(line.text) < MAX_ENTRY and (count := _closed_by(line.text, lines[place : place + 6])):
            for more in lines[place : place + count]:
                line = line.run_on(more)
            place += count
        yield line
