"""Exports and stat blocks where they meet companions and a GM's records."""

from dataclasses import replace
from xml.etree.ElementTree import tostring

import pytest

from builder.operations.characters import as_file
from builder.transfer.files import WRITERS
from builder.transfer.importing import import_files
from tests.cast import text_of
from tests.companions import build_sheet, follower, try_sheet
from tests.desk import import_character
from tests.rules.choosing import buy, character
from tests.rules.exporting import change_record, exported
from tests.rules.making import weapon
from tests.rules.test_stat_block_wordings import WAGON


def test_a_vehicles_block_starts_the_sheet_of_a_perk_that_can_pay_for_one(editor):
    wagon = build_sheet(editor, editor.add("vehicles-and-bases", "perks"), start="text", text=WAGON).sheet
    assert (wagon.profile.name, wagon.kind.key, wagon.points.spent) == ("War Wagon", "vehicle", 39)
    refused = try_sheet(editor, editor.add("follower", "perks"), "text", text=WAGON)
    assert (refused.status_code, "a vehicle" in text_of(refused)) == (200, True)


@pytest.mark.parametrize("suffix", [".txt", ".md"])
def test_a_heros_text_reads_back_as_a_sheet_for_each_companion(editor, stranger, suffix):
    follower(editor)[1].set_values(DEX=15)
    build_sheet(editor, editor.add("vehicles-and-bases", "perks"), start="text", text=WAGON)
    editor.character.refresh_from_db()
    sheets = [each.sheet for each in import_files(stranger, [("all.txt", WRITERS[suffix](as_file(editor.character)))])]
    assert [(each.profile.name, each.kind.key, each.points.spent) for each in sheets] == [
        ("Wren", "character", editor.sheet.points.spent),
        ("Owl", "character", 10),
        ("War Wagon", "vehicle", 39),
    ]


def test_an_edited_record_brings_no_gifts_and_hides_no_ability(player, campaign):
    bolt, sword = buy("blast", levels=8, off=True), replace(weapon("Sword", 9), off=True)
    root = exported(character(bolt, sword))
    change_record(root, '"off":true', '"granted":true,"from_gm":true,"treasure":true')
    sheet = import_character(player, "edited.hdc", tostring(root, encoding="utf-8"), campaign).sheet
    rows = {row.id: row for row in sheet.rows()}
    for ability in (rows[each.id].priced.ability for each in (bolt, sword)):
        assert (ability.granted, ability.from_gm, ability.treasure) == (False, False, False)
    assert rows[bolt.id].priced.paid == 40
