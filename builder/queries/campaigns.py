"""The lists on the home page and on a campaign's."""

from django.db.models import Q, QuerySet
from django.utils import timezone

from builder.models import Campaign, Character, Invite, LedgerEntry, Membership, Revision, User
from builder.models.revisions import BULKY
from builder.queries.access import campaigns_run_by

_LATEST_AWARDS = 100


def party_characters(campaign: Campaign, kind: str = Character.Kind.PLAYER) -> QuerySet[Character]:
    return campaign.characters.filter(kind=kind, deleted_at=None).select_related("owner").order_by("name", "pk")


def waiting_for(gm: User) -> QuerySet[Revision]:
    """The revisions that they could approve, the oldest first."""
    waiting = Revision.objects.filter(state=Revision.State.WAITING, campaign__in=campaigns_run_by(gm))
    waiting = waiting.exclude(character__owner=gm).order_by("submitted_at")
    return waiting.select_related("character__owner", "campaign").defer(*BULKY)


def requests_for(gm: User) -> QuerySet[LedgerEntry]:
    """The experience that characters have brought with them, and that this GM could accept."""
    asked = LedgerEntry.objects.filter(state=LedgerEntry.State.ASKED, campaign__in=campaigns_run_by(gm))
    there = asked.filter(character__deleted_at=None, character__companion__keeper__deleted_at=None)
    return there.select_related("character", "campaign")


def requests_of(character: Character) -> QuerySet[LedgerEntry]:
    """The experience that it and its companions ask for."""
    theirs = Q(character=character) | Q(character__companion__keeper=character, character__deleted_at=None)
    asked = LedgerEntry.objects.filter(theirs, campaign=character.campaign, state=LedgerEntry.State.ASKED)
    return asked.select_related("character")


def latest_awards(campaign: Campaign) -> QuerySet[LedgerEntry]:
    """With the gifts, for the characters that are still in it."""
    entries = campaign.ledger.filter(character__in=campaign.characters.filter(deleted_at=None))
    counted = entries.filter(state=LedgerEntry.State.COUNTS).select_related("character", "made_by")
    return counted.order_by("-day", "-pk")[:_LATEST_AWARDS]


def open_invites() -> QuerySet[Invite]:
    return Invite.objects.filter(expires_at__gt=timezone.now()).select_related("campaign", "made_by").order_by("pk")


def campaigns_depending_on(user: User) -> QuerySet[Campaign]:
    """Those with other members, and no other GM."""
    others = Membership.objects.exclude(user=user)
    with_others = campaigns_run_by(user).filter(pk__in=others.values("campaign"))
    return with_others.exclude(pk__in=others.filter(is_gm=True).values("campaign"))
