"""The ways into a Bestiary: a name to build on, stat blocks, files, or the campaign's own NPCs."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import PurePath

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from builder.forms.bestiary import AddCreaturesForm, NewCreatureForm, ReplaceForm
from builder.forms.fields import cleaned
from builder.models import Campaign
from builder.operations.bestiary import add_creatures
from builder.operations.library import open_workbench
from builder.queries.access import Request, campaign_to_run
from builder.queries.drafts import drafts_in_force
from builder.queries.npcs import ticked_npcs
from builder.queries.stat_blocks import creatures_in
from builder.transfer.files import read_characters
from builder.views.heavy import heavy_post
from builder.views.library_transfer import what_changed
from builder.views.reporting import sentence, show_remarks
from rules.build import Build, Profile
from rules.core.fields import MAX_UPLOAD, RefusedError, printable
from rules.core.progress import with_progress
from rules.formats.file import CharacterFile, Reading


def _add(request: Request, campaign: Campaign, files: list[CharacterFile], **replacing: bool) -> HttpResponse:
    placement, notes = add_creatures(campaign, files, **replacing)
    new = [*placement.added, *placement.replaced]
    said = [*what_changed(placement, "Creatures"), "Players see nothing new until you show it." if new else ""]
    messages.success(request, " ".join(said))
    show_remarks(request, notes)
    if len(files) == 1:
        return redirect("creature", campaign.pk, campaign.library.get(ref=[*new, *placement.unchanged][0].id).pk)
    return redirect("bestiary", campaign.pk)


@require_POST
def new_creature(request: Request, pk: int) -> HttpResponse:
    campaign = campaign_to_run(request, pk)
    build = Build(profile=Profile(name=cleaned(NewCreatureForm(request.POST))["name"]))
    placement, _ = add_creatures(campaign, [CharacterFile(build=build)], over_starter=False)
    row = campaign.library.get(ref=[*placement.added, *placement.unchanged][0].id)
    return redirect("editor", open_workbench(row, request.user).pk)


def _named(reading: Reading, name: str) -> Reading:
    build = reading.file.build
    profile = replace(build.profile, name=build.profile.name or name)
    return replace(reading, file=replace(reading.file, build=replace(build, profile=profile)))


def _readings(form: AddCreaturesForm, campaign: Campaign) -> Iterator[Reading]:
    """Whatever cannot be read is an error on its field."""
    try:
        text = form.cleaned_data["text"]
        pasted = creatures_in(text, campaign) if text.strip() else []
        yield from (Reading(CharacterFile(build=build), block.notes) for build, block in pasted)
    except RefusedError as cause:
        form.add_error("text", f"Nothing was added, as this cannot be read: {cause}.")
    for upload in with_progress(form.cleaned_data["uploads"], "Reading file"):
        name, data = printable(upload.name), upload.read(MAX_UPLOAD + 1)
        try:
            yield from (_named(each, PurePath(name).stem) for each in read_characters(name, data, campaign.rules))
        except RefusedError as cause:
            form.add_error("uploads", f"Nothing was added, as {name} cannot be read: {cause}.")


@heavy_post
def add(request: Request, pk: int) -> HttpResponse:
    campaign = campaign_to_run(request, pk)
    form = AddCreaturesForm(*((request.POST, request.FILES) if request.method == "POST" else ()))
    readings = list(_readings(form, campaign)) if form.is_valid() else []
    if readings and not form.errors:
        try:
            files = [each.file for each in readings]
            response = _add(request, campaign, files, over_own=form.cleaned_data["over_own"])
            notes = (f"{each.file.build.profile.name[:60]}: {note}" for each in readings for note in each.notes)
            show_remarks(request, tuple(notes))
            return response
        except RefusedError as cause:
            form.add_error(None, sentence(cause))
    return render(request, "bestiary/add.html", {"campaign": campaign, "gm": True, "form": form})


def add_npcs(request: Request, pk: int) -> HttpResponse:
    campaign = campaign_to_run(request, pk)
    npcs = ticked_npcs(campaign, request.GET.getlist("npc"))
    if not npcs:
        messages.error(request, "Tick at least one NPC.")
        return redirect("npcs", pk)
    form = ReplaceForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            files = [CharacterFile(build=each.build, rules=each.rules) for each in drafts_in_force(npcs).values()]
            return _add(request, campaign, files, over_own=form.cleaned_data["over_own"], over_starter=False)
        except RefusedError as cause:
            form.add_error(None, sentence(cause))
    return render(request, "bestiary/add_npcs.html", {"campaign": campaign, "gm": True, "form": form, "npcs": npcs})
