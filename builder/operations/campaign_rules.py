"""The GM's changes to a campaign's rules."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from django.urls import reverse

from builder.models import Campaign, Character, ItemWorkbench, User
from builder.operations.locks import locked, locked_campaign
from builder.operations.notices import tell
from builder.operations.waivers import end_spent_waivers
from builder.queries.access import live_characters
from builder.queries.rule_changes import RuleChange, preview_rule_changes
from builder.storage.formats import RULES
from rules.campaign import CampaignRules
from rules.campaign.presets import with_changes
from rules.checks.findings import Finding

RulesEdit = Callable[[CampaignRules], CampaignRules]


def change_rules(campaign: Campaign, changes: dict[str, Any], by: User | None = None, **columns: Any) -> None:
    """`changes` are fields of CampaignRules, and `columns` the campaign's own. The rest stay as they now are."""
    edit_rules(campaign, lambda rules: with_changes(rules, **changes), by, **columns)


def edit_rules(campaign: Campaign, edit: RulesEdit, by: User | None = None, **columns: Any) -> None:
    """`edit` gets the rules as they are under the lock, so that what another GM has just saved is kept."""
    with locked_campaign(campaign) as current:
        rules = edit(current.rules)
        party = live_characters().filter(campaign=current, kind=Character.Kind.PLAYER)
        for character in party.order_by("pk"):
            with locked(character) as locked_character:
                end_spent_waivers(locked_character)
        effects = preview_rule_changes(party, rules)
        Campaign.objects.filter(pk=current.pk).update(stored_rules=RULES.dump(rules), **columns)
        # A workbench is in no campaign, so it holds a copy of the rules.
        workbenches = ItemWorkbench.objects.filter(item__campaign=current)
        workbenches.update(own_rules=RULES.dump(replace(rules, in_campaign=False)))
        _tell_players(effects, by)


def _tell_players(effects: list[RuleChange], by: User | None) -> None:
    """One notice for each character. A new breach takes priority over a changed figure."""
    told = set()
    for effect in sorted(effects, key=lambda each: not each.worse):
        character = effect.character
        if character.pk not in told and character.owner != by and (effect.worse or effect.lost or effect.figures):
            told.add(character.pk)
            tell([character.owner], _news(effect), reverse("review", args=[character.pk]), about=character)


def _news(effect: RuleChange) -> str:
    subject = f"revision {effect.revision.number} of {effect.character}" if effect.revision else str(effect.character)
    if effect.worse:
        return f"The rules have changed, and {subject} now breaks them: {_first_of(effect.worse)}."
    if effect.lost:
        return f"The rules have changed, and that clears a warning on {subject}: {_first_of(effect.lost)}."
    return f"The rules have changed, and with them the figures of {subject}."


def _first_of(findings: tuple[Finding, ...]) -> str:
    more = f", and {len(findings) - 1} more" if len(findings) > 1 else ""
    return findings[0].what + more
