"""A campaign's library: everyone reads it, and its GMs fill it."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from builder.forms.editor import CloseWorkbenchForm
from builder.forms.fields import cleaned
from builder.forms.library import EditConflictError, ItemForm
from builder.forms.quick_start_steps import StepsForm, steps_stamp
from builder.models import Campaign, Character, ItemWorkbench, JournalEntry
from builder.models.library import LibraryItem
from builder.operations import library as operations
from builder.operations.campaign_rules import change_rules
from builder.presenters.library import shelves_of
from builder.queries.access import Request, campaign_to_run, campaign_to_see, is_gm
from builder.queries.libraries import item_in
from builder.views.heavy import heavy_post
from builder.views.reporting import reporting, sentence, show_remarks
from rules.campaign import CampaignRules
from rules.core.fields import RefusedError
from rules.library import Item
from rules.library.files import LibraryFile
from rules.library.items import search_items
from rules.library.quick_start import card, category_of
from rules.library.quick_start.offers import in_full

_ON_A_PAGE = 60


def to_library(campaign: Campaign, item: Item | None = None) -> HttpResponse:
    if item and item.creature:
        return redirect("bestiary", campaign.pk)
    query = {"category": category_of(item, campaign.rules.ruleset)} if item else None
    return redirect(reverse("library", args=[campaign.pk], query=query))


def _row(request: Request, pk: int, item: int) -> LibraryItem:
    return get_object_or_404(campaign_to_run(request, pk).library, pk=item)


@require_safe
def library(request: Request, pk: int) -> HttpResponse:
    campaign = campaign_to_see(request, pk)
    gm, rules, query = is_gm(request.user, campaign), campaign.rules, request.GET.get("q", "").strip()
    shelves = shelves_of(campaign, gm=gm)
    categories = shelves.categories
    named = request.GET.get("category", "")
    if query:
        current, shown = "", [item for _, item in search_items(shelves.items, query)]
    else:
        current = named if named in categories else next(iter(categories), "")
        shown = categories.get(current, [])
    page = Paginator(shown, _ON_A_PAGE).get_page(request.GET.get("page"))
    drafts = ItemWorkbench.objects.filter(
        kind=Character.Kind.ITEM_WORKBENCH, item__campaign=campaign, item__removed=False
    ).order_by("pk")
    context = {
        "campaign": campaign,
        "gm": gm,
        "query": query,
        "categories": [(name, len(held)) for name, held in categories.items()],
        "category": current,
        "page": page,
        "cards": [(card(item, rules), shelves.pks[item.id]) for item in page],
        "unofficial": shelves.unofficial,
        "any_unofficial_removed": any(each.item.unofficial for each in shelves.removed),
        "drafts": drafts if gm else (),
        "removed": Paginator(shelves.removed, _ON_A_PAGE).get_page(request.GET.get("removed")),
    }
    return render(request, "library/library.html" + ("#found" if request.htmx else ""), context)


@heavy_post
def new_item(request: Request, pk: int) -> HttpResponse:
    campaign = campaign_to_run(request, pk)
    blank = Item(id="", kind="spell", name="")
    form = ItemForm(blank, campaign.rules, request.POST or None)
    if form.is_valid():
        try:
            done = operations.add_items(
                campaign, LibraryFile([form.applied_to(blank)]), over_starter=bool(form.contents)
            )
            row = campaign.library.get(ref=[*done.added, *done.replaced, *done.unchanged][0].id)
            show_remarks(request, form.remarks)
            if form.cleaned_data["build"] or not form.contents:
                return redirect("editor", operations.open_workbench(row, request.user).pk)
            replaced = ", in place of the unofficial one" if done.replaced else ""
            messages.success(request, f"{item_in(row).name} is in the library{replaced}.")
            return redirect(row)
        except RefusedError as cause:
            form.add_error(None, sentence(cause))
    return render(request, "library/item.html", {"campaign": campaign, "gm": True, "form": form})


def _editor_state(row: LibraryItem) -> str:
    """It differs after every change to the item in the editor, and is empty unless the item is open there."""
    journal = JournalEntry.objects.filter(character__itemworkbench__item=row)
    return str(journal.values_list("pk", "character__version").first() or "")


@heavy_post
def item(request: Request, pk: int, item: int) -> HttpResponse:
    row = _row(request, pk, item)
    campaign, held = row.campaign, item_in(row)
    if held.creature:
        return redirect("creature", pk, item)
    form = ItemForm(held, campaign.rules, request.POST or None, _editor_state(row))
    if form.is_valid():
        try:
            operations.revise(row, lambda stored: form.revised(stored, _editor_state(row)))
            show_remarks(request, form.remarks)
            if form.cleaned_data["build"]:
                return redirect("editor", operations.open_workbench(row, request.user).pk)
            messages.success(request, _saved_message(row, held))
            return redirect(row)
        except EditConflictError as conflict:
            held = item_in(row)
            form = form.rebased(held, _editor_state(row), conflict)
        except RefusedError as cause:
            form.add_error(None, sentence(cause))
    context = {"campaign": campaign, "gm": True, "form": form, "row": row, "card": card(held, campaign.rules)}
    context["groups"] = in_full(held, campaign.rules)
    context["step_points"] = _step_points(held, campaign.rules)
    context["workbench"] = ItemWorkbench.objects.filter(item=row).first()
    return render(request, "library/item.html", context)


def _saved_message(row: LibraryItem, before: Item) -> str:
    item, catalogue = item_in(row), row.campaign.rules.ruleset
    if item.creature:
        return f"{item.name} is saved. NPCs and companions that were made from it stay as they are."
    changed = before.entries(catalogue) and item.version(catalogue) != before.version(catalogue)
    offered = " Whoever has it is offered the update." if changed else ""
    return f"{item.name} is saved.{offered}"


def _step_points(item: Item, rules: CampaignRules) -> int | None:
    """What Quick Start allows for it, if it costs more than that."""
    allowed = next((step.points // step.picks for step in rules.quick_start_steps if item.kind in step.kinds), None)
    return allowed if allowed is not None and item.points(rules) > allowed else None


@require_POST
def close_item(request: Request, pk: int, item: int) -> HttpResponse:
    row, save = _row(request, pk, item), not cleaned(CloseWorkbenchForm(request.POST))["discard"]
    before = item_in(row)
    with reporting(request):
        operations.close_workbench(row, save=save)
        messages.success(request, _saved_message(row, before) if save else f"{before.name} is as it was.")
    return redirect(row)


@require_POST
def remove_item(request: Request, pk: int, item: int, removed: bool) -> HttpResponse:
    row = _row(request, pk, item)
    said = "is removed. Characters keep their copies." if removed else "is back."
    with reporting(request, f"{item_in(row).name} {said}"):
        operations.set_removed(row.campaign, [row], removed=removed)
    return to_library(row.campaign, item_in(row))


@require_POST
def remove_unofficial(request: Request, pk: int, removed: bool) -> HttpResponse:
    campaign = campaign_to_run(request, pk)
    rows = [row for row in campaign.library.all() if item_in(row).unofficial]
    with reporting(request, f"The unofficial entries are {'removed' if removed else 'back'}."):
        operations.set_removed(campaign, rows, removed=removed)
    return to_library(campaign)


def steps(request: Request, pk: int) -> HttpResponse:
    campaign = campaign_to_run(request, pk)
    form = StepsForm(campaign.rules, request.POST or None)
    current = steps_stamp(campaign.rules)
    context = {"campaign": campaign, "gm": True, "form": form, "based_on": form["based_on"].value() or ""}
    if not form.is_valid():
        return render(request, "library/steps.html", context)
    if form.cleaned_data["based_on"] != current:
        return render(request, "library/steps.html", context | {"based_on": current, "overtaken": True})
    with reporting(request, "Quick Start’s steps and silver are saved."):
        change_rules(campaign, form.changes(), request.user)
    return to_library(campaign)
