"""Long work is done before the lock is taken, and again under it only if what it relied on has changed."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.urls import reverse

from builder.models import Power
from builder.operations import ledger, library, pastes
from builder.queries.libraries import item_in
from builder.queries.workbenches import workbench_in_use
from builder.storage import ability_writing

BOLTS = "Bolt 1: Blast 2d6, Gestures (-1/4)\nBolt 2: Blast 3d6 plus Sight Group Flash 2d6\n"


@pytest.fixture
def watch(monkeypatch, db):
    """Records whether each call of a function is under a lock. `meanwhile` happens just after the first."""
    depth = len(connection.atomic_blocks)

    def watch(module, name, meanwhile=None):
        function, locked = getattr(module, name), []

        def watched(*arguments, **options):
            locked.append(len(connection.atomic_blocks) > depth)
            result = function(*arguments, **options)
            if meanwhile and len(locked) == 1:
                meanwhile()
            return result

        monkeypatch.setattr(module, name, watched)
        return locked

    return watch


def paste_into_library(client, campaign, text):
    return client.post(reverse("library-paste", args=[campaign.pk]), {"text": text, "add": "1"})


def test_a_paste_a_gift_and_library_entries_are_worked_out_with_no_lock(watch, editor, signed_in, gm, campaign):
    calls = [watch(pastes, "with_pasted"), watch(ledger, "read_pasted"), watch(library, "place")]
    editor.write("Stealth")
    signed_in(gm).post(reverse("grant", args=[editor.character.pk]), {"text": "Nightvision", "reason": "An owl"})
    paste_into_library(signed_in(gm), campaign, "Ember: Blast 2d6")
    assert calls == [[False]] * 3


def test_an_edit_made_while_a_paste_is_worked_out_is_kept(watch, editor):
    calls = watch(pastes, "with_pasted", lambda: editor.set_values(STR=15))
    editor.write("+5 STR\nStealth")
    assert calls == [False, True]
    assert (editor.characteristic("STR").own, editor.sheet.points.spent) == (20, 13)


def test_an_entry_added_while_another_of_its_name_is_placed_is_kept(watch, signed_in, gm, campaign):
    watch(library, "place", lambda: paste_into_library(signed_in(gm), campaign, "Ember: Blast 3d6"))
    paste_into_library(signed_in(gm), campaign, "Ember: Blast 2d6")
    embers = [item for item in map(item_in, campaign.library.all()) if item.name == "Ember"]
    assert [item.points(campaign.rules) for item in embers] == [15, 10]


def test_a_pastes_edit_button_guesses_with_no_lock_and_keeps_what_another_window_put_there(watch, editor):
    def edit_paste(text):
        url = reverse("paste", args=[editor.character.pk])
        ((_, box),) = editor.client.post(url, {"text": text}).context["previews"]
        editor.client.post(url, {"text": text, "edit": box.mark})

    calls = watch(pastes, "with_gaps_guessed", lambda: edit_paste("Riding"))
    edit_paste("Stealth")
    assert calls == [False, False, True]
    workbench = workbench_in_use(editor.character)
    assert {each.key for each in workbench.abilities.filter(section="skills")} == {"riding", "stealth"}
    assert sorted(text for text, *_ in workbench.as_pasted.values()) == ["Riding", "Stealth"]


def test_new_abilities_are_encoded_with_no_lock(watch, editor, signed_in, gm):
    calls, pk = watch(ability_writing, "dump_with_ids"), editor.character.pk
    editor.client.post(reverse("paste", args=[pk]), {"text": BOLTS, "add": "1"})
    signed_in(gm).post(reverse("grant", args=[pk]), {"text": BOLTS, "reason": "A storm"})
    editor.client.post(reverse("stat-blocks"), {"text": BOLTS, "add": "1"})
    editor.client.post(reverse("import"), {"uploads": SimpleUploadedFile("Ash.txt", BOLTS.encode())})
    assert set(calls) == {False}
    assert Power.objects.filter(name="Bolt 2").count() == 4


def test_write_ups_leave_a_workbench_encoded_with_no_lock(watch, editor):
    editor.client.post(reverse("paste", args=[editor.character.pk]), {"text": BOLTS, "edit": ""})
    calls = watch(ability_writing, "dump_with_ids")
    editor.client.post(reverse("close-paste", args=[editor.character.pk]))
    assert set(calls) == {False}
    assert [row.name for row in editor.sheet.part("powers").rows if not row.depth] == ["Bolt 1", "Bolt 2"]
