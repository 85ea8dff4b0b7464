"""Write-ups pasted from a book."""

import secrets
from textwrap import shorten

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from builder.access import Request, character_to_build
from builder.models import Character
from builder.operations.editing import Edit, edit
from builder.pasting import as_members, previews, read_pasted, with_pasted
from builder.queries import drafts_in_force
from builder.rows import Draft
from builder.views.editor import Showing, regions
from builder.views.edits import refuse, token_of
from rules import edits
from rules.build import Ability
from rules.fields import RefusedError


def _add(request: Request, character: Character, *, equipment: bool, only: list[str] | None = None) -> list[Ability]:
    # A long text takes seconds to read, so that is done before the character is locked.
    pasted = read_pasted(request.POST.get("text", ""), drafts_in_force([character])[character.pk], equipment=equipment)
    pasted = [each for each in pasted if only is None or each.ability.id in only]
    if not pasted:
        raise RefusedError("no write-up was chosen")
    added: list[Ability] = []
    first = shorten(pasted[0].text, 60, placeholder="…")

    def add_them(draft: Draft) -> Edit:
        into = request.POST.get("into", "")
        new = as_members(pasted, edits.find(draft.build.abilities, into).section) if into else pasted
        changed, added[:] = with_pasted(draft, new, into)
        return Edit(changed, f"Added {first}{f', and {len(pasted) - 1} more' if len(pasted) > 1 else ''}")

    edit(character, request.user, add_them, token_of(request))
    return added


def paste(request: Request, pk: int) -> HttpResponse:
    character = character_to_build(request, pk)
    text, equipment = request.POST.get("text", ""), "equipment" in (request.POST or request.GET)
    context = {"character": character, "text": text, "equipment": equipment, "token": secrets.token_hex(12)}
    try:
        if "add" in request.POST and not request.headers.get("HX-Request"):
            added = _add(request, character, equipment=equipment, only=request.POST.getlist("take"))
            messages.success(request, "The write-ups are added.")
            return redirect((Showing(added[0].section) if added else Showing()).url(character))
        draft = drafts_in_force([character])[character.pk]
        context["previews"] = previews(read_pasted(text, draft, equipment=equipment), draft)
    except RefusedError as cause:
        context["refusal"] = str(cause)
    return render(request, "characters/paste.html" + ("#preview" if request.headers.get("HX-Request") else ""), context)


@require_POST
def add_written(request: Request, pk: int) -> HttpResponse:
    """A write-up typed or pasted into the search box."""
    character = character_to_build(request, pk)
    try:
        added = _add(request, character, equipment=request.POST.get("section") == "equipment")
    except RefusedError as cause:
        return refuse(request, cause)
    return regions(request, character, None, Showing(added[0].section, added[0].id) if added else Showing())
