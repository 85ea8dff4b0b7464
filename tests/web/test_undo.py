"""Undo and Redo take back what they say, and only their own user's."""

import pytest
from django.urls import reverse

from builder.models import Character, LedgerEntry, Membership
from builder.operations.campaigns import bring_in, join
from builder.operations.characters import create_character
from rules.build import Build
from rules.formats.file import CharacterFile
from tests.cast import Editor, text_of


def keys(editor, section):
    return [row.key for row in editor.sheet.part(section).rows]


def history(editor):
    return text_of(editor.client.get(reverse("history", args=[editor.character.pk])))


def refusal(response):
    assert response.status_code == 422
    return text_of(response)


@pytest.fixture
def two_gms(signed_in, gm, stranger, campaign):
    """Each in the editor of one NPC."""
    join(campaign, stranger)
    Membership.objects.filter(user=stranger).update(is_gm=True)
    npc = create_character(gm, CharacterFile(build=Build()), campaign, kind=Character.Kind.NPC)
    return Editor(signed_in(gm), npc), Editor(signed_in(stranger), npc)


def test_an_undo_from_a_stale_window_takes_nothing_back_and_says_why(editor):
    editor.set_values(STR=15)
    shown = editor.offered("undo")
    editor.set("", "background", "Born at sea.")
    assert "Nothing was undone, because of a change in another window" in refusal(editor.post("undo", entry=shown))
    assert (editor.characteristic("STR").own, editor.sheet.profile.background) == (15, "Born at sea.")


def test_a_redo_from_a_stale_window_does_not_redo_the_next_one(editor):
    editor.set_values(STR=15, DEX=12)
    editor.do("undo")
    editor.do("undo")
    shown = editor.offered("redo")
    editor.do("redo")
    assert "Nothing was redone" in refusal(editor.post("redo", entry=shown))
    assert editor.sheet.points.spent == 5


def test_an_undo_does_not_take_words_typed_since_its_page_was_drawn(editor):
    editor.do("change", field="quote", value="Salt", visit="one")
    shown = editor.offered("undo")
    editor.do("change", field="quote", value="Salt and iron", visit="one")
    assert editor.post("undo", entry=shown).status_code == 422
    assert editor.sheet.profile.quote == "Salt and iron"


def test_the_answer_says_what_was_undone_or_redone_and_only_if_something_was(editor):
    assert "Undone" not in text_of(editor.do("undo"))
    editor.set_values(STR=15)
    assert "Undone: STR: 10 → 15" in text_of(editor.do("undo"))
    assert "Redone: STR: 10 → 15" in text_of(editor.do("redo"))


def test_a_player_undoes_and_redoes_their_own_edits_around_a_gift(editor, desk):
    editor.add("blast")
    flight = editor.add("flight")
    editor.arrange(flight, "up")
    desk.grant("Nightvision")
    for left in (["blast", "flight"], ["blast"], [], []):
        editor.do("undo")
        assert keys(editor, "powers") == [*left, "nightvision"]
    assert editor.sheet.points.spent == 0
    for _ in range(3):
        editor.do("redo")
    assert keys(editor, "powers") == ["flight", "blast", "nightvision"]


def test_a_gift_does_not_end_what_the_player_could_redo(editor, desk):
    editor.set_values(STR=15)
    editor.do("undo")
    desk.grant("Nightvision")
    editor.do("redo")
    assert (editor.characteristic("STR").own, keys(editor, "powers")) == (15, ["nightvision"])


def test_neither_undo_nor_redo_brings_back_a_gift_that_was_taken_back(editor, desk):
    desk.grant("Nightvision")
    editor.add("blast")
    desk.post("take-back", LedgerEntry.objects.get().pk)
    editor.do("undo")
    assert keys(editor, "powers") == []
    editor.do("redo")
    assert keys(editor, "powers") == ["blast"]


@pytest.mark.parametrize("how", ["remove", "off"])
def test_an_edit_to_a_gift_since_taken_back_is_passed_over_with_a_reason(editor, desk, how):
    editor.set_values(STR=15)
    desk.grant("Nightvision")
    editor.arrange(editor.sheet.part("powers").rows[0].id, how)
    desk.post("take-back", LedgerEntry.objects.get().pk)
    assert "cannot be undone" in refusal(editor.post("undo"))
    editor.do("undo")
    assert (editor.characteristic("STR").own, keys(editor, "powers")) == (10, [])


def test_a_gift_that_the_player_removed_comes_back_free(editor, desk):
    desk.grant("Nightvision")
    editor.arrange(editor.sheet.part("powers").rows[0].id, "remove")
    editor.do("undo")
    assert (keys(editor, "powers"), editor.sheet.points.spent) == (["nightvision"], 0)


def test_each_of_two_gms_undoes_only_their_own_change_to_one_ability(two_gms):
    first, second = two_gms
    blast = first.add("blast")
    first.set(blast, "levels", 8)
    second.set(blast, "name", "Fire Bolt")
    first.do("undo")
    assert (first.row(blast).name, first.row(blast).active) == ("Fire Bolt", 5)
    second.do("undo")
    assert first.row(blast).name == ""


def test_a_gm_cannot_undo_over_what_the_other_has_changed_since(two_gms):
    first, second = two_gms
    first.set_values(STR=15)
    second.set_values(STR=18)
    assert refusal(first.post("undo")) == "“STR: 10 → 15” cannot be undone: it has been changed again since."
    assert first.characteristic("STR").own == 18


def test_undoing_a_framework_does_not_take_the_other_gms_slot_with_it(two_gms):
    first, second = two_gms
    second.add("blast", into=first.add("multipower"))
    assert "cannot be undone" in refusal(first.post("undo"))
    assert keys(first, "powers") == ["multipower", "blast"]


def test_undoing_a_move_does_not_put_an_ability_in_two_places(two_gms):
    first, second = two_gms
    one, other, blast = first.add("list"), first.add("list"), first.add("blast")
    first.set(blast, "inside", one)
    second.set(blast, "inside", other)
    assert "cannot be undone" in refusal(first.post("undo"))
    assert keys(first, "powers") == ["list", "list", "blast"]


def test_undo_does_not_claim_to_change_a_budget_that_the_campaign_now_sets(signed_in, player, campaign):
    editor = Editor(signed_in(player), create_character(player, CharacterFile(build=Build())))
    editor.set("", "experience", 20)
    bring_in(editor.character, campaign)
    assert "it no longer makes any difference" in refusal(editor.post("undo"))
    assert Character.objects.get(pk=editor.character.pk).own_experience == 20


def test_an_entry_stored_before_modifiers_had_ids_is_undone_and_redone(editor, player):
    blast = editor.write("Blast 8d6; Gestures; Incantations")
    stored = {"id": blast, "section": "powers", "key": "blast", "levels": 8}
    pair = [stored | {"modifiers": [{"key": key} for key in ("gestures", "incantations")[:count]]} for count in (1, 2)]
    editor.character.journal.create(user=player, what="Blast: added Incantations", changes={f"ability {blast}": pair})
    editor.do("undo")
    assert editor.row(blast).real == 32
    editor.do("redo")
    assert editor.row(blast).real == 27


def test_two_visits_to_a_field_are_two_steps(editor):
    editor.try_value("STR", 12, visit="one")
    editor.try_value("STR", 15, visit="two")
    editor.do("undo")
    assert editor.characteristic("STR").own == 12


def test_a_refused_number_takes_back_what_was_saved_on_the_way_to_it(editor):
    editor.try_value("STR", 12, visit="one")
    for was, typed in ((12, 1), (1, 15), (15, 150)):
        editor.try_value("STR", typed, was=was, visit="two")
    response = editor.try_value("STR", 1500, was=150, visit="two")
    assert (response.status_code, response["Editor-Put-Back"], editor.characteristic("STR").own) == (422, "12", 12)
    assert "STR: 12" not in history(editor)


def test_a_refused_number_leaves_another_windows_value_alone(editor):
    editor.try_value("STR", 150, was=10, visit="one")
    editor.try_value("STR", 18, visit="elsewhere")
    assert editor.try_value("STR", 1500, was=150, visit="one").status_code == 422
    assert editor.characteristic("STR").own == 18


def test_words_that_grow_too_long_leave_what_was_saved_so_far(editor):
    editor.do("change", field="hair", value="Long", visit="one")
    assert editor.post("change", field="hair", value="Long" * 501, visit="one").status_code == 422
    assert editor.sheet.profile.hair == "Long"


def test_putting_a_field_back_restores_all_that_typing_changed_even_across_a_gift(editor, desk):
    blast = editor.write("Blast 8d6; 4 Charges (-2)")
    before = editor.row(blast)
    typing = {"ability": blast, "field": editor.field(blast, "modifier.charges.1.levels"), "visit": "one"}
    editor.do("change", value=6, **typing)
    desk.grant("Nightvision")
    editor.do("change", value=64, **typing)
    editor.do("change", put_back="yes", **typing)
    assert (editor.row(blast), keys(editor, "powers")) == (before, ["blast", "nightvision"])


def test_a_change_that_arrives_again_after_its_undo_does_not_land_again(editor):
    editor.try_value("STR", 15, was=10, visit="one", token="window.1")
    editor.do("undo", token="window.2")
    assert editor.try_value("STR", 15, was=10, visit="one", token="window.1").status_code == 200
    assert editor.characteristic("STR").own == 10


def test_a_late_keystroke_does_not_overwrite_the_one_after_it(editor):
    editor.try_value("STR", 11, was=10, visit="one", token="window.9")
    editor.try_value("STR", 10, was=11, visit="one", token="window.10")
    editor.try_value("DEX", 12, token="other.1")
    editor.try_value("STR", 11, was=10, visit="one", token="window.9")
    assert (editor.characteristic("STR").own, editor.characteristic("DEX").own) == (10, 12)
