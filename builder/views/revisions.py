"""Frozen revisions: reading one, comparing two, and going back to one."""

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from builder.models.revisions import BULKY
from builder.operations import approval
from builder.presenters.review import ShownDiff
from builder.queries.access import Request, character_to_manage, character_to_see, revision_to_see, revisions_to_see
from builder.queries.approval import approval_status, as_shown, shown_today, waived_on
from builder.queries.treasure import equipment_moved_since
from rules.build import Build
from rules.review.diff import compare as compare_builds
from rules.sheet import Sheet

DRAFT = "draft"


@require_safe
def revision(request: Request, pk: int, number: int) -> HttpResponse:
    character = character_to_see(request, pk)
    found = revision_to_see(request, character, number)
    sheet, waived = shown_today(found), waived_on(found)
    context = {
        "character": character,
        "revision": found,
        "sheet": sheet,
        "open": [each for each in sheet.findings if each.key not in waived],
        "waived": [(each, waived[each.key]) for each in sheet.findings if each.key in waived],
    }
    return render(request, "review/revision.html", context)


@require_safe
def compare(request: Request, pk: int) -> HttpResponse:
    character = character_to_see(request, pk)
    revisions = {str(each.number): each for each in revisions_to_see(request.user, character).defer(*BULKY)}
    status = approval_status(character)

    def version(name: str) -> tuple[Build, Sheet]:
        if name == DRAFT:
            return status.draft.build, status.shown
        if name not in revisions:
            raise Http404
        return revisions[name].build, as_shown(revisions[name].sheet, status.draft.rules)

    old, new = request.GET.get("from") or next(iter(revisions), DRAFT), request.GET.get("to") or DRAFT
    context = {
        "character": character,
        "status": status,
        "versions": [(DRAFT, "The draft")] + [(name, f"{each}: {each.outcome}") for name, each in revisions.items()],
        "old": old,
        "new": new,
        "changes": ShownDiff(compare_builds(*version(old), *version(new))),
    }
    return render(request, "review/compare.html", context)


@require_POST
def restore(request: Request, pk: int, number: int) -> HttpResponse:
    character = character_to_manage(request, pk)
    found = revision_to_see(request, character, number)
    but = ", except for its equipment, which has changed hands since" if equipment_moved_since(found).exists() else ""
    coins = "".join(f" For equipment, you {each}." for each in approval.restore(character, request.user, found))
    messages.success(request, f"The draft is now as {found} was{but}.{coins} Undo brings back what you had.")
    return redirect("editor", pk)
