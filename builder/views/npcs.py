"""A campaign's NPCs, which only its GMs see."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from builder.forms.fields import cleaned
from builder.forms.npcs import FilingForm, NewNpcForm
from builder.models import Character
from builder.operations.characters import begin_character
from builder.operations.npcs import file_npcs, make_surprise
from builder.presenters.filing import listing
from builder.presenters.foe_cards import npc_cards
from builder.queries.access import Request, campaign_to_run
from builder.queries.libraries import campaign_library
from builder.queries.npcs import npc_headings, npcs_of, ticked_npcs
from builder.queries.searching import Filed
from builder.views.reporting import reporting, sentence
from rules.build import Build, Profile
from rules.core.fields import RefusedError
from rules.formats.file import CharacterFile


@require_safe
def npcs(request: Request, pk: int) -> HttpResponse:
    campaign = campaign_to_run(request, pk)
    found = listing((Filed(*each) for each in npc_headings(npcs_of(campaign))), request.GET)
    shown = [each.thing for each in found.page]
    context = {
        "campaign": campaign,
        "gm": True,
        "found": found,
        "cards": npc_cards(sorted(npcs_of(campaign).filter(pk__in=shown), key=lambda each: shown.index(each.pk))),
        "npc_form": NewNpcForm(campaign_library(campaign)),
    }
    return render(request, "npcs/npcs.html" + ("#found" if request.htmx else ""), context)


@require_POST
def new_npc(request: Request, pk: int) -> HttpResponse:
    campaign = campaign_to_run(request, pk)
    with reporting(request, "Only the campaign’s GMs can see this NPC."):
        posted = cleaned(NewNpcForm(campaign_library(campaign), request.POST))
        name = posted["name"]
        if posted["surprise"]:
            return redirect(make_surprise(campaign, request.user, posted["role"], posted["strength"] or "hero", name))
        file = CharacterFile(build=Build(profile=Profile(name=name)))
        return redirect("editor", begin_character(request.user, file, campaign, kind=Character.Kind.NPC).pk)
    return redirect("npcs", pk)


def file(request: Request, pk: int) -> HttpResponse:
    campaign = campaign_to_run(request, pk)
    ticked = ticked_npcs(campaign, request.GET.getlist("npc"))
    if not ticked:
        messages.error(request, "Tick at least one NPC.")
        return redirect("npcs", pk)
    form = FilingForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            file_npcs(campaign, ticked, request.user, **form.changes())
            messages.success(request, "The groups and tags are saved.")
            return redirect("npcs", pk)
        except RefusedError as cause:
            form.add_error(None, sentence(cause))
    groups = sorted({each.group for each in npc_headings(npcs_of(campaign)) if each.group})
    context = {"campaign": campaign, "gm": True, "form": form, "npcs": ticked, "groups": groups}
    return render(request, "npcs/filing.html", context)
