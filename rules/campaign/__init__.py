"""The rules that a character is built under, and the presets that they start from."""

from rules.campaign.campaign_rules import (
    CAP_NAMES,
    NAROSIA_STEPS,
    PRIMARIES,
    CampaignRules,
    Cap,
    ExtraCharacteristic,
    QuickStartStep,
    check_budget,
)
from rules.campaign.changed_costs import ChangedCost
from rules.campaign.ruleset import Ruleset, standard_ruleset

__all__ = [
    "CAP_NAMES",
    "NAROSIA_STEPS",
    "PRIMARIES",
    "CampaignRules",
    "Cap",
    "ChangedCost",
    "ExtraCharacteristic",
    "QuickStartStep",
    "Ruleset",
    "check_budget",
    "standard_ruleset",
]
