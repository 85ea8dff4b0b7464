"""The party's Stash, and the record of all that has changed hands."""

from django.db import models

from builder.models.accounts import User
from builder.models.campaigns import Campaign
from builder.models.characters import Character
from builder.storage.formats import HOLDING
from rules.build import Build
from rules.treasure import Holding
from rules.treasure.selling import USUAL_PERCENT


class Stash(models.Model):
    """The coins and equipment that belong to the party and to no one hero. It changes under the campaign's lock."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, primary_key=True, related_name="+")
    stored = models.JSONField(default=dict, help_text="A rules.treasure.Holding.")
    sale_percent = models.PositiveSmallIntegerField(default=USUAL_PERCENT, help_text="Of its price, for what is sold.")

    class Meta:
        verbose_name_plural = "stashes"

    def __str__(self) -> str:
        return "the Stash"

    @property
    def holding(self) -> Holding:
        return HOLDING.load(self.stored) if self.stored else Holding(build=Build())


class Move(models.Model):
    """Something given, passed or sold. The History of each character concerned has the same line."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="moves")
    user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    at = models.DateTimeField(auto_now_add=True)
    what = models.TextField()
    giver = models.ForeignKey(Character, models.SET_NULL, null=True, blank=True, related_name="+")
    receiver = models.ForeignKey(Character, models.SET_NULL, null=True, blank=True, related_name="+")
    of_stash = models.BooleanField(default=False, help_text="Then every player sees it.")
    token = models.CharField(max_length=40, blank=True, help_text="A form that is sent again lands once.")

    class Meta:
        ordering = ["-pk"]
        indexes = [models.Index(fields=["campaign", "token"])]

    def __str__(self) -> str:
        return self.what
