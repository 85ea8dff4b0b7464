"""Adding, changing and removing a magic system. `?system=` names the one meant."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect

from builder.forms.house_rules.magic import MagicSystemForm, RemoveSystemForm
from builder.queries.access import Request, campaign_to_run
from builder.views.house_rules.saving import house_rule_page
from rules.campaign.magic import system_with_key


def _gone(request: Request, pk: int) -> HttpResponse:
    messages.info(request, "That magic system has been removed.")
    return redirect("house-rules", pk)


def magic_system(request: Request, pk: int) -> HttpResponse:
    campaign, key = campaign_to_run(request, pk), request.GET.get("system", "")
    system = system_with_key(campaign.rules.magic_systems, key)
    # A form that was already open is still taken, so that what the GM typed is not lost.
    if key and not system and not request.POST:
        return _gone(request, pk)
    form = MagicSystemForm(request.POST or None, campaign.rules, system)
    saved = "The magic system is saved."
    return house_rule_page(request, campaign, form, "house_rules/magic_system.html", saved, system=system)


def remove_magic_system(request: Request, pk: int) -> HttpResponse:
    campaign = campaign_to_run(request, pk)
    system = system_with_key(campaign.rules.magic_systems, request.GET.get("system", ""))
    if system is None:
        return _gone(request, pk)
    form = RemoveSystemForm(request.POST or None, initial={"key": system.key})
    template, saved = "house_rules/remove_magic_system.html", f"{system.name} is removed."
    return house_rule_page(request, campaign, form, template, saved, system=system)
