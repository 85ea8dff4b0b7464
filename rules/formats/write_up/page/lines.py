"""The first stage: pasted text as clean lines, without the marks that a page, a list or a table put around them."""

import re
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import pairwise

from rules.catalogue import Catalogue
from rules.core.fields import MAX_LINE, RefusedError
from rules.formats.write_up.entry.abilities import Setting
from rules.formats.write_up.entry.parsing import Parsed, parse
from rules.formats.write_up.entry.vocabulary import known_words
from rules.formats.write_up.page.characteristics import Stated
from rules.formats.write_up.page.columns import Columns
from rules.wording.words import normal, unquoted

MAX_LINES = 10_000
MAX_ENTRY = 2 * MAX_LINE
MAX_NOTES = 20_000
NUMBERED = re.compile(r"(?:\d{1,6}[fvum]?\s)?(?:[\d.]{1,20}|[a-l])\)\s[^\W\d]")

_BULLET = re.compile(r"(?:[•·▪◦*>-]\s+)+|#+\s*")
_TAGS = "[biu*]|code|quote|size|color|font|list|[uo]l|li|center|indent|spoiler|url|h[1-6]|table|t[rdh]"
# Bold in Markdown and wikis, a forum's tags, and Markdown's escapes.
_MARKUP = re.compile(rf"\*\*|'''|\[/?(?:{_TAGS})(?:=[^\[\]]{{1,200}})?\]|\\(?=[^\w\s])", re.I)
_BETWEEN_CELLS = re.compile(r"\[/t[dh]\] *(?=\[t[dh]\])", re.I)
_ITALICS = re.compile(r"(?<![\w\\*])([*_])(?=\w)([^*_\\]{1,200})\1(?![\w*])")
_WIKI_HEADING = re.compile(r"^={1,6} ?([^=]+?) ?={1,6}$")
_BRACKETED_COST = re.compile(r"^[(\[](-?\d{1,3}[fvum]?)(?: (?:pts?|points?))?[)\]]\s(?!plus |and )(?=[a-z+“])", re.I)
_LAST_COLUMN = re.compile(r" {3,}(?=(?:\d{1,5}|\[\d[^\[\]]{0,20}\])$)")
_PAGE_HEADING = re.compile(
    r"Page \d{1,4}(?: of \d{1,4})?|(?=\d|.*\d$|[^:]*$)(?!.*(?:[(;]|\dd6|\d-))[^:]{0,40}\b"
    r"(?:Chapter (?:\d\d?|One|Two|Three|Four|Five|Six|Seven|Eight|Nine|Ten)|HERO System|Fantasy Hero)\b.{0,80}",
    re.I,
)
# A PDF often puts a space after a ligature: `Area Of Eff ect`.
_AFTER_LIGATURE = re.compile(r"\b([a-z]{0,20}f[fil]|Th) ([a-z]{1,20})\b", re.I)
_NEAR = 8  # lines, that are taken to have the same margin
_NARROWEST = 16  # characters to a line


@dataclass
class Line:
    """A line of the text, or several that have been joined."""

    number: int
    source: str
    text: str
    setting: Setting
    indent: int = 0
    after_gap: bool = False
    full: bool = False  # the next word would not have fitted, so the line may have been wrapped
    cells: tuple[str, ...] = ()  # where tabs or bars part it
    columns: Columns = field(default_factory=Columns)  # by the last heading
    is_row: bool = False  # of a spreadsheet, so it is a whole entry
    is_run: bool = False  # it follows a label such as `Skills:`, so it may hold several entries
    notes: str = ""
    remarks: list[str] = field(default_factory=list)
    doubt: str = ""  # why it cannot be priced, however well it reads
    place: int = 1  # among several on one line
    stated: Stated | None = None  # the whole value of a Characteristic
    option: bool = False  # one of a grimoire's other versions of the spell above

    @property
    def id(self) -> str:
        return str(self.number) if self.place == 1 else f"{self.number}#{self.place}"

    @property
    def catalogue(self) -> Catalogue:
        return self.setting.catalogue

    @cached_property
    def parsed(self) -> Parsed:
        """Read only when asked for, as most lines of a broken entry are joined by their punctuation alone."""
        return parse(self.columns.in_usual_order(self.text), self.setting)

    def run_on(self, below: "Line", text: str = "") -> "Line":
        """With the next line added; `text` is the two as one, if they need more than mending."""
        text = text or mended(self.text, below.text, self.catalogue)
        return replace(self, source=f"{self.source}\n{below.source}", text=text, full=below.full)


def lines_of(text: str, setting: Setting) -> tuple[list[Line], list[Line]]:
    """The lines that say something, and those that only head or number a page."""
    sources = re.split(r"\r\n|[\r\n\u2028\u2029\x85]", text)
    numbered = [(number, source) for number, source in enumerate(sources, 1) if any(map(str.isalnum, source))]
    if len(numbered) > MAX_LINES:
        raise RefusedError(f"it has more than {MAX_LINES:,} lines")
    # In double-spaced text, one blank line parts nothing.
    steps = [below[0] - above[0] for above, below in pairwise(numbered)]
    spacing = min(steps) if len(steps) > 3 else 1
    lines: list[Line] = []
    page_headings: list[Line] = []
    before, new_page = -spacing - 1, False
    for number, source in numbered:
        line = _line(number, source, setting)
        if _PAGE_HEADING.fullmatch(line.text):
            page_headings.append(line)
            new_page = True
        elif line.text:
            line.after_gap = number - before > spacing and not new_page
            lines.append(line)
            before, new_page = number, False
    _mark_full(lines)
    return _with_brackets_closed(lines), page_headings


def _line(number: int, source: str, setting: Setting) -> Line:
    plain = _BETWEEN_CELLS.sub("\t", normal(source + "\n"))
    plain = _MARKUP.sub("", _ITALICS.sub(r"\2", plain)).strip("\n ")
    plain = _WIKI_HEADING.sub(r"# \1", plain).strip("|").replace("||", "\t").replace("|", "\t")
    text = re.sub(r"\s+", lambda gap: "\t" if "\t" in gap[0] else " ", _LAST_COLUMN.sub("\t", plain.strip()))
    if len(text) > MAX_ENTRY:
        raise RefusedError(f"line {number} is longer than {MAX_ENTRY:,} characters")
    text = _AFTER_LIGATURE.sub(lambda match: _rejoined(match, setting.catalogue), text)
    if bullet := _BULLET.match(text):
        is_heading = text.startswith("#") and not text.endswith(":")
        text = text[bullet.end() :] + (":" if is_heading else "")
    cells = tuple(" ".join(cell.split()) for cell in plain.split("\t")) if "\t" in plain.strip() else ()
    spaced = source.expandtabs(4)
    indent = len(spaced) - len(spaced.lstrip())
    return Line(number, source.strip(), _BRACKETED_COST.sub(r"\1 ", text), setting, indent, cells=cells)


def _rejoined(match: re.Match[str], catalogue: Catalogue) -> str:
    whole, known = match[1] + match[2], known_words(catalogue)
    return whole if whole.lower() in known and match[1].lower() not in known else match[0]


def _mark_full(lines: list[Line]) -> None:
    """Letters differ in width, so a line counts as full a little short of its widest neighbour."""
    widths = [len(line.text) for line in lines]
    for at, (line, below) in enumerate(pairwise(lines)):
        needed = widths[at] + 1 + len(below.text.split()[0])
        margin = max(widths[max(0, at - _NEAR) : at + _NEAR])
        line.full = not below.after_gap and needed > max(_NARROWEST, 0.75 * margin)


def mended(before: str, after: str, catalogue: Catalogue) -> str:
    """Two texts as one, with any word that the break had parted made whole."""
    broken = re.search(r"([^\W\d_]{1,30})-$", before[-40:])
    rest = re.match(r"[^\W\d_]{1,30}", after)
    if broken and rest:
        whole, halves, known = (
            (broken[1] + rest[0]).lower(),
            {broken[1].lower(), rest[0].lower()},
            known_words(catalogue),
        )
        hyphenated = whole not in known and (
            rest[0].istitle() or halves <= known or before[: -len(broken[0])].endswith("-")
        )
        return (before if hyphenated else before[:-1]) + after
    signed = is_open(before) and before.endswith(("+", " -", "(-"))
    sized = before.endswith("-") and after.startswith("point")
    tight = (before.endswith(("/", "(")) and not before.endswith(" w/")) or after[0] in ",;)" or signed or sized
    return before + ("" if tight else " ") + after


def is_open(text: str) -> bool:
    """Whether a bracket or a quotation is still to be closed."""
    return _depth(text) + bool(NUMBERED.match(text)) > 0 or text.count("“") > text.count("”")


def _depth(text: str) -> int:
    bare = unquoted(text)
    return bare.count("(") + bare.count("[") - bare.count(")") - bare.count("]")


def _closed_by(before: str, ahead: list[Line]) -> int:
    """How many of the next lines it takes to close a bracket that is open; 0 if none is, or none does."""
    for count, line in enumerate(ahead if is_open(before) else (), 1):
        if NUMBERED.match(line.text):
            return 0
        if _depth(line.text) < 0 or re.match(r"[^(\[“]*[)\]”]", line.text):
            return count
    return 0


def _with_brackets_closed(lines: list[Line]) -> list[Line]:
    found, place = [], 0
    while place < len(lines):
        line, place = lines[place], place + 1
        while len(line.text) < MAX_ENTRY and (count := _closed_by(line.text, lines[place : place + _NEAR])):
            for more in lines[place : place + count]:
                line = line.run_on(more)
            place += count
        found.append(line)
    return found
