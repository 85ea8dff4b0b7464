"""Guesses, once, the choices that version 0.2.0 read from an ability's text whenever it needed them."""

import json
import secrets
from collections import defaultdict
from dataclasses import replace
from typing import Any

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

from builder.storage.formats import ABILITY, BUILD, ITEM, MODIFIER, PROFILE
from builder.storage.patches import dump_changes, load_changes
from rules.build import SECTIONS, Ability, Pick, edits, walk
from rules.campaign import standard_ruleset
from rules.catalogue import Catalogue
from rules.core.stored import STAMP, VERSION
from rules.formats.guessing import with_guesses, with_guesses_in_build, with_guesses_in_picks

Abilities = tuple[Ability, ...]


def abilities_in(rows: list[Any]) -> Abilities:
    held: dict[str, list[Any]] = defaultdict(list)
    for row in rows:
        fields = ABILITY.upgraded(row.details | {"id": row.ref, "section": row.section, "key": row.key})
        modifiers = [MODIFIER.upgraded(each.details | {"key": each.key}) for each in modifiers_of(row)]
        held[row.container].append(fields | {"levels": row.levels, "modifiers": modifiers, "members": held[row.ref]})
    return tuple(sorted(map(ABILITY.validated, held[""]), key=lambda each: SECTIONS.index(each.section)))


def modifiers_of(row: Any) -> list[Any]:
    return sorted(row.modifiers.all(), key=lambda each: each.position)


def save_guesses(row: Any, stored: Any, choice: Any) -> None:
    """The rest of the row stays as it is, with the ids of its adders."""
    if choice.guessed:
        dumped = stored.unstamped(choice)
        guesses = {name: dumped[name] for name in ("guessed", *choice.guessed)}
        row.details = {STAMP: VERSION} | stored.upgraded(row.details) | guesses
        row.save(update_fields=["details"])


def only_levels_differ(before: Any, after: Any) -> bool:
    """No guess depends on levels, and Undo compares only the fields that differ, so these need none."""
    return isinstance(before, Ability) and after is not None and replace(before, levels=after.levels) == after


def in_changes(stored: dict[str, Any], live: Abilities, catalogue: Catalogue) -> dict[str, Any]:
    """Undo compares these with the live abilities, so they must be guessed as those are."""

    def guessed(name: str, value: Any) -> Any:
        if name == "profile picks":
            picks: tuple[Pick, ...] = value
            return with_guesses_in_picks(picks, catalogue, live)
        if not isinstance(value, Ability):
            return value
        now = next((each for each in walk(live) if each.id == value.id), None)
        if now is None:
            return with_guesses([value], catalogue, live)[0]
        then = edits.swapped(live, value.id, replace(value, members=now.members))
        outermost = with_guesses([edits.outermost(then, value.id)], catalogue, then)
        return replace(edits.find(outermost, value.id), members=())

    old = load_changes(stored)
    new = old | {
        name: (guessed(name, before), guessed(name, after))
        for name, (before, after) in old.items()
        if not only_levels_differ(before, after)
    }
    return stored if new == old else dump_changes(new)


def guess(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    catalogue = standard_ruleset()  # no campaign could add entries in that version

    def rows_of(model: str) -> Any:
        return apps.get_model("builder", model).objects.using(schema_editor.connection.alias)

    def update(model: str, pk: int, **columns: Any) -> None:
        rows_of(model).filter(pk=pk).update(**columns)

    for pk, stored_profile in list(rows_of("Character").values_list("pk", "profile")):
        rows = list(rows_of("Ability").filter(character=pk).order_by("position", "pk").prefetch_related("modifiers"))
        live = with_guesses(abilities_in(rows), catalogue)
        by_ref = {row.ref: row for row in rows}
        for ability in walk(live):
            save_guesses(by_ref[ability.id], ABILITY, ability)
            for row, modifier in zip(modifiers_of(by_ref[ability.id]), ability.modifiers, strict=True):
                save_guesses(row, MODIFIER, modifier)
        profile = PROFILE.load(stored_profile)
        if (picks := with_guesses_in_picks(profile.picks, catalogue, live)) != profile.picks:
            update("Character", pk, profile=PROFILE.dump(replace(profile, picks=picks)))
        undoable = rows_of("JournalEntry").filter(character=pk).exclude(state="settled")
        for entry, changes in undoable.values_list("pk", "changes").iterator(100):
            if (new := in_changes(changes, live, catalogue)) != changes:
                update("JournalEntry", entry, changes=new)
        for entry, gift in list(rows_of("LedgerEntry").filter(character=pk).values_list("pk", "stored_ability")):
            if gift:
                update(
                    "LedgerEntry",
                    entry,
                    stored_ability=ABILITY.dump(with_guesses([ABILITY.load(gift)], catalogue, live)[0]),
                )

    for pk in list(rows_of("Revision").values_list("pk", flat=True)):
        build = BUILD.load(rows_of("Revision").values_list("stored_build", flat=True).get(pk=pk))
        update("Revision", pk, stored_build=BUILD.dump(with_guesses_in_build(build, catalogue)))

    for pk in list(rows_of("LibraryItem").values_list("pk", flat=True)):
        item = ITEM.load(json.loads(rows_of("LibraryItem").values_list("stored", flat=True).get(pk=pk)))
        item = replace(item, abilities=with_guesses(item.abilities, catalogue))
        update("LibraryItem", pk, stored=json.dumps(ITEM.dump(item), separators=(",", ":")))
    # A library is cached for as long as its stamp stays the same.
    for pk in list(rows_of("Campaign").values_list("pk", flat=True)):
        update("Campaign", pk, library_stamp=secrets.token_hex(8))


class Migration(migrations.Migration):
    dependencies = [("builder", "0007_workbench_owners")]

    operations = [migrations.RunPython(guess, migrations.RunPython.noop)]
