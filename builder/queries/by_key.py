"""One character, with its campaign. Every edit reads it twice: for the access check, and again under its lock."""

from django.db.models import BigIntegerField, QuerySet
from django.http import Http404

from builder.models import Campaign, Character
from builder.storage.prepared import Prepared


@Prepared
def _characters(keys: list[int]) -> QuerySet[Character]:
    return Character.objects.filter(pk__in=keys)


@Prepared
def _locked_characters(keys: list[int]) -> QuerySet[Character]:
    # `no_key` lets a press at the table add rows that refer to heroes in any order, which could otherwise deadlock.
    return Character.objects.select_for_update(no_key=True).filter(pk__in=keys)


@Prepared
def _campaigns(keys: list[int]) -> QuerySet[Campaign]:
    return Campaign.objects.filter(pk__in=keys)


def character_or_404(pk: int, *, lock: bool = False) -> Character:
    query = _locked_characters if lock else _characters
    character = query.first(pk) if pk <= BigIntegerField.MAX_BIGINT else None
    if character is None:
        raise Http404
    if character.campaign_id:
        character.campaign = _campaigns.first(character.campaign_id)
    return character
