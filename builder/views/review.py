"""The GM reads a submitted revision, and approves or returns it."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from builder.access import Request, can_judge, character_to_judge, character_to_see
from builder.operations.approval import decide
from builder.queries import standing
from rules.fields import RefusedError, printable


@require_safe
def review(request: Request, pk: int) -> HttpResponse:
    character = character_to_see(request, pk)
    now = standing(character)
    context = {
        "character": character,
        "standing": now,
        "sheet": now.waiting.sheet if now.waiting else now.sheet,
        "judging": now.waiting and can_judge(request.user, character),
    }
    return render(request, "review/review.html", context)


@require_POST
def decision(request: Request, pk: int, number: int, approve: bool) -> HttpResponse:
    character = character_to_judge(request, pk)
    try:
        decide(character, number, request.user, approve=approve, note=printable(request.POST.get("note", "")).strip())
    except RefusedError as cause:
        messages.error(request, str(cause))
    else:
        messages.success(request, f"{character} is {'approved' if approve else 'returned to its player'}.")
    return redirect("review", pk)
