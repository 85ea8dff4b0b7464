"""A character's experience and gifts, and the GM's awards."""

from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Case, Q, Sum, When, Window
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from builder.forms.campaigns import AnswerRequestForm, AwardForm, GrantForm, PartyAwardForm
from builder.forms.editor import WriteUpsForm
from builder.forms.fields import cleaned
from builder.models import Character, Companion, LedgerEntry
from builder.operations import ledger as operations
from builder.operations.notices import mark_read
from builder.queries.access import (
    Request,
    campaign_to_run,
    character_to_run,
    is_gm,
    ledger_to_see,
    sheet_to_run,
    sheet_to_see,
)
from builder.queries.approval import approval_status
from builder.queries.campaigns import latest_awards, party_characters
from builder.queries.drafts import drafts_in_force
from builder.queries.previews import previews, read_pasted
from builder.queries.treasure import read_gift
from builder.views.heavy import heavy_post
from builder.views.reporting import reporting, sentence
from rules.build import walk
from rules.core.fields import RefusedError

State = LedgerEntry.State
_ON_A_PAGE = 25


def _earning(character: Character) -> Character:
    """A form, a Duplicate or a summoned creature earns no experience, so it has no ledger. Nor has the party's ship."""
    if character.is_party_property or (isinstance(character, Companion) and not character.role.earns_experience):
        raise Http404
    return character


def _page(request: Request, character: Character, **shown: Any) -> HttpResponse:
    status = approval_status(character)
    entries = ledger_to_see(request.user, character).select_related("made_by", "campaign")
    in_campaign = Q(campaign=character.campaign_id, campaign__isnull=False)
    here, counts = entries.filter(in_campaign).order_by("-day", "-pk"), Q(state=State.COUNTS)
    total = Window(Sum(Case(When(counts, then="points"), default=0)), order_by=("day", "pk"))
    lists = {
        "awards": here.filter(stored_ability__isnull=True).exclude(state=State.ASKED).annotate(total=total),
        "gifts": here.filter(stored_ability__isnull=False),
        "earlier": entries.filter(counts).exclude(in_campaign),
    }
    pages = {name: Paginator(rows, _ON_A_PAGE).get_page(request.GET.get(name)) for name, rows in lists.items()}
    context = {
        "character": character,
        "status": status,
        "gm": is_gm(request.user, character.campaign),
        "requests": entries.filter(in_campaign, state=State.ASKED),
        "held": {ability.id for ability in walk(status.draft.build.abilities) if ability.granted},
        "award_form": AwardForm(),
        "grant_form": GrantForm(auto_id="grant_%s"),
    }
    return render(request, "review/ledger.html", context | pages | shown)


@require_safe
def ledger(request: Request, pk: int) -> HttpResponse:
    character = _earning(sheet_to_see(request, pk))
    mark_read(request.user, request.path)
    return _page(request, character)


def _awarded(request: Request, form: AwardForm, characters: list[Character]) -> bool:
    given = form.cleaned_data
    try:
        operations.award(characters, request.user, given["points"], given["reason"], given["day"], given["token"])
    except RefusedError as cause:
        form.add_error(None, sentence(cause))
        return False
    to = characters[0] if len(characters) == 1 else f"{len(characters)} characters"
    messages.success(request, f"{given['points']:+} experience for {to}.")
    return True


@require_POST
def award(request: Request, pk: int) -> HttpResponse:
    character, form = _earning(sheet_to_run(request, pk)), AwardForm(request.POST)
    if form.is_valid() and _awarded(request, form, [character]):
        return redirect("ledger", pk)
    return _page(request, character, award_form=form)


def award_party(request: Request, pk: int) -> HttpResponse:
    campaign = campaign_to_run(request, pk)
    form = PartyAwardForm(list(party_characters(campaign)), request.POST or None)
    if form.is_valid() and _awarded(request, form, form.chosen()):
        return redirect("award-party", pk)
    context = {"campaign": campaign, "gm": True, "form": form, "latest": latest_awards(campaign)}
    return render(request, "campaigns/award.html", context)


@require_POST
def answer_request(request: Request, pk: int, entry: int, accept: bool) -> HttpResponse:
    character = sheet_to_run(request, pk)
    with reporting(request, f"The experience is {'accepted' if accept else 'declined'}."):
        operations.answer_request(character, request.user, entry, accept=accept)
    came_from = cleaned(AnswerRequestForm(request.POST))["from"]
    return redirect("review", character.keeper.pk) if came_from == "review" else redirect("ledger", pk)


@require_POST
@heavy_post
def grant(request: Request, pk: int) -> HttpResponse:
    character, form = _earning(character_to_run(request, pk)), GrantForm(request.POST, auto_id="grant_%s")
    if form.is_valid():
        try:
            operations.grant(character, request.user, **form.cleaned_data)
        except RefusedError as cause:
            form.add_error(None, sentence(cause))
        else:
            messages.success(request, f"It is on the sheet of {character}, at no cost.")
            return redirect("ledger", pk)
    return _page(request, character, grant_form=form)


@require_POST
@heavy_post
def price_gift(request: Request, pk: int) -> HttpResponse:
    character = character_to_run(request, pk)
    draft = drafts_in_force([character])[character.pk]
    posted = cleaned(WriteUpsForm(request.POST))
    try:
        assert character.campaign
        parcel, write_ups = read_gift(posted["text"], character.campaign)
        pasted = read_pasted(write_ups, draft, equipment=posted["equipment"])
    except RefusedError as cause:
        return render(request, "review/ledger.html#price", {"refusal": sentence(cause)})
    return render(request, "review/ledger.html#price", {"parcel": parcel, "previews": previews(pasted, draft)})


@require_POST
def take_back(request: Request, pk: int, entry: int) -> HttpResponse:
    character = character_to_run(request, pk)
    with reporting(request, "The gift is taken back."):
        operations.take_back(character, request.user, entry)
    return redirect("ledger", pk)
