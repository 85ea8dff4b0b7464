"""The one way in which a character's choices change: under its lock, with a journal entry."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from builder.changes import AFTER, BEFORE, Changes, changes_between, merged, wound_to
from builder.models import Character, JournalEntry, User
from builder.queries import Ledgers, drafts_in_force
from builder.rows import Draft, load_drafts, store
from rules.checking import check_build

_ONE_BURST_OF_TYPING = timedelta(seconds=8)
State = JournalEntry.State


@dataclass(frozen=True)
class Edit:
    """A changed draft, and the words for the history."""

    draft: Draft
    what: str
    was: str = ""
    now: str = ""
    field: str = ""


@contextmanager
def locked(character: Character) -> Iterator[Character]:
    """The character as it is now, held against every other write to it."""
    with transaction.atomic():
        yield Character.objects.select_for_update(of=["self"]).select_related("campaign").get(pk=character.pk)


def edit(character: Character, user: User, change: Callable[[Draft], Edit], token: str = "") -> Draft:
    """Apply `change` to the character as it now stands. It may raise RefusedError, and then nothing is written."""
    with locked(character) as current:
        ledgers = Ledgers([current])
        before = ledgers.in_force(current, load_drafts([current])[current.pk])
        if _landed(current, token):
            return before
        done = change(before)
        if changes := changes_between(before, done.draft):
            check_build(done.draft.build, current.hdc)
            store(current, before, done.draft)
            if entry := _journal(current, user, done, changes, token):
                character.next_steps = entry, None
    character.name, character.version = current.name, current.version
    return ledgers.in_force(current, done.draft)


def _landed(character: Character, token: str) -> bool:
    return bool(token) and character.journal.filter(token=token).exists()


def _journal(character: Character, user: User, done: Edit, changes: Changes, token: str) -> JournalEntry | None:
    last = character.journal.first()
    same_field = last and done.field and (last.field, last.user_id, last.state) == (done.field, user.pk, State.DONE)
    if last and same_field and timezone.now() - last.at < _ONE_BURST_OF_TYPING:
        last.changes, last.now = merged(last.changes, changes), done.now
        if last.changes:
            last.save(update_fields=["changes", "now", "at"])
            return last
        last.delete()
        return None
    character.journal.filter(state=State.UNDONE).update(state=State.SETTLED)
    return character.journal.create(
        user=user, what=done.what, was=done.was, now=done.now, field=done.field, token=token, changes=changes
    )


def wind(character: Character, user: User, *, back: bool, token: str = "") -> None:
    """Undo the last edit, or redo the last one undone."""
    with locked(character) as current:
        entry = current.next_steps[0 if back else 1]
        if entry is None or _landed(current, token):
            return
        before = drafts_in_force([current])[current.pk]
        store(current, before, wound_to(before, entry.changes, BEFORE if back else AFTER))
        current.journal.filter(pk=entry.pk).update(state=State.UNDONE if back else State.DONE)
        what = f"{'Undid' if back else 'Redid'} “{entry}”"
        current.journal.create(user=user, what=what, token=token, state=State.SETTLED)
