"""Undo and Redo. Each person has their own, which leave everyone else's changes where they are."""

from dataclasses import replace

from builder.models import Character, JournalEntry, User
from builder.operations.gm_editing import tell_of_gm_edit
from builder.operations.locks import locked
from builder.operations.tokens import is_duplicate, record_token
from builder.queries.companions import part_of
from builder.queries.drafts import Ledgers, catalogue_for, drafts_in_force
from builder.storage.choice_ids import with_new_ids
from builder.storage.patches import applied, changes_between, inverted, load_changes
from builder.storage.rows import Draft, load_drafts, store
from rules.build import walk
from rules.catalogue.validation import check_build
from rules.core.fields import RefusedError

State = JournalEntry.State


def undo_or_redo(character: Character, user: User, shown: str, *, back: bool, token: str = "") -> JournalEntry | None:
    """Returns the entry that it undid or redid. `shown` is the stamp of the one that the user's page offered."""
    verb = "undone" if back else "redone"
    with locked(character.keeper) as current:
        if is_duplicate(current, token):
            return None
        to_undo, to_redo = current.next_steps(user)
        entry = to_undo if back else to_redo
        if shown != (entry.stamp if entry else ""):
            raise RefusedError(
                f"Nothing was {verb}, because of a change in another window. This is how things now stand."
            )
        if entry is None:
            return None
        before = load_drafts([current])[current.pk]
        try:
            after = _undone_or_redone(current, before, entry, back=back)
        except RefusedError as cause:
            # Settle it, or it would block Undo of every earlier entry. The refusal is raised once this is committed.
            current.journal.filter(pk=entry.pk).update(state=State.SETTLED)
            refusal = RefusedError(f"“{entry}” cannot be {verb}: {cause}.")
        else:
            record_token(current, token)
            store(current, before, after)
            current.journal.filter(pk=entry.pk).update(state=State.UNDONE if back else State.DONE)
            what = f"{'Undid' if back else 'Redid'} “{entry}”"
            mark = f"{JournalEntry.REVERSES}{entry.pk}"
            current.journal.create(user=user, what=what, field=mark, token=token, state=State.SETTLED)
            tell_of_gm_edit(current, user)
            return entry
    raise refusal


def _undone_or_redone(character: Character, before: Draft, entry: JournalEntry, *, back: bool) -> Draft:
    changes = load_changes(entry.changes)
    after = applied(before, inverted(changes) if back else changes)
    check_build(after.build, catalogue_for(character), character.hdc)
    ledgers = Ledgers([character])
    in_force = ledgers.apply_to(character, after)
    had = {ability.id for ability in walk(before.build.abilities)}
    if _gifts(after) - had - _gifts(in_force):
        raise RefusedError("that gift no longer counts")
    # For example, a change to its own budget has no effect once a campaign sets the budget.
    if not changes_between(ledgers.apply_to(character, before), in_force):
        raise RefusedError("it no longer makes any difference")
    return replace(after, build=with_new_ids(before.build, after.build))


def _gifts(draft: Draft) -> set[str]:
    return {ability.id for ability in walk(draft.build.abilities) if ability.granted}


def before_visit(character: Character, user: User, draft: Draft, field: str) -> Draft:
    """The draft without what was typed in one visit to a field. The caller holds the character's lock."""
    keeper = character.keeper
    whole = draft if keeper is character else drafts_in_force([keeper])[keeper.pk]
    for entry in keeper.journal.filter(user=user, field=field, state=State.DONE):
        whole = applied(whole, inverted(load_changes(entry.changes)))
    return part_of(whole, character)
