"""The list of encounters, an encounter's page, and the changes to it."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from builder.forms import encounters as forms
from builder.forms.fields import cleaned
from builder.forms.parcels import ParcelForm
from builder.models.encounters import Encounter
from builder.operations.encounters import preparing
from builder.operations.encounters.attendance import Attendance
from builder.operations.tokens import token_for
from builder.presenters.encounters.fairness import grids
from builder.presenters.encounters.lineups import lineup_source
from builder.presenters.filing import listing
from builder.queries.access import Request, campaign_to_run
from builder.queries.encounters import encounter_to_run, fight_at, is_under_way, listed_encounters, runs_of
from builder.queries.searching import Filed
from builder.views.reporting import reporting, sentence
from rules.core.fields import RefusedError
from rules.encounters import TACTICS, flags_of, why_not_tried


def encounters(request: Request, pk: int) -> HttpResponse:
    campaign, form = campaign_to_run(request, pk), forms.NameForm(request.POST or None)
    if form.is_valid():
        with reporting(request):
            return redirect(preparing.create_encounter(campaign, form.cleaned_data["name"]))
    headings = campaign.encounters.values_list("pk", "name")
    found = listing((Filed(key, name, "", (), "") for key, name in headings), request.GET)
    shown = listed_encounters(campaign).filter(pk__in=[each.thing for each in found.page])
    context = {"campaign": campaign, "gm": True, "form": form, "found": found, "encounters": shown}
    return render(request, "encounters/list.html" + ("#found" if request.htmx else ""), context)


def _page(request: Request, found: Encounter, add_form: forms.AddNpcForm) -> HttpResponse:
    campaign, attendance = found.campaign, Attendance(found)
    lineup, fight = lineup_source(campaign, attendance).lineup, fight_at(campaign)
    runs = list(runs_of(campaign).filter(encounter=found))
    context = {
        "campaign": campaign,
        "gm": True,
        "encounter": found,
        "attendance": attendance,
        "npc_rows": [(row, row.present and attendance.companions.get(row.present)) for row in attendance.rows],
        "party": [(each, attendance.companions.get(each.character)) for each in attendance.party],
        "fight": fight,
        "last_run": runs[0] if runs else None,
        "under_way": any(is_under_way(run, fight) for run in runs),
        "awaiting_rewards": [run for run in runs if not run.settled and not is_under_way(run, fight)],
        "lineup": lineup,
        "grids": grids(lineup),
        "flags": flags_of(lineup),
        "untried": why_not_tried(lineup),
        "tactics": TACTICS,
        "add_form": add_form,
        "start_form": forms.StartFightForm(auto_id=False),
        "try_form": forms.TryForm(),
    }
    return render(request, "encounters/encounter.html", context)


@require_safe
def encounter(request: Request, pk: int, encounter: int) -> HttpResponse:
    found = encounter_to_run(request, pk, encounter)
    return _page(request, found, forms.AddNpcForm(found.campaign, asked=request.GET))


@require_POST
def add_npc(request: Request, pk: int, encounter: int) -> HttpResponse:
    found = encounter_to_run(request, pk, encounter)
    form = forms.AddNpcForm(found.campaign, request.POST)
    if not form.is_valid():
        return _page(request, found, form)
    given = form.cleaned_data
    token = token_for(given["token"], given["npc"], str(given["count"]), str(given["ally"]))
    preparing.add_npc(found, request.user, form.chosen(), given["count"], ally=given["ally"], token=token)
    return redirect(found)


@require_POST
def set_count(request: Request, pk: int, encounter: int) -> HttpResponse:
    found = encounter_to_run(request, pk, encounter)
    preparing.set_count(found, **cleaned(forms.CountForm(request.POST)))
    return redirect(found)


@require_POST
def set_present(request: Request, pk: int, encounter: int) -> HttpResponse:
    found = encounter_to_run(request, pk, encounter)
    preparing.set_present(found, **cleaned(forms.AttendanceForm(request.POST)))
    return redirect(found)


def details(request: Request, pk: int, encounter: int) -> HttpResponse:
    found, overtaken = encounter_to_run(request, pk, encounter), False
    saved = {name: getattr(found, name) for name in forms.DetailsForm.base_fields}
    form = forms.DetailsForm(request.POST or None, initial=saved)
    treasure = ParcelForm(found.campaign, request.POST or None, found.treasure, request.GET)
    if all([form.is_valid(), treasure.is_valid()]):
        try:
            preparing.describe(found, treasure=treasure.parcel(), **form.cleaned_data)
        except preparing.OvertakenError:
            found.refresh_from_db()
            form, overtaken = forms.DetailsForm(form.cleaned_data | {"version": found.version}), True
        except RefusedError as cause:
            messages.error(request, sentence(cause))
        else:
            return redirect(found)
    context = {"campaign": found.campaign, "gm": True, "encounter": found, "overtaken": overtaken}
    return render(request, "encounters/details.html", context | {"form": form, "treasure": treasure})


def delete(request: Request, pk: int, encounter: int) -> HttpResponse:
    found = encounter_to_run(request, pk, encounter)
    if request.method != "POST":
        return render(request, "encounters/delete.html", {"encounter": found})
    with reporting(request, f"{found} is deleted."):
        preparing.delete_encounter(found)
    return redirect("encounters", pk)
