"""Whom a change to a campaign's rules affects, as `campaigns/rule_effects.html` shows it."""

from typing import Any

from builder.forms.campaign_rules import stamp
from builder.models import Campaign
from builder.queries.access import live_characters
from builder.queries.npcs import latest_npcs
from builder.queries.rule_changes import preview_rule_changes
from rules.campaign import CampaignRules
from rules.checks.findings import digest

MOST_NPCS = 12  # each is priced twice, so only the latest to be changed are checked


def unseen_effects(campaign: Campaign, rules: CampaignRules, seen: str, *, overtaken: bool) -> dict[str, Any]:
    """What the GM must see before `rules` are saved. Empty if there is nothing, or `seen` is its stamp.

    `overtaken` says that another GM has changed the same thing since the form was opened.
    """
    npcs = list(latest_npcs(campaign).values_list("pk", flat=True))
    unchecked = npcs[MOST_NPCS:] if rules != campaign.rules else []
    effects = preview_rule_changes(live_characters().filter(campaign=campaign).exclude(pk__in=npcs[MOST_NPCS:]), rules)
    shown = stamp(rules, [(effect.character.pk, digest(effect.gained)) for effect in effects])
    if overtaken or ((effects or unchecked) and seen != shown):
        affected = len({effect.character.pk for effect in effects})
        return {
            "effects": effects,
            "shown": shown,
            "overtaken": overtaken,
            "affected": affected,
            "unchecked": len(unchecked),
        }
    return {}
