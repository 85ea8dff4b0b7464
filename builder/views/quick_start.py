"""The way into Quick Start, and the moves made in it. Its pages are the editor's, with a `step` in the address."""

from collections.abc import Callable

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from builder.access import Request, campaigns_of, character_to_edit
from builder.forms.characters import CampaignChoiceForm
from builder.guiding import FINISH, NEXT
from builder.libraries import library_for
from builder.operations import quick_start as operations
from builder.operations.editing import Edit
from builder.queries import drafts_in_force
from builder.rows import Draft
from builder.views.editor import Showing
from builder.views.edits import apply, item_posted, refuse
from builder.views.reporting import sentence
from rules import quick_start
from rules.build import Build
from rules.fields import RefusedError
from rules.library import Library
from rules.library.copies import find_pick, times_taken


def start(request: Request) -> HttpResponse:
    first = request.GET.get("campaign") or campaigns_of(request.user).values_list("pk", flat=True).first()
    posted = request.POST if request.method == "POST" else None
    form = CampaignChoiceForm(request.user, posted, initial={"campaign": first})
    if form.is_valid():
        whole = "surprise" in request.POST
        try:
            character = operations.start(request.user, form.cleaned_data["campaign"], whole=whole)
            return redirect(Showing(step=FINISH.key if whole else NEXT).url(character))
        except RefusedError as cause:
            form.add_error("campaign", sentence(cause))
    return render(request, "quick_start/start.html", {"form": form, "in_a_campaign": bool(first)})


def _move(request: Request, pk: int, move: Callable[[Draft, Library], tuple[Build, str]]) -> HttpResponse:
    character = character_to_edit(request, pk)
    library = library_for(character)

    def change(draft: Draft) -> Edit:
        build, what = move(draft, library)
        return Edit(Draft(build, draft.rules), what)

    return apply(request, character, change)


@require_POST
def choose(request: Request, pk: int) -> HttpResponse:
    def move(draft: Draft, library: Library) -> tuple[Build, str]:
        item = item_posted(request, library)
        # Two taps on one button say the same count, and only the first is right.
        stale = request.POST.get("had", "") not in ("", str(times_taken(draft.build, item)))
        build = draft.build if stale else quick_start.choose(draft.build, item, library, draft.rules)
        return build, f"Chose {item.name}"

    return _move(request, pk, move)


@require_POST
def give_up(request: Request, pk: int) -> HttpResponse:
    def move(draft: Draft, library: Library) -> tuple[Build, str]:
        pick = find_pick(draft.build, request.POST.get("pick", ""))
        return quick_start.give_up(draft.build, pick.id, library, draft.rules), f"Gave up {pick.name}"

    return _move(request, pk, move)


@require_POST
def tick(request: Request, pk: int) -> HttpResponse:
    def move(draft: Draft, library: Library) -> tuple[Build, str]:
        pick, on = find_pick(draft.build, request.POST.get("pick", "")), bool(request.POST.get("on"))
        build = quick_start.tick(draft.build, pick.id, request.POST.get("key", ""), library, draft.rules, on=on)
        return build, f"Changed the choices of {pick.name}"

    return _move(request, pk, move)


@require_POST
def surprise(request: Request, pk: int) -> HttpResponse:
    character, only = character_to_edit(request, pk), request.POST.get("only", "")
    before = drafts_in_force([character])[character.pk]
    try:
        build = operations.surprised(before, library_for(character), only)
    except RefusedError as cause:
        return refuse(request, cause)

    def fill(draft: Draft) -> Edit:
        if draft != before:
            raise RefusedError("The character changed meanwhile, so nothing was filled in. Try again.")
        return Edit(Draft(build, draft.rules), "Surprise me")

    return apply(request, character, fill, None if only else Showing(step=FINISH.key))
