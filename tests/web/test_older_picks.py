"""Picks as version 0.2.0 stored them: with no held-back abilities, suggestions or receipts."""

import json
from importlib import import_module

from django.apps import apps
from django.db import connection
from django.urls import reverse

from builder.models import Character, JournalEntry, Revision
from builder.operations.characters import as_file
from rules.formats import native
from rules.sheet.wording import purse_text
from tests.cast import Editor
from tests.desk import Desk, import_character
from tests.guided import choose, pick_of, row_named
from tests.rules.making import STANDARD

COLUMNS = [(Character, "profile"), (JournalEntry, "changes"), (Revision, "stored_build")]


def older(value):
    if isinstance(value, list):
        return list(map(older, value))
    if not isinstance(value, dict):
        return value
    later = ("receipts", "suggestions") if "item" in value else ("ability",) if "entry" in value else ()
    return {key: older(each) for key, each in value.items() if key not in later}


def store_as_older():
    for model, column in COLUMNS:
        for pk, value in model.objects.values_list("pk", column):
            model.objects.filter(pk=pk).update(**{column: older(value)})


def upgrade():
    import_module("builder.migrations.0006_held_back_entries").fill_in(apps, connection.schema_editor())


def stealth(editor):
    return [(row.origin, row.cost) for row in editor.sheet.rows() if row.key == "stealth"]


def test_the_upgrade_fills_in_the_character_its_history_and_its_revisions(guided, signed_in, gm):
    choose(guided, "loriya", "rogue", "soldier")
    guided.do("submit")
    Desk(signed_in(gm), guided.character).approve(1)
    overlaps = [pick.overlaps for pick in guided.sheet.profile.picks]
    store_as_older()
    assert not any(each.ability for pick in guided.sheet.profile.picks for each in pick.overlaps)
    upgrade()
    revision = Revision.objects.get()
    for profile in (guided.sheet.profile, revision.build.profile, revision.sheet.profile):
        assert [pick.overlaps for pick in profile.picks] == overlaps
    assert guided.status.label == "Approved"
    guided.do("undo")
    choose(guided, "tsverg")
    assert stealth(guided) == [("Rogue", 3)]
    choose(guided, "fighter")
    assert stealth(guided) == [("Everyman Skills", 0)]


def test_the_upgrade_finds_an_entry_that_the_gm_has_changed_in_the_starter_library(guided, librarian):
    choose(guided, "loriya", "rogue")
    librarian.change("rogue", text="Stealth 14-")
    store_as_older()
    upgrade()
    choose(guided, "tsverg")
    assert stealth(guided) == [("Rogue", 3)]


def test_the_upgrade_finds_an_entry_that_was_removed_from_a_campaign_that_the_character_has_left(guided, librarian):
    librarian.change("rogue", text="Stealth: Stealth")
    librarian.change("loriya", text="Stealth 14-")
    choose(guided, "loriya", "rogue")
    librarian.post("remove-library-item", "rogue")
    guided.client.post(reverse("take-out", args=[guided.character.pk]))
    store_as_older()
    upgrade()
    choose(guided, "tsverg")
    assert stealth(guided) == [("Rogue", 3)]


def test_an_entry_that_is_nowhere_as_it_was_taken_comes_only_with_the_update(guided, librarian):
    librarian.change("loriya", text="Shadowing")
    librarian.change("rogue", text="Shadowing\nTail: Shadowing")
    choose(guided, "loriya", "rogue")
    librarian.change("rogue", text="Tail: Shadowing 14-")
    store_as_older()
    upgrade()
    choose(guided, "tsverg")
    assert "Tail" not in [row.title for row in guided.sheet.rows()]
    guided.do("update", pick=pick_of(guided, "rogue").id, version=librarian.items["rogue"].version(STANDARD))
    assert row_named(guided, "Tail").origin == "Rogue"


def test_an_older_native_file_is_filled_in_as_it_is_imported(guided, player):
    choose(guided, "loriya", "rogue")
    document = older(json.loads(native.write(as_file(Character.objects.get(pk=guided.character.pk)))))
    imported = Editor(guided.client, import_character(player, "old.json", json.dumps(document).encode()).character)
    choose(imported, "tsverg")
    assert stealth(imported) == [("Rogue", 3)]


def test_equipment_bought_before_the_upgrade_goes_back_one_at_a_time_and_loot_for_nothing(guided):
    choose(guided, "longsword", "longsword")
    store_as_older()
    upgrade()
    guided.do("count", ability=row_named(guided, "Longsword").id, by=1)
    purses = []
    for _ in range(3):
        guided.do("give-up", pick=pick_of(guided, "longsword").id)
        purses.append(purse_text(guided.sheet))
    assert purses == ["205 silver", "250 silver", "250 silver"]
