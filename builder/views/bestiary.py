"""A campaign's Bestiary. Its GMs see all of it, and its players what they have been shown."""

from django.core.paginator import Paginator
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from builder.forms.bestiary import ACCESS_NAMES, AccessForm
from builder.forms.fields import cleaned
from builder.models import Campaign, Character, ItemWorkbench
from builder.models.library import LibraryItem
from builder.operations.bestiary import make_npc, set_access
from builder.operations.library import open_workbench
from builder.presenters.filing import ON_A_PAGE, listing
from builder.presenters.foe_cards import foe_card
from builder.queries.access import Request, campaign_to_run, campaign_to_see, is_gm
from builder.queries.approval import as_shown
from builder.queries.bestiary import creature_as_read, listed_creatures
from builder.queries.libraries import ListedItem, item_in
from builder.queries.searching import Filed
from builder.views.reporting import reporting
from rules.core.fields import RefusedError
from rules.library import Item
from rules.library.creatures import creature_sheet


def _creature(campaign: Campaign, pk: int, *, gm: bool) -> tuple[LibraryItem, Item]:
    row = get_object_or_404(campaign.library, pk=pk)
    if item := creature_as_read(item_in(row), removed=row.removed, gm=gm):
        return row, item
    raise Http404


def _filed(listed: ListedItem) -> Filed[ListedItem]:
    item = listed.item
    assert item.creature
    return Filed(listed, item.name, item.creature.profile.group, item.creature.profile.tags, item.summary)


@require_safe
def bestiary(request: Request, pk: int) -> HttpResponse:
    campaign = campaign_to_see(request, pk)
    gm, rules = is_gm(request.user, campaign), campaign.rules
    creatures = listed_creatures(campaign, gm=gm)
    found = listing((_filed(each) for each in creatures if not each.removed), request.GET)
    shown = [each.thing for each in found.page]
    drafts = ItemWorkbench.objects.filter(
        kind=Character.Kind.CREATURE_WORKBENCH, item__campaign=campaign, item__removed=False
    ).order_by("pk")
    removed = Paginator([each for each in creatures if each.removed], ON_A_PAGE)
    context = {
        "campaign": campaign,
        "gm": gm,
        "found": found,
        "cards": [(each, each.item, foe_card(creature_sheet(each.item, rules))) for each in shown],
        "access_names": ACCESS_NAMES.items(),
        "drafts": drafts if gm else (),
        "removed": removed.get_page(request.GET.get("removed")),
        "any_unofficial": any(each.item.unofficial for each in creatures if not each.removed),
    }
    return render(request, "bestiary/bestiary.html" + ("#found" if request.htmx else ""), context)


@require_safe
def creature(request: Request, pk: int, creature: int) -> HttpResponse:
    campaign = campaign_to_see(request, pk)
    gm = is_gm(request.user, campaign)
    row, item = _creature(campaign, creature, gm=gm)
    context = {
        "campaign": campaign,
        "gm": gm,
        "row": row,
        "item": item,
        "sheet": as_shown(creature_sheet(item, campaign.rules), campaign.rules),
        "access_names": ACCESS_NAMES.items(),
        "workbench": ItemWorkbench.objects.filter(item=row).first() if gm else None,
    }
    return render(request, "bestiary/creature.html", context)


@require_POST
def change_access(request: Request, pk: int) -> HttpResponse:
    campaign = campaign_to_run(request, pk)
    with reporting(request, "What the players may do is saved."):
        posted = cleaned(AccessForm(request.POST))
        ticked = [each.pk for each in listed_creatures(campaign, gm=True) if str(each.pk) in posted["creature"]]
        rows = list(campaign.library.filter(pk__in=ticked))
        if not rows:
            raise RefusedError("Tick at least one creature.")
        set_access(campaign, rows, posted["access"])
        if request.GET.get("from") == "creature":
            return redirect("creature", pk, rows[0].pk)
    return redirect(reverse("bestiary", args=[pk], query=request.GET))


@require_POST
def edit_creature(request: Request, pk: int, creature: int) -> HttpResponse:
    row, _ = _creature(campaign_to_run(request, pk), creature, gm=True)
    return redirect("editor", open_workbench(row, request.user).pk)


@require_POST
def new_npc(request: Request, pk: int, creature: int) -> HttpResponse:
    campaign = campaign_to_run(request, pk)
    _, item = _creature(campaign, creature, gm=True)
    with reporting(request, "It is among the campaign’s NPCs, which only its GMs can see."):
        return redirect(make_npc(campaign, item, request.user))
    return redirect("bestiary", pk)
