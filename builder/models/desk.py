"""What passes between a GM and a player about one character. Each record belongs to one campaign."""

from functools import cached_property

from django.db import models
from django.utils import timezone

from builder.models.accounts import User
from builder.models.campaigns import Campaign
from builder.models.characters import Character
from builder.storage.formats import ABILITY, FINDING
from rules.build import Ability
from rules.checks.findings import Finding


class Comment(models.Model):
    character = models.ForeignKey(Character, models.CASCADE, related_name="comments")
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    author = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    ability = models.CharField(max_length=100, blank=True, help_text="Its ref; empty for the whole character.")
    title = models.TextField(blank=True, help_text="What the ability was called, since it may be removed.")
    text = models.TextField()
    at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.text


class Waiver(models.Model):
    """A GM's consent to a finding, as it was when they saw it.

    It ends when the draft no longer has that breach, and then covers only the revisions submitted before.
    """

    character = models.ForeignKey(Character, models.CASCADE, related_name="waivers")
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")
    key = models.TextField()
    stored_finding = models.JSONField()
    reason = models.TextField()
    made_by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    at = models.DateTimeField(auto_now_add=True)
    ended_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ["-pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["character", "campaign", "key"], condition=models.Q(ended_at=None), name="one_live_waiver"
            )
        ]

    def __str__(self) -> str:
        return self.reason

    @cached_property
    def finding(self) -> Finding:
        return FINDING.load(self.stored_finding)


class LedgerEntry(models.Model):
    """Experience, or a granted ability. An award is never changed: a further entry corrects it."""

    class State(models.TextChoices):
        COUNTS = "counts"
        ASKED = "asked", "Waiting for the GM"
        DECLINED = "declined", "Declined"
        REVOKED = "revoked", "Taken back"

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


class Notice(models.Model):
    """News on someone's home page, until they open the page that it is about."""

    user = models.ForeignKey(User, models.CASCADE, related_name="notices")
    character = models.ForeignKey(Character, models.CASCADE, null=True, blank=True, related_name="notices")
    text = models.TextField()
    path = models.CharField(max_length=200, blank=True)
    at = models.DateTimeField(auto_now=True)

    class Meta:
        ordering = ["-at"]

    def __str__(self) -> str:
        return self.text
