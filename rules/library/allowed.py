"""What a campaign's rules keep out of the choices that are made for a player."""

from rules.build import Ability
from rules.campaign import CampaignRules
from rules.campaign.magic_needs import retired_keys
from rules.checks.breaches import campaign_findings
from rules.costs.pricing import price_alone


def is_restricted(ability: Ability, rules: CampaignRules) -> bool:
    """Whether anything in it is banned, or needs the GM's consent."""
    findings = campaign_findings((price_alone(ability, rules),), rules)
    return any(each.key.startswith(("banned:", "ask-first:")) for each in findings)


def is_withheld(ability: Ability, rules: CampaignRules) -> bool:
    """Whether it is a free Skill that this campaign does not give. A template leaves such a one out."""
    if ability.training != "everyman" or not (rules.in_campaign or rules.everyman_skills):
        return False
    listed = ability.key in rules.everyman_skills and ability.key not in retired_keys(rules)
    return not listed or is_restricted(ability, rules)
