"""The one way in which a character's choices change: under its lock, with a journal entry."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from django.db.models import QuerySet

from builder.models import Character, JournalEntry, User
from builder.operations.gm_editing import tell_of_gm_edit
from builder.operations.locks import before_locking, locked
from builder.operations.tokens import is_duplicate, record_token
from builder.operations.waivers import end_spent_waivers
from builder.queries.companions import part_of, with_part
from builder.queries.drafts import Ledgers
from builder.storage.ability_rows import keep_as_edited, prepare_rows
from builder.storage.choice_ids import with_new_ids
from builder.storage.patches import Changes, changes_between, dump_changes, load_changes, merged, trimmed
from builder.storage.prepared import Prepared
from builder.storage.rows import Draft, load_to_edit, store
from rules.build.companions import orphans, without_orphans
from rules.catalogue.validation import check_build
from rules.core.fields import RefusedError
from rules.wording.companions import sheets_text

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
    """Apply `change` to the character as it now stands. It may raise RefusedError, and then nothing is written.

    An edit to a companion is an edit to its keeper, so the two have one History and one Undo.
    """
    with locked(character) as current:
        keeper = current.keeper
        ledgers, stored = Ledgers([keeper]), load_to_edit(keeper)
        before = ledgers.apply_to(keeper, stored)
        part = part_of(before, current)
        if is_duplicate(keeper, token):
            return part
        done = _without_orphans(change(part))
        if current is not keeper:
            done = replace(done, what=f"{current}: {done.what}")
        after = with_part(before, current, done.draft, was=part)
        after = replace(after, build=with_new_ids(before.build, after.build))
        if changes := changes_between(before, after):
            check_build(after.build, after.rules.ruleset, keeper.hdc)
            record_token(keeper, token)
            store(keeper, before, after)
            keep_as_edited(keeper, stored.build.abilities, before.build.abilities, after.build.abilities)
            character.just_edited = _journal(keeper, user, before, done, changes, token)
            if done.undoable:
                tell_of_gm_edit(keeper, user)
    character.name, character.version = done.draft.build.profile.name, current.version
    return part_of(ledgers.apply_to(keeper, after), current)


def ready_to_store(before: Draft, after: Draft) -> Draft:
    """`after`, whose new abilities have their ids, and remember what `edit` would work out for them under the lock."""
    build = with_new_ids(before.build, after.build)
    check_build(build, (before.whole or before).rules.ruleset)
    prepare_rows(build, before.build)
    return replace(after, build=build)


def worked_out(change: Callable[[Draft], Edit], seen: Draft) -> Callable[[Draft], Edit]:
    """For `edit`, a change that adds many abilities. It is made now, and again only if the draft is not as `seen`."""

    def work(draft: Draft) -> Edit:
        done = change(draft)
        return replace(done, draft=ready_to_store(draft, done.draft))

    return before_locking(work, seen)


def _without_orphans(done: Edit) -> Edit:
    """A companion goes with the ability that pays for it."""
    gone = orphans(done.draft.build)
    if not gone:
        return done
    if not done.undoable:
        raise RefusedError(f"That would lose {sheets_text(gone)}, with no way to undo it. Remove that first.")
    draft = replace(done.draft, build=without_orphans(done.draft.build))
    return replace(done, draft=draft, what=f"{done.what}, and {sheets_text(gone)}")


@Prepared
def _newest_entry(character: list[int]) -> QuerySet[JournalEntry]:
    return JournalEntry.objects.filter(character__in=character)[:1]


def _journal(
    character: Character, user: User, before: Draft, done: Edit, changes: Changes, token: str
) -> JournalEntry | None:
    last = _newest_entry.first(character.pk) if done.field else None
    if last and (last.field, last.user_id, last.state) == (done.field, user.pk, State.DONE):
        if both := merged(load_changes(last.changes), changes):
            last.changes, last.now = trimmed(dump_changes(both)), done.now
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
        changes=trimmed(dump_changes(changes)),
    )
