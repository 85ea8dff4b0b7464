"""The whole party side by side, on a page and in print."""

from dataclasses import dataclass
from datetime import date
from functools import cached_property

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from builder.access import Request, campaign_to_run
from builder.models import Campaign, Character, Revision
from builder.pdf import Printed, party_pdf
from builder.queries import Standing, approval_date, as_shown, party_characters, portraits_of, standings
from builder.views.downloads import download, pdf_download
from rules.limits import Measure
from rules.party import party_of
from rules.sheet import Sheet

_VIEWS = {"now": "As they are now", "approved": "As last approved", "npcs": "NPCs"}


@dataclass(frozen=True)
class Seat:
    """A character as it is now or, given a revision, as it was approved."""

    now: Standing
    revision: Revision | None = None

    @property
    def character(self) -> Character:
        return self.now.character

    @property
    def sheet(self) -> Sheet:
        return (self.revision or self.now).sheet

    @property
    def url(self) -> str:
        return (self.revision or self.character).get_absolute_url()

    @property
    def state(self) -> str:
        return (self.revision or self.now).state

    @property
    def label(self) -> str:
        return str(self.revision or self.now.label)

    @property
    def approved_on(self) -> date | None:
        return approval_date(self.revision) if self.revision else self.now.approved_on

    @cached_property
    def _open_caps(self) -> set[str]:
        keys = (finding.key.split(":") for finding in self.now.findings_on(self.sheet).open)
        return {key[1] for key in keys if key[0] == "cap"}

    def has_waived(self, measure: Measure) -> bool:
        return bool(measure.over) and measure.key not in self._open_caps


def _showing(request: Request) -> str:
    return next((name for name in _VIEWS if name == request.GET.get("show")), "now")


def _seats(campaign: Campaign, showing: str) -> list[Seat]:
    everyone = standings(party_characters(campaign, Character.Kind.NPC if showing == "npcs" else Character.Kind.PLAYER))
    if showing != "approved":
        return [Seat(each) for each in everyone]
    whole = Revision.objects.in_bulk([each.approved.pk for each in everyone if each.approved])
    return [Seat(each, whole[each.approved.pk]) for each in everyone if each.approved]


@require_safe
def party(request: Request, pk: int) -> HttpResponse:
    campaign, showing = campaign_to_run(request, pk), _showing(request)
    seats = _seats(campaign, showing)
    together = party_of([as_shown(seat.sheet, campaign.rules) for seat in seats])
    hooks = [(seat, [each for each in together.hooks if each.index == at]) for at, seat in enumerate(seats)]
    context = {
        "campaign": campaign,
        "gm": True,
        "views": _VIEWS.items(),
        "showing": showing,
        "seats": seats,
        "party": together,
        "measures": [
            (row, [(cell, seat.has_waived(cell)) for seat, cell in zip(seats, row.cells, strict=True)])
            for row in together.measures
        ],
        "spending": zip(seats, together.spending, strict=True),
        "hooks": hooks,
    }
    return render(request, "campaigns/party.html", context)


@require_safe
def pdf(request: Request, pk: int, whole: bool) -> HttpResponse:
    """Every character's sheet, or the GM's one page."""
    campaign = campaign_to_run(request, pk)
    seats = _seats(campaign, _showing(request))
    if not seats:
        messages.error(request, "There is no character to print yet.")
        return redirect("party", pk)
    portraits = portraits_of(seat.character for seat in seats) if whole else {}
    pages = [
        Printed(
            as_shown(each.sheet, campaign.rules), each.approved_on, portraits.get(each.character.pk, b""), campaign.name
        )
        for each in seats
    ]
    if whole:
        return pdf_download(request, pages, f"{campaign} party")
    printed = party_pdf(pages, paper="letter" if request.GET.get("paper") == "letter" else "a4")
    return download(printed, f"{campaign} GM sheet", ".pdf")
