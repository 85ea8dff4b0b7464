"""Giving and ending waivers. The caller holds the character's lock."""

from collections.abc import Iterable

from django.db.models import QuerySet
from django.utils import timezone

from builder.models import Campaign, Character, User, Waiver
from builder.queries.drafts import drafts_in_force, sheet_of
from builder.storage.formats import FINDING
from builder.storage.prepared import Prepared
from builder.storage.rows import Draft
from rules.build.switching import all_on
from rules.checks.findings import Finding


def give_waivers(character: Character, findings: Iterable[Finding], gm: User, reason: str) -> None:
    # Two faults of one ability can share a key, and then the larger covers the other.
    largest = {finding.key: finding for finding in sorted(findings, key=lambda each: each.by)}
    _end(character, [each.pk for each in _live(character) if each.key in largest])
    given = {"character": character, "campaign": character.campaign, "reason": reason, "made_by": gm}
    Waiver.objects.bulk_create(
        Waiver(key=key, stored_finding=FINDING.dump(finding), **given) for key, finding in largest.items()
    )


def end_spent_waivers(character: Character, draft: Draft | None = None) -> None:
    """End those whose breach has gone. Call it before anything that could bring a breach back.

    Ending them no sooner lets a value be retyped, or a change undone, without asking the GM again.
    """
    character = character.keeper
    live = _live(character) if character.answers_to_a_gm else []
    if not live:
        return
    draft = draft or drafts_in_force([character])[character.pk]
    spent = _without_a_breach(live, draft)
    if spent:
        # Switching something off only tries the build without it.
        spent = _without_a_breach(spent, Draft(all_on(draft.build), draft.rules))
    _end(character, [each.pk for each in spent])


def price_ahead(characters: Iterable[Character]) -> None:
    """Call it before taking their locks. `end_spent_waivers` then finds each Sheet made, unless it has changed."""
    keepers = {each.keeper.pk: each.keeper for each in characters}
    waived = {each.character_id for each in _not_ended.objects(list(keepers))}
    for draft in drafts_in_force(keepers[pk] for pk in waived).values():
        sheet_of(draft)


def end_every_waiver(campaign: Campaign, characters: list[Character]) -> None:
    Waiver.objects.filter(character__in=characters, campaign=campaign, ended_at=None).update(ended_at=timezone.now())


@Prepared
def _not_ended(character: list[int]) -> QuerySet[Waiver]:
    return Waiver.objects.filter(character__in=character, ended_at=None).only("key", "character", "campaign")


def _live(character: Character) -> list[Waiver]:
    return [each for each in _not_ended.objects([character.pk]) if each.campaign_id == character.campaign_id]


def _without_a_breach(waivers: list[Waiver], draft: Draft) -> list[Waiver]:
    keys = {finding.key for finding in sheet_of(draft).findings}
    return [each for each in waivers if each.key not in keys]


def _end(character: Character, waivers: list[int]) -> None:
    if waivers:
        character.waivers.filter(pk__in=waivers).update(ended_at=timezone.now())
