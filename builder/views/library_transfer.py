"""Many items into a library at once, from a paste, a file or a character, and the library out as a file."""

from collections.abc import Iterator

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from builder.forms.fields import cleaned
from builder.forms.library import LibraryFileForm, PasteItemsForm, SaveAbilitiesForm
from builder.models import Campaign
from builder.operations import library as operations
from builder.operations.library_import import import_library
from builder.queries.access import Request, campaign_to_run, campaigns_run_by, character_to_see
from builder.queries.approval import approval_status
from builder.queries.libraries import library_file
from builder.queries.previews import MOST_SHOWN
from builder.views.downloads import download
from builder.views.heavy import heavy, heavy_post
from builder.views.library import to_library
from builder.views.reporting import sentence, show_remarks
from rules.build import walk
from rules.core.fields import MAX_UPLOAD, RefusedError, printable
from rules.core.progress import with_progress
from rules.library import Item, item_from, read_library
from rules.library.changing import items_under
from rules.library.files import LibraryFile
from rules.library.placing import Placement
from rules.library.quick_start import card
from rules.library.write_ups import read_items

_MOST_NAMED = 20


def what_changed(placement: Placement, things: str = "Library entries") -> Iterator[str]:
    """A sentence with the counts, then one with the names for each kind of change."""
    changed = {"added": placement.added, "replaced": placement.replaced, "removed": placement.removed}
    outcomes = changed | {"there already": placement.unchanged, "left as you have them": placement.kept}
    counts = ", ".join(f"{len(items):,} {what}" for what, items in outcomes.items() if items)
    yield f"{things}: {counts or 'none changed'}."
    for what, items in changed.items():
        names = [_name(item, placement) for item in items[:_MOST_NAMED]]
        if len(items) > _MOST_NAMED:
            names.append(f"and {len(items) - _MOST_NAMED:,} more")
        if names:
            yield f"{what.capitalize()}: {', '.join(names)}."


def _name(item: Item, placement: Placement) -> str:
    former = placement.former_names.get(item.id, item.name)
    return item.name[:60] if former == item.name else f"{former[:60]} (now {item.name[:60]})"


def _add_and_report(request: Request, campaign: Campaign, items: list[Item], **replacing: bool) -> HttpResponse:
    messages.success(request, " ".join(what_changed(operations.add_items(campaign, LibraryFile(items), **replacing))))
    return to_library(campaign, items[0])


@heavy_post
def paste(request: Request, pk: int) -> HttpResponse:
    campaign = campaign_to_run(request, pk)
    form = PasteItemsForm(request.POST or None)
    context = {"campaign": campaign, "gm": True, "form": form}
    if form.is_valid():
        try:
            items, remarks = read_items(form.cleaned_data["text"], campaign.rules, form.cleaned_data["kind"])
            if form.cleaned_data["add"] and not request.htmx:
                response = _add_and_report(request, campaign, items, over_own=form.cleaned_data["over_own"])
                show_remarks(request, remarks)
                return response
            cards = [card(each, campaign.rules) for each in with_progress(items[:MOST_SHOWN], "Pricing entry")]
            context |= {"cards": cards, "not_shown": len(items) - len(cards), "remarks": remarks}
        except RefusedError as cause:
            context["refusal"] = str(cause)
    return render(request, "library/paste.html" + ("#preview" if request.htmx else ""), context)


@heavy_post
def import_file(request: Request, pk: int) -> HttpResponse:
    campaign = campaign_to_run(request, pk)
    form = LibraryFileForm(campaign.rules, *((request.POST, request.FILES) if request.method == "POST" else ()))
    if form.is_valid():
        given = form.cleaned_data
        name = printable(given["upload"].name)
        try:
            file = read_library(
                name, given["upload"].read(MAX_UPLOAD + 1), given["kind"] or "archetype", campaign.rules
            )
            placement, of_the_rules = import_library(campaign, file, request.user, over_own=given["over_own"])
            messages.success(request, " ".join([*what_changed(placement), *of_the_rules]))
            show_remarks(request, file.notes)
            return to_library(campaign, next(iter([*placement.added, *placement.replaced, *placement.unchanged]), None))
        except RefusedError as cause:
            form.add_error("upload", f"{name} was not imported: {cause}.")
    return render(request, "library/import.html", {"campaign": campaign, "gm": True, "form": form})


@require_safe
@heavy
def export(request: Request, pk: int) -> HttpResponse:
    campaign = campaign_to_run(request, pk)
    return download(library_file(campaign), f"{campaign} library", ".json")


def save_abilities(request: Request, pk: int) -> HttpResponse:
    """From any character that a GM can see, into any campaign that they run."""
    character = character_to_see(request, pk)
    campaigns = {str(each.pk): each for each in campaigns_run_by(request.user)}
    if not campaigns:
        raise PermissionDenied("Only a GM has a library to save to.")
    status = approval_status(character)
    if request.method == "POST":
        posted = cleaned(SaveAbilitiesForm(request.POST))
        wanted, campaign = set(posted["ability"]), campaigns.get(posted["campaign"])
        items = [
            item_from(each, status.draft.rules) for each in walk(status.draft.build.abilities) if each.id in wanted
        ]
        try:
            if not items or campaign is None:
                raise RefusedError("Choose at least one ability, and a campaign that you run.")
            items, notes = items_under(items, status.draft.rules, campaign.rules)
            response = _add_and_report(request, campaign, items, over_own=posted["over_own"], over_starter=False)
            show_remarks(request, notes)
            return response
        except RefusedError as cause:
            messages.error(request, sentence(cause))
    context = {"character": character, "status": status, "campaigns": campaigns.values()}
    return render(request, "library/from_character.html", context | {"ticked": request.GET.get("ability")})
