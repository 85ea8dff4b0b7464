"""What a line can turn out to be, and the state of a page whose lines are being sorted."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from rules.build import Section, SheetKindKey
from rules.catalogue import Entry
from rules.formats.write_up.entry.abilities import Setting
from rules.formats.write_up.page.columns import Columns
from rules.formats.write_up.page.headings import Total
from rules.formats.write_up.page.lines import Line

_LONGEST_HEADING = 100


@dataclass(frozen=True)
class Heading:
    """A line that is known to buy nothing."""

    line: Line
    section: Section | None = None
    totals: tuple[Total, ...] = ()
    kind: SheetKindKey | None = None  # where our own title gives it


@dataclass(frozen=True)
class Prose:
    line: Line
    label: str = ""  # where a paragraph starts: `Ecology`
    field: str = ""  # and the field of the Profile that it goes in
    is_table: bool = False  # so its lines stay apart


@dataclass(frozen=True)
class Movement:
    """The total of one mode."""

    line: Line
    entry: Entry
    metres: int


Part = Line | Heading | Prose | Movement


class Page:
    def __init__(self, lines: list[Line], setting: Setting) -> None:
        self._left = lines[::-1]
        self.parts: list[Part] = []
        self.setting, self.columns = setting, Columns()
        self.spreadsheet: Columns | None = None
        self.in_story = False
        self.has_values = False

    @property
    def above(self) -> Part | None:
        return self.parts[-1] if self.parts else None

    @property
    def entry_above(self) -> Line | None:
        return self.above if isinstance(self.above, Line) and not self.above.stated else None

    @property
    def below(self) -> Line | None:
        return self._left[-1] if self._left else None

    def ahead(self, count: int) -> list[Line]:
        return self._left[: -count - 1 : -1]

    def take(self) -> Line:
        """The next line, with the section and the columns that it stands under."""
        return replace(self._left.pop(), setting=self.setting, columns=self.columns)

    def skip(self, count: int) -> None:
        del self._left[len(self._left) - count :]

    def put_back(self, line: Line) -> None:
        self._left.append(line)

    def unwrapped(self, line: Line, most: int) -> Iterator[tuple[Line, int]]:
        """A short line alone, then with each of the next few in turn; and how many of those it has taken."""
        yield line, 0
        for count, below in enumerate(self.ahead(most), 1):
            if len(line.text) > _LONGEST_HEADING:
                return
            yield (line := line.run_on(below)), count

    def enter(self, section: Section | None, columns: Columns | None = None) -> None:
        self.setting, self.columns = replace(self.setting, section=section), columns or Columns()
        self.spreadsheet, self.in_story = None, False

    def is_mid_entry(self, line: Line) -> bool:
        """`5 Strong: +5` goes on with `STR 1`, however that looks by itself."""
        above = self.entry_above
        if not above or line.after_gap or self.setting.section == "characteristics":
            return False
        return above.full and any(map(str.isdigit, above.text)) and not above.parsed.whole
