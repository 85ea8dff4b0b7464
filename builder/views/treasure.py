"""The Treasure page: the Stash, what each hero has, and what has changed hands."""

import secrets
from collections.abc import Callable
from http import HTTPStatus
from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from builder.forms.campaigns import Once
from builder.forms.fields import cleaned
from builder.forms.parcels import ParcelForm
from builder.forms.treasure import GiveForm, GiverForm, PassCoinsForm, PieceForm, SaleForm
from builder.models import Campaign
from builder.operations import treasure as operations
from builder.operations.notices import mark_read
from builder.presenters.treasure import holder_cards
from builder.queries.access import Request, campaign_to_run, campaign_to_see, is_gm
from builder.queries.campaigns import party_characters
from builder.queries.treasure import moves_to_see, stash_of, treasure_version
from builder.views.reporting import reporting, sentence
from rules.core.fields import RefusedError

_MOVES_ON_A_PAGE = 30


def _page(request: Request, campaign: Campaign, sent: PassCoinsForm | None = None, **shown: Any) -> HttpResponse:
    gm = is_gm(request.user, campaign)
    # Read first, so that a move which lands while the page is drawn shows at the next poll.
    version = treasure_version(request.user, campaign, gm=gm)
    if request.GET.get("seen") == version and request.htmx:
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    mark_read(request.user, reverse("treasure", args=[campaign.pk]))
    stash, heroes = stash_of(campaign), list(party_characters(campaign))
    moves = Paginator(moves_to_see(request.user, campaign, gm=gm), _MOVES_ON_A_PAGE)
    cards = holder_cards(campaign, stash, heroes, request.user, sent, gm=gm)
    if sent and not any(card.coins_form is sent for card in cards):  # so its errors have nowhere else to show
        messages.error(request, str(next(iter(sent.errors.values()))[0]))
    context = {
        "campaign": campaign,
        "gm": gm,
        "version": version,
        "stash": stash,
        "cards": cards,
        "page": moves.get_page(request.GET.get("page")),
        "token": secrets.token_hex(12),
    }
    if gm:
        sale_form = SaleForm(initial={"percent": stash.sale_percent})
        parcel_form = ParcelForm(campaign, asked=request.GET)
        context |= {"give_form": GiveForm(heroes), "parcel_form": parcel_form, "sale_form": sale_form}
    return render(request, "treasure/treasure.html" + ("#treasure" if request.htmx else ""), context | shown)


def _done(request: Request, form: Once, action: Callable[[], str]) -> bool:
    try:
        messages.success(request, action())
    except RefusedError as cause:
        form.add_error(None, sentence(cause))
        return False
    return True


@require_safe
def treasure(request: Request, pk: int) -> HttpResponse:
    return _page(request, campaign_to_see(request, pk))


@require_POST
def give(request: Request, pk: int) -> HttpResponse:
    campaign = campaign_to_run(request, pk)
    form, parcel = GiveForm(list(party_characters(campaign)), request.POST), ParcelForm(campaign, request.POST)

    def give_it() -> str:
        reason = form.cleaned_data["reason"]
        return operations.give_parcel(
            campaign, request.user, parcel.parcel(), form.heroes(), reason, form.submission_token()
        )

    if form.is_valid() and parcel.is_valid() and _done(request, form, give_it):
        return redirect("treasure", pk)
    return _page(request, campaign, give_form=form, parcel_form=parcel)


@require_POST
def pass_coins(request: Request, pk: int) -> HttpResponse:
    campaign = campaign_to_see(request, pk)
    heroes = list(party_characters(campaign))
    whose = GiverForm(heroes, request.POST)
    if not whose.is_valid():
        messages.error(request, "That hero is no longer in the campaign.")
        return redirect("treasure", pk)
    giver = whose.chosen("giver")
    form = PassCoinsForm(heroes, giver, request.POST)

    def pass_them() -> str:
        coins = form.cleaned_data["coins"]
        return operations.pass_coins(campaign, request.user, giver, form.receivers(), coins, form.submission_token())

    if form.is_valid() and _done(request, form, pass_them):
        return redirect("treasure", pk)
    return _page(request, campaign, form)


def _moved(request: Request, campaign: Campaign, form: PieceForm) -> str:
    posted = cleaned(form)
    giver, piece, count, token = form.chosen("giver"), posted["piece"], posted["count"], form.submission_token()
    if posted["do"] == "pass":
        return operations.pass_piece(campaign, request.user, giver, form.chosen("to"), piece, count, token)
    if posted["do"] == "sell":
        return operations.sell(campaign, request.user, giver, piece, count, posted["offer_seen"], token)
    return operations.throw_away(campaign, request.user, piece, count, token)


@require_POST
def move_piece(request: Request, pk: int) -> HttpResponse:
    campaign = campaign_to_see(request, pk)
    form = PieceForm(list(party_characters(campaign)), request.POST)
    messages.success(request, _moved(request, campaign, form))
    return redirect("treasure", pk)


@require_POST
def set_sale_percent(request: Request, pk: int) -> HttpResponse:
    campaign, form = campaign_to_run(request, pk), SaleForm(request.POST)
    if not form.is_valid():
        return _page(request, campaign, sale_form=form)
    percent = form.cleaned_data["percent"]
    with reporting(request, f"Things now sell for {percent}% of their price."):
        operations.set_sale_percent(campaign, percent)
    return redirect("treasure", pk)
