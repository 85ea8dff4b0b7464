"""Rules with one more Skill, one more Limitation and one changed cost."""

from fractions import Fraction

from rules.campaign import CampaignRules, ChangedCost
from rules.campaign.house_entries import HouseModifier, HouseSkill

SEA_LORE = HouseSkill(
    key="sea-lore", name="Sea Lore", summary="Read tides, currents and weather.", characteristic="int", base=Fraction(4)
)
TIDE_BOUND = HouseModifier(key="tide-bound", name="Tide-Bound", value=Fraction(-1, 2))
AT_SEA = {
    "house_skills": (SEA_LORE,),
    "house_modifiers": (TIDE_BOUND,),
    "changed_costs": (ChangedCost("flight", per_level=Fraction(2)),),
}
SEA = CampaignRules(**AT_SEA)
