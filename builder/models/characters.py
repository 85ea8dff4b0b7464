"""A live character. Only choices are stored: no cost or total is."""

from dataclasses import dataclass
from typing import Self

from django.db import models
from django.urls import reverse
from django.utils.text import Truncator

from builder.models.accounts import User
from builder.models.campaigns import Campaign, Membership
from builder.storage.compressed import CompressedJSONField
from rules.core.fields import MAX_LINE


@dataclass(frozen=True, kw_only=True)
class EditorFeatures:
    """What the editor offers besides adding and changing abilities."""

    purse: bool = True  # without one, equipment is free, and is not worn, stowed or counted
    story: bool = True
    pages: bool = True  # a sheet, a review, odds and a portrait of its own
    quick_start: bool = True
    templates: bool = True  # races, professions and the like, in the search
    switching_off: bool = True
    companions: bool = True  # a Follower or the like can be given a sheet
    pasting: bool = True  # the page for pasting several write-ups


class CharacterQuerySet(models.QuerySet["Character"]):
    def standing_alone(self) -> Self:
        """Without the companions and the workbenches, which belong to something else."""
        return self.filter(kind__in=[Character.Kind.PLAYER, Character.Kind.NPC, Character.Kind.PROPERTY])


class Character(models.Model):
    """What the editor edits: a player character, an NPC, the party's property, a Companion or a workbench."""

    class Kind(models.TextChoices):
        PLAYER = "player", "Player character"
        NPC = "npc", "NPC"
        PROPERTY = "property", "The party’s"
        COMPANION = "companion", "Companion"
        ITEM_WORKBENCH = "item", "Library item"
        CREATURE_WORKBENCH = "creature", "Creature"
        PASTE_WORKBENCH = "paste", "Pasted write-ups"

    owner = models.ForeignKey(User, models.CASCADE, related_name="characters")
    campaign = models.ForeignKey(Campaign, models.SET_NULL, null=True, blank=True, related_name="characters")
    kind = models.CharField(max_length=10, choices=Kind, default=Kind.PLAYER)
    name = models.CharField(max_length=MAX_LINE, blank=True)
    profile = models.JSONField(default=dict)
    # These two apply only while it is in no campaign.
    own_rules = models.JSONField(default=dict)
    own_experience = models.IntegerField(default=0)
    hdc = models.JSONField(default=dict, help_text="What its HERO Designer file held beyond our own fields.")
    share_token = models.CharField(max_length=40, blank=True, db_index=True)
    gm_editor = models.ForeignKey(
        Membership,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="+",
        help_text="The GM whom its player lets edit it.",
    )
    version = models.PositiveIntegerField(default=0, help_text="Goes up with every change.")
    latest_requests = models.JSONField(default=list, help_text="Each recent window, and the number of its last edit.")
    brought_belongings = models.BooleanField(default=False, help_text="It came to its campaign with coins or gear.")
    equipment_moved_at = models.DateTimeField(null=True, blank=True, help_text="When a piece last changed hands.")
    changed_at = models.DateTimeField(auto_now=True)
    deleted_at = models.DateTimeField(null=True, blank=True)

    objects = CharacterQuerySet.as_manager()

    features = EditorFeatures()
    heading_template = "characters/heading.html"

    # These two are about the current request's user.
    editable = False  # set by the access check
    just_edited: "JournalEntry | None" = None  # set by `edit`, to save `next_steps` a query

    def __str__(self) -> str:
        """Short enough for a list, a heading or a message. The editor, files and PDFs have the whole name."""
        if len(self.name) > 80:  # Truncator is slow over hundreds of names
            return Truncator(self.name).chars(80)
        return self.name or "Unnamed character"

    def get_absolute_url(self) -> str:
        return reverse("sheet", args=[self.pk])

    def can_be_edited_by(self, user: User) -> bool:
        """A player character by its player and the GM they let, an NPC by any GM, and party property by its editors."""
        if self.is_party_property and self.campaign:
            return self.campaign.is_run_by(user) or self.party_property.editors.filter(user=user).exists()
        if self.kind == self.Kind.NPC and self.campaign:
            return self.campaign.is_run_by(user)
        return self.owner_id == user.pk or self.lets_gm_edit(user)

    def lets_gm_edit(self, user: User) -> bool:
        if self.gm_editor_id is None:
            return False
        return user.memberships.filter(pk=self.gm_editor_id, campaign=self.campaign_id, is_gm=True).exists()

    def is_anothers_hero(self, user: User) -> bool:
        """Whoever else may edit it, only its player submits, shares, copies or deletes it."""
        return self.kind == self.Kind.PLAYER and self.owner_id != user.pk

    @property
    def library_campaign(self) -> Campaign | None:
        """The campaign whose library the editor offers. With none, it offers the starter library."""
        return self.campaign

    @property
    def subject(self) -> "Character":
        """The character whose figures the editor shows."""
        return self

    @property
    def keeper(self) -> "Character":
        """The character whose lock, journal and revisions cover this one: itself. A Companion has a field for it."""
        return self

    def next_steps(self, user: User) -> "tuple[JournalEntry | None, JournalEntry | None]":
        """The entries that this user's Undo and Redo would act on. Undone entries are always newer than done ones."""
        if self.just_edited and self.just_edited.user_id == user.pk:
            return self.just_edited, None
        done, undone = JournalEntry.State.DONE, JournalEntry.State.UNDONE
        unsettled = self.keeper.journal.filter(user=user, state__in=[done, undone]).defer("changes")
        newest = unsettled.first()
        if newest is None or newest.state == done:
            return newest, None
        return unsettled.filter(state=done).first(), unsettled.filter(state=undone).last()

    @property
    def is_npc(self) -> bool:
        """A creature of the Bestiary is built as one too."""
        return self.kind in (self.Kind.NPC, self.Kind.CREATURE_WORKBENCH)

    @property
    def is_party_property(self) -> bool:
        return self.kind == self.Kind.PROPERTY

    @property
    def answers_to_a_gm(self) -> bool:
        return self.campaign_id is not None and self.kind == self.Kind.PLAYER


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

    OPENED_TO_GM = "opened to a GM"  # the `field` of the entry from which a GM may read on
    REVERSES = "reverses "  # the `field` of an Undo or a Redo, before the key of its edit

    character = models.ForeignKey(Character, models.CASCADE, related_name="journal")
    # Given an index on the user, SQLite would go through all of a GM's edits to find one NPC's.
    user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+", db_index=False)
    at = models.DateTimeField(auto_now=True)
    what = models.TextField()
    was = models.TextField(blank=True)
    now = models.TextField(blank=True)
    field = models.TextField(blank=True, help_text="Keystrokes in one field merge into one entry.")
    token = models.CharField(max_length=40, blank=True, help_text="A request that is sent again lands once.")
    changes = CompressedJSONField(default=dict)
    state = models.CharField(max_length=10, choices=State, default=State.DONE)

    class Meta:
        ordering = ["-pk"]
        indexes = [models.Index(fields=["character", "state"]), models.Index(fields=["character", "token"])]

    def __str__(self) -> str:
        if not (self.was or self.now):
            return self.what
        return f"{self.what}: {self.was or 'nothing'} → {self.now or 'nothing'}"

    @property
    def stamp(self) -> str:
        """Identifies this version of the entry. It changes when further typing is merged into the entry."""
        return f"{self.pk}-{self.at.timestamp()}"
