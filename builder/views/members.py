"""People and characters joining and leaving a campaign."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from builder.access import Request, campaign_to_run, campaign_to_see, character_to_see, live_characters
from builder.models import Campaign, Character, User
from builder.operations import campaigns, quick_start
from builder.operations.characters import create_character
from builder.views.reporting import reporting, typed
from rules.build import Build, Profile
from rules.fields import RefusedError
from rules.formats.file import CharacterFile


def _member(campaign: Campaign, member: int) -> User:
    return get_object_or_404(User, memberships__campaign=campaign, memberships__pk=member)


@require_POST
def set_role(request: Request, pk: int, member: int) -> HttpResponse:
    campaign = campaign_to_run(request, pk)
    person, is_gm = _member(campaign, member), request.POST.get("role") == "gm"
    with reporting(request, f"{person} is now a {'GM' if is_gm else 'player'}."):
        campaigns.set_role(campaign, person, request.user, is_gm=is_gm)
    return redirect(campaign)


@require_POST
def remove_member(request: Request, pk: int, member: int) -> HttpResponse:
    campaign = campaign_to_run(request, pk)
    person = _member(campaign, member)
    if person == request.user:
        return leave(request, pk)
    with reporting(request, f"{person} is removed, and keeps their characters. The old invite links no longer work."):
        campaigns.remove_member(campaign, person, request.user)
    return redirect(campaign)


@require_POST
def leave(request: Request, pk: int) -> HttpResponse:
    campaign = campaign_to_see(request, pk)
    with reporting(request, f"You have left {campaign}. Your characters are still yours."):
        campaigns.remove_member(campaign, request.user, request.user)
        return redirect("home")
    return redirect(campaign)


@require_POST
def bring_in(request: Request, pk: int) -> HttpResponse:
    campaign = campaign_to_see(request, pk)
    own = {str(each.pk): each for each in live_characters().filter(owner=request.user)}
    if (character := own.get(request.POST.get("character", ""))) is None:
        messages.error(request, "Choose one of your own characters.")
        return redirect(campaign)
    with reporting(request, f"{character} has joined {campaign}, and is now priced by its rules."):
        campaigns.bring_in(character, campaign)
    return redirect("editor", character.pk)


@require_POST
def take_out(request: Request, pk: int) -> HttpResponse:
    character = character_to_see(request, pk)
    with reporting(request, f"{character} has left {character.campaign}, with its points and experience."):
        campaigns.take_out(character, request.user)
    return redirect(character.campaign or character)


@require_POST
def new_npc(request: Request, pk: int) -> HttpResponse:
    campaign = campaign_to_run(request, pk)
    with reporting(request, "Only the campaign’s GMs can see this NPC."):
        name = typed(request, "name")[:200]
        if "surprise" in request.POST:
            return redirect(quick_start.start(request.user, campaign, whole=True, name=name, kind=Character.Kind.NPC))
        if not name:
            raise RefusedError("Give the NPC a name.")
        file = CharacterFile(build=Build(profile=Profile(name=name)))
        return redirect("editor", create_character(request.user, file, campaign, kind=Character.Kind.NPC).pk)
    return redirect(campaign)
