"""Write-ups pasted from a book."""

import secrets
from collections.abc import Sequence

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from builder.access import Request, character_to_build
from builder.models import Character
from builder.operations import pasting as operations
from builder.pasting import previews, raises_characteristic, read_pasted
from builder.queries import drafts_in_force, pasted_workbench
from builder.views.editor import Showing, regions
from builder.views.edits import refuse, token_of
from builder.views.reporting import sentence
from rules import edits
from rules.build import Ability
from rules.fields import RefusedError
from rules.formats.write_up import Pasted


def _first_added(new: Sequence[Ability], into: str = "") -> Showing:
    return next((Showing(each.section, each.id) for each in new if not raises_characteristic(each, into)), Showing())


def _added(request: Request, character: Character, new: Sequence[Ability]) -> HttpResponse:
    messages.success(request, "The write-ups are added.")
    return redirect(Showing(_first_added(new).section).url(character))


def _take(request: Request, character: Character, pasted: list[Pasted]) -> HttpResponse:
    opened, shown = request.POST.get("edit"), set(request.POST.get("shown", "").split())
    # Lines typed since the last preview have had no box to tick.
    unseen = (each.ability.id for each in pasted if not (each.alternative or each.ability.id in shown))
    wanted = {*request.POST.getlist("take"), opened, *unseen}
    chosen = [each for each in pasted if each.ability.id in wanted]
    if opened is not None:
        workbench, ids = operations.put_on_workbench(character, request.user, chosen, token_of(request))
        return redirect(Showing(open=ids.get(opened, "")).url(workbench))
    new = [edits.copied(each.ability) for each in chosen]
    operations.add(character, request.user, new, token_of(request))
    return _added(request, character, new)


def paste(request: Request, pk: int) -> HttpResponse:
    character, partial = character_to_build(request, pk), bool(request.headers.get("HX-Request"))
    if character.pasted_for:
        raise Http404
    text, equipment = request.POST.get("text", ""), "equipment" in (request.POST or request.GET)
    context = {"character": character, "text": text, "equipment": equipment, "token": secrets.token_hex(12)}
    draft = drafts_in_force([character])[character.pk]
    try:
        pasted = read_pasted(text, draft, equipment=equipment, alternatives=True)
        context["previews"] = previews(pasted, draft)
        if not partial and {"add", "edit"} & request.POST.keys():
            return _take(request, character, pasted)
    except RefusedError as cause:
        context["refusal"] = str(cause)
    if partial:
        return render(request, "paste/text.html#preview", context)
    return render(request, "paste/text.html", context | {"waiting": pasted_workbench(character)})


@require_POST
def close(request: Request, pk: int) -> HttpResponse:
    character, keep = character_to_build(request, pk), "discard" not in request.POST
    try:
        new = operations.close_workbench(character, request.user, keep=keep)
    except RefusedError as cause:
        messages.error(request, sentence(cause))
        return redirect("editor", (pasted_workbench(character) or character).pk)
    return _added(request, character, new) if keep else redirect("editor", character.pk)


@require_POST
def add_written(request: Request, pk: int) -> HttpResponse:
    """A write-up typed or pasted into the search box."""
    character, into = character_to_build(request, pk), request.POST.get("into", "")
    draft, equipment = drafts_in_force([character])[character.pk], request.POST.get("section") == "equipment"
    try:
        holder = edits.find(draft.build.abilities, into) if into else None
        pasted = read_pasted(request.POST.get("text", ""), draft, equipment=equipment, holder=holder)
        new = [edits.copied(each.ability) for each in pasted]
        draft = operations.add(character, request.user, new, token_of(request), into)
    except RefusedError as cause:
        return refuse(request, cause)
    return regions(request, character, draft, _first_added(new, into))
