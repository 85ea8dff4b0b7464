from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from builder.models import Character
from builder.operations.notices import mark_read
from builder.queries.access import Request, deleted_characters, live_characters
from builder.queries.approval import approval_statuses
from builder.queries.campaigns import requests_for, waiting_for


@require_safe
def home(request: Request) -> HttpResponse:
    user = request.user
    mine = approval_statuses(live_characters().filter(owner=user, kind=Character.Kind.PLAYER).order_by("-changed_at"))
    context = {
        "statuses": mine,
        "waiting": waiting_for(user),
        "requests": requests_for(user),
        "returned": [each for each in mine if each.returned],
        "to_spend": [each for each in mine if each.has_new_experience],
        "notices": user.notices.all()[:30],
        "memberships": user.memberships.select_related("campaign").order_by("campaign__name"),
        "deleted": deleted_characters(user).order_by("-deleted_at"),
    }
    return render(request, "home.html", context)


@require_POST
def clear_notices(request: Request) -> HttpResponse:
    mark_read(request.user)
    return redirect("home")
