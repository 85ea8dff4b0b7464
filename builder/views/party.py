"""The whole party side by side, on a page and in print."""

from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from builder.models import Campaign, Character, Revision
from builder.pdf import Printed, party_pdf
from builder.queries.access import Request, campaign_to_run
from builder.queries.approval import ApprovalStatus, approval_date, approval_statuses, as_shown, with_contents
from builder.queries.campaigns import party_characters
from builder.queries.drafts import Ledgers
from builder.queries.portraits import portraits_of
from builder.queries.waivers import reasons_on
from builder.storage.rows import Draft
from builder.views.downloads import download, pdf_download
from rules.checks.findings import BUDGET, cap_key
from rules.review.party import party_of
from rules.sheet import Sheet, make_sheet

_VIEWS = {"now": "As they are now", "approved": "As last approved", "npcs": "NPCs"}


@dataclass(frozen=True)
class Seat:
    """A character as it is now or, given a revision, with the choices that were approved. Today's rules price both."""

    now: ApprovalStatus
    sheet: Sheet
    revision: Revision | None = None

    @property
    def character(self) -> Character:
        return self.now.character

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
    def printed(self) -> Printed:
        waived = self.now.waivers_for(self.revision).reasons(self.sheet.findings)
        shown = as_shown(self.sheet, self.now.draft.rules)
        return Printed(shown, self.approved_on, campaign=str(self.character.campaign), waived=waived)

    def whole(self, portrait: bytes) -> Printed:
        """Its own sheet, which for a revision is the frozen one."""
        if self.revision is None:
            return replace(self.printed, portrait=portrait)
        frozen = as_shown(self.revision.sheet, self.now.draft.rules)
        waived = reasons_on(self.revision, self.now.waivers)
        return replace(self.printed, sheet=frozen, portrait=portrait, waived=waived)


def _showing(request: Request) -> str:
    return next((name for name in _VIEWS if name == request.GET.get("show")), "now")


def _seats(campaign: Campaign, showing: str) -> list[Seat]:
    everyone = approval_statuses(
        party_characters(campaign, Character.Kind.NPC if showing == "npcs" else Character.Kind.PLAYER)
    )
    if showing != "approved":
        return [Seat(each, each.sheet) for each in everyone]
    whole = with_contents(each.approved for each in everyone if each.approved)
    ledgers, seats = Ledgers([each.character for each in everyone]), []
    for now in everyone:
        if now.approved:
            revision = whole[now.approved.pk]
            today = ledgers.apply_to(now.character, Draft(revision.build, revision.rules))
            seats.append(Seat(now, make_sheet(today.build, today.rules), revision))
    return seats


@require_safe
def party(request: Request, pk: int) -> HttpResponse:
    campaign, showing = campaign_to_run(request, pk), _showing(request)
    seats = _seats(campaign, showing)
    together = party_of([seat.printed.sheet for seat in seats])
    hooks = [(seat, [each for each in together.hooks if each.index == at]) for at, seat in enumerate(seats)]
    context = {
        "campaign": campaign,
        "gm": True,
        "views": _VIEWS.items(),
        "showing": showing,
        "seats": seats,
        "party": together,
        "measures": [
            (row, [(cell, seat.printed.mark(cap_key(row.key))) for seat, cell in zip(seats, row.cells, strict=True)])
            for row in together.measures
        ],
        "budgets": [(seat.sheet.points, seat.printed.mark(BUDGET)) for seat in seats],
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
    if whole:
        portraits = portraits_of(seat.character for seat in seats)
        pages = [seat.whole(portraits.get(seat.character.pk, b"")) for seat in seats]
        return pdf_download(request, pages, f"{campaign} party")
    printed = party_pdf(
        [seat.printed for seat in seats], paper="letter" if request.GET.get("paper") == "letter" else "a4"
    )
    return download(printed, f"{campaign} GM sheet", ".pdf")
