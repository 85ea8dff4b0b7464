"""The editor's changes. Each saves at once and answers with the page's regions, or with a message for one field."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from textwrap import shorten
from typing import Any
from urllib.parse import quote

from django.http import HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.urls import reverse
from django.views.decorators.http import require_POST

from builder.forms.abilities import (
    ability_form,
    characteristic_control,
    contents_of,
    title_in,
    with_modifier,
    with_written_modifiers,
)
from builder.forms.about import about_form
from builder.forms.controls import Control
from builder.forms.editor import AddAbilityForm, AddModifierForm, ArrangeForm, FieldForm, TokenForm, UndoForm
from builder.forms.fields import cleaned
from builder.forms.printed_picks import with_printed_names
from builder.forms.purse import purse_form
from builder.forms.shares import with_share_control
from builder.models import Character
from builder.operations import approval
from builder.operations.editing import Edit, edit
from builder.operations.undo import before_visit, undo_or_redo
from builder.queries.access import Request, character_to_build, its_player_only, sheet_to_edit
from builder.queries.drafts import catalogue_for, drafts_in_force
from builder.queries.previews import read_modifiers
from builder.storage.rows import Draft
from builder.views.editor import EditorAddress, regions
from builder.views.refusals import refuse
from rules.build import Ability, edits
from rules.build.edits import new_id
from rules.catalogue import nesting
from rules.catalogue.fresh import new_ability
from rules.core.fields import RefusedError
from rules.library import Item, Library
from rules.wording import title


class ChangedElsewhereError(Exception):
    """The field no longer holds what the user saw when they began to change it."""

    def __init__(self, control: Control, mine: object) -> None:
        self.context = {"theirs": control.spoken(control.value), "mine": control.spoken(mine), "now": control.text}


def token_of(request: Request) -> str:
    return str(cleaned(TokenForm(request.POST))["token"])


def find_item(library: Library, item_id: str) -> Item:
    if item := library.get(item_id):
        return item
    raise RefusedError("That is no longer in the library.")


def apply(
    request: Request, character: Character, change: Callable[[Draft], Edit], then: EditorAddress | None = None
) -> HttpResponse:
    try:
        draft = edit(character, request.user, change, token_of(request))
    except ChangedElsewhereError as conflict:
        return render(request, "editor/messages.html#conflict", conflict.context, status=409)
    return regions(request, character, draft, then)


def _editable_ability(draft: Draft, ability_id: str, *, or_whole_gift: bool = False) -> Ability:
    """An ability that is the player's to change."""
    ability = edits.find(draft.build.abilities, ability_id)
    if not (or_whole_gift and ability.granted) and edits.enclosing_gift(draft.build.abilities, ability_id):
        raise RefusedError("The GM granted this as it is, so it cannot be changed.")
    return ability


def _posted_control(posted: dict[str, Any], character: Character, draft: Draft) -> tuple[Control, str]:
    """The field that was posted, and what to call it in the history."""
    ability_id, name = posted["ability"], posted["field"]
    if ability_id:
        ability = _editable_ability(draft, ability_id)
        if name == f"value.{ability_id}" and ability.section == "characteristics":
            control = characteristic_control(draft, ability)
            return control, control.label
        form = with_share_control(ability_form(draft, ability_id), draft, character)
        controls, where = form.every_control(), f"{title(form.priced)}, "
    elif name.startswith("purse."):
        controls, where = purse_form(draft).every_control(), "Purse, "
    else:
        controls, where = about_form(draft, own_budget=not character.library_campaign).every_control(), ""
    for control in controls:
        if control.name == name:
            return control, where + control.label
    raise RefusedError("That field is no longer there. It may have been removed in another tab.")


def _is_as_seen(control: Control, was: str | None) -> bool:
    return control.still_is(control.text if was is None else was)


def _history_text(control: Control, value: object) -> str:
    return shorten(control.spoken(value), 60, placeholder="…")


def _set_field(posted: dict[str, Any], character: Character, draft: Draft) -> Edit:
    control, what = _posted_control(posted, character, draft)
    value = control.read(posted["value"])
    if control.is_action:
        return Edit(control.put(value), f"{what}: added {control.spoken(value)}" if value else what)
    if value == control.value:
        return Edit(draft, what)
    if not _is_as_seen(control, posted["was"]):
        raise ChangedElsewhereError(control, value)
    changed = with_printed_names(draft, control.put(value))
    return Edit(changed, what, _history_text(control, control.value), _history_text(control, value), posted["visit"])


def _put_back(request: Request, posted: dict[str, Any], character: Character, draft: Draft) -> Edit:
    """Undoes all that was saved since the user entered the field."""
    control, what = _posted_control(posted, character, draft)
    earlier = before_visit(character, request.user, draft, posted["visit"])
    value = _posted_control(posted, character, earlier)[0].value
    return Edit(earlier, what, _history_text(control, control.value), _history_text(control, value), posted["visit"])


def _put_number_back(request: Request, posted: dict[str, Any], character: Character, refusal: HttpResponse) -> None:
    """Typing 1500 saves 150 on the way. If 1500 is refused, the 150 is undone too. Text fields keep what was saved."""
    with suppress(RefusedError):  # the field has gone, or someone else has changed it since
        control, _ = _posted_control(posted, character, drafts_in_force([character])[character.pk])
        if control.is_number and _is_as_seen(control, posted["was"]):
            draft = edit(character, request.user, partial(_put_back, request, posted, character))
            refusal["Editor-Put-Back"] = _posted_control(posted, character, draft)[0].text


@require_POST
def change(request: Request, pk: int) -> HttpResponse:
    character = character_to_build(request, pk)
    posted = cleaned(FieldForm(request.POST))
    if posted["visit"] and posted["put_back"]:
        return apply(request, character, partial(_put_back, request, posted, character))
    try:
        return apply(request, character, partial(_set_field, posted, character))
    except RefusedError as cause:
        response = refuse(request, cause)
    if posted["visit"]:
        _put_number_back(request, posted, character, response)
    return response


@require_POST
def add(request: Request, pk: int) -> HttpResponse:
    character = character_to_build(request, pk)
    catalogue = catalogue_for(character)
    posted = cleaned(AddAbilityForm(catalogue, request.POST))
    entry, section = posted["entry"], posted["section"]
    ability = new_ability(entry.key, catalogue, section)
    if (option := posted["option"]) in entry.options_by_key:
        ability = replace(ability, option=option)
    if entry.is_list:
        ability = replace(ability, name=posted["heading"])
    words = posted["words"]
    if words and entry.subject and not entry.custom:
        ability = replace(ability, subject=words)
    elif words:
        ability = replace(ability, name=words)

    def add_it(draft: Draft) -> Edit:
        abilities = nesting.added(draft.build.abilities, ability, draft.rules.ruleset, posted["into"])
        return Edit(draft.with_changes(abilities=abilities), f"Added {entry.name}")

    return apply(request, character, add_it, EditorAddress(section, ability.id))


@require_POST
def add_modifier(request: Request, pk: int) -> HttpResponse:
    character = character_to_build(request, pk)
    posted = cleaned(AddModifierForm(request.POST))

    def add_it(draft: Draft) -> Edit:
        ability = _editable_ability(draft, posted["ability"])
        if name := posted["text"]:
            changed = with_written_modifiers(draft, ability, read_modifiers(name, draft))
        else:
            changed, name = with_modifier(draft, ability, posted["key"], posted["option"], posted["words"])
        return Edit(changed, f"{title_in(draft, ability.id)}: added {name}")

    return apply(request, character, add_it)


def _arranged(draft: Draft, ability: Ability, how: str, made: str) -> tuple[edits.Abilities, str]:
    """Also the words for the history. `made` is the id of the copy or the group, if there is to be one."""
    abilities, catalogue = draft.build.abilities, draft.rules.ruleset
    name = title_in(draft, ability.id)
    match how:
        case "remove" if not nesting.keeps_members(ability, catalogue):
            with_contents = f", with {contents_of(ability, catalogue)}" if ability.members else ""
            return edits.swapped(abilities, ability.id), f"Removed {name}{with_contents}"
        case "remove" | "unpack":
            return nesting.unpacked(abilities, ability), f"Removed {name}, and kept what it held"
        case "up" | "down":
            return edits.shifted(abilities, ability.id, -1 if how == "up" else 1), f"Moved {name} {how}"
        case "on" | "off":
            return edits.swapped(abilities, ability.id, replace(ability, off=how == "off")), f"Switched {name} {how}"
        case "duplicate":
            return edits.duplicated(abilities, ability, made), f"Duplicated {name}"
        case "group":
            return nesting.grouped(abilities, ability, made, catalogue), f"Put {name} in a new group"
    raise RefusedError("That cannot be done.")


@require_POST
def arrange(request: Request, pk: int) -> HttpResponse:
    character = character_to_build(request, pk)
    posted = cleaned(ArrangeForm(request.POST))
    how, made = posted["how"], new_id()

    def do_it(draft: Draft) -> Edit:
        ability = _editable_ability(draft, posted["ability"], or_whole_gift=True)
        if ability.section == "characteristics" and ability.key in draft.rules.ruleset.characteristics:
            raise RefusedError("That cannot be done.")
        if posted["members"] not in ("", str(len(ability.members))):
            raise RefusedError("What it holds was changed in another window, so nothing was removed.")
        abilities, words = _arranged(draft, ability, how, made)
        return Edit(draft.with_changes(abilities=abilities), words)

    # A new copy or group opens, ready to be edited.
    then = replace(EditorAddress.of(request), open=made) if how in ("duplicate", "group") else None
    return apply(request, character, do_it, then)


@require_POST
def undo(request: Request, pk: int, back: bool) -> HttpResponse:
    character = character_to_build(request, pk, or_removed_companion=True)
    shown = cleaned(UndoForm(request.POST))["entry"]
    entry = undo_or_redo(character, request.user, shown, back=back, token=token_of(request))
    character.refresh_from_db()
    if character.deleted_at:
        return HttpResponse(headers={"Editor-Leave": reverse("editor", args=[character.pk])})
    response = regions(request, character, None)
    if entry:
        response.write(render_to_string("editor/messages.html#undone", {"entry": entry, "back": back}))
        response["Editor-Undone-Visit"] = quote(entry.field)
    return response


@require_POST
def submit(request: Request, pk: int) -> HttpResponse:
    character = its_player_only(request, sheet_to_edit(request, pk))
    approval.submit(character.keeper)
    return regions(request, character, None)
