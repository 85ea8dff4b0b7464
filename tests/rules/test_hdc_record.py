"""What only Narosia reads in an `.hdc`: it comes back whole, and gives way to edits made in HERO Designer."""

import json
from copy import deepcopy
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

import pytest

from rules.build import Pick, Profile, Scope, edits, walk
from rules.build.switching import all_on
from rules.campaign.fresh_builds import fresh_build
from rules.campaign.template_maxima import TemplateMaxima
from rules.catalogue.sheet_kinds import sheet_kinds
from rules.formats import hdc
from rules.formats.hdc.packing import packed, unpacked
from rules.sheet import make_sheet
from tests.rules.choosing import buy, character, mod, rows_of, worth
from tests.rules.exporting import as_others_read, back, change_record, exported, imported, record_in
from tests.rules.making import weapon

SLOT = buy("blast", worth("-1/4", only_against="fire"), name="Hail", levels=6, notes="Cold\nand hard", off=True)
STORM = buy("multipower", buy("flash"), SLOT, buy("flight"), amounts={"reserve": 30})
SWORD = weapon("Sword", 1, weapon_group="clubs", price=Fraction(55), weight_kg=Fraction(3, 2), from_gm=False)


def found(file, ability):
    return edits.find(file.build.abilities, ability.id)


def element(root, ability):
    return root.find(f".//*[@ID='{ability.id}']")


def spent(file):
    return make_sheet(file.build, file.rules).points.spent


def with_profile(file, **fields):
    return replace(file, build=replace(file.build, profile=Profile(**fields)))


@pytest.mark.parametrize(
    "abilities",
    [
        [STORM],
        [replace(STORM, off=True), buy("stealth")],
        [replace(SWORD, off=True), buy("hunted", off=True)],
        [buy("compound-power", buy("blast", off=True), buy("flash"))],
        [buy("dex", levels=5, off=True)],
        [buy("blast", off=True, spell=True, granted=True), replace(buy("flight", off=True), id="wings")],
    ],
    ids=lambda abilities: abilities[0].key,
)
def test_what_is_switched_off_costs_nothing_there_and_comes_back_whole(abilities):
    file = character(*abilities, spell_divisor=3)
    assert not any(element(exported(file), each) is not None for each in walk(abilities) if each.off)
    assert spent(as_others_read(file)) == spent(file)
    assert back(file).build == back(back(file)).build == file.build


def test_a_slot_that_is_switched_on_again_costs_a_slots_price():
    again = back(character(STORM))
    assert rows_of(replace(again, build=all_on(again.build)))[SLOT.id].cost == 2  # 30 ÷ 1¼ ÷ 10


def test_the_record_is_in_a_note_that_is_not_printed():
    root = exported(character(STORM, literacy_free=True))
    assert "Hail" in record_in(root)
    assert root.findtext("CHARACTER_INFO/NOTES5").splitlines()[0].endswith("Other programs do not need it.")
    assert root.find("RULES").get("USENOTES5") == "No"
    assert exported(character(buy("stealth"))).findtext("CHARACTER_INFO/NOTES5") == ""


def test_notes_past_the_fifth_and_one_that_looks_like_a_record_come_back():
    another = exported(character(replace(SWORD, off=True))).findtext("CHARACTER_INFO/NOTES5")
    file = with_profile(character(STORM), notes=(*"1234", another, " six "))
    assert back(file).build == back(back(file)).build == file.build


def test_an_id_that_is_no_number_comes_back():
    bolt = replace(buy("blast", name="Bolt"), id="bolt")
    file = character(bolt, replace(buy("combat-skill-levels", applies_to=Scope(abilities=("bolt",))), id="17#2"))
    assert all(each.get("ID").isdigit() for each in exported(file).iterfind(".//*[@ID]"))
    assert back(file).build == file.build


def test_a_slot_outlasts_the_removal_of_its_multipower():
    root = exported(character(STORM))
    root.find("POWERS").clear()
    assert imported(root).file.build.abilities[-1] == SLOT


def test_what_is_added_moved_or_removed_there_stays_so():
    first, second, third = buy("stealth"), buy("climbing"), buy("acting")
    root = exported(character(first, second, third, STORM))
    skills = root.find("SKILLS")
    new = deepcopy(skills[0])
    new.attrib |= {"ID": "7", "XMLID": "BRIBERY", "ALIAS": "Bribery"}
    skills[:] = [skills[2], new, skills[0]]
    abilities = imported(root).file.build.abilities
    assert [each.key for each in abilities if each.section == "skills"] == ["acting", "bribery", "stealth"]
    assert abilities[-1] == STORM


def test_a_picked_choice_outlasts_other_edits():
    armour = buy("resistant-protection", worth("-1", only_against="fire"))
    talent = buy("custom-talent", amounts={"roll": 0, "dc": 2})
    root = exported(character(talent, armour, SWORD))
    element(root, SWORD).attrib |= {"NAME": "Old Axe", "LEVELS": "2"}
    element(root, talent).set("ROLL", "12")
    element(root, armour).insert(0, deepcopy(element(root, SWORD).find("MODIFIER")))
    file = imported(root).file
    assert found(file, SWORD) == replace(SWORD, name="Old Axe", levels=2)
    assert found(file, talent).amounts == {"roll": 12, "dc": 2}
    assert [each.only_against for each in found(file, armour).modifiers] == ["", "fire"]


def test_a_pasted_value_gives_way_to_an_option_chosen_there():
    bolt = buy("blast", mod("focus", "oaf", value=Fraction(-1)), levels=6)
    root = exported(character(bolt))
    root.find("POWERS/POWER/MODIFIER").attrib |= {"OPTIONID": "OIF", "OPTION_ALIAS": "OIF", "BASECOST": "-0.5"}
    assert rows_of(imported(root).file)[bolt.id].real == 20


def test_poisoning_that_is_bought_up_there_stays_a_custom_skill_at_that_cost():
    root = exported(character(skill := buy("poisoning")))
    element(root, skill).attrib |= {"LEVELS": "5", "ROLL": "12"}
    row = rows_of(imported(root).file)[skill.id]
    assert (row.title, row.cost, row.roll) == ("Poisoning", 5, 12)


def test_a_level_follows_the_attacks_that_are_named_there():
    bow, level = weapon("Bow", 1), buy("combat-skill-levels", applies_to=Scope(abilities=(SWORD.id,)))
    root = exported(character(level, SWORD, bow))
    element(root, level).set("LEVELS", "3")
    element(root, level).find("ADDER").set("GRAPHIC", "Beam")
    assert found(imported(root).file, level) == replace(level, levels=3)
    element(root, level).find("ADDER").set("ALIAS", "Bow")
    assert found(imported(root).file, level).applies_to == Scope(abilities=(bow.id,))


def test_a_roll_follows_the_skill_that_is_named_there():
    bolt = buy("blast", mod("requires-a-roll", "skill-roll", applies_to=Scope(entries=("stealth",))))
    root = exported(character(buy("stealth"), buy("acting"), bolt))
    root.find("POWERS/POWER/MODIFIER").set("COMMENTS", "Acting")
    assert found(imported(root).file, bolt).modifiers[0].applies_to == Scope(entries=("acting",))


DWARF = with_profile(
    character(
        buy("str", levels=14),
        maxima={"str": 20},
        template_maxima=(TemplateMaxima(item="dwarf", name="Dwarf", changes={"str": 3}),),
    ),
    picks=(Pick(id="0", item="dwarf", kind="race", name="Dwarf"), Pick(id="1", item="cook", kind="trade", name="Cook")),
)


def test_a_races_maxima_are_moved_once_however_often_it_goes_round():
    assert exported(back(DWARF)).find("RULES").get("STR_MAX") == "23"
    assert (back(back(DWARF)).build, back(back(DWARF)).rules) == (DWARF.build, DWARF.rules)


def test_maxima_that_are_set_there_are_not_moved_again():
    root = exported(DWARF)
    root.find("RULES").set("STR_MAX", "22")
    assert spent(imported(root).file) == 14 + 2


def test_one_template_can_be_changed_in_the_note_and_the_others_stay_whole():
    root = exported(DWARF)
    note = root.find("CHARACTER_INFO/NOTES1")
    note.text = note.text.replace("Cook", "Smith")
    picks = imported(root).file.build.profile.picks
    assert [(each.id, each.item, each.name) for each in picks] == [("0", "dwarf", "Dwarf"), ("1", "", "Smith")]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("]}}", "", "cut short"),
        ('"version":2', '"version":99', "version 99"),
        ('"key":"blast"', '"key":"blest"', "no ability “blest”"),
        ('"whole":[', '"whole":[3,', "valid string"),
    ],
)
def test_a_damaged_record_is_named_and_kept_and_the_rest_is_imported(old, new, cause):
    root = exported(character(STORM))
    change_record(root, old, new)
    reading = imported(root)
    assert cause in reading.notes[-1]
    assert "Hail" in unpacked(reading.file.build.profile.notes[-1].removeprefix("Unread record: ")).decode()
    assert [each.key for each in found(reading.file, STORM).members] == ["flash", "flight"]


@pytest.mark.parametrize(
    ("damaged", "cause"),
    [
        (lambda letters: letters[:-8], "changed or cut short"),
        (lambda letters: letters[:20] + "AAAA" + letters[24:], "changed or cut short"),
        (lambda letters: "café", "changed or cut short"),
        (lambda letters: packed(" " * 11 * 2**20), "more than 10 MB"),
    ],
)
def test_a_record_that_does_not_unpack_is_named(damaged, cause):
    root = exported(character(STORM))
    note = root.find("CHARACTER_INFO/NOTES5")
    heading, letters = note.text.splitlines()
    note.text = f"{heading}\n{damaged(letters)}"
    assert cause in imported(root).notes[-1]


def test_a_record_cannot_pass_off_a_choice_as_a_guess():
    root = exported(character(replace(SWORD, off=True)))
    change_record(root, '"off":true', f'"off":true,"guessed":{json.dumps(["weapon_group"])}')
    assert found(imported(root).file, SWORD).guessed == ()


def test_a_file_from_version_0_2_0_imports_as_it_did():
    file = hdc.read((Path(__file__).parents[1] / "fixtures" / "0.2.0.hdc").read_bytes()).file
    language, poisoning, talent, bolt, wings = (
        each for each in file.build.abilities if each.section != "characteristics"
    )
    assert [rows_of(file)[each.id].cost for each in (language, poisoning, talent, bolt)] == [2, 5, 6, 80]
    assert (poisoning.key, talent.amounts["dc"], wings.name, wings.off) == ("poisoning", 2, "Wings", True)
    assert (file.build.profile.patron, file.build.profile.picks[0].name) == ("Aelos", "Tsverg")
    root = exported(file)
    assert ("CHARACTERISTIC" in element(root, language).attrib, "DC" in element(root, talent).attrib) == (False, False)
    assert back(file).build == file.build


@pytest.mark.parametrize("kind", sheet_kinds())
def test_every_kind_of_sheet_comes_back_whole(kind):
    build = fresh_build(kind, DWARF.rules)
    level = buy("combat-skill-levels", option="with-all-attacks")
    file = replace(DWARF, build=replace(build, abilities=(*build.abilities, STORM, buy("blast"), level)))
    assert back(file).build == back(back(file)).build == file.build
    assert spent(as_others_read(file)) == spent(file)
