"""Encounters, and where their runs stand."""

from django.db.models import Exists, OuterRef, Prefetch, QuerySet
from django.shortcuts import get_object_or_404

from builder.models import Campaign
from builder.models.encounters import Encounter, EncounterNpc, EncounterRun
from builder.queries.access import Request, campaign_to_run
from builder.queries.played import table_of
from builder.storage.formats import FIGHT
from rules.play import Fight


def encounter_to_run(request: Request, pk: int, encounter: int) -> Encounter:
    return get_object_or_404(campaign_to_run(request, pk).encounters.all(), pk=encounter)


def runs_of(campaign: Campaign) -> QuerySet[EncounterRun]:
    """Without those whose start was undone."""
    runs = EncounterRun.objects.filter(encounter__campaign=campaign, start__undone=False)
    return runs.select_related("encounter", "start")


def listed_encounters(campaign: Campaign) -> QuerySet[Encounter]:
    npcs = Prefetch("npcs", EncounterNpc.objects.select_related("character"))
    was_run = Exists(runs_of(campaign).filter(encounter=OuterRef("pk")))
    return campaign.encounters.prefetch_related(npcs).annotate(was_run=was_run)


def fight_at(campaign: Campaign) -> Fight:
    return FIGHT.load(table_of(campaign).stored_fight)


def is_under_way(run: EncounterRun, fight: Fight) -> bool:
    """While anyone who was there at its start is still in the fight. No id is used twice."""
    return any(int(who.id) <= run.last_joined for who in fight.combatants)


def awaiting_rewards(campaign: Campaign, fight: Fight) -> list[EncounterRun]:
    return [run for run in runs_of(campaign).filter(settled=False) if not is_under_way(run, fight)]
