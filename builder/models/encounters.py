"""Fights that a GM has prepared. Players see none of this."""

from django.db import models
from django.urls import reverse

from builder.models.campaigns import Campaign
from builder.models.characters import Character
from builder.models.play import LogEntry
from builder.storage.formats import PARCEL
from rules.treasure import Parcel


class Encounter(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="encounters")
    name = models.CharField(max_length=100)
    notes = models.TextField(blank=True)
    stored_treasure = models.JSONField(default=dict)
    experience = models.PositiveIntegerField(default=0, help_text="For each hero.")
    version = models.PositiveIntegerField(default=0, help_text="Goes up with each change to the four above.")
    left_out = models.ManyToManyField(Character, blank=True, related_name="+", help_text="By a GM.")
    brought_in = models.ManyToManyField(Character, blank=True, related_name="+", help_text="By a GM, as a ship is.")

    class Meta:
        ordering = ["name", "pk"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("encounter", args=[self.campaign_id, self.pk])

    @property
    def treasure(self) -> Parcel:
        return PARCEL.load(self.stored_treasure)


class EncounterNpc(models.Model):
    """So many of one NPC. It holds no figures, so it follows every change to the NPC."""

    encounter = models.ForeignKey(Encounter, models.CASCADE, related_name="npcs")
    character = models.ForeignKey(Character, models.SET_NULL, null=True, related_name="+")
    name = models.CharField(max_length=100, help_text="As it was added, for when the NPC is gone.")
    count = models.PositiveIntegerField(default=1)
    ally = models.BooleanField(default=False)
    token = models.CharField(max_length=40, blank=True, help_text="A form that is sent again lands once.")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        name = str(self.present or self.name)
        return f"{name} × {self.count}" if self.count > 1 else name

    @property
    def present(self) -> Character | None:
        """None: it has been deleted, or taken out of the campaign."""
        npc = self.character
        if npc is None or npc.deleted_at:
            return None
        return npc if npc.campaign_id == self.encounter.campaign_id and npc.kind == Character.Kind.NPC else None


class EncounterRun(models.Model):
    """One time that it was started. The fight says whether it is over, so Undo at the table needs no change here."""

    encounter = models.ForeignKey(Encounter, models.CASCADE, related_name="runs")
    start = models.OneToOneField(LogEntry, models.CASCADE, related_name="+")
    last_joined = models.PositiveIntegerField(help_text="The highest id in the fight as it started.")
    settled = models.BooleanField(default=False, help_text="Its rewards have been given, or declined.")

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return f"A run of {self.encounter}"

    def get_absolute_url(self) -> str:
        return reverse("encounter-rewards", args=[self.encounter.campaign_id, self.encounter_id, self.pk])
