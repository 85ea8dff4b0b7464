"""A workbench is a hidden character that holds abilities which belong to no real one.

That gives them the editor's forms, saving and undo. It is in no campaign, and no list, sheet or export shows it.
"""

from functools import cached_property

from django.db import models

from builder.models.accounts import User
from builder.models.campaigns import Campaign
from builder.models.characters import Character, EditorFeatures
from builder.models.companions import Companion
from builder.models.library import LibraryItem


class ItemWorkbench(Character):
    """A library item that is open in the editor. The item itself changes only when a GM saves it to the library."""

    item = models.OneToOneField(LibraryItem, models.CASCADE, related_name="workbench")

    features = EditorFeatures(purse=False, story=False, quick_start=False, templates=False, companions=False)
    heading_template = "library/workbench_heading.html"

    def can_be_edited_by(self, user: User) -> bool:
        return self.item.campaign.is_run_by(user)

    @property
    def library_campaign(self) -> Campaign:
        return self.item.campaign


class CreatureWorkbench(ItemWorkbench):
    """A creature of the Bestiary is a whole character, so the editor shows its live sheet and its story."""

    features = EditorFeatures(purse=False, pages=False, quick_start=False, templates=False, companions=False)
    heading_template = "bestiary/workbench_heading.html"

    class Meta:
        proxy = True


class PasteWorkbench(Character):
    """Pasted write-ups that are being edited before they are added to a character or to an ItemWorkbench."""

    pasted_for = models.OneToOneField(Character, models.CASCADE, related_name="paste_workbench")
    as_pasted = models.JSONField(default=dict, help_text="By ability: its text, then the remarks on it.")

    features = EditorFeatures(
        purse=False,
        story=False,
        quick_start=False,
        templates=False,
        switching_off=False,
        companions=False,
        pasting=False,
    )

    def can_be_edited_by(self, user: User) -> bool:
        return self.subject.deleted_at is None and self.subject.can_be_edited_by(user)

    @cached_property
    def subject(self) -> Character:
        return as_subclass(self.pasted_for)


def as_subclass(character: Character) -> Character:
    """A query on Character gives plain Characters. This reads a companion or a workbench again as its own model."""
    if type(character) is not Character:
        return character
    if character.kind == Character.Kind.COMPANION:
        return Companion.objects.select_related("campaign", "keeper__campaign").get(pk=character.pk)
    if character.kind == Character.Kind.ITEM_WORKBENCH:
        return ItemWorkbench.objects.select_related("item__campaign").get(pk=character.pk)
    if character.kind == Character.Kind.CREATURE_WORKBENCH:
        return CreatureWorkbench.objects.select_related("item__campaign").get(pk=character.pk)
    if character.kind == Character.Kind.PASTE_WORKBENCH:
        return PasteWorkbench.objects.select_related("pasted_for__campaign").get(pk=character.pk)
    return character
