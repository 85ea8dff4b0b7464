from django.db import models

from builder.models.accounts import User
from builder.models.characters import Character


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
