"""A live character. Only choices are stored: no cost or total is."""

from django.db import models
from django.urls import reverse
from django.utils.text import Truncator

from builder.models.accounts import User
from builder.models.campaigns import Campaign
from builder.models.library import LibraryItem
from rules.build import SECTION_NAMES, SECTIONS
from rules.core.fields import MAX_LEVELS, MAX_LINE

_LEVELS_IN_RANGE = models.Q(levels__gte=-MAX_LEVELS, levels__lte=MAX_LEVELS)


class Character(models.Model):
    class Kind(models.TextChoices):
        PLAYER = "player", "Player character"
        NPC = "npc", "NPC"
        WORKBENCH = "item", "Workbench"  # only holds a library item or pasted write-ups, for the editor to work on

    owner = models.ForeignKey(User, models.CASCADE, related_name="characters")
    campaign = models.ForeignKey(Campaign, models.SET_NULL, null=True, blank=True, related_name="characters")
    kind = models.CharField(max_length=10, choices=Kind, default=Kind.PLAYER)
    item = models.OneToOneField(LibraryItem, models.CASCADE, null=True, blank=True, related_name="workbench")
    pasted_for = models.OneToOneField("self", models.CASCADE, null=True, blank=True, related_name="+")
    as_pasted = models.JSONField(default=dict, help_text="By ability: its text, then the remarks on it.")
    name = models.CharField(max_length=MAX_LINE, blank=True)
    profile = models.JSONField(default=dict)
    # These two hold only while it is in no campaign.
    own_rules = models.JSONField(default=dict)
    own_experience = models.IntegerField(default=0)
    hdc = models.JSONField(default=dict, help_text="What its HERO Designer file held beyond our own fields.")
    share_token = models.CharField(max_length=40, blank=True, db_index=True)
    version = models.PositiveIntegerField(default=0, help_text="Goes up with every change.")
    latest_requests = models.JSONField(default=list, help_text="Each recent window, and the number of its last edit.")
    changed_at = models.DateTimeField(auto_now=True)
    deleted_at = models.DateTimeField(null=True, blank=True)

    editable = False  # by whoever asked for it; the access check sets this
    just_edited: "JournalEntry | None" = None  # by whoever asked for it; it spares `next_steps` a query

    def __str__(self) -> str:
        """Short enough for a list, a heading or a message. The editor, files and PDFs have the whole name."""
        return Truncator(self.name).chars(80) or "Unnamed character"

    def get_absolute_url(self) -> str:
        return reverse("sheet", args=[self.pk])

    def next_steps(self, user: User) -> "tuple[JournalEntry | None, JournalEntry | None]":
        """What this user's Undo and Redo would each act on. What they undid is newer than all that is still done."""
        if self.just_edited and self.just_edited.user_id == user.pk:
            return self.just_edited, None
        done, undone = JournalEntry.State.DONE, JournalEntry.State.UNDONE
        unsettled = self.journal.filter(user=user, state__in=[done, undone]).defer("changes")
        newest = unsettled.first()
        if newest is None or newest.state == done:
            return newest, None
        return unsettled.filter(state=done).first(), unsettled.filter(state=undone).last()

    @property
    def answers_to_a_gm(self) -> bool:
        return self.campaign_id is not None and self.kind == self.Kind.PLAYER


class Ability(models.Model):
    """A Characteristic, Skill, Perk, Talent, maneuver, Power, Complication or piece of equipment."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="abilities")
    ref = models.CharField(max_length=100, help_text="Its id in the Build, the same in every revision and export.")
    container = models.CharField(max_length=100, blank=True, help_text="The ref of what holds it.")
    position = models.PositiveIntegerField()
    section = models.CharField(max_length=20, choices=list(SECTION_NAMES.items()))
    key = models.CharField(max_length=100)
    levels = models.IntegerField(default=0)
    details = models.JSONField(default=dict)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["character", "ref"], name="one_ability_per_ref"),
            models.CheckConstraint(condition=models.Q(section__in=SECTIONS), name="ability_in_a_section"),
            models.CheckConstraint(condition=_LEVELS_IN_RANGE, name="ability_levels_in_range"),
        ]

    def __str__(self) -> str:
        return self.key


class Modifier(models.Model):
    """An Advantage or a Limitation."""

    ability = models.ForeignKey(Ability, models.CASCADE, related_name="modifiers")
    position = models.PositiveSmallIntegerField()
    key = models.CharField(max_length=100)
    levels = models.IntegerField(default=0)
    details = models.JSONField(default=dict)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["ability", "position"], name="one_modifier_per_position"),
            models.CheckConstraint(condition=_LEVELS_IN_RANGE, name="modifier_levels_in_range"),
        ]

    def __str__(self) -> str:
        return self.key


class Portrait(models.Model):
    character = models.OneToOneField(Character, models.CASCADE, primary_key=True, related_name="portrait")
    jpeg = models.BinaryField()

    def __str__(self) -> str:
        return f"Portrait of {self.character}"


class JournalEntry(models.Model):
    """One edit, with enough to take it back."""

    class State(models.TextChoices):
        DONE = "done"
        UNDONE = "undone"
        SETTLED = "settled", "Can be neither undone nor redone"

    character = models.ForeignKey(Character, models.CASCADE, related_name="journal")
    user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    at = models.DateTimeField(auto_now=True)
    what = models.TextField()
    was = models.TextField(blank=True)
    now = models.TextField(blank=True)
    field = models.TextField(blank=True, help_text="Keystrokes in one field merge into one entry.")
    token = models.CharField(max_length=40, blank=True, help_text="A request that is sent again lands once.")
    changes = models.JSONField(default=dict)
    state = models.CharField(max_length=10, choices=State, default=State.DONE)

    class Meta:
        ordering = ["-pk"]
        indexes = [models.Index(fields=["character", "state"]), models.Index(fields=["character", "token"])]

    def __str__(self) -> str:
        return f"{self.what}: {self.was or 'nothing'} → {self.now or 'nothing'}" if self.was or self.now else self.what

    @property
    def stamp(self) -> str:
        """Names the entry as it now is: further typing in the same field gives it another stamp."""
        return f"{self.pk}-{self.at.timestamp()}"
