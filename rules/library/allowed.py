"""What a campaign's rules keep out of the choices that are made for a player."""

from rules.build import Ability
from rules.campaign import CampaignRules
from rules.checks.restrictions import restrictions, retired_in
from rules.costs.pricing import every, price_alone


def is_restricted(ability: Ability, rules: CampaignRules) -> bool:
    """Whether anything in it is banned, needs the GM's consent, or is a house rule that was removed."""
    held = list(every([price_alone(ability, rules)]))
    if any(any(retired_in(item)) for item in held):
        return True
    return rules.in_campaign and any(any(restrictions(item, rules)) for item in held)


def is_withheld(ability: Ability, rules: CampaignRules) -> bool:
    """Whether it is a free Skill that this campaign does not give. A template leaves such a one out."""
    if ability.training != "everyman" or not (rules.in_campaign or rules.everyman_skills):
        return False
    return ability.key not in rules.everyman_skills or is_restricted(ability, rules)
