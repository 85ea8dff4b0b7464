"""Pasted write-ups: priced as the character would pay for them, and open to editing before they are added."""

import re
from urllib.parse import parse_qs, urlsplit

import pytest
from django.urls import reverse

from builder.models import ItemWorkbench, PasteWorkbench
from builder.operations.campaign_rules import change_rules
from tests.cast import Editor, text_of
from tests.guided import Librarian

FIRE_BOLT = "Fire Bolt: Blast 8d6, Armor Piercing (+¼) (45 Active Points); OAF (–1), Gestures (–¼)"


def paste(editor, text, **values):
    return editor.client.post(reverse("paste", args=[editor.character.pk]), {"text": text, **values})


def costs(editor, text):
    return [each.rows[0].cost for each, _ in paste(editor, text).context["previews"]]


def ticks(editor, text, **values):
    return [tick for _, tick in paste(editor, text, **values).context["previews"]]


def ticking(editor, text, *places):
    """The form as it is posted from a preview of this text with only these ticked."""
    boxes = ticks(editor, text)
    shown = " ".join(f"{box.mark} {box.waiting}" for box in boxes)
    return {"shown": shown, "take": [boxes[place].mark for place in places]}


def edit_first(editor, text, **values):
    """The workbench, and the id of the ability that is open on it."""
    address = paste(editor, text, edit=ticks(editor, text)[0].mark, **values)["Location"]
    workbench = Editor(editor.client, PasteWorkbench.objects.get(pasted_for=editor.character))
    assert urlsplit(address).path == reverse("editor", args=[workbench.character.pk])
    return workbench, parse_qs(urlsplit(address).query)["open"][0]


def close(editor, **values):
    return editor.client.post(reverse("close-paste", args=[editor.character.pk]), values, follow=True)


def test_a_paste_is_shown_priced_before_anything_is_added(editor):
    text = f"{FIRE_BOLT}\n\n+5 STR\nStealth 13-"
    url = reverse("paste", args=[editor.character.pk])
    preview = editor.client.post(url, {"text": text}, headers={"HX-Request": "true"})
    assert [each.rows[0].cost for each, _ in preview.context["previews"]] == [22, 5, 7]
    assert "45" in preview.context["previews"][0][0].remarks[0]
    assert editor.sheet.points.spent == 0

    for _ in range(2):
        editor.client.post(url, {"text": text, "add": "1", "token": "once"} | ticking(editor, text, 0, 1))
    assert (editor.sheet.points.spent, editor.characteristic("STR").own) == (27, 15)


def test_a_paste_past_the_limit_is_refused_and_the_text_is_kept(editor):
    response = editor.client.post(reverse("paste", args=[editor.character.pk]), {"text": "Stealth\n" * 30_000})
    assert "200 KB" in text_of(response)
    assert response.context["text"].count("Stealth") == 30_000


def test_a_pasted_ability_is_edited_in_its_form_before_the_character_has_it(editor):
    workbench, bolt = edit_first(editor, f"{FIRE_BOLT}\n+5 STR\nStealth 13-")
    page = text_of(workbench.page(open=bolt))
    assert FIRE_BOLT in page
    assert "The text says 45 Active Points; by the rules it is 50" in page
    assert "34 spent" in page  # 22 + 5 + 7

    workbench.set(bolt, "levels", 10)
    # 50 × 1¼ = 62 Active; 62 ÷ 2½ = 24.8
    assert "37 spent" in text_of(workbench.modify(bolt, "incantations"))
    assert (editor.sheet.points.spent, editor.character.journal.count()) == (0, 1)

    close(editor)
    assert (editor.row(bolt).cost, editor.characteristic("STR").own, editor.sheet.points.spent) == (25, 15, 37)
    assert "not added yet" not in text_of(editor.page())
    editor.do("undo")
    assert editor.sheet.points.spent == 0


def test_a_characteristic_that_is_given_a_limitation_becomes_a_power(editor):
    workbench, strength = edit_first(editor, "+10 STR")
    workbench.do("add-modifier", ability=strength, text="OAF")
    close(editor)
    assert (editor.row(strength).cost, editor.characteristic("STR").own) == (5, 10)


def test_discarding_leaves_the_character_as_it_was_and_can_be_undone(editor):
    workbench, bolt = edit_first(editor, FIRE_BOLT)
    assert "not added yet" not in text_of(close(editor, discard=""))
    assert editor.sheet.points.spent == 0
    workbench.do("undo")
    close(editor)
    assert editor.row(bolt).cost == 22


def test_another_tab_finds_the_workbench_empty_once_its_write_ups_are_added(editor):
    workbench, bolt = edit_first(editor, FIRE_BOLT)
    close(editor)
    assert "no longer there" in text_of(workbench.post("change", ability=bolt, field="levels", value=1))
    workbench.do("undo")
    assert "Nothing is left to add" in text_of(workbench.page(open=bolt))


def test_going_back_to_the_text_opens_what_was_edited_and_makes_no_copy(editor):
    text = f"{FIRE_BOLT}\n+5 STR"
    workbench, bolt = edit_first(editor, text)
    workbench.set(bolt, "levels", 4)
    assert edit_first(editor, f"{text}\nStealth")[1] == bolt
    close(editor)
    assert editor.sheet.points.spent == 11 + 5 + 3


def test_a_box_stays_unticked_while_other_lines_are_typed(editor):
    form = ticking(editor, "Stealth\nClimbing\nStealth", 0, 1)
    assert [tick.on for tick in ticks(editor, "Riding\nStealth\nClimbing\nStealth", **form)] == [True] * 3 + [False]


def test_a_second_paste_joins_what_is_waiting_and_each_lands_once(editor):
    edit_first(editor, "Stealth", token="first")
    for _ in range(2):
        edit_first(editor, "Climbing", token="second")
    assert "not added yet" in text_of(editor.page())
    close(editor)
    assert "added or discarded already" in text_of(close(editor))
    assert [row.key for row in editor.sheet.part("skills").rows] == ["stealth", "climbing"]


def test_what_cannot_be_added_goes_on_waiting(editor):
    workbench, _ = edit_first(editor, "Stealth\nClimbing")
    paste(editor, "Riding\n" * 1999, add="1")
    assert "2,000" in text_of(close(editor))
    assert len(workbench.sheet.part("skills").rows) == 2


def test_only_unticked_entries_are_left_out(editor):
    """The last line was typed after the preview on show."""
    paste(editor, "Stealth\nClimbing\nRiding", add="1", **ticking(editor, "Stealth\nClimbing", 1))
    assert [row.key for row in editor.sheet.part("skills").rows] == ["climbing", "riding"]


def test_a_grimoires_other_version_is_bought_only_when_ticked(editor):
    spell = "Spark\nEffect: Blast 4d6\nGame Information: Blast 4d6\nOptions:\n1) Strong: Increase to Blast 6d6"
    assert len(re.findall(r'"\s+checked\s*>', paste(editor, spell).content.decode())) == 1
    paste(editor, spell, add="1")
    editor.write(spell)
    paste(editor, spell, add="1", **ticking(editor, spell, 1))
    assert [row.cost for row in editor.sheet.part("powers").rows] == [20, 20, 30]


def test_a_preview_counts_the_characteristic_maximum(editor, campaign):
    change_rules(campaign, {"maxima": {"str": 20}})
    # Each point of STR past 20 costs double.
    assert costs(editor, "+15 STR") == [20]
    assert costs(editor, "+8 STR\n+7 STR") == [8, 12]


def test_a_preview_counts_a_skill_enhancer_unless_it_is_off(editor):
    scholar = editor.write("Scholar")
    assert costs(editor, "KS: Herbs 11-") == [1]
    editor.arrange(scholar, "off")
    assert costs(editor, "KS: Herbs 11-") == [2]
    assert editor.row(editor.write("KS: Herbs 11-")).cost == 2


@pytest.mark.parametrize("who", ["gm", "fellow", "stranger"])
def test_the_workbench_is_the_players_alone(editor, signed_in, request, who):
    workbench, bolt = edit_first(editor, FIRE_BOLT)
    other = Editor(signed_in(request.getfixturevalue(who)), workbench.character)
    statuses = {other.page().status_code, other.post("change", ability=bolt, field="levels", value=1).status_code}
    assert statuses == {403 if who == "gm" else 404}


def test_the_workbench_is_no_character(editor):
    workbench, _ = edit_first(editor, FIRE_BOLT)
    for name in ("sheet", "history", "pdf", "paste"):
        assert editor.client.get(reverse(name, args=[workbench.character.pk])).status_code == 404
    assert "Unnamed" not in text_of(editor.client.get("/"))


def test_a_gm_edits_a_paste_for_a_library_item(signed_in, gm, campaign):
    client = signed_in(gm)
    client.post(reverse("new-library-item", args=[campaign.pk]), {"name": "Storm", "kind": "spell"})
    item = Editor(client, ItemWorkbench.objects.get())
    workbench, bolt = edit_first(item, FIRE_BOLT)
    assert "Pasted for Storm" in text_of(workbench.set(bolt, "levels", 4))
    librarian = Librarian(client, campaign)
    assert "not added to it yet" in text_of(librarian.post("close-library-item", "storm"))
    close(item)
    assert item.row(bolt).active == 25


def levels_by_name(editor):
    return {each.name: each.levels for each in editor.sheet.attacks}


def test_a_pasted_level_is_offered_the_attacks_that_the_character_has(editor):
    bolt, axe = editor.write("Bolt: Blast 4d6"), editor.write("Axe: HKA 1d6")
    workbench, level = edit_first(editor, "+2 with Bolt (any single attack)")
    assert "Counts with: Bolt (guessed from its text)" in text_of(workbench.page(open=level))
    workbench.set(level, "applies-to", f"abilities:{axe}")
    workbench.set(level, f"applies-to.abilities:{bolt}.remove", "")
    close(editor)
    assert levels_by_name(editor) == {"Strike": 0, "Bolt": 0, "Axe": 2}


def test_a_waiting_level_finds_an_attack_that_is_pasted_after_it(editor):
    edit_first(editor, "+2 with Bolt (any single attack)")
    edit_first(editor, "Bolt: Blast 4d6")
    close(editor)
    assert levels_by_name(editor) == {"Strike": 0, "Bolt": 2}


def test_a_weapon_is_added_with_the_group_that_its_form_showed(editor):
    workbench, sword = edit_first(editor, "Sword: HKA 1d6")
    workbench.set(sword, "name", "Axe-Breaker")
    close(editor)
    assert editor.sheet.attacks[1].weapon_group == "swords"


def test_a_waiting_paste_follows_a_change_of_rules(editor, campaign):
    workbench, bolt = edit_first(editor, FIRE_BOLT)
    for allowed in (True, False):
        change_rules(campaign, {"multipliers_allowed": allowed})
        assert ("Cost multiplier" in text_of(workbench.page(open=bolt))) == allowed


def test_a_second_window_makes_no_copy_of_what_is_waiting_unless_it_is_ticked_again(editor):
    text = "Ray: Blast 4d6\nStealth"
    second_window = ticking(editor, text, 0, 1)
    workbench, ray = edit_first(editor, text)
    assert edit_first(editor, text, **second_window)[1] == ray
    assert workbench.sheet.points.spent == 20 + 3
    edit_first(editor, text, **ticking(editor, text, 0))
    assert workbench.sheet.points.spent == 20 + 20 + 3
