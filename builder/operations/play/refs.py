"""Who can be at a table, and what a fight calls each of them."""

import hashlib
import json
from collections.abc import Iterable
from datetime import timedelta

from django.db.models import Exists, OuterRef, Q, Subquery
from django.db.models.functions import Coalesce
from django.utils import timezone

from builder.models import Campaign, Character, Revision
from builder.models.play import LogEntry
from builder.queries.played import PLAYED
from builder.queries.roster import split_ref
from rules.play import Combatant, Fight

COPY = "copy of "
ROLLS_STAY_OPEN = timedelta(hours=1)

TableOwner = Campaign | Character  # a character outside a campaign has a table of its own


def table_owner_of(character: Character) -> TableOwner:
    return character.campaign or character.keeper


def is_secret(character: Character) -> bool:
    """An NPC in a campaign is, and so are its companions."""
    return character.keeper.kind == Character.Kind.NPC and character.campaign_id is not None


def ref_of(character: Character, *, copy: bool = False) -> str:
    """A copy has a condition of its own. Otherwise the combatant is the character itself."""
    return f"{COPY}{character.pk}" if copy else str(character.pk)


def is_copy(who: Combatant) -> bool:
    return who.ref.startswith(COPY)


def without_idle_npcs(campaign: Campaign, fight: Fight, wanted: Iterable[int]) -> Q:
    """An NPC is idle unless it or a companion is `wanted`, is fighting, has just rolled, or has an effect or a bonus.

    Nothing that the others show or do depends on an idle one, even if it is wounded.
    """
    fighting = [split_ref(who.ref.removeprefix(COPY))[0] for who in fight.combatants]
    rolls = LogEntry.objects.filter(character=OuterRef("pk"), at__gt=timezone.now() - ROLLS_STAY_OPEN)
    busy = campaign.characters.filter(
        Q(pk__in=[*wanted, *fighting])
        | Exists(rolls)
        | Q(play_state__stored__condition__has_any_keys=["on", "lasting", "form", "called"])
        | Q(play_state__stored__has_any_keys=["boost", "others"])  # `others` share a sheet, and may have any
    )
    return ~Q(kind=Character.Kind.NPC) | Q(pk__in=busy.values(keeper_pk=Coalesce("companion__keeper", "pk")))


def characters_in_play(campaign: Campaign, *filters: Q) -> dict[str, Character]:
    found = campaign.characters.filter(*filters, kind__in=PLAYED, deleted_at=None).order_by("name", "pk")
    # Some writes read every NPC's row, so what play does not need is left out.
    found = found.defer("own_rules", "hdc", "latest_requests", "equipment_moved_at")
    approved = campaign.revisions.filter(character=OuterRef("pk"), state=Revision.State.APPROVED)
    latest = Subquery(approved.order_by("-pk").values("pk")[:1])
    return {ref_of(each): each for each in found.annotate(approved=latest)}


def sheet_version(character: Character) -> str:
    """It changes with whatever could change the character's Fighter. `character` is from `characters_in_play`."""
    character = character.keeper
    rules = character.campaign.stored_rules if character.campaign else None
    parts = character.version, getattr(character, "approved", None), rules
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()[:16]
