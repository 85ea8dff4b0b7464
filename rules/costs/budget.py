"""Points spent against points available."""

from collections.abc import Iterable
from dataclasses import dataclass

from rules.build import PAID_SECTIONS, SECTION_NAMES, SECTIONS, Section
from rules.campaign import CampaignRules
from rules.core.text import points_text
from rules.costs.pricing import Priced


@dataclass(frozen=True)
class Points:
    by_section: dict[Section, int]
    total: int  # the budget, which already includes the Matching Complications
    matching: int
    complications: int
    shortfall: int
    experience: int
    available: int
    spent: int
    left: int
    working: str
    budgeted: bool = True  # False for an NPC, which has just the points that it spends

    @property
    def budget(self) -> int:
        """What is available once the Matching Complications are taken."""
        return self.available + self.shortfall

    @property
    def unspent(self) -> int:
        return self.budget - self.spent


def _without_budget(paid: dict[Section, int], complications: int, experience: int) -> Points:
    spent = sum(paid.values())
    terms = " + ".join(f"{points} in {SECTION_NAMES[section]}" for section, points in paid.items() if points)
    return Points(
        by_section=paid,
        total=spent - experience,
        matching=0,
        complications=complications,
        shortfall=0,
        experience=experience,
        available=spent,
        spent=spent,
        left=0,
        working=f"{terms.replace('+ -', '- ')} = {spent} in all" if terms else "Nothing is bought",
        budgeted=False,
    )


def _working(total: int, experience: int) -> str:
    budget = total + experience
    text = f"{points_text(budget)} to spend"
    if experience:
        text += f": {total} {'+' if experience > 0 else '-'} {abs(experience)} experience"
    return text


def count_points(priced: Iterable[Priced], rules: CampaignRules, experience: int) -> Points:
    by_section = dict.fromkeys(SECTIONS, 0)
    for item in priced:
        by_section[item.ability.section] += item.paid
    taken = by_section["complications"]
    paid = {section: by_section[section] for section in PAID_SECTIONS}
    if rules.npc:
        return _without_budget(paid, taken, experience)
    shortfall = max(0, rules.matching_complications - taken)
    available = rules.total_points - shortfall + experience
    spent = sum(paid.values())
    return Points(
        by_section=paid,
        total=rules.total_points,
        matching=rules.matching_complications,
        complications=taken,
        shortfall=shortfall,
        experience=experience,
        available=available,
        spent=spent,
        left=available - spent,
        working=_working(rules.total_points, experience),
    )
