"""The one way in which a character's choices change: under its lock, with a journal entry."""

from collections.abc import Callable
from dataclasses import dataclass

from builder.models import Character, JournalEntry, User
from builder.operations.locks import locked
from builder.operations.tokens import is_duplicate, record_token
from builder.operations.waivers import end_spent_waivers
from builder.queries.drafts import Ledgers
from builder.storage.choice_ids import with_new_ids
from builder.storage.patches import Changes, changes_between, dump_changes, load_changes, merged
from builder.storage.rows import Draft, load_drafts, store
from rules.catalogue.validation import check_build

State = JournalEntry.State


@dataclass(frozen=True)
class Edit:
    """A changed draft, and the words for the history."""

    draft: Draft
    what: str
    was: str = ""
    now: str = ""
    field: str = ""  # identifies one visit to a field; its keystrokes merge into one journal entry
    undoable: bool = True  # False if the ledger records it too, since Undo does not change the ledger


def edit(character: Character, user: User, change: Callable[[Draft], Edit], token: str = "") -> Draft:
    """Apply `change` to the character as it now stands. It may raise RefusedError, and then nothing is written."""
    with locked(character) as current:
        ledgers = Ledgers([current])
        before = ledgers.apply_to(current, load_drafts([current])[current.pk])
        if is_duplicate(current, token):
            return before
        done = change(before)
        after = done.draft.with_changes(abilities=with_new_ids(before.build.abilities, done.draft.build.abilities))
        if changes := changes_between(before, after):
            check_build(after.build, after.rules.ruleset, current.hdc)
            record_token(current, token)
            store(current, before, after)
            character.just_edited = _journal(current, user, before, done, changes, token)
    character.name, character.version = current.name, current.version
    return ledgers.apply_to(current, after)


def _journal(
    character: Character, user: User, before: Draft, done: Edit, changes: Changes, token: str
) -> JournalEntry | None:
    last = character.journal.first() if done.field else None
    if last and (last.field, last.user_id, last.state) == (done.field, user.pk, State.DONE):
        if both := merged(load_changes(last.changes), changes):
            last.changes, last.now = dump_changes(both), done.now
            last.save(update_fields=["changes", "now", "at"])
            return last
        last.delete()
        return None
    end_spent_waivers(character, before)
    if not done.undoable:
        character.journal.create(user=user, what=done.what, token=token, state=State.SETTLED)
        return None
    character.journal.filter(user=user, state=State.UNDONE).update(state=State.SETTLED)
    return character.journal.create(
        user=user,
        what=done.what,
        was=done.was,
        now=done.now,
        field=done.field,
        token=token,
        changes=dump_changes(changes),
    )
