"""A campaign's NPCs, found without reading their abilities."""

from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import QuerySet
from django.db.models.fields.json import KT
from django.db.models.functions import Left, Lower

from builder.models import Campaign, Character
from builder.queries.access import live_characters

_SEARCHED = 300  # letters of a description


class NpcHeading(NamedTuple):
    pk: int
    name: str
    group: str
    tags: list[str]
    description: str  # how it begins


def npcs_of(campaign: Campaign) -> QuerySet[Character]:
    return live_characters().filter(campaign=campaign, kind=Character.Kind.NPC).order_by(Lower("name"), "pk")


def latest_npcs(campaign: Campaign) -> QuerySet[Character]:
    """The last to be changed comes first."""
    return npcs_of(campaign).order_by("-changed_at", "-pk")


def npc_headings(npcs: QuerySet[Character]) -> list[NpcHeading]:
    description = Left(KT("profile__description"), _SEARCHED)
    rows = npcs.values_list("pk", "name", KT("profile__group"), "profile__tags", description)
    return [NpcHeading(pk, name, group or "", tags or [], words or "") for pk, name, group, tags, words in rows]


def ticked_npcs(campaign: Campaign, ticked: Iterable[str]) -> list[Character]:
    """Those that a list's checkboxes name, and that are still there."""
    return list(npcs_of(campaign).filter(pk__in=[each for each in ticked if each.isdecimal() and len(each) < 10]))


def names_in_use(campaign: Campaign) -> set[str]:
    """Of its heroes and NPCs, case-folded. A deleted one counts, since it can be brought back."""
    return {name.strip().casefold() for name in campaign.characters.values_list("name", flat=True)}
