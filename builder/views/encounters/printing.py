"""An encounter, or any NPCs, as compact stat blocks."""

from collections.abc import Sequence

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from builder.forms.encounters import PrintForm
from builder.forms.fields import cleaned
from builder.models import Campaign, Character
from builder.pdf import OnChart, Paper, foes_pdf
from builder.queries.access import Request, campaign_to_run
from builder.queries.approval import approval_statuses
from builder.queries.campaigns import party_characters
from builder.queries.encounters import Participant, Roster, encounter_to_run
from builder.queries.played import Played
from builder.views.downloads import download

MOST_PRINTED = 60


def _printed(
    request: Request, campaign: Campaign, title: str, everyone: Sequence[Participant], *notes: tuple[str, str]
) -> HttpResponse:
    statuses = approval_statuses({each.character for each in everyone})
    sheets = {status.character.pk: Played(status).shown for status in statuses}
    chart = [OnChart(sheets[each.character.pk], each.copies, hero=each.side == "player") for each in everyone]
    paper: Paper = "letter" if request.GET.get("paper") == "letter" else "a4"
    return download(foes_pdf(title, chart, byline=[campaign.name], notes=notes, paper=paper), title, ".pdf")


@require_safe
def encounter_pdf(request: Request, pk: int, encounter: int) -> HttpResponse:
    found = encounter_to_run(request, pk, encounter)
    roster = Roster(found)
    notes = {
        "Notes": found.notes,
        "On the heroes’ team": ", ".join(str(row) for row in roster.rows if row.ally and row.present),
        "No longer in the campaign": ", ".join(map(str, roster.gone)),
        "Treasure": str(found.treasure) if found.treasure else "",
        "Experience": f"{found.experience} for each hero" if found.experience else "",
    }
    return _printed(request, found.campaign, found.name, roster.everyone, *notes.items())


@require_safe
def npcs_pdf(request: Request, pk: int) -> HttpResponse:
    campaign, ticked = campaign_to_run(request, pk), set(cleaned(PrintForm(request.GET))["npc"])
    npcs = [each for each in party_characters(campaign, Character.Kind.NPC) if str(each.pk) in ticked]
    if not 0 < len(npcs) <= MOST_PRINTED:
        messages.error(request, f"Tick from 1 to {MOST_PRINTED} NPCs to print.")
        return redirect("npcs", pk)
    return _printed(request, campaign, "NPCs", [Participant(each, "foe") for each in npcs])
