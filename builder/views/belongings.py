"""The editor's changes to what a character owns, and to its copies of library items."""

from dataclasses import replace
from functools import partial

from django.http import HttpResponse
from django.views.decorators.http import require_POST

from builder.forms.abilities import title_in
from builder.forms.editor import DismissalForm, KeepingForm, PaymentForm, PickForm, QuantityForm
from builder.forms.fields import cleaned
from builder.forms.printed_picks import with_printed_names
from builder.operations.editing import Edit, edit
from builder.operations.equipment import keeping_edit
from builder.operations.pick_history import pick_edit
from builder.queries.access import Request, character_to_build, sheet_to_edit
from builder.queries.libraries import library_for
from builder.storage.rows import Draft
from builder.views.editor import EditorAddress, regions
from builder.views.edits import apply, find_item, token_of
from rules.build import PLAIN_KINDS, Build, edits, walk
from rules.core.fields import RefusedError
from rules.effects.equipment import with_quantity
from rules.effects.equipment.coins import read_coins
from rules.effects.equipment.money import earn_coins, funded, spend_coins
from rules.library import Item, take, updated
from rules.library.buying import add_free
from rules.library.picks import find_pick
from rules.library.quick_start import add
from rules.library.quick_start.choosing import first_answers
from rules.library.receipts import with_receipts
from rules.library.updating import without_update


def _taken(draft: Draft, item: Item, *, free: bool) -> Build:
    build, rules = draft.build, draft.rules
    if not free:
        return add(build, item, rules)
    if item.kind == "equipment":
        return add_free(build, item, rules)
    return take(build, item, rules, first_answers(build, item, rules))


@require_POST
def take_item(request: Request, pk: int) -> HttpResponse:
    character = character_to_build(request, pk)
    library = library_for(character)
    had: set[str] = set()  # the ids before the change; empty if this request was already applied
    item = find_item(library, cleaned(PickForm(request.POST))["item"])

    def take_it(draft: Draft) -> Edit:
        had.update(each.id for each in walk(draft.build.abilities))
        build = _taken(draft, item, free=not character.features.purse)
        bought = item.kind == "equipment" and character.features.purse
        return pick_edit(draft, build, f"Bought {item.name}" if bought else f"Added {item.name}")

    draft = edit(character, request.user, take_it, token_of(request))
    if item.kind not in PLAIN_KINDS:
        return regions(request, character, draft)
    section = item.entries(draft.rules.ruleset)[0].ability.section
    new = (each.id for each in draft.build.abilities if had and each.id not in had and each.section == section)
    # Gear is bought several pieces at a time, and needs nothing filled in.
    return regions(request, character, draft, EditorAddress(section, "" if section == "equipment" else next(new, "")))


@require_POST
def update(request: Request, pk: int) -> HttpResponse:
    character = sheet_to_edit(request, pk)
    library = library_for(character)
    posted = cleaned(PickForm(request.POST))

    def take_it(draft: Draft) -> Edit:
        pick = find_pick(draft.build, posted["pick"])
        if pick.item in library and library[pick.item].version(draft.rules.ruleset) != posted["version"]:
            raise RefusedError(f"The GM has changed {pick.name} again. Reload the page to see how.")
        after = with_printed_names(draft, replace(draft, build=updated(draft.build, pick.id, library, draft.rules)))
        return pick_edit(draft, after.build, f"Updated {pick.name}", pick.id)

    return apply(request, character, take_it)


@require_POST
def dismiss_update(request: Request, pk: int) -> HttpResponse:
    character = sheet_to_edit(request, pk)

    def dismiss_it(draft: Draft) -> Edit:
        posted = cleaned(DismissalForm(request.POST))
        build = without_update(draft.build, posted["pick"], posted["version"])
        return Edit(replace(draft, build=build), f"Dismissed the update to {find_pick(build, posted['pick']).name}")

    return apply(request, character, dismiss_it)


@require_POST
def keep(request: Request, pk: int) -> HttpResponse:
    posted = cleaned(KeepingForm(request.POST))
    keep_it = partial(keeping_edit, piece=posted["ability"], keeping=posted["keeping"])
    return apply(request, sheet_to_edit(request, pk), keep_it)


@require_POST
def count(request: Request, pk: int) -> HttpResponse:
    """One more or one fewer, as when loot is found or a torch burns out. No coin changes hands."""
    posted = cleaned(QuantityForm(request.POST))
    by = posted["by"]

    def count_it(draft: Draft) -> Edit:
        piece = edits.find(draft.build.abilities, posted["ability"])
        if edits.enclosing_gift(draft.build.abilities, piece.id) and (by > 0 or not piece.granted):
            raise RefusedError("The GM granted this, so only the GM can give you more.")
        build = with_receipts(draft.build, piece.id)
        changed = Draft(with_quantity(build, piece.id, piece.quantity + by), draft.rules)
        what = f"{title_in(draft, piece.id)}, Quantity"
        return Edit(changed, what, str(piece.quantity), str(piece.quantity + by))

    return apply(request, sheet_to_edit(request, pk), count_it)


@require_POST
def pay(request: Request, pk: int) -> HttpResponse:
    posted = cleaned(PaymentForm(request.POST))
    how = posted["field"]

    def pay_it(draft: Draft) -> Edit:
        if how == "start":
            return Edit(replace(draft, build=funded(draft.build, draft.rules)), "Took the starting silver")
        coins = read_coins(posted["value"])
        move, verb = (earn_coins, "Earned") if how == "earn" else (spend_coins, "Spent")
        return Edit(replace(draft, build=move(draft.build, coins)), f"{verb} {coins}")

    return apply(request, sheet_to_edit(request, pk), pay_it)
