"""Trying an encounter, starting it, and giving its rewards."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from builder.forms.encounters import RewardsForm, StartFightForm, TryForm
from builder.forms.fields import cleaned
from builder.forms.parcels import ParcelForm
from builder.models.encounters import EncounterRun
from builder.operations.encounters import running
from builder.operations.encounters.attendance import Attendance
from builder.presenters.encounters import trials
from builder.presenters.encounters.lineups import lineup_source
from builder.queries.access import Request
from builder.queries.encounters import encounter_to_run
from builder.views.heavy import heavy
from builder.views.reporting import reporting, sentence
from rules.core.fields import RefusedError
from rules.encounters import MOST_TURNS, why_not_tried


@require_POST
@heavy
def try_it(request: Request, pk: int, encounter: int) -> HttpResponse:
    found, form = encounter_to_run(request, pk, encounter), TryForm(request.POST)
    source = lineup_source(found.campaign, Attendance(found))
    refusal = why_not_tried(source.lineup) if form.is_valid() else "The seed is a whole number, such as 1."
    if refusal:
        return render(request, "encounters/trials.html", {"refusal": refusal})
    seed = form.cleaned_data["seed"] or 0
    results = trials.with_more_trials(form.cleaned_data["so_far"], source, seed)
    context = {"encounter": found, "seed": seed, "played": results.played, "most_turns": MOST_TURNS}
    if results.progress < 1:
        context |= {"so_far": trials.signed_results(results, source, seed), "progress": int(100 * results.progress)}
    else:
        context["report"] = trials.report(source.lineup, results)
    return render(request, "encounters/trials.html", context)


@require_POST
def start(request: Request, pk: int, encounter: int) -> HttpResponse:
    found = encounter_to_run(request, pk, encounter)
    running.start(found, request.user, **cleaned(StartFightForm(request.POST)))
    return redirect("table", pk)


def _run(request: Request, pk: int, encounter: int, run: int) -> EncounterRun:
    return get_object_or_404(encounter_to_run(request, pk, encounter).runs.all(), pk=run)


def rewards(request: Request, pk: int, encounter: int, run: int) -> HttpResponse:
    found = _run(request, pk, encounter, run)
    planned, heroes, data = found.encounter, Attendance(found.encounter).heroes, request.POST or None
    if found.settled:
        messages.warning(request, f"The rewards of {planned} have been settled already. Nothing more is given.")
        return redirect(planned)
    form = RewardsForm(planned.campaign, data, experience=planned.experience, reason=planned.name, heroes=heroes)
    treasure = ParcelForm(planned.campaign, data, planned.treasure, request.GET)
    if all([form.is_valid(), treasure.is_valid()]):
        try:
            told = running.settle(found, request.user, running.Rewards(treasure=treasure.parcel(), **form.cleaned_data))
        except RefusedError as cause:
            form.add_error(None, sentence(cause))
        else:
            messages.success(request, " ".join(told) or "Nothing is given.")
            return redirect("table", pk)
    context = {"campaign": planned.campaign, "gm": True, "encounter": planned, "run": found}
    return render(request, "encounters/rewards.html", context | {"form": form, "treasure": treasure})


@require_POST
def give_nothing(request: Request, pk: int, encounter: int, run: int) -> HttpResponse:
    with reporting(request, "Nothing is given."):
        running.settle(_run(request, pk, encounter, run), request.user, running.Rewards())
    return redirect("table", pk)
