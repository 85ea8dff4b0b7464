from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_safe

from builder.access import Request, campaign_to_run, campaign_to_see, is_gm, visible
from builder.forms.campaigns import CampaignForm
from builder.operations.campaigns import create_campaign, set_rules
from builder.queries import standings
from rules.presets import NAROSIA


def new_campaign(request: Request) -> HttpResponse:
    form = CampaignForm(request.POST or None)
    if form.is_valid():
        return redirect(create_campaign(request.user, form.cleaned_data["name"], form.budgeted(NAROSIA.rules)))
    return render(request, "campaigns/form.html", {"form": form})


def campaign_rules(request: Request, pk: int) -> HttpResponse:
    campaign = campaign_to_run(request, pk)
    form = CampaignForm(request.POST or None, initial={"name": campaign.name, **vars(campaign.rules)})
    if form.is_valid():
        set_rules(campaign, form.cleaned_data["name"], form.budgeted(campaign.rules))
        messages.success(request, "The rules are saved.")
        return redirect(campaign)
    return render(request, "campaigns/form.html", {"form": form, "campaign": campaign})


@require_safe
def campaign(request: Request, pk: int) -> HttpResponse:
    campaign = campaign_to_see(request, pk)
    gm = is_gm(request.user, campaign)
    invites = campaign.invites.filter(expires_at__gt=timezone.now()).select_related("made_by") if gm else []
    context = {
        "campaign": campaign,
        "gm": gm,
        "standings": standings(visible(request.user).filter(campaign=campaign).order_by("name")),
        "memberships": campaign.memberships.select_related("user").order_by("-is_gm", "user__username"),
        "invites": [(each, request.build_absolute_uri(each.get_absolute_url())) for each in invites],
    }
    return render(request, "campaigns/campaign.html", context)
