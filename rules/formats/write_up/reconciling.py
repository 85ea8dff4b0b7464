"""The last stage: sets each total that the text states beside ours, and says where any difference lies."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache

from rules.build import PAID_SECTIONS, SECTIONS, Section
from rules.core.text import listed, plural, points_text
from rules.formats.write_up.page.headings import Total
from rules.formats.write_up.page.lines import Line
from rules.formats.write_up.settling import Pasted

_MOST_LINES_NAMED = 8
_VAGUE = ("total", "subtotal", "cost", "total points", "total value")  # so it may be that of its own heading


@dataclass(frozen=True)
class CheckedTotal:
    ours: int
    differing: tuple[int, ...]  # the lines in it whose own figures differ from ours
    unpriced: tuple[int, ...]  # and those that are counted at whatever cost they state
    has_costs: bool  # whether any of its lines states one
    line: int = 0
    label: str = ""
    stated: int = 0
    is_whole: bool = False

    @property
    def matches(self) -> bool:
        return self.ours == self.stated

    def __str__(self) -> str:
        opening = f"{self.label}, {self.ours} of {self.stated}"
        unpriced = f"{_lines(self.unpriced)} {'is' if len(self.unpriced) == 1 else 'are'} not priced"
        if self.matches:
            return f"{opening}: matches the text" + (f", but {unpriced}" if self.unpriced else "")
        gap = abs(self.stated - self.ours)
        opening += f": {points_text(gap)} {'less' if self.ours < self.stated else 'more'} than the text says"
        causes = [f"our figures differ on {_lines(self.differing)}"] if self.differing else []
        causes += [unpriced] if self.unpriced else []
        if causes:
            return f"{opening}; {', and '.join(causes)}"
        if not self.has_costs:
            return f"{opening}; its lines state no costs, so there is no telling where"
        guess = "a line may be missing" if self.ours < self.stated else "its total may leave one out"
        return f"{opening}; each line’s cost agrees, so {guess}"


def _lines(numbers: Sequence[int]) -> str:
    named = [str(number) for number in numbers[:_MOST_LINES_NAMED]]
    more = [f"{len(numbers) - len(named)} more"] if len(numbers) > len(named) else []
    return f"{plural('line', len(numbers))} {listed(named + more)}"


def checked_totals(lines: list[Line], entries: list[Pasted]) -> Iterator[CheckedTotal]:
    """A total may be the sum of several things, and is checked against the first of them that it matches."""
    entries = [each for each in entries if not each.alternative]
    stated = [(line.number, total) for line in lines for total in line.totals if total.of == "cost"]
    repeated = Counter(total.sections for _, total in stated)
    numbers = [each.line for each in entries]
    headings = [0, *(line.number for line in lines if line.role == "heading")]
    last: dict[tuple[Section, ...], int] = {}

    @cache  # or a page of totals would add up every entry again for each
    def added(start: int, end: int, sections: tuple[Section, ...], by_heading: bool) -> CheckedTotal:
        counted = [each for each in entries[start:end] if _section(each, by_heading=by_heading) in sections]
        return CheckedTotal(
            ours=sum(each.paid for each in counted),
            differing=tuple(dict.fromkeys(each.line for each in counted if each.differences)),
            unpriced=tuple(dict.fromkeys(each.line for each in counted if each.is_unpriced)),
            has_costs=any(each.states_cost for each in counted),
        )

    for line, total in stated:
        start, end = last.get(total.sections, 0), bisect_right(numbers, line)
        last[total.sections] = end
        # A list of spells can give each its own total.
        stretches = [(start, end)] if repeated[total.sections] > 1 and start < end else []
        sums = [(*stretch, *way) for stretch in (*stretches, (0, len(entries))) for way in _ways_to_count(total)]
        if total.label.lower() in _VAGUE:
            sums.append((bisect_right(numbers, headings[bisect_left(headings, line) - 1]), end, SECTIONS, False))
        found = next((each for way in sums if (each := added(*way)).ours == total.points), added(*sums[0]))
        label = total.label.title() if total.label.isupper() or total.label.islower() else total.label
        yield replace(found, line=line, label=label, stated=total.points, is_whole=total.is_whole)


def _section(entry: Pasted, *, by_heading: bool) -> Section:
    """A Talent under `Skills` may be in their total. A Complication or equipment is in no total but its own."""
    own = entry.ability.section
    return entry.under if by_heading and entry.under and own in PAID_SECTIONS else own


def _ways_to_count(total: Total) -> Iterator[tuple[tuple[Section, ...], bool]]:
    """The sections that a total may add up, the likeliest first; and whether an entry is in that of its heading."""
    beyond_characteristics = PAID_SECTIONS[1:], False
    if total.is_whole:
        yield PAID_SECTIONS, False
    elif {"powers", "skills"} <= set(total.sections):
        yield beyond_characteristics
    if total.sections:
        yield total.sections, "complications" not in total.sections
        yield total.sections, False
    if "powers" in total.sections or (total.is_whole and "abilities" in total.label.lower()):
        yield beyond_characteristics
