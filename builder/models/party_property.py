from django.db import models
from django.urls import reverse

from builder.models.campaigns import Membership, new_token
from builder.models.characters import Character
from rules.build import Share


class PartyProperty(models.Model):
    """The GM's terms for a vehicle or a base that belongs to a campaign. The heroes' shares are in their Builds."""

    sheet = models.OneToOneField(Character, models.CASCADE, primary_key=True, related_name="party_property")
    key = models.CharField(max_length=40, unique=True, default=new_token, help_text="What a share names it by.")
    from_gm = models.PositiveIntegerField(default=0, help_text="The points that no hero pays for.")
    matching_complications = models.PositiveIntegerField(default=0)
    editors = models.ManyToManyField(Membership, blank=True, related_name="+", help_text="Besides the GMs.")

    class Meta:
        verbose_name_plural = "party property"

    def __str__(self) -> str:
        return str(self.sheet)

    def get_absolute_url(self) -> str:
        return reverse("shares", args=[self.sheet.campaign_id, self.pk])

    @property
    def share(self) -> Share:
        """What a hero's Perk stores."""
        return Share(key=self.key, name=str(self))
