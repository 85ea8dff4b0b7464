"""People and characters joining and leaving a campaign."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.defaultfilters import pluralize
from django.views.decorators.http import require_POST

from builder.forms.campaigns import BringInForm, RoleForm
from builder.forms.fields import cleaned
from builder.models import Campaign, Character, User
from builder.operations import campaigns
from builder.operations.earlier_awards import gifts_in, with_requested_experience
from builder.queries.access import Request, campaign_to_run, campaign_to_see, character_to_see
from builder.queries.drafts import drafts_in_force
from builder.storage.rows import Draft
from builder.views.reporting import reporting, show_remarks


def _member(campaign: Campaign, member: int) -> User:
    return get_object_or_404(User, memberships__campaign=campaign, memberships__pk=member)


@require_POST
def set_role(request: Request, pk: int, member: int) -> HttpResponse:
    campaign = campaign_to_run(request, pk)
    person, is_gm = _member(campaign, member), cleaned(RoleForm(request.POST))["role"] == "gm"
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


def _joined_message(character: Character, gifts_before: int) -> str:
    build = drafts_in_force([character])[character.pk].build
    text = f"{character} has joined {character.campaign}, and is now priced by its rules."
    if asked := with_requested_experience(character, build).experience - build.experience:
        text += f" Its {asked} experience will count once the GM accepts it."
    if (paid := gifts_before - len(gifts_in(build))) > 0:
        text += f" It pays for {paid} gift{pluralize(paid)} while it is here."
    return text


@require_POST
def bring_in(request: Request, pk: int) -> HttpResponse:
    campaign = campaign_to_see(request, pk)
    form = BringInForm(request.user, request.POST)
    if not form.is_valid():
        messages.error(request, "Choose one of your own characters.")
        return redirect(campaign)
    character = form.cleaned_data["character"]
    gifts = len(gifts_in(drafts_in_force([character])[character.pk].build))
    notes = campaigns.bring_in(character, campaign)
    character.refresh_from_db()
    messages.success(request, _joined_message(character, gifts))
    show_remarks(request, notes)
    return redirect("editor", character.pk)


def _left_message(character: Character, own: Draft) -> str:
    taken = f"{own.build.experience} experience"
    if gifts := len(gifts_in(own.build)):
        taken += f" and {gifts} gift{pluralize(gifts)}"
    kept = f"the campaign’s costs and {own.rules.total_points} Total Points"
    return f"{character} has left {character.campaign} with {taken}. It keeps {kept}."


@require_POST
def take_out(request: Request, pk: int) -> HttpResponse:
    character = character_to_see(request, pk)
    own = campaigns.take_out(character, request.user)
    messages.success(request, _left_message(character, own))
    return redirect(character.campaign or character)
