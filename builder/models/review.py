"""Comments and waivers on a character. Each belongs to one campaign."""

from functools import cached_property

from django.db import models

from builder.models.accounts import User
from builder.models.campaigns import Campaign
from builder.models.characters import Character
from builder.storage.formats import FINDING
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
