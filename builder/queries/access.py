"""Who may see and do what. Whatever belongs to others is a 404, so that a stranger learns nothing."""

from collections.abc import Callable

from django.core.exceptions import PermissionDenied
from django.db.models import Case, Exists, OuterRef, Q, QuerySet, When
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404
from django_htmx.middleware import HtmxDetails

from builder.models import Campaign, Character, Companion, LedgerEntry, Membership, Revision, User
from builder.models.workbenches import as_subclass
from builder.queries.by_key import character_or_404
from rules.core.fields import RefusedError

_ONLY_ITS_PLAYER = "Only its player can change a character."


class Request(HttpRequest):
    """A request that has passed the sign-in check."""

    user: User
    htmx: HtmxDetails


def owner_only(request: Request) -> None:
    if not request.user.is_owner:
        raise Http404


def _runs_its_campaign(user: User) -> Exists:
    return Exists(Membership.objects.filter(campaign=OuterRef("campaign"), user=user, is_gm=True))


def _own(user: User) -> Q:
    return Q(owner=user) & (Q(kind=Character.Kind.PLAYER) | Q(campaign=None))


def _editable_by(user: User) -> Q:
    """Their own, and a GM's NPCs and party property. `Character.can_be_edited_by` adds what others let them edit."""
    return _own(user) | (~Q(kind=Character.Kind.PLAYER) & Q(_runs_its_campaign(user)))


def live_characters() -> QuerySet[Character]:
    return Character.objects.standing_alone().filter(deleted_at=None).select_related("campaign", "owner")


def names_alone(characters: QuerySet[Character]) -> QuerySet[Character]:
    """For a list to choose from, which may hold hundreds."""
    return characters.select_related(None).only("name", "campaign")


def visible(user: User) -> QuerySet[Character]:
    """Their own characters and those of the campaigns that they run, each with `editable` set."""
    theirs = Case(When(_editable_by(user), then=True), default=False)
    return live_characters().filter(_own(user) | _runs_its_campaign(user)).annotate(editable=theirs)  # type: ignore[no-redef]


def editable(user: User) -> QuerySet[Character]:
    return live_characters().filter(_editable_by(user))


def deleted_characters(user: User) -> QuerySet[Character]:
    return Character.objects.standing_alone().exclude(deleted_at=None).filter(_editable_by(user))


def shared_with(user: User) -> QuerySet[Character]:
    """The player characters of campaigns whose players may read each other's sheets, and nothing more."""
    sharing = campaigns_of(user).filter(sheets_shared=True)
    return live_characters().filter(kind=Character.Kind.PLAYER, campaign__in=sharing)


def character_to_see(request: Request, pk: int) -> Character:
    """For its player and its GMs."""
    character = get_object_or_404(live_characters(), pk=pk)
    # Its own player needs no query on the campaign's members.
    if character.owner_id == request.user.pk and character.kind == Character.Kind.PLAYER:
        character.editable = True
        return character
    character = get_object_or_404(visible(request.user), pk=pk)
    character.editable = character.editable or character.lets_gm_edit(request.user)
    return character


def party_property(user: User) -> QuerySet[Character]:
    """The vehicles and bases of the parties that they are in."""
    return live_characters().filter(kind=Character.Kind.PROPERTY, campaign__in=campaigns_of(user))


def _seen_or_the_partys(request: Request, pk: int) -> Character:
    try:
        return character_to_see(request, pk)
    except Http404:
        sheet = get_object_or_404(party_property(request.user), pk=pk)
    sheet.editable = sheet.can_be_edited_by(request.user)
    return sheet


def _editable_or_entrusted(request: Request, pk: int) -> Character:
    try:
        return character_to_edit(request, pk)
    except Http404:
        sheet = get_object_or_404(entrusted_to(request.user), pk=pk)
    sheet.editable = True
    return sheet


def entrusted_to(user: User) -> QuerySet[Character]:
    """The party's property that a GM lets them edit. They may not copy, share or delete it."""
    return live_characters().filter(party_property__editors__user=user)


def _or_companion(find: Callable[[Request, int], Character], request: Request, pk: int) -> Character:
    """A companion is open to exactly those who may do the same with its keeper."""
    try:
        return find(request, pk)
    except Http404:
        companion = get_object_or_404(Companion.objects.select_related("campaign", "owner"), pk=pk, deleted_at=None)
    companion.keeper = find(request, companion.keeper_id)
    companion.editable = companion.keeper.editable
    return companion


def sheet_to_see(request: Request, pk: int) -> Character:
    """The functions named `sheet_to_…` find a companion too, and for a player the party's property."""
    return _or_companion(_seen_or_the_partys, request, pk)


def sheet_to_edit(request: Request, pk: int) -> Character:
    return _or_companion(_editable_or_entrusted, request, pk)


def history_to_read(request: Request, pk: int) -> Character:
    """For those who edit it. That of the party's property is for the whole party."""
    sheet = sheet_to_see(request, pk)
    if not (sheet.editable or sheet.keeper.is_party_property):
        raise PermissionDenied(_ONLY_ITS_PLAYER)
    return sheet


def sheet_to_run(request: Request, pk: int) -> Character:
    return _or_companion(character_to_run, request, pk)


def _character_to_read(request: Request, pk: int) -> Character:
    try:
        return _seen_or_the_partys(request, pk)
    except Http404:
        return get_object_or_404(shared_with(request.user), pk=pk)


def sheet_to_read(request: Request, pk: int) -> Character:
    """For its player and its GMs, and for fellow players where the campaign allows it."""
    return _or_companion(_character_to_read, request, pk)


def shared_character(token: str) -> Character:
    """For whoever holds its link."""
    return get_object_or_404(live_characters(), share_token=token)


def revisions_to_see(user: User, character: Character) -> QuerySet[Revision]:
    """A GM sees only what was submitted to their own campaign."""
    revisions = character.revisions.all()
    return revisions if character.owner_id == user.pk else revisions.filter(campaign=character.campaign)


def ledger_to_see(user: User, character: Character) -> QuerySet[LedgerEntry]:
    """A GM sees only their own campaign's entries."""
    entries = character.ledger.all()
    return entries if character.owner_id == user.pk else entries.filter(campaign=character.campaign)


def revision_to_see(request: Request, character: Character, number: int) -> Revision:
    return get_object_or_404(revisions_to_see(request.user, character), number=number)


def character_to_edit(request: Request, pk: int) -> Character:
    character = character_to_see(request, pk)
    if not character.editable:
        raise PermissionDenied(_ONLY_ITS_PLAYER)
    return character


def its_player_only(request: Request, character: Character) -> Character:
    """Refuses a GM whom its player only lets edit."""
    if character.keeper.is_anothers_hero(request.user):
        raise PermissionDenied("Only its player can do that.")
    return character


def character_to_manage(request: Request, pk: int) -> Character:
    """To share, copy, delete, restore or withdraw it."""
    return its_player_only(request, character_to_edit(request, pk))


def character_to_build(request: Request, pk: int, *, or_removed_companion: bool = False) -> Character:
    """Like `sheet_to_edit`, but it also finds workbenches. Only the editor's views use it."""
    character = as_subclass(character_or_404(pk))
    if character.deleted_at and not (or_removed_companion and character.kind == Character.Kind.COMPANION):
        raise Http404
    character.editable = character.can_be_edited_by(request.user)
    if not character.editable:
        character_to_see(request, character.subject.keeper.pk)  # a 404 for anyone who may not even see it
        if character.subject.deleted_at and character.subject is not character:  # a paste for a removed companion
            raise Http404
        raise PermissionDenied(_ONLY_ITS_PLAYER)
    return character


def is_gm(user: User, campaign: Campaign | None) -> bool:
    return campaign is not None and campaign.is_run_by(user)


def membership_in(campaign: Campaign, user: User) -> Membership:
    """Call it under the campaign's lock: they may have left since the access check."""
    membership = campaign.memberships.filter(user=user).first()
    if membership is None:
        raise RefusedError(f"{user} is no longer in {campaign}.")
    return membership


def character_to_run(request: Request, pk: int) -> Character:
    character = character_to_see(request, pk)
    if not is_gm(request.user, character.campaign):
        raise PermissionDenied("Only the campaign's GM can do that.")
    return character


def can_judge(user: User, character: Character) -> bool:
    """Nobody approves their own character, not even a GM."""
    return character.answers_to_a_gm and character.owner_id != user.pk and is_gm(user, character.campaign)


def character_to_judge(request: Request, pk: int) -> Character:
    character = character_to_see(request, pk)
    if not can_judge(request.user, character):
        raise PermissionDenied("Only a GM can do that, and not for a character of their own.")
    return character


def campaigns_of(user: User) -> QuerySet[Campaign]:
    return Campaign.objects.filter(memberships__user=user)


def campaigns_run_by(user: User) -> QuerySet[Campaign]:
    return Campaign.objects.filter(memberships__user=user, memberships__is_gm=True)


def campaign_to_see(request: Request, pk: int) -> Campaign:
    return get_object_or_404(campaigns_of(request.user), pk=pk)


def campaign_to_run(request: Request, pk: int) -> Campaign:
    campaign = campaign_to_see(request, pk)
    if not is_gm(request.user, campaign):
        raise PermissionDenied("Only the campaign's GM can do that.")
    return campaign
