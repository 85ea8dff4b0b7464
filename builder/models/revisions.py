from functools import cached_property

from django.db import models
from django.urls import reverse

from builder.models.accounts import User
from builder.models.campaigns import Campaign
from builder.models.characters import Character
from builder.storage.compressed import CompressedJSONField
from builder.storage.formats import BUILD, FIGURES, POINTS, RULES
from rules.build import Build
from rules.campaign import CampaignRules
from rules.costs.budget import Points
from rules.sheet import Sheet, make_sheet
from rules.sheet.frozen import with_frozen

BULKY = ("stored_build", "stored_rules", "stored_figures")


class Revision(models.Model):
    """A character as it was submitted: its choices, the rules in force, and its costs as priced that day."""

    class State(models.TextChoices):
        WAITING = "waiting", "Waiting for approval"
        APPROVED = "approved", "Approved"
        RETURNED = "returned", "Returned"
        WITHDRAWN = "withdrawn", "Withdrawn"
        REPLACED = "replaced", "Replaced by a later one"

    character = models.ForeignKey(Character, models.CASCADE, related_name="revisions")
    campaign = models.ForeignKey(Campaign, models.SET_NULL, null=True, related_name="revisions")
    number = models.PositiveIntegerField()
    stored_build = CompressedJSONField()
    stored_rules = CompressedJSONField()
    stored_figures = CompressedJSONField(help_text="The cost of each ability, and the findings.")
    stored_points = models.JSONField(help_text="Apart from the other figures, so that a list need not load those.")
    fingerprint = models.CharField(max_length=64)
    state = models.CharField(max_length=10, choices=State, default=State.WAITING)
    submitted_at = models.DateTimeField(auto_now_add=True)
    decided_by = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="+")
    decided_at = models.DateTimeField(null=True, blank=True)
    note = models.TextField(blank=True)

    class Meta:
        ordering = ["-number"]
        # With these, finding or counting revisions reads none of their long rows.
        indexes = [
            models.Index(fields=["campaign", "state", "character"]),
            models.Index(fields=["character", "campaign", "state"]),
        ]
        constraints = [
            models.UniqueConstraint(fields=["character", "number"], name="one_revision_per_number"),
            models.UniqueConstraint(fields=["character"], condition=models.Q(state="waiting"), name="one_waiting"),
        ]

    def __str__(self) -> str:
        return f"Revision {self.number}"

    def get_absolute_url(self) -> str:
        return reverse("revision", args=[self.character_id, self.number])

    @property
    def outcome(self) -> str:
        return self.get_state_display().lower()

    @cached_property
    def build(self) -> Build:
        return BUILD.load(self.stored_build)

    @cached_property
    def rules(self) -> CampaignRules:
        return RULES.load(self.stored_rules)

    @cached_property
    def points(self) -> Points:
        return POINTS.load(self.stored_points)

    @cached_property
    def sheet(self) -> Sheet:
        return with_frozen(make_sheet(self.build, self.rules), self.points, FIGURES.load(self.stored_figures))
