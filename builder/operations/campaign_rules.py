"""The GM's changes to a campaign's rules."""

from typing import Any

from django.urls import reverse

from builder.access import live_characters
from builder.models import Campaign, Character, User
from builder.operations.editing import locked
from builder.operations.holding import held_campaign
from builder.operations.notices import tell
from builder.operations.waivers import end_spent_waivers
from builder.rule_effects import Effect, effects_of
from builder.stored import RULES
from rules.presets import with_changes


def change_rules(campaign: Campaign, changes: dict[str, Any], by: User | None = None, **columns: Any) -> None:
    """`changes` are fields of CampaignRules, and `columns` the campaign's own. The rest stay as they now are."""
    with held_campaign(campaign) as current:
        rules = with_changes(current.rules, **changes)
        party = live_characters().filter(campaign=current, kind=Character.Kind.PLAYER)
        for character in party.order_by("pk"):
            with locked(character) as held:
                end_spent_waivers(held)
        effects = effects_of(party, rules)
        Campaign.objects.filter(pk=current.pk).update(stored_rules=RULES.dump(rules), **columns)
        _tell_players(effects, by)


def _tell_players(effects: list[Effect], by: User | None) -> None:
    """Once for each character, and of a breach rather than of a figure."""
    told = set()
    for effect in sorted(effects, key=lambda each: not each.gained):
        character = effect.character
        if character.pk in told or character.owner == by or not (effect.gained or effect.figures):
            continue
        told.add(character.pk)
        subject = f"revision {effect.revision.number} of {character}" if effect.revision else str(character)
        if effect.gained:
            more = f", and {len(effect.gained) - 1} more" if len(effect.gained) > 1 else ""
            text = f"The rules have changed, and {subject} now breaks them: {effect.gained[0].what}{more}."
        else:
            text = f"The rules have changed, and with them the figures of {subject}."
        tell([character.owner], text, reverse("review", args=[character.pk]), about=character)
