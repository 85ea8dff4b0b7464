"""Pasted write-ups go into a character at once, or wait on a workbench while the player edits them."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from textwrap import shorten

from builder.models import Character, JournalEntry, PasteWorkbench, User
from builder.operations.editing import Edit, edit, worked_out
from builder.operations.locks import before_locking, locked
from builder.queries.drafts import catalogue_for, drafts_in_force
from builder.queries.previews import pasted_abilities, with_added, with_pasted
from builder.queries.workbenches import workbench_in_use
from builder.storage.ability_rows import prepare_rows
from builder.storage.rows import Draft, load_drafts, store
from rules.build import Ability, Build, edits, walk
from rules.build.guesses import without_guesses
from rules.campaign import CampaignRules
from rules.catalogue import Catalogue
from rules.catalogue.fresh import with_every_characteristic
from rules.core.fields import RefusedError
from rules.costs.pricing import list_price
from rules.formats.carrying import carried_over
from rules.formats.guessing import with_gaps_guessed
from rules.formats.write_up import Pasted
from rules.wording import write_up

_CLOSED = "those write-ups have been added or discarded already"


def _named(new: Sequence[Ability], catalogue: Catalogue) -> str:
    if not new:
        raise RefusedError("no write-up was chosen")
    text = write_up(list_price(new[0], catalogue))
    first = shorten(": ".join(filter(None, (new[0].name, text))), 60, placeholder="…")
    return f"{first}, and {len(new) - 1} more" if len(new) > 1 else first


def _check_entries(new: Sequence[Ability], draft: Draft) -> None:
    """The character may have left its campaign, and that campaign's house entries, since the text was read."""
    if any(each.key not in draft.rules.ruleset.abilities for each in walk(new)):
        raise RefusedError("the character's rules have just changed, so try again")


def add(character: Character, user: User, new: Sequence[Ability], token: str = "", into: str = "") -> Draft:
    what = f"Added {_named(new, catalogue_for(character))}"

    def add_them(draft: Draft) -> Edit:
        _check_entries(new, draft)
        return Edit(with_pasted(draft, new, into), what)

    return edit(character, user, worked_out(add_them, drafts_in_force([character])[character.pk]), token)


def _workbench_of(character: Character) -> PasteWorkbench:
    """An empty one, if it has none yet."""
    with locked(character) as current:
        workbench = PasteWorkbench.objects.filter(pasted_for=current).first()
        if workbench is None:
            rules = replace(drafts_in_force([current])[current.pk].rules, in_campaign=False)
            workbench = PasteWorkbench(owner=current.owner, kind=Character.Kind.PASTE_WORKBENCH, pasted_for=current)
            store(workbench, None, Draft(with_every_characteristic(Build(), rules.ruleset), rules))
    return workbench


def put_on_workbench(
    character: Character, user: User, pasted: list[Pasted], token: str
) -> tuple[PasteWorkbench, dict[str, str]]:
    """Add them to any that are there already. Returns the workbench, and each write-up's new id by its old one."""
    new = [without_guesses(edits.copied(each.ability)) for each in pasted]
    workbench = _workbench_of(character)
    if not new:
        return workbench, {}

    def put(draft: Draft) -> Edit:
        _check_entries(new, draft)
        catalogue = draft.rules.ruleset
        # What is there already may name one of the new ones.
        abilities = with_gaps_guessed((*draft.build.abilities, *new), catalogue, beside=draft.beside)
        return Edit(draft.with_changes(abilities=abilities), f"Pasted {_named(new, catalogue)}")

    change = worked_out(put, drafts_in_force([workbench])[workbench.pk])
    with locked(character):
        edit(workbench, user, change, token)
        workbench.refresh_from_db(fields=["as_pasted"])
        workbench.as_pasted |= {one.id: [each.text, *each.remarks] for each, one in zip(pasted, new, strict=True)}
        workbench.save(update_fields=["as_pasted"])
    return workbench, {each.ability.id: one.id for each, one in zip(pasted, new, strict=True)}


def carry_workbench(character: Character, source: CampaignRules, target: CampaignRules) -> None:
    """A waiting paste goes with its character into other rules. The caller holds the character's lock."""
    workbench = PasteWorkbench.objects.filter(pasted_for=character).first()
    if workbench is None:
        return
    with locked(workbench) as current:
        stored = load_drafts([current])[current.pk]
        store(current, stored, replace(stored, build=carried_over(stored.build, source, target).build))
        # Undo could bring back a house entry that `target` lacks.
        current.journal.update(state=JournalEntry.State.SETTLED)


def _emptied(draft: Draft) -> Draft:
    return draft.with_changes(abilities=with_every_characteristic(Build(), draft.rules.ruleset).abilities)


def close_workbench(character: Character, user: User, *, keep: bool) -> list[Ability]:
    """Empty the workbench, and return what was on it. With `keep`, that is added to the character as one edit.

    The workbench is not deleted, so that the Back button and other tabs still find its page.
    """
    workbench = workbench_in_use(character)
    if workbench is None:
        raise RefusedError(_CLOSED)
    drafts = drafts_in_force([character, workbench])
    prepare_rows(drafts[workbench.pk].build, Build())  # for its journal

    def adding(waiting: Draft) -> Callable[[Draft], Edit]:
        new = pasted_abilities(waiting)
        what = f"Added {_named(new, catalogue_for(character))}"
        return worked_out(lambda draft: Edit(with_added(draft, new), what), drafts[character.pk])

    add_from = before_locking(adding, drafts[workbench.pk]) if keep else None
    with locked(character), locked(workbench) as current:
        if not workbench_in_use(character):
            raise RefusedError(_CLOSED)
        waiting = drafts_in_force([current])[current.pk]
        edit(current, user, lambda draft: Edit(_emptied(draft), "Discarded the write-ups"))
        if add_from:
            edit(character, user, add_from(waiting))
            # Undo on the workbench would bring back write-ups that the character now has.
            current.journal.all().delete()
            workbench.as_pasted = {}
            workbench.save(update_fields=["as_pasted"])
    return pasted_abilities(waiting)
