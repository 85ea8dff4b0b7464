from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from builder.presenters.house_rules import overview
from builder.queries.access import Request, campaign_to_run


@require_safe
def house_rules(request: Request, pk: int) -> HttpResponse:
    campaign = campaign_to_run(request, pk)
    return render(request, "house_rules/overview.html", {"campaign": campaign, "gm": True, **overview(campaign)})
