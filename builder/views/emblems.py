"""Picking a character's emblem."""

from dataclasses import replace

from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from builder.forms.pictures import EmblemForm, picture_groups
from builder.operations.emblems import set_emblem
from builder.presenters.editor import ABOUT
from builder.queries.access import Request, character_to_build
from builder.queries.portraits import has_portrait
from builder.storage.formats import PROFILE
from builder.views.editor import EditorAddress
from builder.views.reporting import reporting
from rules.core.fields import RefusedError
from rules.library.pictures.choosing import emblem_of
from rules.library.pictures.table import known


@require_http_methods(["GET", "HEAD", "POST"])
def emblem(request: Request, pk: int) -> HttpResponse:
    character = character_to_build(request, pk)
    if not character.features.story:
        raise Http404
    back = EditorAddress(ABOUT, step=request.GET.get("step", "")).url(character)
    if request.method == "POST":
        with reporting(request, "The emblem is saved."):
            form = EmblemForm(request.POST)
            if not form.is_valid():
                raise RefusedError("There is no such emblem.")
            set_emblem(character, request.user, form.cleaned_data["emblem"])
        return redirect(back)
    profile = PROFILE.load(character.profile)
    context = {
        "character": character,
        "groups": picture_groups(),
        "picked": known(profile.emblem),
        "unpicked": emblem_of(replace(profile, emblem="")),
        "has_portrait": has_portrait(character),
        "back": back,
    }
    return render(request, "characters/emblem.html", context)
