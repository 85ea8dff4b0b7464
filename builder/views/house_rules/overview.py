from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from builder.queries.access import Request, campaign_to_run


@require_safe
def house_rules(request: Request, pk: int) -> HttpResponse:
    return render(request, "house_rules/overview.html", {"campaign": campaign_to_run(request, pk), "gm": True})
