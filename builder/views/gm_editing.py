"""The page on which a player lets a GM edit, or stops them."""

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from builder.forms.characters import GmEditorForm
from builder.forms.fields import cleaned
from builder.operations.gm_editing import let_gm_edit
from builder.queries.access import Request, character_to_manage
from builder.queries.gm_editing import gms_to_choose


@require_http_methods(["GET", "HEAD", "POST"])
def gm_editing(request: Request, pk: int) -> HttpResponse:
    character = character_to_manage(request, pk)
    if not character.answers_to_a_gm:
        raise Http404
    if request.method != "POST":
        return render(request, "characters/gm_editing.html", {"character": character, "gms": gms_to_choose(character)})
    chosen = cleaned(GmEditorForm(request.POST))["gm"]
    let_gm_edit(character, chosen)
    messages.success(request, f"{'Your GM can now' if chosen else 'Only you can'} edit {character}.")
    return redirect("gm-editing", pk)
