"""Undo, two tabs, and requests that are sent twice."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection
from django.test import Client
from django.urls import reverse

from tests.cast import Editor, text_of


def test_edits_to_different_abilities_from_two_tabs_both_land(editor):
    assert editor.try_value("STR", 15, was=10).status_code == 200
    assert editor.try_value("DEX", 12, was=10).status_code == 200
    assert editor.sheet.points.spent == 9


def test_an_edit_to_what_has_since_changed_shows_both_values_and_writes_nothing(editor):
    editor.try_value("STR", 15, was=10)
    response = editor.try_value("STR", 18, was=10)
    assert response.status_code == 409
    assert "changed elsewhere to 15 , and you entered 18" in text_of(response)
    assert editor.characteristic("STR").own == 15


def test_an_edit_that_is_sent_again_is_no_conflict(editor):
    assert [editor.try_value("STR", 15, was=10).status_code for _ in range(2)] == [200, 200]


def test_an_addition_that_is_sent_again_lands_once(editor):
    for _ in range(2):
        editor.do("add", key="stealth", section="skills", token="same")
    assert editor.sheet.points.spent == 3


def test_an_edit_to_an_ability_removed_elsewhere_says_so(editor):
    stealth = editor.add("stealth", "skills")
    editor.arrange(stealth, "remove")
    response = editor.post("change", ability=stealth, field="levels", value=1)
    assert (response.status_code, "no longer there" in text_of(response)) == (422, True)


def test_undo_walks_back_through_every_kind_of_edit_and_redo_forward_again(editor):
    states = [editor.status.draft]

    def remember(result=None):
        states.append(editor.status.draft)
        return result

    remember(editor.set_values(STR=15))
    reserve = remember(editor.add("multipower"))
    slot = remember(editor.add("blast", into=reserve))
    remember(editor.modify(slot, "gestures"))
    remember(editor.set("", "background", "Born at sea."))
    remember(editor.arrange(reserve, "duplicate"))
    remember(editor.arrange(reserve, "down"))
    remember(editor.arrange(reserve, "remove"))
    for state in reversed(states[:-1]):
        editor.do("undo")
        assert editor.status.draft == state
    for state in states[1:]:
        editor.do("redo")
        assert editor.status.draft == state


def test_a_new_edit_ends_what_could_be_redone(editor):
    editor.add("stealth", "skills")
    editor.do("undo")
    editor.set_values(STR=12)
    editor.do("redo")
    assert editor.sheet.points.spent == 2


def test_an_undo_that_is_sent_again_undoes_once(editor):
    editor.add("stealth", "skills")
    editor.add("climbing", "skills")
    for _ in range(2):
        editor.do("undo", token="same")
    assert editor.sheet.points.spent == 3


def test_the_keystrokes_of_one_number_are_one_line_of_history(editor):
    for typed in (1, 18):
        editor.try_value("STR", typed, visit="one")
    history = text_of(editor.client.get(reverse("history", args=[editor.character.pk])))
    assert "STR: 10 → 18" in history
    editor.do("undo")
    assert editor.characteristic("STR").own == 10


def test_an_expired_sign_in_is_not_mistaken_for_a_save(editor):
    assert Editor(Client(), editor.character).try_value("STR", 15).status_code == 401


def test_back_never_gets_a_stored_page(editor):
    assert "no-store" in editor.page()["Cache-Control"]


@pytest.mark.django_db(transaction=True)
def test_simultaneous_edits_to_one_character_all_land(signed_in, player, character):
    editors = [Editor(signed_in(player), character) for _ in range(6)]

    def add_five(editor):
        for _ in range(5):
            editor.add("stealth", "skills")
        connection.close()

    with ThreadPoolExecutor(len(editors)) as pool:
        list(pool.map(add_five, editors))
    assert editors[0].sheet.points.spent == 6 * 5 * 3
