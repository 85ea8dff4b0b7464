import pytest

from rules.build import Adder
from rules.campaign.presets import NAROSIA
from rules.effects.attacks.damage import Damage
from rules.formats import hdc
from rules.sheet import make_sheet
from rules.sheet.attack_text import attack_text
from tests.needs import corpus
from tests.rules.making import buy, knows, levels, mod, sheet_of, stat, weapon


def attack(sheet, name):
    return next(each for each in sheet.attacks if each.name == name)


@pytest.mark.parametrize(("strength", "text"), [(10, "2d6"), (12, "2d6"), (13, "2½d6"), (20, "4d6"), (3, "½d6")])
def test_str_does_a_die_for_each_five(strength, text):
    assert attack_text(sheet_of(stat("str", strength - 10)).attacks[0]).damage == f"{text} Normal"


@pytest.mark.parametrize(
    ("strength", "text", "dc", "ocv", "end"),
    [(18, "1½d6", 5, 3, 3), (16, "1d6+1", 4, 3, 2), (22, "2d6", 6, 3, 4), (11, "1d6", 3, 2, 2), (6, "½d6", 2, 1, 1)],
)
def test_a_sword_with_a_str_minimum_of_12(strength, text, dc, ocv, end):
    sword = attack(sheet_of(knows(), stat("str", strength - 10), weapon("Sword", 1, 12, extra="plus-one-pip")), "Sword")
    assert (attack_text(sword).damage, sword.dc, sword.ocv, sword.end) == (f"{text} Killing", dc, ocv, end)
    assert any("under its minimum" in note for note in attack_text(sword).notes) == (strength < 12)


@pytest.mark.parametrize("label", ["STR Min: 13", "STR Min:  13", "str minimum 13", "Strength Min. (13)"])
def test_a_custom_modifier_can_state_the_str_minimum(label):
    axe = weapon("Axe", 1, modifiers=(mod("custom", label=label),))
    assert attack_text(attack(sheet_of(stat("str", 8), axe), "Axe")).damage == "1d6+1 Killing"


def test_str_adds_nothing_to_a_bow():
    bow = attack(sheet_of(stat("str", 10), weapon("Bow", 1, 10, key="killing-attack-ranged")), "Bow")
    assert (attack_text(bow).damage, attack_text(bow).range) == ("1d6 Killing", "Ranged")


def test_added_damage_is_divided_by_the_advantages():
    piercing = (mod("armor-piercing", levels=1),)
    pick = attack(sheet_of(stat("str", 10), weapon("Pick", 1, modifiers=piercing)), "Pick")
    # STR 20 is 4 DC, and 4 ÷ 1¼ is 3 steps.
    assert pick.damage == Damage(dice=2, kind="killing", armor_piercing=1)


def test_a_die_less_one_stays_so_until_str_adds_to_it():
    dagger = weapon("Dagger", 0, 6, extra="die-minus-one")
    assert attack_text(attack(sheet_of(dagger), "Dagger")).damage == "1d6-1 Killing"
    assert attack_text(attack(sheet_of(dagger, stat("str", 1)), "Dagger")).damage == "1d6 Killing"


@pytest.mark.parametrize(
    ("key", "ocv", "dcv", "text"),
    [
        ("offensive-strike", 1, 4, "9d6 Normal"),
        ("killing-strike", 1, 3, "2d6+1 Killing"),
        ("nerve-strike", 2, 4, "3d6 NND"),
        ("martial-disarm", 2, 4, "35 STR"),
        ("martial-dodge", None, 8, ""),
        ("basic-shot", 3, 3, "Weapon +2 DC"),
    ],
)
def test_maneuvers_at_str_15_with_two_extra_dc(key, ocv, dcv, text):
    row = sheet_of(stat("str", 5), buy(key), buy("extra-hth-damage-classes", levels=2)).attacks[1]
    assert (row.ocv, row.dcv, attack_text(row).damage) == (ocv, dcv, text)


def test_a_mental_blast_uses_omcv_and_does_no_body():
    row = sheet_of(stat("omcv", 2), buy("mental-blast", levels=3), levels(2, option="with-all-attacks")).attacks[1]
    assert (row.ocv, row.uses_omcv, row.against_dmcv, row.dc, row.end, row.levels) == (5, True, True, 6, 3, 0)
    assert row.damage == Damage(dice=3, defense="mental", does_body=False)


def test_a_weapon_needs_its_familiarity():
    melee = buy("weapon-familiarity", adders=(Adder(key="common-melee-weapons"),))
    sheet = sheet_of(melee, weapon("Longsword", 1), weapon("Longbow", 1, key="killing-attack-ranged"))
    assert [row.name for row in sheet.attacks if "No Weapon Familiarity: -3 OCV" in attack_text(row).notes] == [
        "Longbow"
    ]
    assert (attack(sheet, "Longsword").ocv, attack(sheet, "Longbow").ocv) == (3, 0)


@pytest.mark.parametrize(
    ("text", "covered"),
    [
        ("with Swords", {"Greatsword"}),
        ("BLADES", {"Greatsword", "Dagger"}),
        ("battle axe and dagger", {"Battle Axe", "Dagger"}),
        ("BattleAxe", {"Battle Axe"}),
        ("Knives", {"Dagger"}),
        ("The Way of the Heron", {"Strike", "Greatsword", "Dagger", "Battle Axe"}),
    ],
)
def test_levels_cover_what_their_text_names_or_else_everything(text, covered):
    sheet = sheet_of(levels(2, text), *(weapon(name, 1) for name in ("Greatsword", "Dagger", "Battle Axe")))
    assert {row.name for row in sheet.attacks if row.levels == 2} == covered


def test_a_weapons_own_ocv_serves_no_other():
    parts = (weapon("", 1), buy("ocv", "equipment", levels=1))
    sheet = sheet_of(buy("compound-power", "equipment", name="Rapier", members=parts), weapon("Club", 1), knows())
    assert {row.name: row.ocv for row in sheet.attacks} == {"Strike": 3, "Rapier": 4, "Club": 3}


def test_darcis_weapons():
    sheet = make_sheet(hdc.read(corpus("characters/darci-v2-4.hdc").read_bytes()).file.build, NAROSIA.rules)
    axe, dagger, bash = (attack(sheet, name) for name in ("Bronze Battle Axe", "Bronze Dagger", "Small Shield: Bash"))
    # STR 17 against minimums of 13, 6 and 5; DCV 4 and the shield.
    assert (attack_text(axe).damage, axe.levels, axe.dcv) == ("1½d6 Killing", 3, 5)
    assert (attack_text(dagger).damage, dagger.levels) == ("1d6+1 Killing", 0)
    assert attack_text(bash).damage == "3d6 Normal"
