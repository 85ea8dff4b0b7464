from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

from builder.forms.accounts import ClearNewsForm
from builder.forms.fields import cleaned
from builder.models import Character
from builder.operations import notices
from builder.presenters.filing import ON_A_PAGE, listing
from builder.queries.access import Request, deleted_characters, live_characters
from builder.queries.approval import approval_statuses, returned_or_awarded
from builder.queries.campaigns import requests_for, waiting_for
from builder.queries.searching import Filed


@require_safe
def home(request: Request) -> HttpResponse:
    user = request.user
    mine = live_characters().filter(owner=user, kind=Character.Kind.PLAYER).order_by("-changed_at", "-pk")
    headings = mine.values_list("pk", "name", "campaign__name")
    found = listing((Filed(pk, name, campaign or "", (), "") for pk, name, campaign in headings), request.GET)
    shown = [each.thing for each in found.page]
    statuses = approval_statuses(sorted(mine.filter(pk__in=shown), key=lambda each: shown.index(each.pk)))
    if request.htmx:
        return render(request, "home.html#found", {"found": found, "statuses": statuses})
    # Returned revisions and new experience are announced for the characters on other pages of the list too.
    announced = statuses + approval_statuses(returned_or_awarded(mine.exclude(campaign=None).exclude(pk__in=shown)))
    deleted = Paginator(deleted_characters(user).order_by("-deleted_at", "-pk"), ON_A_PAGE)
    news = Paginator(user.notices.order_by("-at", "-pk"), ON_A_PAGE)
    context = {
        "found": found,
        "statuses": statuses,
        "waiting": waiting_for(user),
        "requests": requests_for(user),
        "returned": [each for each in announced if each.returned],
        "to_spend": [each for each in announced if each.has_new_experience],
        "opened_at": timezone.now().isoformat(),
        "notices": news.get_page(request.GET.get("news")),
        "memberships": user.memberships.select_related("campaign").order_by("campaign__name"),
        "deleted": deleted.get_page(request.GET.get("deleted")),
    }
    return render(request, "home.html", context)


@require_POST
def clear_notices(request: Request) -> HttpResponse:
    notices.clear_notices(request.user, cleaned(ClearNewsForm(request.POST))["until"] or timezone.now())
    return redirect("home")
