"""House rules in and out: a HERO Designer template, and the whole set-up."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from builder.forms.campaign_rules import stamp
from builder.forms.house_rules.template import ReadTemplate, SaveTemplateForm, TemplateFileForm
from builder.models import Campaign
from builder.operations.campaign_rules import edit_rules
from builder.presenters.rule_effects import unseen_effects
from builder.queries.access import Request, campaign_to_run
from builder.queries.libraries import library_file
from builder.views.downloads import download
from builder.views.heavy import heavy, heavy_post
from builder.views.reporting import reporting
from rules.formats.carrying.adopting import adopted


@require_safe
@heavy
def export_set_up(request: Request, pk: int) -> HttpResponse:
    campaign = campaign_to_run(request, pk)
    return download(library_file(campaign, with_rules=True), f"{campaign} set-up", ".json")


def _report(request: Request, campaign: Campaign, template: ReadTemplate, *, stale: bool = False) -> HttpResponse:
    adoption = adopted(campaign.rules, template.rules)
    context = {
        "campaign": campaign,
        "gm": True,
        "template": template,
        "adoption": adoption,
        "left": [*template.left, *adoption.left],
        "stale": stale,
        "based_on": stamp(campaign.rules),
        "back": reverse("house-rules", args=[campaign.pk]),
    }
    effects = unseen_effects(campaign, adoption.rules, "", overtaken=False)
    return render(request, "house_rules/template_report.html", context | effects)


@heavy_post
def import_template(request: Request, pk: int) -> HttpResponse:
    campaign = campaign_to_run(request, pk)
    form = TemplateFileForm(*((request.POST, request.FILES) if request.method == "POST" else ()))
    if form.is_valid():
        return _report(request, campaign, form.cleaned_data["upload"])
    return render(request, "house_rules/template.html", {"campaign": campaign, "gm": True, "form": form})


@require_POST
def save_template(request: Request, pk: int) -> HttpResponse:
    campaign, form = campaign_to_run(request, pk), SaveTemplateForm(request.POST)
    if not form.is_valid():
        messages.error(request, "Nothing was saved. Choose the file again.")
        return redirect("import-template", pk)
    given, changed = form.cleaned_data, form.applied_to(campaign.rules)
    overtaken = given["based_on"] != stamp(campaign.rules) and changed != campaign.rules
    if unseen_effects(campaign, changed, given["shown"], overtaken=overtaken):
        return _report(request, campaign, given["template"], stale=True)
    with reporting(request, f"The rules of {given['template'].filename} are saved."):
        edit_rules(campaign, form.applied_to, request.user)
    return redirect("house-rules", pk)
