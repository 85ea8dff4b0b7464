"""Who holds what, and who may see it change hands."""

from collections.abc import Iterable
from hashlib import sha256

from django.db.models import Q, QuerySet

from builder.models import Campaign, Character, Move, Revision, Stash, User
from builder.models.play import PlayState
from builder.queries.campaigns import party_characters
from builder.queries.drafts import drafts_in_force
from builder.queries.libraries import campaign_library
from builder.storage.formats import VITALS
from rules.treasure import Holding, Parcel
from rules.treasure.reading import read_parcel


def stash_of(campaign: Campaign) -> Stash:
    """It has no row until it is first changed."""
    return Stash.objects.filter(campaign=campaign).first() or Stash(campaign=campaign)


def holdings_of(characters: Iterable[Character]) -> dict[Character, Holding]:
    characters = list(characters)
    drafts, states = drafts_in_force(characters), PlayState.objects.filter(character__in=characters)
    used = {each.pk: VITALS.load(each.stored).condition.charges_used for each in states}
    return {each: Holding(build=drafts[each.pk].build, charges_used=used.get(each.pk, {})) for each in characters}


def read_gift(text: str, campaign: Campaign) -> tuple[Parcel, str]:
    """The treasure in what a GM has typed as a gift, and the write-ups."""
    return read_parcel(text, campaign_library(campaign), campaign.rules.ruleset)


def equipment_moved_since(revision: Revision) -> QuerySet[Character]:
    """Its character, if a piece has come to it or left it since."""
    return Character.objects.filter(pk=revision.character_id, equipment_moved_at__gt=revision.submitted_at)


def approved_revisions(campaign: Campaign) -> QuerySet[Revision]:
    return campaign.revisions.filter(state=Revision.State.APPROVED)


def unapproved_with_belongings(campaign: Campaign) -> QuerySet[Character]:
    """Those that came with coins or gear and have yet to be approved. A copy could otherwise enrich its original."""
    approved = approved_revisions(campaign).values("character")
    return campaign.characters.filter(brought_belongings=True).exclude(pk__in=approved)


def concerning(user: User) -> Q:
    """The Moves to or from their characters."""
    return Q(giver__owner=user) | Q(receiver__owner=user)


def moves_to_see(user: User, campaign: Campaign, *, gm: bool) -> QuerySet[Move]:
    """A player sees the Stash's, and those of their own heroes."""
    moves = campaign.moves.select_related("user")
    return moves if gm else moves.filter(Q(of_stash=True) | concerning(user))


def treasure_version(user: User, campaign: Campaign, *, gm: bool) -> str:
    """Changes with what this person's Treasure page shows, and not with what is kept from them."""
    heroes = [(each.pk, each.version if gm or each.owner == user else each.name) for each in party_characters(campaign)]
    latest = moves_to_see(user, campaign, gm=gm).values_list("pk", flat=True).first()
    waiting = sorted(unapproved_with_belongings(campaign).filter(owner=user).values_list("pk", flat=True))
    return sha256(ascii((gm, heroes, latest, waiting, stash_of(campaign).sale_percent)).encode()).hexdigest()[:16]
