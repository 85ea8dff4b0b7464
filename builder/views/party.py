"""The whole party side by side, on a page and in print."""

from dataclasses import replace

from django.contrib import messages
from django.core.paginator import Page, Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from builder.models import Campaign, Character
from builder.pdf import party_pdf
from builder.presenters.filing import ON_A_PAGE
from builder.presenters.party import PartyMember
from builder.queries.access import Request, campaign_to_run
from builder.queries.approval import approval_statuses, revisions_in_full
from builder.queries.campaigns import party_characters
from builder.queries.drafts import Ledgers
from builder.queries.npcs import npcs_of, ticked_npcs
from builder.queries.portraits import companion_portraits, portraits_of
from builder.storage.rows import Draft
from builder.views.downloads import download, paper_of, pdf_download
from builder.views.heavy import heavy, large
from rules.checks.findings import BUDGET, cap_key
from rules.review.party import party_of
from rules.sheet import make_sheet

_VIEWS = {"now": "As they are now", "approved": "As last approved", "npcs": "NPCs"}


def _chosen_view(request: Request) -> str:
    return next((name for name in _VIEWS if name == request.GET.get("show")), "now")


def _npcs(request: Request, campaign: Campaign) -> "Page[Character]":
    ticked = request.GET.getlist("npc")
    npcs = Paginator(ticked_npcs(campaign, ticked) if ticked else npcs_of(campaign), ON_A_PAGE)
    return npcs.get_page(request.GET.get("page"))


def _members(request: Request, campaign: Campaign) -> list[PartyMember]:
    view = _chosen_view(request)
    everyone = approval_statuses(_npcs(request, campaign) if view == "npcs" else party_characters(campaign))
    if view != "approved":
        return [PartyMember(each, each.sheet) for each in everyone]
    whole = revisions_in_full(each.approved for each in everyone if each.approved)
    ledgers, members = Ledgers([each.character for each in everyone]), []
    for status in everyone:
        if status.approved:
            revision = whole[status.approved.pk]
            today = ledgers.apply_to(status.character, Draft(revision.build, revision.rules))
            members.append(PartyMember(status, make_sheet(today.build, today.rules), revision))
    return members


@require_safe
def party(request: Request, pk: int) -> HttpResponse:
    campaign, view = campaign_to_run(request, pk), _chosen_view(request)
    members = _members(request, campaign)
    together = party_of([member.printed.sheet for member in members])
    hooks = [(member, [each for each in together.hooks if each.index == at]) for at, member in enumerate(members)]
    measures = []
    for row in together.measures:
        marks = (member.printed.mark(cap_key(row.key)) for member in members)
        measures.append((row, list(zip(row.cells, marks, strict=True))))
    context = {
        "campaign": campaign,
        "gm": True,
        "views": _VIEWS.items(),
        "current_view": view,
        "members": members,
        "page": _npcs(request, campaign) if view == "npcs" else None,
        "party": together,
        "measures": measures,
        "budgets": [(member.sheet.points, member.printed.mark(BUDGET)) for member in members],
        "short_of_complications": any(member.sheet.points.shortfall for member in members),
        "spending": zip(members, together.spending, strict=True),
        "hooks": hooks,
    }
    return render(request, "campaigns/party.html", context)


def _nobody_to_print(request: Request, campaign: Campaign) -> HttpResponse:
    messages.error(request, "There is no character to print yet.")
    return redirect("party", campaign.pk)


@require_safe
@heavy
def gm_sheet_pdf(request: Request, pk: int) -> HttpResponse:
    campaign = campaign_to_run(request, pk)
    members = _members(request, campaign)
    if not members:
        return _nobody_to_print(request, campaign)
    printed = party_pdf([member.printed for member in members], paper=paper_of(request))
    return download(printed, f"{campaign} GM sheet", ".pdf")


@require_safe
@large
def sheets_pdf(request: Request, pk: int) -> HttpResponse:
    campaign = campaign_to_run(request, pk)
    members = _members(request, campaign)
    if not members:
        return _nobody_to_print(request, campaign)
    portraits = portraits_of(member.character for member in members)
    theirs = companion_portraits(member.character for member in members)
    pages = [
        replace(each.whole(portraits.get(each.character.pk, b"")), companion_portraits=theirs[each.character.pk])
        for each in members
    ]
    return pdf_download(request, pages, f"{campaign} party")
