"""An encounter, or any NPCs, as compact stat blocks."""

from collections.abc import Iterator, Sequence

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from builder.forms.encounters import PrintForm
from builder.forms.fields import cleaned
from builder.models import Campaign, Character
from builder.operations.encounters.attendance import Attendance
from builder.pdf import OnChart, foes_pdf
from builder.queries.access import Request, campaign_to_run
from builder.queries.encounters import encounter_to_run
from builder.queries.npcs import ticked_npcs
from builder.queries.played import Played, PlayedCompanion, all_played
from builder.views.downloads import download, paper_of
from builder.views.heavy import heavy
from rules.core.progress import with_progress
from rules.play.companions.sheets import name_in_play
from rules.wording.companions import belonging_text

MOST_PRINTED = 60


def _on_chart(sheet: Played, copies: int = 1, *, hero: bool = False) -> OnChart:
    if not isinstance(sheet, PlayedCompanion):
        return OnChart(sheet.shown, copies, hero=hero)
    belongs = belonging_text(sheet.role, name_in_play(sheet.owner.sheet))
    return OnChart(sheet.shown, copies, hero=hero, belongs=belongs, called=sheet.role.is_called)


def _printed(
    request: Request, campaign: Campaign, title: str, chart: Sequence[OnChart], *notes: tuple[str, str]
) -> HttpResponse:
    paper = paper_of(request)
    return download(foes_pdf(title, chart, byline=[campaign.name], notes=notes, paper=paper), title, ".pdf")


def _everyone_in(attendance: Attendance) -> Iterator[OnChart]:
    """And whatever an NPC can call or turn into."""
    for keeper in attendance.keepers:
        hero = keeper.side == "player"
        for each in attendance.with_companions(keeper):
            yield _on_chart(attendance.played(each.character), each.copies, hero=hero)
        if not hero:
            companions = attendance.played(keeper.character).companions.values()
            yield from (_on_chart(each, each.number) for each in companions if each.role.is_called)


def _with_every_companion(npcs: Sequence[Character]) -> Iterator[OnChart]:
    sheets = all_played(npcs)
    for npc in with_progress(npcs, "Pricing NPC"):
        yield _on_chart(sheets[npc.pk])
        yield from (_on_chart(each, each.number) for each in sheets[npc.pk].companions.values())


@require_safe
@heavy
def encounter_pdf(request: Request, pk: int, encounter: int) -> HttpResponse:
    found = encounter_to_run(request, pk, encounter)
    attendance = Attendance(found)
    notes = {
        "Notes": found.notes,
        "On the heroes’ team": ", ".join(str(row) for row in attendance.rows if row.ally and row.present),
        "No longer in the campaign": ", ".join(map(str, attendance.gone)),
        "Treasure": str(found.treasure) if found.treasure else "",
        "Experience": f"{found.experience} for each hero" if found.experience else "",
    }
    return _printed(request, found.campaign, found.name, list(_everyone_in(attendance)), *notes.items())


@require_safe
@heavy
def npcs_pdf(request: Request, pk: int) -> HttpResponse:
    campaign = campaign_to_run(request, pk)
    npcs = ticked_npcs(campaign, cleaned(PrintForm(request.GET))["npc"])
    if not 0 < len(npcs) <= MOST_PRINTED:
        messages.error(request, f"Tick from 1 to {MOST_PRINTED} NPCs to print.")
        return redirect("npcs", pk)
    return _printed(request, campaign, "NPCs", list(_with_every_companion(npcs)))
