"""Rules with one more Skill, one more Limitation and one changed cost."""

from dataclasses import dataclass
from fractions import Fraction

from rules.campaign import CampaignRules, ChangedCost
from rules.catalogue import Entry

SEA_LORE = Entry(
    key="sea-lore",
    name="Sea Lore",
    kind="skill",
    summary="Read tides, currents and weather.",
    hdc="SEA_LORE",
    pricing="skill",
    rolls={"int": {"base": Fraction(4), "per_level": Fraction(2)}},
    levels_name="Bonus to the roll",
    roll="skill",
)
TIDE_BOUND = Entry(key="tide-bound", name="Tide-Bound", kind="limitation", hdc="TIDE_BOUND", base=Fraction(-1, 2))


@dataclass(frozen=True, kw_only=True)
class SeaRules(CampaignRules):
    changed_costs: tuple = (ChangedCost("flight", per_level=Fraction(2)),)

    def own_entries(self):
        return (SEA_LORE, TIDE_BOUND)
