"""Points spent against points available."""

from collections.abc import Iterable
from dataclasses import dataclass

from rules.build import PAID_SECTIONS, SECTIONS, Section
from rules.campaign import CampaignRules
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


def count_points(priced: Iterable[Priced], rules: CampaignRules, experience: int) -> Points:
    by_section = dict.fromkeys(SECTIONS, 0)
    for item in priced:
        by_section[item.ability.section] += item.paid
    taken = by_section["complications"]
    shortfall = max(0, rules.matching_complications - taken)
    available = rules.total_points - shortfall + experience
    spent = sum(by_section[section] for section in PAID_SECTIONS)
    working = f"{rules.total_points} Total Points"
    if shortfall:
        working += f" - {shortfall} for Complications not taken"
    if experience:
        working += f" {'+' if experience > 0 else '-'} {abs(experience)} experience"
    return Points(
        by_section={section: by_section[section] for section in PAID_SECTIONS},
        total=rules.total_points,
        matching=rules.matching_complications,
        complications=taken,
        shortfall=shortfall,
        experience=experience,
        available=available,
        spent=spent,
        left=available - spent,
        working=f"{working} = {available} to spend",
    )
