"""What happens at the table. None of it is part of a build."""

from django.db import models

from builder.models.accounts import User
from builder.models.campaigns import Campaign, new_token
from builder.models.characters import Character


class PlayState(models.Model):
    """How hurt and tired a character is: the one record behind its play view and its line in a fight."""

    character = models.OneToOneField(Character, models.CASCADE, primary_key=True, related_name="play_state")
    stored = models.JSONField(default=dict)

    def __str__(self) -> str:
        return f"Condition of {self.character}"


class Table(models.Model):
    """A campaign's fight, cards and log. A character in no campaign has a table to itself."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, null=True, blank=True, related_name="table")
    character = models.OneToOneField(Character, models.CASCADE, null=True, blank=True, related_name="table")
    version = models.PositiveIntegerField(default=0, help_text="Goes up with every change.")
    public_version = models.PositiveIntegerField(default=0, help_text="Goes up only with what players can see.")
    moment = models.PositiveIntegerField(default=0, help_text="Goes up when the fight moves on.")
    stored_fight = models.JSONField(default=dict)
    stored_night = models.JSONField(default=dict)
    card_names = models.JSONField(default=dict)
    hit_locations = models.BooleanField(default=True, help_text="For Normal Damage; Killing Damage always has one.")
    knockback = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=models.Q(campaign=None) ^ models.Q(character=None), name="table_of_one_thing"
            )
        ]

    def __str__(self) -> str:
        return f"Table of {self.campaign or self.character}"


class LogEntry(models.Model):
    """The result of one action at the table."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="log")
    key = models.CharField(max_length=40, default=new_token, help_text="Pages use this, as a gap in ids would tell.")
    user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    at = models.DateTimeField(auto_now_add=True)
    token = models.CharField(max_length=64, blank=True, help_text="A request that is sent again lands once.")
    lines = models.JSONField(default=list)
    public_lines = models.JSONField(default=list)
    small_print = models.JSONField(default=list)
    public_small_print = models.JSONField(default=list)
    public = models.BooleanField(default=False, help_text="It has something for players to read.")
    secret = models.BooleanField(default=False, help_text="Only whoever rolled it sees it.")
    faces = models.JSONField(default=list)
    public_faces = models.BooleanField(default=False)
    character = models.ForeignKey(Character, models.SET_NULL, null=True, blank=True, related_name="+")
    stored_roll = models.JSONField(default=dict)
    against = models.CharField(max_length=40, blank=True, help_text="The key of the other roll of a contest.")
    card = models.CharField(max_length=60, blank=True, help_text="While it could still go back to its holder.")
    undoable = models.BooleanField(default=False, help_text="It has a Snapshot.")
    undone = models.BooleanField(default=False)

    class Meta:
        ordering = ["-pk"]
        indexes = [
            models.Index(fields=["table", "token"]),
            models.Index(fields=["table"], condition=models.Q(undoable=True), name="undoable_steps"),
            models.Index(fields=["character", "at"], condition=models.Q(character__isnull=False), name="own_rolls"),
        ]

    def __str__(self) -> str:
        return " ".join(self.lines)


class Snapshot(models.Model):
    """What Undo puts back, for one of a table's last steps.

    It is large and soon dropped. In the entry's own row, it would leave SQLite's pages nearly empty for good.
    """

    entry = models.OneToOneField(LogEntry, models.CASCADE, primary_key=True, related_name="snapshot")
    stored = models.JSONField()

    def __str__(self) -> str:
        return f"Before: {self.entry}"
