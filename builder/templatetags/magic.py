from django import template

from rules.campaign import CampaignRules
from rules.campaign.magic import MagicSystem
from rules.checks.findings import Finding, Mend
from rules.wording.magic import system_sentences

register = template.Library()


@register.filter
def in_words(system: MagicSystem, rules: CampaignRules) -> str:
    return " ".join(system_sentences(system, rules))


@register.filter
def mends_of(mends_by_finding: dict[str, tuple[Mend, ...]] | None, finding: Finding) -> tuple[Mend, ...]:
    """Only a page that can edit the character has any."""
    return mends_by_finding.get(finding.key, ()) if mends_by_finding else ()
