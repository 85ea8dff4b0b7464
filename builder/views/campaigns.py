"""A campaign's own page, its rules, and its beginning and end."""

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from builder.forms.campaign_rules import RulesForm, rules_stamp
from builder.forms.campaigns import PRESET_CHOICES, NewCampaignForm
from builder.forms.npcs import NewNpcForm
from builder.models import Character
from builder.operations import campaigns
from builder.operations.campaign_rules import change_rules
from builder.operations.notices import mark_read
from builder.presenters.campaign_rules import caps_in_words, rules_in_words
from builder.presenters.foe_cards import npc_cards
from builder.presenters.rule_effects import unseen_effects
from builder.queries.access import (
    Request,
    campaign_to_run,
    campaign_to_see,
    is_gm,
    live_characters,
    names_alone,
    party_property,
    shared_with,
    visible,
)
from builder.queries.approval import approval_statuses
from builder.queries.campaigns import open_invites, requests_for, waiting_for
from builder.queries.libraries import campaign_library
from builder.queries.npcs import latest_npcs
from builder.views.heavy import heavy, heavy_post
from builder.views.reporting import reporting, sentence
from rules.campaign.presets import PRESETS, has_suggested_caps, with_changes, with_preset
from rules.core.fields import RefusedError

_LATEST_NPCS = 3


@heavy_post
def new_campaign(request: Request) -> HttpResponse:
    form = NewCampaignForm(request.POST or None, request.FILES or None)
    if form.is_valid():
        try:
            name = form.cleaned_data["name"]
            return redirect(campaigns.create_campaign(request.user, name, form.rules(), form.library()))
        except RefusedError as cause:
            form.add_error("set_up", sentence(cause))
    return render(request, "campaigns/new.html", {"form": form})


@require_safe
def campaign(request: Request, pk: int) -> HttpResponse:
    campaign, user = campaign_to_see(request, pk), request.user
    mark_read(user, request.path)
    gm = is_gm(user, campaign)
    characters = visible(user).filter(campaign=campaign, kind=Character.Kind.PLAYER)
    everyone = approval_statuses(characters.order_by("name", "pk"))
    context = {
        "campaign": campaign,
        "gm": gm,
        "waiting": waiting_for(user).filter(campaign=campaign),
        "requests": requests_for(user).filter(campaign=campaign),
        "party": [each for each in everyone if each.needs_approval],
        "party_property": approval_statuses(party_property(user).filter(campaign=campaign).order_by("name", "pk")),
        "fellows": [] if gm else shared_with(user).filter(campaign=campaign).exclude(owner=user).order_by("name"),
        "lone": names_alone(live_characters().filter(owner=user, campaign=None)).order_by("name"),
        "memberships": campaign.memberships.select_related("user").order_by("-is_gm", "user__username"),
        "invites": open_invites().filter(campaign=campaign) if gm else [],
        "caps": list(caps_in_words(campaign.rules)),
        "suggested": has_suggested_caps(campaign.rules),
        "other_rules": rules_in_words(campaign.rules),
    }
    if gm:
        npcs = latest_npcs(campaign)
        latest = list(npcs[:_LATEST_NPCS])
        form = NewNpcForm(campaign_library(campaign))
        context |= {"npc_count": npcs.count(), "latest_npcs": npc_cards(latest), "npc_form": form}
    return render(request, "campaigns/campaign.html", context)


def campaign_rules(request: Request, pk: int) -> HttpResponse:
    campaign = campaign_to_run(request, pk)
    preset = PRESETS.get(request.GET.get("preset", ""))
    rules = with_preset(campaign.rules, preset) if preset else campaign.rules
    form = RulesForm(campaign, rules, request.POST or None)
    context = {
        "campaign": campaign,
        "gm": True,
        "form": form,
        "preset": preset,
        "presets": PRESET_CHOICES,
        "suggested": has_suggested_caps(rules),
        "based_on": rules_stamp(campaign),
        "unsent": f"rules {campaign.pk}",
    }
    if form.is_valid():
        changed = with_changes(campaign.rules, **form.changes())
        overtaken = form.cleaned_data["based_on"] != rules_stamp(campaign)
        if preview := unseen_effects(campaign, changed, form.cleaned_data["shown"], overtaken=overtaken):
            return render(request, "campaigns/rules.html", context | preview)
        with reporting(request, "The rules are saved."):
            change_rules(campaign, form.changes(), request.user, **form.columns())
        return redirect(campaign)
    # A mistake elsewhere in the form must not hide that another GM has saved since it was opened.
    context["based_on"] = form["based_on"].value() or ""
    return render(request, "campaigns/rules.html", context)


@heavy
def delete_campaign(request: Request, pk: int) -> HttpResponse:
    campaign = campaign_to_run(request, pk)
    if request.method != "POST":
        return render(request, "campaigns/delete.html", {"campaign": campaign})
    with reporting(request, f"{campaign} is deleted. Everyone keeps their characters."):
        campaigns.delete_campaign(campaign, request.user)
    return redirect("home")
