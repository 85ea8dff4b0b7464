"""Changing a standard entry's costs, the caps on single Characteristics, and the maxima that a template moves."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect

from builder.forms.house_rules.costs import CostForm
from builder.forms.house_rules.limits import CapsForm, TemplateMaximaForm
from builder.presenters.house_rules import entry_at, template_names
from builder.queries.access import Request, campaign_to_run
from builder.views.house_rules.saving import house_rule_page


def changed_cost(request: Request, pk: int) -> HttpResponse:
    campaign = campaign_to_run(request, pk)
    entry = entry_at(request.GET.get("entry", ""))
    if entry is None:
        messages.info(request, "Pick what to change the cost of.")
        return redirect("house-rules", pk)
    form, saved = CostForm(request.POST or None, campaign.rules, entry), f"The cost of {entry.name} is saved."
    return house_rule_page(request, campaign, form, "house_rules/cost.html", saved, entry=entry)


def characteristic_caps(request: Request, pk: int) -> HttpResponse:
    campaign = campaign_to_run(request, pk)
    form = CapsForm(request.POST or None, campaign.rules)
    return house_rule_page(request, campaign, form, "house_rules/caps.html", "The caps are saved.")


def template_maxima(request: Request, pk: int) -> HttpResponse:
    campaign, item = campaign_to_run(request, pk), request.GET.get("template", "")
    name = template_names(campaign).get(item)
    if name is None:
        messages.info(request, "Pick a race or another template from the library.")
        return redirect("house-rules", pk)
    form = TemplateMaximaForm(request.POST or None, campaign.rules, item, name)
    saved = f"The limits for {name} are saved."
    return house_rule_page(request, campaign, form, "house_rules/template_maxima.html", saved, name=name)
