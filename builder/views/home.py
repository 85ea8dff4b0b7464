from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from builder.access import Request, live_characters
from builder.models import Character, Revision
from builder.queries import standings


@require_safe
def home(request: Request) -> HttpResponse:
    user = request.user
    mine = live_characters().filter(owner=user, kind=Character.Kind.PLAYER).order_by("-changed_at")
    waiting = Revision.objects.filter(
        state=Revision.State.WAITING, campaign__memberships__user=user, campaign__memberships__is_gm=True
    ).exclude(character__owner=user)
    context = {
        "standings": standings(mine),
        "waiting": waiting.select_related("character__owner", "campaign").defer("stored_build", "stored_sheet"),
        "memberships": user.memberships.select_related("campaign").order_by("campaign__name"),
        "deleted": user.characters.exclude(deleted_at=None).order_by("-deleted_at"),
    }
    return render(request, "home.html", context)
