"""Revisions and the journal are compressed, and the journal keeps only what differs."""

import json
import zlib
from io import StringIO

import pytest
from django.core.management import call_command
from django.db import connection

from builder.models import JournalEntry, Revision
from builder.models.play import LogEntry, Snapshot
from builder.storage.compressed import CompressedJSONField
from tests.migrating import migrated_back_to
from tests.table import Seat, npc

SKILLS = ["acting", "bribery", "charm", "climbing", "disguise", "riding", "stealth", "tactics"]
# {"@version": 2, "ability 7": [None, {"key": "blast", "section": "powers"}]}, as release 0.3.0 stores it.
STORED = bytes.fromhex("78bb7bc927c5c3216c8eeea4a49cc462540fc25c145b0b000eb61719")


def skills(editor):
    return [row.key for row in editor.sheet.part("skills").rows]


def stored_size(table, column):
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT length({column}) FROM {table} ORDER BY id DESC LIMIT 1")
        return cursor.fetchone()[0]


def test_a_value_that_was_stored_earlier_is_read_and_a_damaged_one_is_not():
    read = CompressedJSONField().from_db_value
    assert read(STORED, None, None) == {"@version": 2, "ability 7": [None, {"key": "blast", "section": "powers"}]}
    with pytest.raises(zlib.error):
        read(STORED[:-1] + bytes([STORED[-1] ^ 1]), None, None)


def test_any_text_comes_back_and_dumpdata_shows_it(character):
    changes = {"profile quote": [None, '\u2028 "½" \\ \n 🐚 \0']}
    entry = character.journal.create(what="Quote", changes=changes)
    assert character.journal.get(pk=entry.pk).changes == changes
    call_command("dumpdata", "builder.JournalEntry", pks=str(entry.pk), stdout=(dumped := StringIO()))
    assert json.loads(dumped.getvalue())[0]["fields"]["changes"] == changes


def test_a_change_of_levels_does_not_store_the_rest_of_the_power(editor):
    blast = editor.write("Sea Lance: Blast 8d6; Gestures; Incantations; OAF")
    whole = editor.status.draft
    for levels in (1, 12):
        editor.do("change", ability=blast, field="levels", value=levels, visit="one")
    named = {"key": "blast", "id": blast, "section": "powers"}
    assert editor.character.journal.first().changes[f"ability {blast}"] == [named | {"levels": n} for n in (8, 12)]
    assert stored_size("builder_journalentry", "changes") < 80
    editor.do("undo")
    assert editor.status.draft == whole


def test_typing_the_first_value_again_leaves_no_entry(editor):
    blast = editor.write("Sea Lance: Blast 8d6; Gestures")
    last = editor.character.journal.first()
    for levels in (1, 12, 8):
        editor.do("change", ability=blast, field="levels", value=levels, visit="one")
    assert editor.character.journal.first() == last


@pytest.mark.parametrize(("place", "how"), [(0, "remove"), (5, "remove"), (7, "remove"), (1, "up"), (6, "down")])
def test_a_long_section_is_put_back_in_order_from_a_few_neighbours(editor, place, how):
    refs = [editor.add(key, "skills") for key in SKILLS]
    editor.arrange(refs[place], how)
    after = skills(editor)
    assert max(map(len, editor.character.journal.first().changes["section skills"])) <= 5
    editor.do("undo")
    assert skills(editor) == SKILLS != after
    editor.do("redo")
    assert skills(editor) == after


def test_only_the_steps_that_can_be_undone_keep_a_snapshot(signed_in, gm, campaign):
    head = Seat(signed_in(gm), gm, campaign)
    npc(gm, campaign, "Orc")
    head.add_to_fight(Orc=1)
    head.run("begin")
    for _ in range(30):
        head.do("next")
    head.undo()
    undoable = set(LogEntry.objects.filter(undoable=True).values_list("pk", flat=True))
    assert (set(Snapshot.objects.values_list("pk", flat=True)), len(undoable)) == (undoable, 29)


@pytest.mark.django_db(transaction=True)
def test_the_upgrade_compresses_every_batch_and_gives_the_space_back(editor):
    blast = editor.write("Sea Lance: Blast 8d6; Gestures")
    editor.do("submit")
    frozen = list(Revision.objects.values())
    was = {"id": blast, "section": "powers", "key": "blast", "name": "Sea Lance", "notes": "Of green glass. " * 200}
    with migrated_back_to("0022_indexes_for_old_campaigns") as apps:
        entries = apps.get_model("builder", "JournalEntry")
        entries.objects.bulk_create(
            entries(
                character_id=editor.character.pk,
                user_id=editor.character.owner_id,
                what=f"Step {step}",
                changes={f"ability {blast}": [was | {"levels": 7 + step % 2}, was | {"levels": 8 - step % 2}]},
            )
            for step in range(251)
        )
        before = database_size()
    assert database_size() < before - 251 * 100
    assert list(Revision.objects.values()) == frozen
    steps = JournalEntry.objects.filter(what__startswith="Step").order_by("pk")
    assert [each.changes[f"ability {blast}"][1]["levels"] for each in steps] == [8, 7] * 125 + [8]
    editor.do("undo")
    assert (editor.row(blast).name, editor.row(blast).active) == ("Sea Lance", 35)


def database_size():
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")
        else:
            cursor.execute("SELECT pg_total_relation_size('builder_journalentry')")
        return cursor.fetchone()[0]
