"""Showing and saving the form of one house rule."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from builder.forms.campaign_rules import stamp
from builder.forms.house_rules.base import HouseRuleForm
from builder.models import Campaign
from builder.operations.campaign_rules import edit_rules
from builder.presenters.rule_effects import unseen_effects
from builder.queries.access import Request
from builder.views.reporting import reporting
from rules.core.fields import RefusedError


def house_rule_page(
    request: Request, campaign: Campaign, form: HouseRuleForm, template: str, saved: str, **extra: Any
) -> HttpResponse:
    """`template` extends `house_rules/form.html`. The GM sees whom the rule affects before it is saved."""
    back, current = reverse("house-rules", args=[campaign.pk]), stamp(form.subject(campaign.rules))
    context = {"campaign": campaign, "gm": True, "form": form, "back": back, "unsent": request.get_full_path(), **extra}
    if not form.is_valid():
        return render(request, template, context | {"based_on": form["based_on"].value() or current})
    try:
        changed = form.applied_to(campaign.rules)
    except RefusedError as cause:
        form.add_error(None, str(cause))
        return render(request, template, context | {"based_on": form["based_on"].value() or current})
    overtaken = form.cleaned_data["based_on"] != current and changed != campaign.rules
    if preview := unseen_effects(campaign, changed, form.cleaned_data["shown"], overtaken=overtaken):
        return render(request, template, context | preview | {"based_on": current})
    with reporting(request, saved):
        edit_rules(campaign, form.applied_to, request.user)
    return redirect(back)
