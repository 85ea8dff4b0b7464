"""An invite link lets its holder join a campaign and, if the site's owner allows, make an account."""

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST

from builder.access import Request, campaign_to_run
from builder.forms.accounts import SignUpForm
from builder.models import Invite, User
from builder.operations.campaigns import join, make_invite, revoke_invite
from builder.views.accounts import sign_up
from builder.views.reporting import reporting


@login_not_required
def invite(request: HttpRequest, token: str) -> HttpResponse:
    found = Invite.objects.filter(token=token, expires_at__gt=timezone.now()).first()
    if found is None:
        return render(request, "campaigns/invite_gone.html", status=404)
    user = request.user if isinstance(request.user, User) else None
    if user and user.memberships.filter(campaign=found.campaign).exists():
        return redirect(found.campaign)
    form = SignUpForm(request.POST or None) if user is None and found.creates_accounts else None
    if request.method == "POST" and (joiner := sign_up(request, form) if form else user):
        with reporting(request, f"You have joined {found.campaign}."):
            join(found.campaign, joiner)
        return redirect(found.campaign)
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
