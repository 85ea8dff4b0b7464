from django.db import models
from django.utils import timezone


class SiteRecord(models.Model):
    """The last time that something was done."""

    class Event(models.TextChoices):
        DOWNLOAD = "download"
        BACKUP_COMMAND = "backup command"
        TEST_MAIL = "test mail"

    event = models.CharField(primary_key=True, max_length=20, choices=Event)
    at = models.DateTimeField()
    problem = models.TextField(blank=True)

    def __str__(self) -> str:
        return self.event

    @classmethod
    def note(cls, event: Event, problem: str = "") -> None:
        cls.objects.update_or_create(event=event, defaults={"at": timezone.now(), "problem": problem})
