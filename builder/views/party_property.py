"""A vehicle or a base of the party's: beginning it, its points, and who edits it."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from builder.forms.fields import cleaned
from builder.forms.party_property import MayEditForm, NewPropertyForm, ShareForm, TermsForm
from builder.models import Campaign, PartyProperty
from builder.operations import approval
from builder.operations import party_property as operations
from builder.operations.tokens import token_for
from builder.presenters.party_property import share_lines
from builder.queries.access import Request, campaign_to_run, campaign_to_see, is_gm
from builder.queries.approval import approval_status, approval_statuses
from builder.queries.campaigns import party_characters
from builder.queries.party_property import property_of
from builder.views.heavy import heavy_post
from builder.views.reporting import reporting, sentence, show_remarks
from rules.core.fields import RefusedError
from rules.costs.base import POINTS_PER_COST


@heavy_post
def new(request: Request, pk: int) -> HttpResponse:
    campaign = campaign_to_run(request, pk)
    form = NewPropertyForm(campaign, *((request.POST, request.FILES) if request.method == "POST" else ()))
    if form.is_valid():
        reading, from_gm = form.reading(), form.cleaned_data["from_gm"] or 0
        try:
            sheet = operations.begin_property(campaign, request.user, reading.file, from_gm)
        except RefusedError as cause:
            form.add_error(None, sentence(cause))
        else:
            show_remarks(request, reading.notes)
            return redirect(sheet.party_property)
    return render(request, "party_property/new.html", {"campaign": campaign, "form": form})


def _terms(campaign: Campaign, sheet: int) -> PartyProperty:
    return get_object_or_404(property_of(campaign), pk=sheet, sheet__deleted_at=None)


def _page(request: Request, campaign: Campaign, terms: PartyProperty, **shown: Any) -> HttpResponse:
    character, heroes = terms.sheet, approval_statuses(party_characters(campaign).select_related("campaign"))
    character.editable = character.can_be_edited_by(request.user)
    editors = set(terms.editors.values_list("pk", flat=True))
    players = campaign.memberships.filter(is_gm=False).select_related("user").order_by("user__username")
    context = {
        "character": character,
        "campaign": campaign,
        "gm": is_gm(request.user, campaign),
        "terms": terms,
        "status": approval_status(character),
        "lines": list(share_lines(terms, heroes)),
        "players": [(each, each.pk in editors) for each in players],
        "share_form": ShareForm([each for each in heroes if each.character.owner_id == request.user.pk]),
        "terms_form": TermsForm(terms),
    }
    return render(request, "party_property/shares.html", context | shown)


@require_safe
def shares(request: Request, pk: int, sheet: int) -> HttpResponse:
    campaign = campaign_to_see(request, pk)
    return _page(request, campaign, _terms(campaign, sheet))


@require_POST
def add_share(request: Request, pk: int, sheet: int) -> HttpResponse:
    campaign = campaign_to_see(request, pk)
    terms = _terms(campaign, sheet)
    form = ShareForm(approval_statuses(party_characters(campaign).filter(owner=request.user)), request.POST)
    if not form.is_valid():
        return _page(request, campaign, terms, share_form=form)
    given = form.cleaned_data
    hero, points = form.heroes[given["hero"]], given["cost"] * POINTS_PER_COST
    when = "the GM approves it" if given["submit"] else f"you submit {hero}, and the GM approves"
    with reporting(request, f"{hero} puts {points} points into {terms}. They count once {when}."):
        operations.add_share(terms, hero, request.user, points, token_for(given["token"], str(points)))
        if given["submit"]:
            approval.submit(hero)
    return redirect(terms)


@require_POST
def set_terms(request: Request, pk: int, sheet: int) -> HttpResponse:
    campaign = campaign_to_run(request, pk)
    terms = _terms(campaign, sheet)
    form = TermsForm(terms, request.POST)
    if not form.is_valid():
        return _page(request, campaign, terms, terms_form=form)
    with reporting(request, f"The points of {terms} are saved."):
        operations.set_terms(terms, request.user, **form.changes())
    return redirect(terms)


@require_POST
def set_editor(request: Request, pk: int, sheet: int, member: int) -> HttpResponse:
    campaign = campaign_to_run(request, pk)
    terms, person = _terms(campaign, sheet), get_object_or_404(campaign.memberships, pk=member).user
    may_edit = cleaned(MayEditForm(request.POST))["may_edit"]
    with reporting(request, f"{person} may {'now' if may_edit else 'no longer'} edit {terms}."):
        operations.set_editor(terms, person, request.user, may_edit=may_edit)
    return redirect(terms)
