"""The way into Quick Start, and the moves made in it. Its pages are the editor's, with a `step` in the address."""

from collections.abc import Callable

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from builder.forms.characters import QuickStartForm
from builder.forms.editor import PickChoiceForm, PickForm, SurpriseForm
from builder.forms.fields import cleaned
from builder.operations import quick_start as operations
from builder.operations.editing import Edit
from builder.operations.pick_history import pick_edit
from builder.queries.access import Request, campaigns_of, character_to_edit, sheet_to_edit
from builder.queries.drafts import drafts_in_force
from builder.queries.libraries import library_for
from builder.storage.rows import Draft
from builder.views.editor import EditorAddress
from builder.views.edits import apply, find_item
from builder.views.reporting import sentence
from rules.catalogue.sheet_kinds import kind_of
from rules.core.fields import RefusedError
from rules.library import Library, quick_start
from rules.library.everyman import EVERYMAN
from rules.library.picks import find_pick, times_taken
from rules.library.quick_start.progress import FINISH, NEXT


def start(request: Request) -> HttpResponse:
    first = request.GET.get("campaign") or campaigns_of(request.user).values_list("pk", flat=True).first()
    posted = request.POST if request.method == "POST" else None
    form = QuickStartForm(request.user, posted, initial={"campaign": first})
    if form.is_valid():
        whole = form.cleaned_data["surprise"]
        try:
            character = operations.start(request.user, form.cleaned_data["campaign"], whole=whole)
            return redirect(EditorAddress(step=FINISH.key if whole else NEXT).url(character))
        except RefusedError as cause:
            form.add_error("campaign", sentence(cause))
    return render(request, "quick_start/start.html", {"form": form, "in_a_campaign": bool(first)})


def _of_a_person(draft: Draft) -> Draft:
    if not (kind := kind_of(draft.build)).person:
        raise RefusedError(f"Quick Start is for characters, and this is {kind.a_noun}.")
    return draft


def _move(request: Request, pk: int, move: Callable[[Draft, Library], Edit]) -> HttpResponse:
    character = character_to_edit(request, pk)
    library = library_for(character)
    return apply(request, character, lambda draft: move(_of_a_person(draft), library))


def _is_repeat(had: str, draft: Draft, item_id: str) -> bool:
    """A button posts how many the page showed. After the first of two quick taps, that count is out of date."""
    return had not in ("", str(times_taken(draft.build, item_id)))


@require_POST
def choose(request: Request, pk: int) -> HttpResponse:
    posted = cleaned(PickForm(request.POST))

    def move(draft: Draft, library: Library) -> Edit:
        if posted["item"] == EVERYMAN:
            return pick_edit(draft, quick_start.with_everyman(draft.build, draft.rules), "Added the Everyman Skills")
        item = find_item(library, posted["item"])
        repeat = _is_repeat(posted["had"], draft, item.id)
        build = draft.build if repeat else quick_start.choose(draft.build, item, draft.rules)
        return pick_edit(draft, build, f"Bought {item.name}" if item.kind == "equipment" else f"Chose {item.name}")

    return _move(request, pk, move)


@require_POST
def give_up(request: Request, pk: int) -> HttpResponse:
    posted = cleaned(PickForm(request.POST))

    def move(draft: Draft) -> Edit:
        pick = find_pick(draft.build, posted["pick"])
        repeat = _is_repeat(posted["had"], draft, pick.item)
        build = draft.build if repeat else quick_start.give_up(draft.build, pick.id, draft.rules)
        what = f"Gave back {pick.name}" if pick.kind == "equipment" else f"Gave up {pick.name}"
        return pick_edit(draft, build, what, pick.id)

    return apply(request, sheet_to_edit(request, pk), move)


@require_POST
def tick(request: Request, pk: int) -> HttpResponse:
    posted = cleaned(PickChoiceForm(request.POST))

    def move(draft: Draft, library: Library) -> Edit:
        pick, on = find_pick(draft.build, posted["pick"]), posted["on"]
        build = quick_start.tick(draft.build, pick.id, posted["key"], library, draft.rules, on=on)
        return pick_edit(draft, build, f"Changed the choices of {pick.name}", pick.id)

    return _move(request, pk, move)


@require_POST
def surprise(request: Request, pk: int) -> HttpResponse:
    character, only = character_to_edit(request, pk), cleaned(SurpriseForm(request.POST))["only"]
    before = drafts_in_force([character])[character.pk]
    build = operations.surprised(_of_a_person(before), character.campaign, only)

    def fill(draft: Draft) -> Edit:
        if draft != before:
            raise RefusedError("The character changed meanwhile, so nothing was filled in. Try again.")
        return pick_edit(draft, build, "Surprise me")

    return apply(request, character, fill, None if only else EditorAddress(step=FINISH.key))
