"""The GM's changes to a campaign's rules."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.urls import reverse

from builder.models import Campaign, Character, ItemWorkbench, User, Waiver
from builder.operations.earlier_awards import ledger_entries_of
from builder.operations.locks import before_locking, locked, locked_campaign, read_again
from builder.operations.notices import tell
from builder.operations.waivers import end_spent_waivers, price_ahead
from builder.queries.access import live_characters
from builder.queries.rule_changes import RuleChange, preview_rule_changes
from builder.storage.formats import RULES
from rules.campaign import CampaignRules
from rules.campaign.presets import with_changes
from rules.checks.findings import Finding

RulesEdit = Callable[[CampaignRules], CampaignRules]


class _Basis(NamedTuple):
    """All that the effects of new rules on the party depend on."""

    old: CampaignRules
    new: CampaignRules
    library_stamp: str
    rows: list[list[tuple[Any, ...]]]


def _basis(campaign: Campaign, party: QuerySet[Character], new: CampaignRules) -> _Basis:
    heroes = list(party.order_by("pk"))
    rows: list[list[tuple[Any, ...]]] = [
        [(each.pk, each.version, each.changed_at) for each in heroes],
        list(ledger_entries_of(heroes).values_list("pk", "state", "stored_ability")),
        list(campaign.revisions.order_by("pk").values_list("pk", "state")),
        list(Waiver.objects.filter(campaign=campaign, ended_at=None).values_list("pk")),
    ]
    return _Basis(campaign.rules, new, campaign.library_stamp, rows)


def change_rules(campaign: Campaign, changes: dict[str, Any], by: User | None = None, **columns: Any) -> None:
    """`changes` are fields of CampaignRules, and `columns` the campaign's own. The rest stay as they now are."""
    edit_rules(campaign, lambda rules: with_changes(rules, **changes), by, **columns)


def edit_rules(campaign: Campaign, edit: RulesEdit, by: User | None = None, **columns: Any) -> None:
    """`edit` gets the rules as they are under the lock, so that what another GM has just saved is kept."""
    campaign = read_again(campaign)
    party = live_characters().filter(campaign=campaign, kind=Character.Kind.PLAYER)
    price_ahead(party.all())
    effects_of = before_locking(
        lambda basis: preview_rule_changes(party, basis.new), _basis(campaign, party, edit(campaign.rules))
    )
    with locked_campaign(campaign) as current:
        rules = edit(current.rules)
        for character in party.order_by("pk"):
            with locked(character) as locked_character:
                end_spent_waivers(locked_character)
        effects = effects_of(_basis(current, party, rules))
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
