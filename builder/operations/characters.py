"""Making, copying, deleting and sharing whole characters."""

from dataclasses import replace

from django.db import transaction
from django.utils import timezone

from builder.models import Campaign, Character, JournalEntry, Portrait, Revision, User
from builder.models.campaigns import new_token
from builder.operations.editing import locked
from builder.queries import drafts_in_force, portrait_of
from builder.rows import Draft, store
from builder.stored import ORIGINALS
from rules.catalogue.fresh import with_every_characteristic
from rules.formats.file import CharacterFile


@transaction.atomic
def create_character(
    owner: User,
    file: CharacterFile,
    campaign: Campaign | None = None,
    *,
    kind: str = Character.Kind.PLAYER,
    how: str = "Created",
) -> Character:
    """The file's portrait must already have been re-encoded."""
    character = Character(owner=owner, campaign=campaign, kind=kind, hdc=ORIGINALS.dump(file.hdc))
    store(character, None, Draft(with_every_characteristic(file.build), file.rules))
    character.journal.create(user=owner, what=how, state=JournalEntry.State.SETTLED)
    if file.portrait:
        set_portrait(character, file.portrait)
    return character


def as_file(character: Character) -> CharacterFile:
    draft = drafts_in_force([character])[character.pk]
    originals = ORIGINALS.load(character.hdc)
    return CharacterFile(build=draft.build, rules=draft.rules, portrait=portrait_of(character), hdc=originals)


def copy_character(character: Character, user: User) -> Character:
    file = as_file(character)
    profile = replace(file.build.profile, name=f"{str(character)[:200]} (copy)")
    copied = replace(file, build=replace(file.build, profile=profile))
    return create_character(user, copied, character.campaign, kind=character.kind, how=f"Copied from {character}")


def delete_character(character: Character) -> None:
    """It is only put aside, so that it can be brought back."""
    with locked(character) as current:
        current.revisions.filter(state=Revision.State.WAITING).update(state=Revision.State.WITHDRAWN)
        current.deleted_at = timezone.now()
        current.save(update_fields=["deleted_at"])


def bring_back(character: Character) -> None:
    Character.objects.filter(pk=character.pk).update(deleted_at=None)


def set_portrait(character: Character, jpeg: bytes) -> None:
    if jpeg:
        Portrait.objects.update_or_create(character=character, defaults={"jpeg": jpeg})
    else:
        Portrait.objects.filter(character=character).delete()


def set_shared(character: Character, *, shared: bool) -> None:
    Character.objects.filter(pk=character.pk).update(share_token=new_token() if shared else "")
