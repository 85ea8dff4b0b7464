"""A character's choices under the rules, the experience and the gifts that are in force."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cached_property
from typing import Any

from django.db.models import Max, QuerySet, Sum

from builder.models import Campaign, Character, LedgerEntry, Revision
from builder.models.workbenches import as_subclass
from builder.queries.companions import part_of
from builder.queries.grants import with_grants
from builder.queries.libraries import issued_equipment
from builder.queries.party_property import funds_of
from builder.storage.formats import ABILITY, rules_from
from builder.storage.prepared import Prepared
from builder.storage.rows import Draft, load_builds
from rules.build import Ability, Build, Companion
from rules.build.companions import throughout, with_each
from rules.campaign import CampaignRules
from rules.campaign.extra_characteristics import with_extra_characteristics
from rules.campaign.npcs import for_npc
from rules.catalogue import Catalogue
from rules.core.memo import remembered
from rules.costs.party_property import Funds
from rules.sheet import Sheet, make_sheet
from rules.treasure.restoring import without_lost_treasure


def drafts_in_force(characters: Iterable[Character]) -> dict[int, Draft]:
    """Each character's choices, under its campaign's rules if it has one. Select `campaign` with them."""
    characters = [as_subclass(each) if each.kind == Character.Kind.COMPANION else each for each in characters]
    keepers = list({each.keeper.pk: each.keeper for each in characters}.values())
    builds, ledgers = load_builds(keepers), Ledgers(keepers)
    in_force = {keeper.pk: ledgers.apply_to(keeper, Draft(builds[keeper.pk], _rules_of(keeper))) for keeper in keepers}
    return {each.pk: part_of(in_force[each.keeper.pk], each) for each in characters}


def _rules_of(keeper: Character) -> CampaignRules:
    return keeper.campaign.rules if keeper.campaign else rules_from(keeper.own_rules)


def _pasted_for(workbench: Character) -> Character:
    return Character.objects.select_related("campaign").get(paste_workbench=workbench.pk)


def catalogue_for(character: Character) -> Catalogue:
    """What it can buy, without reading its abilities."""
    if character.kind == Character.Kind.PASTE_WORKBENCH:
        return catalogue_for(_pasted_for(character))
    if character.kind == Character.Kind.COMPANION:
        return catalogue_for(as_subclass(character).keeper)
    return _rules_of(character).ruleset


@remembered
def _with_in_campaign(rules: CampaignRules, in_campaign: bool) -> CampaignRules:
    return rules if rules.in_campaign == in_campaign else replace(rules, in_campaign=in_campaign)


@Prepared
def _gifts_and_awards(characters: list[int]) -> QuerySet[LedgerEntry, tuple[Any, ...]]:
    """A row for each gift, and one for all the awards."""
    entries = LedgerEntry.objects.filter(character__in=characters, state=LedgerEntry.State.COUNTS)
    summed = entries.values_list("character", "campaign", "stored_ability").annotate(Sum("points"), last=Max("pk"))
    return summed.order_by("last")


class Ledgers:
    """The experience and gifts that these characters have had from their GMs, read in one query."""

    def __init__(self, characters: list[Character]) -> None:
        self._in_campaigns = in_campaigns(characters)
        self._experience: Counter[tuple[int, int | None]] = Counter()
        self._grants: dict[tuple[int, int | None], dict[str, Ability]] = defaultdict(dict)
        for pk, campaign, gift, points, _ in _gifts_and_awards.rows([each.pk for each in self._in_campaigns]):
            self._experience[pk, campaign] += points
            if gift and (stored := json.loads(gift)):
                self._grants[pk, campaign][stored["id"]] = ABILITY.load(stored)

    def experience_of(self, character: Character) -> int:
        return self._experience[character.pk, character.campaign_id]

    def apply_to(self, character: Character, stored: Draft) -> Draft:
        """In a campaign the rules, the experience and the gifts are the GM's, whatever the character itself says."""
        build, rules = stored.build, stored.rules
        beside: tuple[Ability, ...] = ()
        if character.kind == Character.Kind.PASTE_WORKBENCH:
            subject = _pasted_for(character)
            today = drafts_in_force([subject])[subject.pk]
            rules, beside = today.rules, today.build.abilities
        if campaign := character.campaign:
            key = character.pk, campaign.pk
            build, rules = _as_given(build, campaign, self._experience[key], self._grants[key]), campaign.rules
            build = self._companions_as_given(build, character.pk, campaign)
        rules = for_npc(rules) if character.is_npc else _with_in_campaign(rules, character.answers_to_a_gm)
        draft = Draft(throughout(build, lambda each: with_extra_characteristics(each, rules)), rules, beside)
        return with_funds(draft, self._funds[character.pk]) if character.is_party_property else draft

    @cached_property
    def _funds(self) -> dict[int, Funds]:
        return funds_of(each for each in self._in_campaigns if each.is_party_property)

    @cached_property
    def _companions_experience(self) -> Counter[tuple[int, int | None, str]]:
        entries = LedgerEntry.objects.filter(
            character__companion__keeper__in=self._in_campaigns, state=LedgerEntry.State.COUNTS
        )
        experience: Counter[tuple[int, int | None, str]] = Counter()
        columns = ("character__companion__keeper", "campaign", "character__companion__ref", "points")
        for keeper, campaign, ref, points in entries.values_list(*columns):
            experience[keeper, campaign, ref] += points
        return experience

    def _companions_as_given(self, owner: Build, keeper: int, campaign: Campaign) -> Build:
        """A companion can be awarded experience, but is granted no abilities."""

        def given(companion: Companion) -> Companion:
            experience = self._companions_experience[keeper, campaign.pk, companion.id]
            build = _as_given(companion.build, campaign, experience, {})
            return replace(companion, build=self._companions_as_given(build, keeper, campaign))

        return with_each(owner, given)


def sheet_of(draft: Draft) -> Sheet:
    """The same object until the character changes, since an edit starts from the Sheet that the last one left."""
    abilities = draft.build.abilities
    return _last_sheet(abilities[0], draft.build, draft.rules) if abilities else make_sheet(draft.build, draft.rules)


@remembered
def _last_sheet(kept_on: Ability, build: Build, rules: CampaignRules) -> Sheet:
    return make_sheet(build, rules)


def with_funds(draft: Draft, funds: Funds) -> Draft:
    """The party's property has the campaign's rules, with what has been put into it for a budget."""
    allowance = funds.allowance(draft.build, draft.rules)
    return replace(draft, rules=allowance.rules, allowance=allowance, funds=funds)


def _as_given(build: Build, campaign: Campaign, experience: int, grants: Mapping[str, Ability]) -> Build:
    equipped = any(ability.section == "equipment" for ability in build.abilities)
    issued = issued_equipment(campaign) if equipped else ()
    abilities = with_grants(build.abilities, grants, issued, campaign.rules.ruleset)
    return replace(build, experience=experience, abilities=abilities)


def under_todays_rules(character: Character, revision: Revision) -> Draft:
    """A revision's choices, with the rules, experience and gifts that the character has now."""
    today = Ledgers([character]).apply_to(character, Draft(revision.build, revision.rules))
    return today.with_changes(abilities=without_lost_treasure(revision.build, today.build.abilities))


def in_campaigns(characters: list[Character]) -> list[Character]:
    return [character for character in characters if character.campaign_id]
