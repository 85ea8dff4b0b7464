from functools import cached_property

from django.db import models
from django.utils import timezone

from builder.models.accounts import User
from builder.models.campaigns import Campaign
from builder.models.characters import Character
from builder.storage.formats import ABILITY
from rules.build import Ability


class LedgerEntry(models.Model):
    """Experience, or a granted ability. An award is never changed. A gift follows its stack as that changes hands."""

    class State(models.TextChoices):
        COUNTS = "counts"
        ASKED = "asked", "Waiting for the GM"
        DECLINED = "declined", "Declined"
        REVOKED = "revoked", "Taken back"
        PASSED = "passed", "Passed on or sold"

    character = models.ForeignKey(Character, models.CASCADE, related_name="ledger")
    campaign = models.ForeignKey(Campaign, models.SET_NULL, null=True, related_name="ledger")
    points = models.IntegerField(default=0)
    stored_ability = models.JSONField(null=True, blank=True, help_text="A granted ability, exactly as it was given.")
    write_up = models.TextField(blank=True)
    reason = models.TextField()
    day = models.DateField(default=timezone.localdate)
    state = models.CharField(max_length=10, choices=State, default=State.COUNTS)
    made_by = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="+")
    token = models.CharField(max_length=40, blank=True, help_text="A form that is sent again lands once.")

    class Meta:
        ordering = ["day", "pk"]

    def __str__(self) -> str:
        return self.reason

    @cached_property
    def ability(self) -> Ability | None:
        return ABILITY.load(self.stored_ability) if self.stored_ability else None
