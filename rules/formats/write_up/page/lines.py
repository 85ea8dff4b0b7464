"""A line of the text, which every stage works on, and how two lines meet where one was wrapped."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal

from rules.catalogue import Catalogue
from rules.core.fields import MAX_LINE
from rules.costs.pricing import list_price
from rules.formats.write_up.entry.abilities import Setting
from rules.formats.write_up.entry.parsing import Parsed, parse
from rules.formats.write_up.entry.vocabulary import known_pairs, known_words
from rules.formats.write_up.page.characteristics import Stated
from rules.formats.write_up.page.headings import Columns, Total
from rules.formats.write_up.page.layouts import shape, word_list
from rules.wording.words import unquoted

MAX_ENTRY = 2 * MAX_LINE
MAX_NOTES = 20_000
MOST_PIECES = 100  # of one entry, or of one run of entries
NOTES = re.compile(r"\[?(?:Notes?|Description): (.+?)\]?", re.I)
NUMBERED = re.compile(r"(?:\d{1,6}[fvum]?\s)?(?:[\d.]{1,20}|[a-l])\)\s[^\W\d]")
BROKEN, UNFINISHED = shape("broken"), shape("unfinished")

_HYPHENATED = word_list("hyphenated")

LineRole = Literal[
    "entry",  # or a part of one
    "run",  # of entries, after a label such as `Skills:`
    "row",  # of a spreadsheet, so a whole entry
    "option",  # a grimoire's other version of the spell above
    "value",  # the whole value of a Characteristic
    "movement",  # the total of one mode
    "heading",
    "figures",  # totals, and whatever else follows from the rest
    "story",
    "detail",  # a line of the Profile, such as the name
    "aside",  # a table that goes in the notes
]


@dataclass
class Line:
    """A line of the text, or several that have been joined."""

    number: int
    last: int  # the number of the last line in it
    source: str
    text: str
    setting: Setting
    indent: int = 0
    first: str = ""  # the text of its first line, if it has several
    after_gap: bool = False
    full: bool = False  # the next word would not have fitted, so the line may have been wrapped
    cells: tuple[str, ...] = ()  # where tabs or bars part it
    columns: Columns = field(default_factory=Columns)  # by the last heading
    role: LineRole = "entry"
    place: int = 1  # among several on one line
    notes: str = ""
    remarks: list[str] = field(default_factory=list)
    doubt: str = ""  # why it cannot be priced, however well it reads
    stated: Stated | None = None  # of a value or a movement
    totals: tuple[Total, ...] = ()  # of a heading or figures
    fills: str = ""  # of story, a detail or an aside: the field of the Profile
    label: str = ""  # and, where a paragraph starts, its label

    @property
    def id(self) -> str:
        return str(self.number) if self.place == 1 else f"{self.number}#{self.place}"

    @property
    def catalogue(self) -> Catalogue:
        return self.setting.catalogue

    @property
    def buys(self) -> bool:
        return self.role in ("entry", "run", "row", "option", "value")

    @property
    def option(self) -> bool:
        return self.role == "option"

    @cached_property
    def parsed(self) -> Parsed:
        """Read only when asked for, as most lines of a broken entry are joined by their punctuation alone."""
        as_wrapped = self._as_wrapped
        if not self.first_figures:
            return as_wrapped
        moved = self._with_figures_last
        own_text_shrinks = len(moved.own_text) < len(as_wrapped.own_text)
        if self._figures_are_columns or (self.columns.headings and own_text_shrinks):
            return moved if moved.doubts <= as_wrapped.doubts else as_wrapped
        return moved if moved.doubts < as_wrapped.doubts else as_wrapped

    @cached_property
    def _as_wrapped(self) -> Parsed:
        return parse(self.columns.in_usual_order(self.text), self.setting)

    @cached_property
    def _with_figures_last(self) -> Parsed:
        figures = self.first_figures
        text = mended(self.first.removesuffix(figures), self.text[len(self.first) + 1 :], self.catalogue)
        return parse(self.columns.in_usual_order(text + figures), self.setting)

    @property
    def _figures_are_columns(self) -> bool:
        if self.columns.has_cost_last or "[" in self.first_figures:
            return True
        return self.first_figures.strip() == _end_of(self._with_figures_last, self.catalogue)

    @property
    def figure_remark(self) -> str:
        """Where the first line's last figure reads as well in the player's own words as in the END column."""
        if not self.first_figures or self._figures_are_columns:
            return ""
        as_wrapped, moved = self._as_wrapped, self._with_figures_last
        if as_wrapped.doubts != moved.doubts or as_wrapped.own_text == moved.own_text:
            return ""
        taken_for = "its END" if self.parsed is moved else "a part of its wording, and not its END"
        return f"The {self.first_figures.strip()} that ends line {self.number} was taken for {taken_for}"

    @property
    def first_figures(self) -> str:
        """A PDF gives a row's last columns after its first line: the 6 of `Area Of Effect (8m 6` and `Radius; +½)`."""
        if not self.text.startswith(f"{self.first} ") or self.columns.last_figures(self.text):
            return ""
        return self.columns.last_figures(self.first)

    def run_on(self, below: "Line", text: str = "") -> "Line":
        """With the next line added; `text` is the two as one, if they need more than mending."""
        text = text or mended(self.text, below.text, self.catalogue)
        source, first = f"{self.source}\n{below.source}", self.first or self.text
        return replace(self, last=below.last, source=source, text=text, first=first, full=below.full)


def _end_of(parsed: Parsed, catalogue: Catalogue) -> str:
    """What the END column would say of it."""
    parts = (replace(part.draft.readings[0], section="powers") for part in parsed.parts)
    return "" if parsed.doubts else str(sum(list_price(part, catalogue).end for part in parts))


def merged(lines: Iterable[Line], merge: Callable[[Line, Line], Line | None]) -> list[Line]:
    """Wherever `merge` makes one line of two, that takes their place and meets the next."""
    found: list[Line] = []
    for line in lines:
        if found and (both := merge(found[-1], line)):
            found[-1] = both
        else:
            found.append(line)
    return found


def mended(before: str, after: str, catalogue: Catalogue) -> str:
    """Two texts as one, with any word that the break had parted made whole."""
    broken, rest = re.search(r"(-?)([^\W\d_]{1,30})-$", before[-40:]), re.match(r"[^\W\d_]{1,30}", after)
    if broken and rest:
        first, second, known = broken[2].lower(), rest[0].lower(), known_words(catalogue)
        # A printer's hyphen seldom follows a whole word, but short words are syllables too.
        is_word = first in _HYPHENATED or (first in known and (len(first) > 3 or second in known))
        is_real = first + second not in known and (is_word or rest[0].istitle() or broken[1])
        return (before if is_real else before[:-1]) + after
    signed = before.endswith(("+", " -", "(-")) and is_open(before)
    sized = before.endswith("-") and after.startswith("point")
    tight = (before.endswith(("/", "(")) and not before.endswith(" w/")) or after[0] in ",;)" or signed or sized
    return before + ("" if tight else " ") + after


def open_brackets(text: str) -> int:
    bare = unquoted(text)
    return bare.count("(") + bare.count("[") - bare.count(")") - bare.count("]")


def is_open(text: str) -> bool:
    """Whether a bracket or a quotation is still to be closed."""
    return open_brackets(text) + bool(NUMBERED.match(text)) > 0 or text.count("“") > text.count("”")


def breaks_name(above: Line, below: Line) -> bool:
    """Whether the words on each side of the break follow each other in the catalogue: `Organization` / `Contact`."""
    last, first = re.search(r"\b[a-z]{2,}$", above.text[-30:].lower()), re.match(r"[a-z]+", below.text.lower())
    return bool(last and first and (last[0], first[0]) in known_pairs(above.catalogue))


def carries_on(above: Line, below: Line) -> bool:
    """Whether the break shows by itself that it falls in mid-sentence."""
    before, after = above.text, below.text
    if below.after_gap or not before:
        return False
    if BROKEN.search(before[-9:]) or (UNFINISHED.search(before[-9:]) and not before.endswith(":")):
        return True
    in_sentence = above.full and after[0].islower() and not before.islower()
    return in_sentence or (" " not in after and breaks_name(above, below))
