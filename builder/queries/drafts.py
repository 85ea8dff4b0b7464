"""A character's choices under the rules, the experience and the gifts that are in force."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import replace

from builder.models import Character, LedgerEntry, Revision
from builder.queries.grants import with_grants
from builder.queries.libraries import issued_equipment
from builder.storage.formats import ABILITY, rules_from
from builder.storage.rows import Draft, load_drafts
from rules.build import Ability
from rules.campaign import CampaignRules
from rules.campaign.extra_characteristics import with_extra_characteristics
from rules.catalogue import Catalogue
from rules.core.memo import remembered
from rules.treasure.restoring import without_lost_treasure


def drafts_in_force(characters: Iterable[Character]) -> dict[int, Draft]:
    """Each character's choices, under its campaign's rules if it has one. Select `campaign` with them."""
    characters = list(characters)
    stored, ledgers = load_drafts(characters), Ledgers(characters)
    return {character.pk: ledgers.apply_to(character, stored[character.pk]) for character in characters}


def _pasted_for(workbench: Character) -> Character:
    return Character.objects.select_related("campaign").get(paste_workbench=workbench.pk)


def catalogue_for(character: Character) -> Catalogue:
    """What it can buy, without reading its abilities."""
    if character.kind == Character.Kind.PASTE_WORKBENCH:
        return catalogue_for(_pasted_for(character))
    return (character.campaign.rules if character.campaign else rules_from(character.own_rules)).ruleset


@remembered
def _with_in_campaign(rules: CampaignRules, in_campaign: bool) -> CampaignRules:
    return rules if rules.in_campaign == in_campaign else replace(rules, in_campaign=in_campaign)


class Ledgers:
    """The experience and gifts that these characters have had from their GMs, read in one query."""

    def __init__(self, characters: list[Character]) -> None:
        self._experience: Counter[tuple[int, int | None]] = Counter()
        self._grants: dict[tuple[int, int | None], dict[str, Ability]] = defaultdict(dict)
        entries = LedgerEntry.objects.filter(character__in=in_campaigns(characters), state=LedgerEntry.State.COUNTS)
        for pk, campaign, points, gift in entries.values_list("character", "campaign", "points", "stored_ability"):
            self._experience[pk, campaign] += points
            if gift:
                self._grants[pk, campaign][gift["id"]] = ABILITY.load(gift)

    def apply_to(self, character: Character, stored: Draft) -> Draft:
        """In a campaign the rules, the experience and the gifts are the GM's, whatever the character itself says."""
        build, rules = stored.build, stored.rules
        beside: tuple[Ability, ...] = ()
        if character.kind == Character.Kind.PASTE_WORKBENCH:
            subject = _pasted_for(character)
            today = drafts_in_force([subject])[subject.pk]
            rules, beside = today.rules, today.build.abilities
        if character.campaign:
            key = character.pk, character.campaign_id
            equipped = any(ability.section == "equipment" for ability in build.abilities)
            issued = issued_equipment(character.campaign) if equipped else ()
            abilities = with_grants(build.abilities, self._grants[key], issued, character.campaign.rules.ruleset)
            build, rules = (
                replace(build, experience=self._experience[key], abilities=abilities),
                character.campaign.rules,
            )
        rules = _with_in_campaign(rules, character.answers_to_a_gm)
        return Draft(with_extra_characteristics(build, rules), rules, beside)


def under_todays_rules(character: Character, revision: Revision) -> Draft:
    """A revision's choices, with the rules, experience and gifts that the character has now."""
    today = Ledgers([character]).apply_to(character, Draft(revision.build, revision.rules))
    return today.with_changes(abilities=without_lost_treasure(revision.build, today.build.abilities))


def in_campaigns(characters: list[Character]) -> list[Character]:
    return [character for character in characters if character.campaign_id]
