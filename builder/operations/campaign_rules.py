"""The GM's changes to a campaign's rules."""

from typing import Any

from builder.models import Campaign
from builder.operations.holding import held_campaign
from builder.stored import RULES
from rules.presets import with_changes


def change_rules(campaign: Campaign, changes: dict[str, Any], **columns: Any) -> None:
    """`changes` are fields of CampaignRules, and `columns` the campaign's own. The rest stay as they now are."""
    with held_campaign(campaign) as current:
        rules = RULES.dump(with_changes(current.rules, **changes))
        Campaign.objects.filter(pk=current.pk).update(stored_rules=rules, **columns)
