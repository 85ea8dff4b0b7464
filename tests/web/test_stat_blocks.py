"""The box that makes a sheet of each stat block in a text."""

import json

from django.core.management import call_command
from django.urls import reverse

from builder.models import Character
from builder.operations.campaign_rules import change_rules
from builder.queries.approval import approval_status
from tests.cast import text_of
from tests.rules.test_whole_stat_blocks import sample

BOX = reverse("stat-blocks")


def make(client, text, url=BOX, token="once"):
    return client.post(url, {"text": text, "add": "1", "token": token}, follow=True)


def sheets(**filters):
    return [approval_status(each).sheet for each in Character.objects.filter(**filters).order_by("pk")]


def test_the_preview_checks_each_total_and_makes_nothing(signed_in, stranger):
    text = sample("book") + "\nRAT\nSTR 5, DEX 12, CON 8\n<b>Fizzbang</b>\nTotal Cost: 9"
    page = text_of(signed_in(stranger).post(BOX, {"text": text, "add": "1"}, headers={"HX-Request": "true"}))
    assert "Total Cost, 192 of 192: matches the text" in page
    assert "Total Cost, -3 of 9: 12 points less than the text says" in page
    assert "Make 2 characters" in page
    assert not Character.objects.exists()


def test_each_creature_becomes_a_named_sheet_once_with_its_story_and_equipment(signed_in, stranger):
    client = signed_in(stranger)
    for _ in range(2):
        assert "Reed Cutter and Bog Hound are made" in text_of(make(client, sample("compact")))
    cutter, hound = sheets(owner=stranger)
    assert (cutter.points.spent, hound.points.spent, hound.profile.tactics[:10]) == (68, 69, "It circles")
    gear = [(row.title, row.priced.ability.quantity) for row in cutter.part("equipment").rows if not row.part]
    assert sorted(gear) == [("Dagger", 1), ("Leather Armour", 1), ("Lucky heron feather", 1), ("Torch", 2)]
    assert "Dagger" in [each.name for each in cutter.attacks]
    assert str(cutter.profile.purse) == ""
    make(client, sample("compact"), token="again")
    assert len(sheets(owner=stranger)) == 4


def test_a_gm_makes_npcs_which_pay_no_doubled_maxima(signed_in, gm, campaign):
    change_rules(campaign, {"maxima": {"str": 20}})
    url, client = reverse("npc-stat-blocks", args=[campaign.pk]), signed_in(gm)
    text = f"OGRE\nVal Char Cost\n30 STR 20\n15 CON 5\nTotal Cost: 25\n\n{sample('kinds')}"
    assert "25 of 25: matches the text" in text_of(client.post(url, {"text": text}))
    make(client, text, url)
    made = [(each.profile.name, each.kind.key, each.points.spent) for each in sheets(campaign=campaign, kind="npc")]
    assert made == [("Ogre", "character", 25), ("Reed Barge", "vehicle", 12), ("Mud Servant", "automaton", 24)]


def test_a_text_that_cannot_be_read_is_kept_and_makes_nothing(signed_in, stranger):
    response = make(signed_in(stranger), "Ecology: None to speak of.")
    assert "Nothing was made: it holds no write-ups" in text_of(response)
    assert (response.context["text"], Character.objects.count()) == ("Ecology: None to speak of.", 0)


def test_the_editors_paste_page_shows_the_totals(editor):
    page = editor.client.post(reverse("paste", args=[editor.character.pk]), {"text": "5 Nightvision\nTotal Cost: 8"})
    assert "Total Cost, 5 of 8: 3 points less" in text_of(page)


def test_price_prints_a_line_for_each_stat_block_with_its_own_remarks(tmp_path, capsys):
    file = tmp_path / "dwarf and elf.txt"
    file.write_text(sample("templates").replace("9 Total", "11 Total"), encoding="utf-8")
    call_command("price", "--json", str(file))
    lines = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert [(each["name"], len(each["remarks"])) for each in lines] == [("Hill Dwarf", 1), ("Reed Elf", 0)]
