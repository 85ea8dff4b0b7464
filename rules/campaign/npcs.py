"""The rules that an NPC is made under."""

from dataclasses import replace

from rules.campaign.campaign_rules import CampaignRules, without_characteristic_maxima
from rules.campaign.presets import without_limits
from rules.core.memo import remembered


@remembered
def for_npc(rules: CampaignRules) -> CampaignRules:
    """The same entries at the same costs, with no budget, no caps and no maximum above which points cost double."""
    return replace(
        without_characteristic_maxima(without_limits(rules)),
        npc=True,
        total_points=CampaignRules.total_points,
        matching_complications=0,
        template_maxima=(),
        skill_maximum=None,
    )
