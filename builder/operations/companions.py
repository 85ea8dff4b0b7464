"""Giving an ability a companion's sheet."""

from collections.abc import Callable

from builder.models import Character, Companion, User
from builder.operations.characters import keep_extras
from builder.operations.editing import Edit, edit, worked_out
from builder.operations.ledger import ask_for_companions
from builder.operations.locks import locked
from builder.queries.drafts import drafts_in_force
from builder.storage.rows import Draft
from rules.build import Build
from rules.costs.companions import Purchase, purchase_in
from rules.formats.companion_files import Attached, as_companion
from rules.formats.file import Reading
from rules.wording.companions import sheets_text

Beginning = Callable[[Draft, Purchase], Reading]


def add_companion(
    owner: Character, user: User, ability_id: str, begin: Beginning, ref: str
) -> tuple[Companion, tuple[str, ...]]:
    """`ref` is its id, so a form that is sent twice makes one. Also returns notes on what is not as it was."""
    tries: list[tuple[Attached, tuple[str, ...]]] = []  # a second, if the owner changes meanwhile

    def add_it(draft: Draft) -> Edit:
        purchase = purchase_in(draft.build, draft.rules, ability_id)
        reading = begin(draft, purchase)
        attached = as_companion(reading.file, purchase, draft.rules, ref)
        tries.append((attached, (*reading.notes, *attached.notes)))
        changed = draft.with_changes(companions=(*draft.build.companions, attached.companion))
        return Edit(changed, f"Began {sheets_text([attached.companion])}")

    change = worked_out(add_it, drafts_in_force([owner])[owner.pk])
    with locked(owner) as current:
        keeper = current.keeper
        if made := keeper.companions.filter(ref=ref).first():
            return made, ()
        edit(current, user, change)
        attached, notes = tries[-1]
        keep_extras(keeper, attached.extras)
        ask_for_companions(keeper, Build(companions=(attached.companion,)), "Earned before it was a companion")
        return keeper.companions.get(ref=ref), notes
