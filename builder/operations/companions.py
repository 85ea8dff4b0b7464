"""Giving an ability a companion's sheet."""

from collections.abc import Callable

from builder.models import Character, Companion, User
from builder.operations.characters import keep_extras
from builder.operations.editing import Edit, edit
from builder.operations.ledger import ask_for_companions
from builder.operations.locks import before_locking, locked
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
    made: list[Attached] = []
    notes: list[str] = []

    def begun(draft: Draft) -> tuple[Reading, Attached]:
        purchase = purchase_in(draft.build, draft.rules, ability_id)
        reading = begin(draft, purchase)
        return reading, as_companion(reading.file, purchase, draft.rules, ref)

    beginning = before_locking(begun, drafts_in_force([owner])[owner.pk])

    def add_it(draft: Draft) -> Edit:
        reading, attached = beginning(draft)
        made.append(attached)
        notes.extend((*reading.notes, *attached.notes))
        changed = draft.with_changes(companions=(*draft.build.companions, attached.companion))
        return Edit(changed, f"Began {sheets_text([attached.companion])}")

    with locked(owner) as current:
        keeper = current.keeper
        if not keeper.companions.filter(ref=ref).exists():
            edit(current, user, add_it)
        for each in made:
            keep_extras(keeper, each.extras)
            ask_for_companions(keeper, Build(companions=(each.companion,)), "Earned before it was a companion")
        return keeper.companions.get(ref=ref), tuple(notes)
