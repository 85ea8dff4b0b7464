"""A line of the text, which every stage works on, and what shows that it was wrapped."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal

from rules.catalogue import Catalogue
from rules.core.fields import MAX_LINE
from rules.formats.write_up.entry.abilities import Setting
from rules.formats.write_up.entry.parsing import Parsed
from rules.formats.write_up.entry.vocabulary import known_pairs
from rules.formats.write_up.page.characteristics import Stated
from rules.formats.write_up.page.end_column import parse_row
from rules.formats.write_up.page.headings import Columns, Total
from rules.formats.write_up.page.layouts import shape
from rules.formats.write_up.page.mending import mended

MAX_ENTRY = 2 * MAX_LINE
MAX_NOTES = 20_000
MOST_PIECES = 100  # of one entry, or of one run of entries
NOTES = re.compile(r"\[?(?:Notes?|Description): (.+?)\]?", re.I)
BROKEN, UNFINISHED = shape("broken"), shape("unfinished")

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
    joined_from: tuple[tuple[int, str], ...] = ()  # the number and text of each line, if it has several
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
        return parse_row(self.text, self.joined_from, self.columns, self.setting)

    def run_on(self, below: "Line", text: str = "") -> "Line":
        """With the next line added; `text` is the two as one, if they need more than mending."""
        text, source = text or mended(self.text, below.text, self.setting), f"{self.source}\n{below.source}"
        lines = tuple(each for line in (self, below) for each in line.joined_from or [(line.number, line.text)])
        return replace(self, last=below.last, source=source, text=text, joined_from=lines, full=below.full)


def merged(lines: Iterable[Line], merge: Callable[[Line, Line], Line | None]) -> list[Line]:
    """Wherever `merge` makes one line of two, that takes their place and meets the next."""
    found: list[Line] = []
    for line in lines:
        if found and (both := merge(found[-1], line)):
            found[-1] = both
        else:
            found.append(line)
    return found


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
