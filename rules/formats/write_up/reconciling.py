"""The last stage: sets each total that the text states beside ours, and says where any difference lies."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rules.build import PAID_SECTIONS, Section
from rules.formats.write_up.page.headings import Total
from rules.formats.write_up.page.sorting import Heading
from rules.formats.write_up.settling import Pasted
from rules.wording.phrases import listed

_MOST_LINES_NAMED = 8


@dataclass(frozen=True)
class CheckedTotal:
    line: int
    label: str
    stated: int
    ours: int
    differing: tuple[int, ...]  # the lines in it whose own figures differ from ours
    unpriced: tuple[int, ...]  # and those that are counted at whatever cost they state
    is_whole: bool
    has_costs: bool  # whether any of its lines states one

    @property
    def matches(self) -> bool:
        return self.ours == self.stated

    def __str__(self) -> str:
        opening = f"{self.label}, {self.ours} of {self.stated}"
        unpriced = f"{_lines(self.unpriced)} {'is' if len(self.unpriced) == 1 else 'are'} not priced"
        if self.matches:
            return f"{opening}: matches the text" + (f", but {unpriced}" if self.unpriced else "")
        gap = abs(self.stated - self.ours)
        points = f"{gap} point{'' if gap == 1 else 's'}"
        opening += f": {points} {'less' if self.ours < self.stated else 'more'} than the text says"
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
    return f"line{'' if len(numbers) == 1 else 's'} {listed(named + more)}"


def checked_totals(headings: list[Heading], entries: list[Pasted]) -> Iterator[CheckedTotal]:
    entries = [each for each in entries if not each.alternative]
    stated = [(each.line.number, total) for each in headings for total in each.totals if total.of == "cost"]
    repeated = Counter(total.sections for _, total in stated)
    numbers, sections = [each.line for each in entries], [each.line.number for each in headings if each.section]
    last: dict[tuple[Section, ...], int] = {}

    def between(after: int, line: int) -> list[Pasted]:
        return entries[bisect_right(numbers, after) : bisect_right(numbers, line)]

    for line, total in stated:
        # A list of spells can give each its own total.
        since = between(last.get(total.sections, 0), line) if repeated[total.sections] > 1 else []
        last[total.sections] = line
        under = between([0, *sections][bisect_left(sections, line)], line)
        ways = [way for stretch in (since, entries) if stretch for way in _ways_to_count(total, stretch, under)] or [[]]
        counted = next((way for way in ways if sum(each.paid for each in way) == total.points), ways[0])
        yield CheckedTotal(
            line,
            total.label.title() if total.label.isupper() or total.label.islower() else total.label,
            total.points,
            ours=sum(each.paid for each in counted),
            differing=tuple(dict.fromkeys(each.line for each in counted if each.differences)),
            unpriced=tuple(dict.fromkeys(each.line for each in counted if each.is_unpriced)),
            is_whole=not total.sections,
            has_costs=any(each.states_cost for each in counted),
        )


def _ways_to_count(total: Total, entries: list[Pasted], under: list[Pasted]) -> Iterator[list[Pasted]]:
    """What a total may be the sum of, the likeliest first. `under` is what stands under its own heading."""

    def of(sections: Sequence[Section]) -> list[Pasted]:
        return [each for each in entries if each.ability.section in sections]

    label, beyond_characteristics = total.label.lower(), PAID_SECTIONS[1:]
    if not total.sections:
        yield of(PAID_SECTIONS)
        if "abilities" in label:
            yield of(beyond_characteristics)
        if label in ("total", "subtotal", "cost", "total points", "total value"):
            yield under
        return
    if {"powers", "skills"} <= set(total.sections):
        yield of(beyond_characteristics)
    paid = of(("complications",) if "complications" in total.sections else PAID_SECTIONS)
    yield [each for each in paid if (each.under or each.ability.section) in total.sections]
    yield of(total.sections)
    if "powers" in total.sections:
        yield of(beyond_characteristics)
