"""Remove takes what it names: not a neighbour, and nothing that it holds without saying so."""

import pytest
from django.urls import reverse

from builder.models import Modifier
from rules.build import choices_json, edits
from tests.cast import text_of


def limited(editor, *wordings):
    blast = editor.add("blast")
    for words in wordings:
        editor.do("add-modifier", ability=blast, key="custom", words=words)
    return blast


def stored(editor, ability):
    return edits.find(editor.status.draft.build.abilities, ability)


def wordings(editor, ability):
    return [modifier.label for modifier in stored(editor, ability).modifiers]


def history(editor):
    return text_of(editor.client.get(reverse("history", args=[editor.character.pk])))


@pytest.mark.parametrize("with_ids", [True, False], ids=["added here", "stored with no ids"])
@pytest.mark.parametrize("field", ["remove", "label"])
def test_a_stale_window_cannot_reach_the_neighbour_of_a_removed_modifier(editor, field, with_ids):
    blast = limited(editor, "Only at sea", "Only at night")
    if not with_ids:
        for row in Modifier.objects.all():
            Modifier.objects.filter(pk=row.pk).update(details={"label": row.details["label"]})
    stale, neighbour = editor.field(blast, f"modifier.custom.1.{field}"), editor.field(blast, "modifier.custom.2.label")
    editor.set(blast, "modifier.custom.1.remove", "")
    editor.do("add-modifier", ability=blast, key="custom", words="Only in rain")
    assert editor.post("change", ability=blast, field=stale, value="").status_code == 422
    editor.do("change", ability=blast, field=neighbour, value="Only at dusk")
    assert wordings(editor, blast) == ["Only at dusk", "Only in rain"]


def test_a_stale_window_cannot_remove_the_twin_of_a_removed_adder(editor):
    power = editor.add("custom-power")
    for _ in range(2):
        editor.set(power, "own-adder", "")
    stale = editor.field(power, "adder.custom.1.remove")
    assert [editor.post("change", ability=power, field=stale).status_code for _ in range(2)] == [200, 422]
    assert len(stored(editor, power).adders) == 1


def test_the_answer_to_an_addition_names_the_modifier_as_it_is_stored_and_undo_keeps_that_name(editor):
    blast = editor.add("blast")
    answer = editor.do("add-modifier", showing=f"open={blast}", ability=blast, key="charges")
    name = editor.field(blast, "modifier.charges.1.levels")
    assert f'name="{name}"' in answer.content.decode()
    editor.set(blast, "modifier.charges.1.remove", "")
    editor.do("undo")
    assert editor.field(blast, "modifier.charges.1.levels") == name


def test_a_modifier_removed_and_added_again_is_no_change_to_the_gm_or_to_a_file(editor, desk):
    blast = limited(editor, "Only at sea")
    editor.do("submit")
    desk.approve(1)
    before = [desk.get(name).content for name in ("export-json", "export-hdc")]
    editor.set(blast, "modifier.custom.1.remove", "")
    editor.do("add-modifier", ability=blast, key="custom", words="Only at sea")
    assert editor.status.as_approved
    assert [desk.get(name).content for name in ("export-json", "export-hdc")] == before
    assert choices_json(stored(editor, blast))["modifiers"] == [{"key": "custom", "label": "Only at sea"}]


def test_a_gift_with_modifiers_is_still_free(editor, desk):
    desk.grant("Blast 4d6; Gestures, 4 Charges")
    editor.set_values(STR=11)
    assert editor.sheet.points.spent == 1


@pytest.mark.parametrize(("enhancer", "skill"), [("scholar", "knowledge-skill"), ("scientist", "science-skill")])
def test_removing_a_skill_enhancer_keeps_its_skills_and_says_so(editor, enhancer, skill):
    editor.add(skill, "skills")
    holder = editor.add(enhancer, "skills")
    assert "Remove, and keep the 1 ability in it" in text_of(editor.page(open=holder))
    editor.arrange(holder, "remove")
    assert [(row.key, row.cost) for row in editor.sheet.part("skills").rows] == [(skill, 2)]
    assert "and kept what it held" in history(editor)


def test_skills_in_an_enhancer_that_was_switched_off_stay_off(editor):
    skill = editor.add("knowledge-skill", "skills")
    scholar = editor.add("scholar", "skills")
    editor.arrange(scholar, "off")
    editor.arrange(scholar, "remove")
    assert (stored(editor, skill).off, editor.sheet.points.spent) == (True, 0)


@pytest.mark.parametrize(
    ("key", "contents"),
    [("multipower", "its 2 slots"), ("list", "the 2 abilities in it"), ("compound-power", "its 2 parts")],
)
def test_removing_what_holds_others_says_before_and_after_that_they_go_too(editor, key, contents):
    holder = editor.add(key)
    editor.add("blast", into=holder)
    editor.add("flight", into=holder)
    assert f"Remove, with {contents}" in text_of(editor.page(open=holder))
    editor.do("arrange", ability=holder, how="remove", members=2)
    assert editor.sheet.part("powers").rows == ()
    assert f", with {contents}" in history(editor)


def test_a_remove_that_spoke_of_no_slots_does_not_take_one_added_since(editor):
    reserve = editor.add("multipower")
    editor.add("blast", into=reserve)
    assert editor.post("arrange", ability=reserve, how="remove", members=0).status_code == 422
    assert len(editor.sheet.part("powers").rows) == 2
