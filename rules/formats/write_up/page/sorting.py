"""The state of a page whose lines are being sorted."""

import re
from collections import deque
from collections.abc import Callable
from dataclasses import replace
from itertools import islice

from rules.build import Section
from rules.formats.write_up.entry.abilities import Setting
from rules.formats.write_up.page.headings import Columns
from rules.formats.write_up.page.lines import MAX_ENTRY, MOST_PIECES, Line

_SHORT = 100  # characters, and 3 more lines, are the most that a total or a title has
_MID_PHRASE = re.compile(r"(?:\b(?:of|template|package|matching)|&)\n|\n(?:\(|points\b)", re.I)


class Page:
    def __init__(self, lines: list[Line], setting: Setting) -> None:
        self.left = deque(lines)
        self.sorted: list[Line] = []
        self.setting, self.columns = setting, Columns()
        self.spreadsheet: Columns | None = None
        self.has_values = False

    @property
    def above(self) -> Line | None:
        return self.sorted[-1] if self.sorted else None

    @property
    def entry_above(self) -> Line | None:
        return self.above if self.above and self.above.buys and not self.above.stated else None

    @property
    def in_story(self) -> bool:
        return self.above is not None and self.above.role == "story"

    @property
    def below(self) -> Line | None:
        return self.left[0] if self.left else None

    def ahead(self, count: int, after: Line | None = None) -> list[Line]:
        """The lines below, but for any that `after` has taken in."""
        return list(islice((each for each in self.left if not after or each.number > after.last), count))

    def take(self) -> Line:
        """The next line, with the section and the columns that it stands under."""
        return replace(self.left.popleft(), setting=self.setting, columns=self.columns)

    def add(self, line: Line) -> None:
        """It is sorted, and so are the lines that it has taken in."""
        self.sorted.append(line)
        self.has_values |= line.role == "value"
        while self.left and self.left[0].number <= line.last:
            self.left.popleft()

    def enter(self, section: Section | None, columns: Columns | None = None) -> None:
        self.setting, self.columns = replace(self.setting, section=section), columns or Columns()
        self.spreadsheet = None

    def gathered(self, line: Line, goes_on: Callable[[Line, Line], bool]) -> Line:
        """The line, with each below it for as long as it goes on."""
        for below in self.ahead(MOST_PIECES, line):
            if len(line.text) + len(below.text) > MAX_ENTRY or not goes_on(line, below):
                break
            line = line.run_on(below)
        return line

    def unwrapped(self, line: Line, reads: Callable[[str], object]) -> Line | None:
        """A short line with as few below it as it needs to read well and not stop in mid-phrase."""
        found = line if reads(line.text) else None
        for below in self.ahead(3):
            if len(line.text) > _SHORT or (found and not _MID_PHRASE.search(f"{line.text}\n{below.text}")):
                break
            line = line.run_on(below)
            found = line if reads(line.text) else found
        return found
