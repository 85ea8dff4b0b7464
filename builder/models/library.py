"""A campaign's library. Each item is one row, since it is only ever read and replaced whole."""

from django.db import models
from django.urls import reverse

from builder.models.campaigns import Campaign


class LibraryItem(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="library")
    ref = models.CharField(max_length=100, help_text="Its id, which characters' copies remember.")
    stored = models.TextField(help_text="A rules.library.Item, as JSON.")
    removed = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["campaign", "ref"], name="one_item_per_ref")]

    def __str__(self) -> str:
        return self.ref

    def get_absolute_url(self) -> str:
        return reverse("library-item", args=[self.campaign_id, self.pk])


class IssuedEquipment(models.Model):
    """The digest of equipment that is or once was in the library. It is kept so that old copies count as the GM's."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="issued")
    digest = models.CharField(max_length=40)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "digest"], name="one_issue_per_digest")]

    def __str__(self) -> str:
        return self.digest
