"""Faith starts at 10 and costs 2 a point; Luck starts at 0 and costs 1."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from builder.models import Campaign, Character
from builder.operations.campaign_rules import change_rules
from builder.operations.campaigns import bring_in, create_campaign, join, take_out
from builder.operations.characters import as_file, copy_character
from rules.campaign.house_entries import HouseSkill
from rules.campaign.presets import NAROSIA
from rules.formats import hdc, native
from rules.formats.stat_block import plain_block
from tests.cast import Editor, text_of
from tests.desk import form_on, import_into, save_rules
from tests.guided import Librarian, choose

FAITH = {"extra-0-name": "Faith", "extra-0-start": 10, "extra-0-cost": 2}


@pytest.fixture
def rule(desk, campaign):
    def save(where=campaign, **values):
        response = save_rules(desk.client, where, **values)
        assert response.status_code == 302
        where.refresh_from_db()

    return save


@pytest.fixture
def devout(rule, editor):
    rule(**FAITH, extra_1_name="Luck")
    editor.set_values(Faith=13, Luck=1)
    return editor


@pytest.fixture
def elsewhere(gm, player, rule):
    """Its Piety was always Piety, and its Faith is something else."""
    other = create_campaign(gm, "Elsewhere", NAROSIA.rules)
    join(other, player)
    rule(other, **FAITH | {"extra-0-name": "Piety", "extra-1-name": "Faith"})
    return other


def extras(editor):
    rows = (row for row in editor.sheet.characteristics if row.key == "custom-characteristic")
    return {row.name: (row.own, row.cost) for row in rows}


def file_of(editor):
    return as_file(Character.objects.get(pk=editor.character.pk))


def test_a_rename_keeps_the_points_and_the_approval(devout, rule, own, desk):
    own.post("submit")
    desk.approve(1)
    rule(extra_0_name="Piety")
    assert extras(devout) == {"Piety": (13, 6), "Luck": (1, 1)}
    assert (devout.status.label, devout.sheet.findings) == ("Approved", ())
    page = text_of(devout.page(open=devout.characteristic("Piety").id))
    assert "Piety" in page
    assert "Custom Characteristic" not in page


def test_two_names_can_be_swapped(devout, rule):
    rule(extra_0_name="Luck", extra_1_name="Faith")
    assert extras(devout) == {"Luck": (13, 6), "Faith": (1, 1)}


def test_a_new_one_with_a_former_name_is_a_different_one(devout, rule):
    rule(extra_0_name="Piety", extra_2_name="Faith")
    devout.set_values(Faith=4)
    assert extras(devout) == {"Piety": (13, 6), "Luck": (1, 1), "Faith": (4, 4)}


def test_undo_reaches_back_past_a_rename(devout, rule):
    devout.set_values(Faith=15)
    rule(extra_0_name="Piety")
    devout.do("undo")
    assert extras(devout)["Piety"] == (13, 6)


def test_a_form_opened_before_the_rows_moved_renames_the_one_that_it_showed(devout, rule, desk, campaign):
    url = reverse("campaign-rules", args=[campaign.pk])
    opened = form_on(desk.client.get(url), url)
    rule(extra_0_name="")
    warned = desk.client.post(url, opened | {"extra-1-name": "Fortune"})
    desk.client.post(url, form_on(warned, url))
    assert extras(devout) == {"Faith": (13, 6), "Fortune": (1, 1)}


def test_a_dropped_one_is_previewed_and_comes_back_by_its_last_name_only(devout, rule, desk, campaign):
    rule(extra_0_name="Piety")
    preview = save_rules(desk.client, campaign, confirm=False, extra_0_name="")
    assert "Piety is not a Characteristic of this campaign" in text_of(preview)
    rule(extra_0_name="")
    rule(extra_1_name="Faith")
    assert extras(devout)["Faith"] == (0, 0)
    rule(extra_2_name="Piety", extra_2_start=10, extra_2_cost=2)
    assert extras(devout)["Piety"] == (13, 6)


def test_powers_and_pastes_go_by_the_name_that_it_has_now(devout, rule):
    old = devout.write("Halo: +2 Faith")
    rule(extra_0_name="Piety", extra_2_name="Faith")
    new, other = devout.write("+3 Piety"), devout.write("+3 Faith")
    rows = [devout.row(each) for each in (old, new, other)]
    assert [(row.text[:8], row.cost) for row in rows] == [("+2 Piety", 4), ("+3 Piety", 6), ("+3 Faith", 3)]
    assert "6  +3 Piety" in plain_block(devout.sheet)
    devout.set(other, "label", "Piety")
    assert devout.row(other).cost == 6


def test_a_template_follows_a_rename_and_travels_with_its_characteristic(devout, rule, desk, campaign, gm, elsewhere):
    librarian = Librarian(desk.client, campaign)
    librarian.post("new-library-item", name="Saint", kind="race", text="+2 Faith")
    choose(devout, "saint")
    rule(extra_0_name="Piety")
    assert extras(devout)["Piety"] == (15, 10)
    assert "Saint 4 points +2 Piety" in text_of(librarian.page())
    assert "Take the update" not in text_of(devout.page())

    exported = desk.client.get(librarian.url("library-export")).content
    for other in (create_campaign(gm, "New", NAROSIA.rules), elsewhere):
        theirs = Librarian(desk.client, other)
        theirs.post("library-import", upload=SimpleUploadedFile("a.json", exported))
        assert "Saint 4 points +2 Piety" in text_of(theirs.page())
    names = [[each.name for each in other.rules.extra_characteristics] for other in Campaign.objects.order_by("pk")]
    assert names == [["Piety", "Luck"], ["Piety", "Faith"], ["Piety"]]

    choose(devout, "drothmal")
    assert extras(devout)["Piety"] == (13, 6)


@pytest.mark.parametrize("write", [native.write, hdc.write])
def test_a_file_follows_a_rename_made_before_or_after_it_was_written(devout, rule, campaign, elsewhere, write):
    before = write(file_of(devout))
    rule(extra_0_name="Piety")
    after = write(file_of(devout))
    for data in (before, after):
        assert extras(import_into(devout.client, campaign, data, "wren")) == {"Piety": (13, 6), "Luck": (1, 1)}
    moved = import_into(devout.client, elsewhere, after, "wren")
    moved.set_values(Faith=2)
    assert extras(moved) == {"Piety": (13, 6), "Luck": (1, 1), "Faith": (2, 2)}


def test_an_hdc_holds_only_the_name_that_it_has_now(devout, rule):
    rule(extra_0_name="Piety")
    text = hdc.write(file_of(devout)).decode("utf-16")
    assert ('ALIAS="Piety"' in text, "Faith" in text) == (True, False)


def test_a_copy_and_a_move_to_another_campaign_keep_the_points_where_they_were(devout, rule, player, elsewhere):
    rule(extra_0_name="Piety")
    character = Character.objects.get(pk=devout.character.pk)
    assert extras(Editor(devout.client, copy_character(character, player)))["Piety"] == (13, 6)
    take_out(character, player)
    assert extras(devout)["Piety"] == (13, 6)
    bring_in(character, elsewhere)
    assert extras(devout) == {"Piety": (13, 6), "Luck": (1, 1), "Faith": (0, 0)}


def test_a_power_that_raises_one_states_no_cost_of_its_own(devout):
    row = devout.row(devout.write("Halo: +2 Faith"))
    assert (row.text, row.cost) == ("+2 Faith", 4)


def test_one_cannot_take_the_name_of_a_house_entry(desk, campaign):
    change_rules(campaign, {"house_skills": (HouseSkill(key="house-1", name="Sea Lore"),)})
    url = reverse("campaign-rules", args=[campaign.pk])
    answer = desk.client.post(url, form_on(desk.client.get(url), url) | {"extra-0-name": "sea lore"})
    assert "already a house rule of that name" in text_of(answer)
