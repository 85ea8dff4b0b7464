"""The stacked bar of points by section, as shapes for an SVG, since the CSP allows no inline style."""

from dataclasses import dataclass

from rules.build import SECTION_NAMES
from rules.costs.budget import Points


@dataclass(frozen=True)
class BarSection:
    section: str
    name: str
    points: int
    start: str  # in hundredths of the bar
    width: str


@dataclass(frozen=True)
class PointsBar:
    sections: list[BarSection]
    limit: str  # where the budget ends
    over: int
    over_width: str


def points_bar(points: Points) -> PointsBar:
    whole = max(1, points.budget, sum(spent for spent in points.by_section.values() if spent > 0))
    sections, start = [], 0
    for section, spent in points.by_section.items():
        if spent > 0:
            shares = (f"{100 * part / whole:.2f}" for part in (start, spent))
            sections.append(BarSection(section, SECTION_NAMES[section], spent, *shares))
            start += spent
    over = max(0, -points.left)
    return PointsBar(sections, f"{100 * max(0, points.available) / whole:.2f}", over, f"{100 * over / whole:.2f}")
