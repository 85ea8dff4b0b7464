"""Who may see and do what. Whatever belongs to others is a 404, so that a stranger learns nothing."""

from django.core.exceptions import PermissionDenied
from django.db.models import Case, Exists, OuterRef, Q, QuerySet, When
from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from builder.models import Campaign, Character, Membership, User


class Request(HttpRequest):
    """A request that has passed the sign-in check."""

    user: User


def _runs_its_campaign(user: User) -> Exists:
    return Exists(Membership.objects.filter(campaign=OuterRef("campaign"), user=user, is_gm=True))


def live_characters() -> QuerySet[Character]:
    return Character.objects.filter(deleted_at=None).select_related("campaign", "owner")


def visible(user: User) -> QuerySet[Character]:
    """Each with `editable` set. A player's characters are theirs alone to edit; NPCs belong to all the GMs."""
    player = Q(kind=Character.Kind.PLAYER)
    own = Q(owner=user) & (player | Q(campaign=None))
    as_gm = _runs_its_campaign(user)
    editable = Case(When(own | (~player & as_gm), then=True), default=False)
    return live_characters().filter(own | as_gm).annotate(editable=editable)  # type: ignore[no-redef]


def character_to_see(request: Request, pk: int) -> Character:
    return get_object_or_404(visible(request.user), pk=pk)


def character_to_edit(request: Request, pk: int) -> Character:
    character = character_to_see(request, pk)
    if not character.editable:
        raise PermissionDenied("Only its player can change a character.")
    return character


def is_gm(user: User, campaign: Campaign | None) -> bool:
    return campaign is not None and campaign.memberships.filter(user=user, is_gm=True).exists()


def can_judge(user: User, character: Character) -> bool:
    """Nobody approves their own character, not even a GM."""
    return character.owner_id != user.pk and is_gm(user, character.campaign)


def character_to_judge(request: Request, pk: int) -> Character:
    character = character_to_see(request, pk)
    if not can_judge(request.user, character):
        raise PermissionDenied("Only a GM can do that, and not for a character of their own.")
    return character


def campaigns_of(user: User) -> QuerySet[Campaign]:
    return Campaign.objects.filter(memberships__user=user)


def campaign_to_see(request: Request, pk: int) -> Campaign:
    return get_object_or_404(campaigns_of(request.user), pk=pk)


def campaign_to_run(request: Request, pk: int) -> Campaign:
    campaign = campaign_to_see(request, pk)
    if not is_gm(request.user, campaign):
        raise PermissionDenied("Only the campaign's GM can do that.")
    return campaign
