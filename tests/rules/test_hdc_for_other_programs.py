"""What Foundry VTT and HERO System Mobile look for in an `.hdc`, and that it holds nothing that they do not expect."""

from collections import defaultdict
from dataclasses import replace
from fractions import Fraction
from functools import cache

import pytest

from rules.build import Adder, Build, Original, Scope, walk
from rules.build.edits import copied
from rules.campaign import ChangedCost
from rules.campaign.house_entries import HouseModifier, HouseOption, HouseTalent
from rules.campaign.presets import NAROSIA
from rules.campaign.talent_effects import TalentEffect
from rules.catalogue import adders_of
from rules.catalogue.fresh import new_adder, new_modifier
from rules.core import safe_xml
from rules.core.uploads import text_of
from rules.formats import native
from rules.formats.file import CharacterFile
from rules.library import library_of, starter_library
from rules.library.quick_start import surprise
from tests import needs
from tests.rules import making
from tests.rules.choosing import buy, character, figures_of, mod, rows_of
from tests.rules.choosing import imported as read_by_hand
from tests.rules.exporting import as_others_read, back, exported
from tests.rules.house import AT_SEA
from tests.rules.making import STANDARD, weapon


def element(root, ability):
    return root.find(f".//*[@ID='{ability.id}']")


@cache
def hero(seed):
    build = surprise(seed, Build(), library_of(starter_library()), NAROSIA.rules)
    return CharacterFile(build=build, rules=NAROSIA.rules)


def with_all_parts(choice, entry):
    adders = tuple(map(new_adder, adders_of(entry, choice)))
    return replace(choice, adders=adders, modifiers=tuple(map(new_modifier, entry.modifiers)))


def whole_catalogue():
    abilities = [
        with_all_parts(buy(key), entry)
        for key, entry in STANDARD.abilities.items()
        if key != EXTRA and STANDARD.suits(entry)
    ]
    modifiers = [with_all_parts(new_modifier(entry), entry) for entry in STANDARD.modifiers.values()]
    return character(*abilities, *(buy("blast", modifiers=(each,)) for each in modifiers))


def whole_library():
    items = library_of(starter_library()).values()
    held = [entry.ability for item in items for entry in item.entries(STANDARD)]
    return character(*(copied(each) for each in held if each.section != "characteristics"))


def house_rules_and_choices():
    moon = HouseModifier(key="moon", name="Moon", options=(HouseOption(key="full", name="Full", value=Fraction(-1)),))
    keen = HouseTalent(key="keen", name="Keen", base=Fraction(3), effect=TalentEffect(kind="ocv", amount=1))
    file = character(
        buy("custom-talent", amounts={"roll": 0, "dc": 2}),
        buy("resistant-protection", locations=(3, 4), modifiers=(making.mod("moon", option="full"),)),
        buy("blast", defense="pd", weapon_group="bows", off=True),
        replace(buy("stealth"), key="sea-lore"),
        replace(buy("lightsleep"), key="keen"),
        **AT_SEA | {"house_modifiers": (moon,), "house_talents": (keen,)},
    )
    costs = (*file.rules.changed_costs, ChangedCost("poisoning", base=Fraction(5)))
    return replace(file, rules=replace(file.rules, changed_costs=costs), portrait=b"\xff\xd8")


EXTRA = "custom-characteristic"
SAMPLES = {
    "catalogue": whole_catalogue,
    "library": whole_library,
    "house rules": house_rules_and_choices,
    **{f"hero {seed}": lambda seed=seed: hero(seed) for seed in range(3)},
}


def kind_of(each):
    """Each Characteristic and Skill Enhancer has a tag of its own."""
    return "ENHANCER" if "INTBASED" in each.attrib else each.tag


@cache
def in_real_files():
    """The attributes and the children of each kind of element, and the attributes of each id."""
    attributes, children = defaultdict(set), defaultdict(set)
    for path in (*needs.corpus("characters").glob("*.hdc"), *needs.corpus("abilities").glob("*.hdc")):
        for each in safe_xml.parse(text_of(path.read_bytes())).iter():
            attributes[kind_of(each)] |= each.attrib.keys()
            attributes[kind_of(each), each.get("XMLID")] |= each.attrib.keys()
            children[kind_of(each)] |= {kind_of(child) for child in each}
    return dict(attributes), dict(children)


# These follow from what was chosen or where it is, so one id may have them in one file and not in the next.
BY_CHOICE = {"PARENTID", "PRICE", "WEIGHT", "CARRIED", "ULTRA_SLOT", "EVERYMAN", "ADD_MODIFIERS_TO_BASE"}


@pytest.mark.parametrize("sample", SAMPLES)
def test_an_export_has_only_the_attributes_and_elements_of_real_files(sample):
    (attributes, children), root = in_real_files(), exported(SAMPLES[sample]())
    root[:] = [each for each in root if each.tag != "TEMPLATE"]  # no real file at hand has one
    invented = set()
    for each in root.iter():
        kind, xmlid = kind_of(each), each.get("XMLID")
        of_its_id = attributes.get((kind, xmlid), attributes[kind]) | BY_CHOICE
        # An adder's id is unique only within its entry.
        known = attributes[kind] if kind == "ADDER" else attributes[kind] & of_its_id
        subject = {"INPUT"} if each.get("INPUT") else set()  # the format has one on anything that is given it
        invented |= {(kind, xmlid, name) for name in each.attrib.keys() - known - subject}
        if kind in ("CHARACTER", "CHARACTER_INFO"):
            invented |= {(kind, child.tag) for child in each if child.tag not in children[kind]}
    assert invented == set()


def test_a_template_has_only_the_attributes_of_that_format():
    template = exported(house_rules_and_choices()).find("TEMPLATE")
    assert {name for each in template.iter() for name in each.attrib} == {
        *("version", "extends", "XMLID", "DISPLAY", "EXCLUSIVE", "BASECOST", "LVLCOST", "LVLVAL"),
        *("CHARACTERISTIC", "FAMILIARITYROLL", "FAMILIARITYCOST"),
    }
    assert template.find(".//*[@XMLID='POISONING']") is None


def rolled(root):
    """For each Skill roll that is required, the ids of the Skills that it names."""
    rolls = root.findall(".//MODIFIER[@XMLID='REQUIRESASKILLROLL'][@OPTIONID='SKILL']")
    skills = list(root.iter("SKILL"))
    return [[each.get("ID") for each in skills if each.get("NAME") == roll.get("COMMENTS") != ""] for roll in rolls]


def rolling(skill, comment=""):
    return buy("blast", mod("requires-a-roll", "skill-roll", comment=comment, applies_to=skill))


def test_every_spell_of_the_starter_library_names_its_skill():
    found = rolled(exported(whole_library()))
    assert found
    assert {len(each) for each in found} == {1}


@pytest.mark.parametrize(
    ("skill", "scope", "name"),
    [
        (buy("power-skill", subject="Channeling"), Scope(subjects=("channeling",)), "Channeling"),
        (buy("power-skill", subject="Channeling", name="Prayer"), Scope(subjects=("Channeling",)), "Prayer"),
        (buy("paramedics"), Scope(entries=("paramedics",)), "Paramedics"),
        (buy("poisoning"), Scope(entries=("poisoning",)), "Poisoning"),
    ],
)
def test_a_roll_and_its_skill_have_the_same_name(skill, scope, name):
    file = character(skill, rolling(scope, "Magic roll"))
    root = exported(file)
    assert (rolled(root), element(root, skill).get("NAME")) == ([[skill.id]], name)
    assert back(file).build == file.build


def test_of_two_skills_with_one_subject_a_roll_names_only_its_own():
    lore, art = buy("knowledge-skill", subject="Runes"), buy("power-skill", subject="Runes")
    file = character(lore, art, rolling(Scope(abilities=(art.id,))), rolling(Scope(abilities=(lore.id,))))
    assert rolled(exported(file)) == [[art.id], [lore.id]]


def test_what_was_picked_and_not_typed_is_stated():
    bolt = buy("blast", mod("requires-a-roll", "characteristic-roll", rolled_on="ego"), defense="pd")
    sap = buy("drain", mod("linked", applies_to=Scope(abilities=(bolt.id,))), adjusts=("str", "running"))
    root = exported(character(bolt, sap))
    assert [each.get("INPUT") for each in root.find("POWERS")] == ["PD", "STR, Running"]
    roll, link = root.findall("POWERS/POWER/MODIFIER")
    assert (roll.get("COMMENTS"), link.get("LINKED_ID")) == ("EGO", bolt.id)


@pytest.mark.parametrize(("key", "levels", "value"), [("variable-advantage", 2, 1), ("variable-limitations", 2, -0.5)])
def test_a_variable_modifier_holds_its_value_in_its_base_cost(key, levels, value):
    file = character(bolt := buy("blast", mod(key, levels=levels), levels=8))
    stated = exported(file).find("POWERS/POWER/MODIFIER")
    assert (float(stated.get("BASECOST")), stated.get("LEVELS")) == (value, "0")
    assert as_others_read(file).build.abilities[-1].modifiers == bolt.modifiers


@pytest.mark.parametrize(("value", "active", "words"), [("1.0", 80, "+½ Advantages"), ("0.75", 70, "+¼ Advantages")])
def test_hero_designers_variable_advantage_is_worded_by_its_value(value, active, words):
    modifier = f'<MODIFIER XMLID="VARIABLEADVANTAGE" BASECOST="{value}" LEVELS="0"/>'
    file = read_by_hand(POWERS=f'<POWER XMLID="ENERGYBLAST" ID="1" LEVELS="8">{modifier}</POWER>').file
    assert (rows_of(file)["1"].active, words in rows_of(file)["1"].text) == (active, True)


@pytest.mark.parametrize(
    ("stored", "words"),
    [
        (mod("variable-advantage", levels=0, base=Fraction(1)), "(+½ Advantages; +1)"),
        (mod("variable-advantage", levels=0), "(+¼ Advantages; +½)"),
        (mod("variable-limitations", levels=0, base=Fraction(-1, 2)), "(requires -1 worth of Limitations; -½)"),
    ],
)
def test_a_variable_modifier_stored_with_no_levels_is_worded_by_its_value(stored, words):
    assert words in rows_of(character(bolt := buy("blast", stored, levels=8)))[bolt.id].text


def test_a_quick_start_heros_record_is_short_and_wraps():
    note = exported(hero(1)).findtext("CHARACTER_INFO/NOTES5")
    assert len(note) < 12_000
    assert max(map(len, note.split())) <= 60


def test_a_portraits_name_follows_from_the_picture_alone():
    old = {"IMAGE": Original(attributes={"FileName": "portrait.jpg", "FilePath": "/home/ilsa/portrait.jpg"})}
    files = (replace(character(), portrait=picture, hdc=old) for picture in (b"\xff\xd8a", b"\xff\xd8b", b"\xff\xd8a"))
    first, second, again = (exported(each).find("IMAGE").attrib for each in files)
    assert first == again == {"FileName": first["FileName"], "FilePath": first["FileName"]}
    assert first["FileName"] != second["FileName"]


SWORD, AXE, BOW = (
    weapon("Sword", 1, weapon_group="swords"),
    weapon("Axe", 1),
    weapon("Bow", 1, key="killing-attack-ranged"),
)
BOLT, OTHER_BOLT = buy("blast", levels=2), buy("blast", levels=3)
STORM = buy("multipower", buy("blast", name="Hail"), buy("flash", name="Glare"), name="Storm", amounts={"reserve": 9})
ATTACKS = (buy("martial-strike"), BOLT, OTHER_BOLT, STORM, SWORD, AXE, BOW)


def named_by(level, root):
    adders = element(root, level).findall("ADDER")
    assert {(each.get("XMLID"), each.get("BASECOST")) for each in adders} <= {("GENERIC_OBJECT", "0.0")}
    return [each.get("ALIAS") for each in adders]


@pytest.mark.parametrize(
    ("level", "names"),
    [
        (buy("combat-skill-levels", applies_to=Scope(weapon_groups=("swords",))), ["Sword"]),
        (buy("combat-skill-levels", applies_to=Scope(abilities=(STORM.id, BOW.id))), ["Storm", "Bow"]),
        (buy("combat-skill-levels", option="with-hth-combat"), ["Strike", "Martial Strike", "Sword", "Axe"]),
        (
            buy(
                "combat-skill-levels",
                applies_to=Scope(abilities=(SWORD.id,)),
                adders=(Adder(key="custom", label="sword"),),
            ),
            ["sword"],
        ),
        (buy("combat-skill-levels"), []),
        (buy("penalty-skill-levels", applies_to=Scope(abilities=(BOW.id,))), ["Bow"]),
        (buy("weapon-master", applies_to=Scope(abilities=(AXE.id,))), ["Axe"]),
    ],
)
def test_a_level_names_its_attacks_and_the_names_do_not_pile_up(level, names):
    file = character(level, *ATTACKS)
    assert named_by(level, exported(file)) == named_by(level, exported(back(back(file)))) == names
    assert named_by(level, exported(as_others_read(file))) == names
    assert figures_of(as_others_read(file)) == figures_of(file)
    assert back(file).build == file.build


@pytest.mark.parametrize(
    ("imported_with", "picked", "names"),
    [
        (["Sword", "Drilled daily"], BOW, ["Drilled daily", "Bow"]),
        (["Sword", "Bow"], BOW, ["Bow"]),
        (["Storm"], STORM.members[0], ["Hail"]),
        (["Strike"], AXE, ["Axe"]),
    ],
)
def test_a_level_stops_naming_the_attacks_that_are_no_longer_picked(imported_with, picked, names):
    adders = tuple(Adder(key="custom", label=name) for name in imported_with)
    level = buy("combat-skill-levels", applies_to=Scope(abilities=(picked.id,)), adders=adders)
    file = character(level, *ATTACKS)
    assert named_by(level, exported(file)) == names
    assert back(file).build == file.build


def test_an_attack_that_could_be_mistaken_for_another_is_given_a_name():
    level = buy("combat-skill-levels", applies_to=Scope(abilities=(OTHER_BOLT.id,)))
    file = character(level, *ATTACKS)
    root = exported(file)
    assert named_by(level, root) == [element(root, OTHER_BOLT).get("NAME")] == ["Blast 2"]
    assert [each.applies_to for each in as_others_read(file).build.abilities if each.id == level.id] == [
        level.applies_to
    ]


@pytest.mark.parametrize("xmlid", ["COMBAT_LEVELS", "PENALTY_SKILL_LEVELS"])
def test_a_levels_adder_means_the_attack_with_that_very_name(xmlid):
    names = ("Bolt", "Fire Bolt", "Bow and Arrow", "Longbow")
    powers = "".join(f'<POWER XMLID="RKA" ID="{at}" NAME="{name}"/>' for at, name in enumerate(names, 1))
    adders = "".join(f'<ADDER XMLID="GENERIC_OBJECT" ALIAS="{name}"/>' for name in ("bolt", "Bow and  Arrow"))
    level = f'<SKILL XMLID="{xmlid}" ID="9" NAME="Longbow drill" LEVELS="1" OPTIONID="SINGLE">{adders}</SKILL>'
    build = read_by_hand(SKILLS=level, POWERS=powers).file.build
    assert [each.applies_to for each in walk(build.abilities) if each.id == "9"] == [Scope(abilities=("1", "3"))]


def test_many_levels_on_many_attacks_still_make_a_file_that_imports():
    levels = [buy("combat-skill-levels", option="with-all-attacks") for _ in range(12)]
    file = character(*levels, *(buy("blast", name=f"Bolt {number}") for number in range(260)))
    assert len(exported(file).findall("SKILLS/SKILL/ADDER")) == 2000
    assert back(file).build == file.build


def test_a_language_has_no_characteristic_and_a_blank_subject_is_written():
    avad = buy("blast", mod("attack-versus-alternate-defense"))
    root = exported(character(buy("language"), *map(buy, ("drain", "dispel", "healing", "analyze")), avad))
    assert "CHARACTERISTIC" not in root.find("SKILLS/SKILL[@XMLID='LANGUAGES']").attrib
    for xmlid in ("DRAIN", "DISPEL", "HEALING", "ANALYZE", "AVAD"):
        assert root.find(f".//*[@XMLID='{xmlid}']").get("INPUT") == ""


@pytest.mark.parametrize(
    ("fields", "rules", "cost", "roll"),
    [
        ({"levels": 1}, {}, 5, 13),
        ({"training": "familiarity"}, {}, 1, 8),
        ({"training": "everyman"}, {}, 0, 8),
        ({"training": "levels-only", "levels": 2}, {}, 4, 0),
        ({"levels": 2}, {"skill_maximum": 13}, 9, 14),
        ({}, {"changed_costs": (ChangedCost("poisoning", base=Fraction(5)),)}, 5, 12),
    ],
)
def test_poisoning_is_a_custom_skill_there_and_itself_again_here(fields, rules, cost, roll):
    file = character(buy("int", levels=5), skill := buy("poisoning", **fields), **rules)
    stated = element(exported(file), skill)
    assert [stated.get(name) for name in ("XMLID", "LEVELS", "ROLL")] == ["CUSTOMSKILL", str(cost), str(roll)]
    assert "Poisoning" in stated.get("ALIAS")
    assert rows_of(as_others_read(file))[skill.id].cost == cost
    assert (back(file).build, back(file).rules) == (file.build, file.rules)


@pytest.mark.parametrize("sample", SAMPLES)
def test_all_of_it_comes_back_the_same_and_again_the_second_time(sample):
    file = SAMPLES[sample]()
    file = native.read(native.write(file))
    once = back(file)
    assert once.build == back(once).build == file.build
    assert figures_of(once) == figures_of(file)
