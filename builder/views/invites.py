"""An invite link lets its holder join a campaign and, if the site's owner allows, make an account."""

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from builder.forms.accounts import SignUpForm
from builder.models import User
from builder.operations.campaigns import join, make_invite, revoke_invite
from builder.queries.access import Request, campaign_to_run, campaigns_of
from builder.queries.campaigns import open_invites
from builder.views.accounts import sign_up
from builder.views.reporting import reporting


@login_not_required
def invite(request: HttpRequest, token: str) -> HttpResponse:
    found = open_invites().filter(token=token).first()
    if found is None:
        return render(request, "campaigns/invite_gone.html", status=404)
    user, campaign, form = request.user, found.campaign, None
    welcome = f"You have joined {campaign}."
    if isinstance(user, User):
        if campaigns_of(user).contains(campaign):
            return redirect(campaign)
        if request.method == "POST":
            with reporting(request, welcome):
                join(campaign, user)
            return redirect(campaign)
    elif found.creates_accounts:
        form = SignUpForm(request.POST or None)
        if sign_up(request, form, campaign):
            messages.success(request, welcome)
            return redirect(campaign)
    return render(request, "campaigns/invite.html", {"invite": found, "form": form})


@require_POST
def new_invite(request: Request, pk: int) -> HttpResponse:
    campaign = campaign_to_run(request, pk)
    make_invite(campaign, request.user)
    return redirect(f"{campaign.get_absolute_url()}#invites")


@require_POST
def revoke(request: Request, pk: int, invite: int) -> HttpResponse:
    campaign = campaign_to_run(request, pk)
    revoke_invite(campaign, invite)
    messages.success(request, "That invite link no longer works.")
    return redirect(campaign)
