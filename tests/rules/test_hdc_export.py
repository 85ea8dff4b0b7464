"""What an `.hdc` export holds, and what comes back from it."""

from dataclasses import replace
from fractions import Fraction

import pytest

from rules.build import Build, Profile, Purse, walk
from rules.campaign import ExtraCharacteristic
from rules.campaign.presets import NAROSIA
from rules.core import safe_xml
from rules.core.uploads import text_of
from rules.formats import hdc
from rules.formats.file import CharacterFile
from rules.library import library_of, starter_library
from rules.library.quick_start import surprise
from rules.sheet import make_sheet
from tests import needs
from tests.rules.choosing import add, buy, character, figures_of, mod, rows_of
from tests.rules.exporting import as_others_read, back, exported, from_the_elements


def sheet_of(file):
    return make_sheet(file.build, file.rules)


def test_an_export_is_written_as_hero_designer_writes():
    sword = buy(
        "killing-attack-hth", add("plus-one-pip"), mod("focus", "oaf"), section="equipment", weight_kg=Fraction(1)
    )
    file = character(sword, buy("psychological-complication"), buy("weapon-familiarity", add("blades")))
    file = replace(file, portrait=b"\x89PNG....")
    assert hdc.write(file).startswith('\ufeff<?xml version="1.0" encoding="UTF-16"?>\r\n<CHARACTER'.encode("utf-16-be"))
    root = exported(file)
    for path, attributes in {
        ".": {"version": "6.0", "TEMPLATE": "builtIn.Heroic6E.hdt"},
        "BASIC_CONFIGURATION": {"BASE_POINTS": "150", "DISAD_POINTS": "50", "RULES": "Default"},
        "CHARACTERISTICS/STR": {"XMLID": "STR", "LEVELS": "0", "AFFECTS_PRIMARY": "Yes"},
        "EQUIPMENT/POWER": {"XMLID": "HKA", "ID": sword.id, "LEVELS": "1", "INPUT": "PD", "CARRIED": "Yes"},
        "EQUIPMENT/POWER/ADDER": {"XMLID": "PLUSONEPIP", "BASECOST": "5.0", "DISPLAYINSTRING": "No"},
        "EQUIPMENT/POWER/MODIFIER": {"XMLID": "FOCUS", "BASECOST": "-1.0", "OPTIONID": "OAF"},
        "DISADVANTAGES/DISAD/ADDER": {"XMLID": "SITUATION", "OPTION_ALIAS": "(Uncommon"},
        "SKILLS/SKILL/ADDER": {"XMLID": "COMMONMELEE", "SELECTED": "NO"},
        "SKILLS/SKILL/ADDER/ADDER": {"XMLID": "BLADES", "SELECTED": "YES"},
    }.items():
        assert {name: root.find(path).get(name) for name in attributes} == attributes
    assert root.find("IMAGE").get("FileName").endswith(".png")
    assert float(root.find("EQUIPMENT/POWER").get("WEIGHT")) == pytest.approx(2.2046, abs=0.0001)


def test_users_text_and_the_portrait_come_back_as_they_went():
    text = 'A <b>&amp; "β" ]]> 🐉\nsecond line'
    file = character(buy("blast", name=text, notes=text))
    file = replace(file, build=replace(file.build, profile=Profile(name=text, background=text)), portrait=b"\xff\xd8")
    back = hdc.read(hdc.write(file)).file
    assert (back.build.profile, back.portrait) == (file.build.profile, file.portrait)
    assert (back.build.abilities[-1].name, back.build.abilities[-1].notes) == (text, text)


def test_modifiers_carry_what_hero_designer_derives():
    thunder = buy("flash", name="Thunder")
    charges = mod("charges", None, add("clips", levels=2), levels=8)
    bolt = buy("blast", mod("linked", subject="thunder"), mod("megascale", levels=3), charges)
    linked, scaled, clipped = exported(character(bolt, thunder)).findall("POWERS/POWER/MODIFIER")
    assert (linked.get("LINKED_ID"), scaled.get("SCALE")) == (thunder.id, "1m = 1,000 km")
    assert clipped.get("CLIPS_COST") == "0.5"


def test_the_rules_have_every_switch_that_hero_designer_writes():
    theirs = safe_xml.parse(text_of(needs.corpus("characters/civilian.hdc").read_bytes())).find("RULES")
    assert exported(character(literacy_free=True)).find("RULES").attrib.keys() == theirs.attrib.keys()


def slots(**fields):
    return buy("multipower", buy("blast", levels=8), buy("flight", levels=20), amounts={"reserve": 40}, **fields)


GIFTS = {
    "a Power": buy("blast", mod("focus", "oaf"), levels=8, notes="From the sea", granted=True),
    "a spell": buy("blast", levels=6, spell=True, granted=True),
    "a Skill": buy("stealth", levels=1, granted=True),
    "a Perk": buy("contact", levels=2, granted=True),
    "a Talent": buy("lightsleep", granted=True),
    "a maneuver": buy("martial-strike", granted=True),
    "a Multipower": slots(granted=True),
    "a member": buy("list", buy("blast", levels=2, granted=True), buy("flight", levels=5)),
    "a Complication": buy("hunted", granted=True),
}


@pytest.mark.parametrize("case", GIFTS)
def test_a_gift_costs_nothing_there_and_comes_back_as_one(case):
    file = character(GIFTS[case], buy("climbing"), spell_divisor=3)
    assert sheet_of(as_others_read(file)).points.spent == (3 + 5 if case == "a member" else 3)
    assert sheet_of(as_others_read(file)).points.complications == 0
    assert figures_of(back(file)) == figures_of(file)
    [gift] = (each for each in back(file).build.abilities if each.id == GIFTS[case].id)
    assert (gift.granted, gift.notes, len(gift.adders)) == (
        GIFTS[case].granted,
        GIFTS[case].notes,
        len(GIFTS[case].adders),
    )


def test_a_gift_keeps_its_active_points_and_end_there():
    gift = GIFTS["a Power"]
    row = rows_of(as_others_read(character(gift)))[gift.id]
    assert (row.active, row.end) == (40, 4)


def test_a_spell_is_divided_there_and_is_a_spell_again_here():
    bolt = buy("blast", levels=6, spell=True)
    file = character(bolt, spell_divisor=3)
    assert rows_of(as_others_read(file))[bolt.id].cost == 10
    assert (back(file).build.abilities[-1], back(file).rules.spell_divisor) == (bolt, 3)


def test_a_characteristic_past_hero_designers_ten_is_paid_for_as_a_power():
    sanity = buy("custom-characteristic", label="Sanity", levels=3)
    ten = (ExtraCharacteristic(name=name) for name in "ABCDEFGHIJ")
    extras = (*ten, ExtraCharacteristic(name="Sanity", start=10, cost=Fraction(2)), ExtraCharacteristic(name="Luck"))
    file = character(sanity, buy("custom-characteristic", label="Luck"), extra_characteristics=extras)
    [power] = exported(file).find("POWERS")
    assert [power.get(name) for name in ("XMLID", "ALIAS", "BASECOST")] == ["CUSTOMPOWER", "Sanity", "6.0"]
    assert exported(file).find("TEMPLATE/CHARACTERISTICS/CUSTOM10").get("DISPLAY") == "J"
    assert replace(sanity, per_level=2) in from_the_elements(file).build.abilities
    assert (back(file).build, back(file).rules.extra_characteristics) == (file.build, extras)


def test_armour_in_a_pack_protects_no_one_and_a_doubt_stays():
    mail = buy("resistant-protection", section="equipment", packed=True)
    mail = replace(mail, amounts=mail.amounts | {"pd": 4, "ed": 4})
    odd = buy("custom-power", label="Moon Call", unpriced="it was not understood")
    file = character(odd, mail)
    assert exported(file).find("EQUIPMENT/POWER").get("CARRIED") == "No"
    assert back(file).build.abilities[-2:] == (odd, mail)


@pytest.mark.parametrize("notes", [(), ("One", "", "Three"), tuple("12345")])
def test_the_purse_and_the_patron_are_in_a_note_that_is_shown(notes):
    purse = Purse(gold=1200, copper=3, bits=1, advanced=Fraction(501, 2))
    profile = Profile(patron="Aelos", purse=purse, notes=notes)
    file = CharacterFile(build=Build(profile=profile))
    tag = f"NOTES{min(5, len(notes) + 1)}"
    assert "Patron: Aelos\nPurse: 1,200 gold, 3 copper, 1 bit\n" in exported(file).findtext(f"CHARACTER_INFO/{tag}")
    assert exported(file).find("RULES").get(f"USE{tag}") == "Yes"
    assert back(file).build.profile == profile


def test_the_note_can_be_edited_there():
    text = text_of(hdc.write(CharacterFile(build=Build(profile=Profile(purse=Purse(silver=5))))))
    profile = hdc.read(text.replace("5 silver", "2 gold\nOwes Ilsa a boat").encode()).file.build.profile
    assert (profile.purse, profile.notes) == (Purse(gold=2), ("Owes Ilsa a boat",))


@pytest.mark.parametrize("seed", range(4))
def test_a_quick_start_character_comes_back_with_its_sheet(seed):
    build = surprise(seed, Build(), library_of(starter_library()), NAROSIA.rules)
    file = CharacterFile(build=build, rules=NAROSIA.rules)
    ours, again = sheet_of(file), sheet_of(back(file))
    assert (again.traits, again.profile.purse, again.points) == (ours.traits, ours.profile.purse, ours.points)
    assert sheet_of(as_others_read(file)).points == ours.points
    assert figures_of(back(file)) == figures_of(file)
    spells = {each.id for each in walk(build.abilities) if each.spell}
    assert {each.id for each in walk(back(file).build.abilities) if each.spell} == spells
