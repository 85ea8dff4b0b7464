"""Names mean nothing: what applies to what is stored, and is guessed from text only on the way in."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.build import Build, Scope, choices_json, edits, walk
from rules.build.guesses import picked
from rules.campaign import Cap
from rules.catalogue.fresh import with_every_characteristic
from rules.formats import hdc, native
from rules.formats.file import CharacterFile
from rules.formats.guessing import with_gaps_guessed, with_guesses
from rules.formats.write_up import read_write_ups
from rules.library import Item, starter_library, take, with_gm_equipment, write_library
from rules.library.files import read_library
from rules.review.approval import fingerprint
from rules.review.diff import compare
from rules.sheet import make_sheet
from rules.sheet.wording import roll_text
from tests.rules.making import CAMPAIGN, STANDARD, build_of, buy, findings, levels, measure, mod, sheet_of, stat, weapon

STARTER = {item.id: item for item in starter_library()}


def as_stored(*abilities):
    """With nothing guessed."""
    return make_sheet(Build(abilities=abilities), CAMPAIGN)


def levels_by_name(sheet):
    return {each.name: each.levels for each in sheet.attacks}


def pasted(text):
    return tuple(each.ability for each in read_write_ups(text))


@pytest.mark.parametrize(
    ("name", "group"),
    [
        ("Longbow", "bows"),
        ("Heavy Crossbow", "crossbows"),
        ("Throwing Knives", "thrown"),
        ("Quarterstaff", "staffs"),
        ("Rainbow", ""),
        ("Withering Glance", ""),
        ("Grimace", ""),
    ],
)
def test_a_weapons_group_is_guessed_from_whole_words(name, group):
    assert with_guesses([weapon(name, 1)], STANDARD)[0].weapon_group == group


def test_a_blast_is_no_weapon_whatever_it_is_called():
    blasts = buy("blast", name="Rainbow Blast", levels=8), buy("blast", name="Fire Lance", levels=8)
    sheet = sheet_of(*blasts, levels(4, "with Bows and Lances"))
    assert measure(sheet, "dc").value == 8


def test_levels_with_spells_do_not_count_toward_a_punch():
    spell, sting = buy("blast", name="Bolt", spell=True), buy("blast", name="Sting")
    assert levels_by_name(sheet_of(levels(1, "with Spells"))) == {"Strike": 0}
    assert levels_by_name(sheet_of(levels(1, "with Spells"), spell, sting)) == {"Strike": 0, "Bolt": 1, "Sting": 0}


@pytest.mark.parametrize(("name", "dc"), [("Melee Master +3", 6), ("Blade Master +3", 6), ("Chess Master +3", 3)])
def test_a_master_of_any_kind_of_weapon_adds_damage(name, dc):
    assert sheet_of(weapon("Longsword", 1, 10), buy("custom-talent", name=name)).attacks[1].dc == dc


def test_the_engine_reads_nothing_from_a_name():
    sheet = as_stored(weapon("Longsword", 1, 10), buy("custom-talent", name="Melee Master +3"))
    assert (sheet.attacks[1].dc, sheet.attacks[1].weapon_group) == (3, "")


def test_two_point_levels_give_ocv_only():
    sheet = sheet_of(buy("killing-attack-hth", name="Claws", levels=1), levels(4, "Claws", "with-any-single-attack"))
    assert [measure(sheet, key).value for key in ("ocv", "dcv", "dc")] == [3 + 4, 3, 3 + 2]


def test_a_block_does_not_count_toward_the_ocv_cap():
    sheet = sheet_of(stat("ocv", 4), buy("martial-block"), weapon("Sword", 1), cap_ocv=Cap(8))
    assert (findings(sheet, "cap"), measure(sheet, "dcv").value) == ([], 3 + 2)


@pytest.mark.parametrize(("text", "end"), [("Reach +2m", 0), ("Medium (1m) Reach", 0), ("Stretching 2m", 1)])
def test_reach_costs_no_end(text, end):
    assert as_stored(*pasted(text)).part("powers").rows[0].end == end


@pytest.mark.parametrize(("value", "active"), [("", 55), ("; +1/4", 35)])
def test_a_pasted_autofire_takes_its_surcharge_unless_it_states_a_value(value, active):
    sheet = as_stored(*pasted(f"Blast 4d6, Autofire (3 shots{value}), Area Of Effect (8m Radius)"))
    assert sheet.part("powers").rows[0].active == active
    assert (sheet.attacks[1].shots, sheet.attacks[1].area.metres) == (3, 8)


def test_every_power_that_the_books_class_as_an_attack_declares_one():
    assert [each.key for each in STANDARD.abilities.values() if "attack" in each.types and not each.is_attack] == []


MAGE = with_guesses(
    (
        *pasted(
            """Fire Bolt: Blast 6d6 (vs. PD); Requires A Roll (Skill roll; Magic; -1/2)
            Glare: Sight Group Flash 2d6; Linked (Fire Bolt; -1/2)
            Power: Magic 13-
            +2 with Fire Bolt
            Penetrating (+1/2) for up to 30 Active Points of Fire Bolt"""
        ),
        weapon("Longsword", 1, modifiers=(mod("custom", label="STR Min 12"),)),
        weapon("Longbow", 1, 10, key="killing-attack-ranged"),
        levels(2, "with Swords"),
        buy("skill-levels", levels=1, option_text="with Magic"),
        buy("custom-talent", name="Missile Master +2"),
        buy("martial-flash", subject="Hearing"),
    ),
    STANDARD,
)
NAMES = st.sampled_from(
    ["", "Longbow", "Swords", "Fire Bolt", "Melee Master +9", "Magic", "STR Min 20", "PD", "Spells"]
)


def figures(sheet):
    attacks = [(each.ocv, each.dcv, each.dc, each.damage, each.levels, each.end, each.blinds) for each in sheet.attacks]
    rows = [(row.cost, row.end, row.rolls) for row in sheet.rows()]
    return attacks, rows, [each.value for each in sheet.measures], [each.unfamiliar for each in sheet.attacks]


@settings(max_examples=40, deadline=None)
@given(st.data())
def test_renaming_abilities_changes_no_figure(data):
    def renamed(ability):
        modifiers = tuple(replace(each, label=data.draw(NAMES), comment=data.draw(NAMES)) for each in ability.modifiers)
        texts = {field: data.draw(NAMES) for field in ("name", "label", "option_text", "notes")}
        return replace(ability, modifiers=modifiers, **texts)

    assert figures(as_stored(*map(renamed, MAGE))) == figures(as_stored(*MAGE))


def test_a_level_whose_attack_is_removed_serves_no_other():
    bolt, sting = buy("blast", name="Bolt"), buy("blast", name="Sting")
    level = replace(levels(2), applies_to=Scope(abilities=(bolt.id,)))
    assert levels_by_name(as_stored(level, bolt, sting)) == {"Strike": 0, "Bolt": 2, "Sting": 0}
    assert levels_by_name(as_stored(level, sting)) == {"Strike": 0, "Sting": 0}


def linked_pair():
    bolt = buy("blast", name="Bolt", levels=6)
    link = mod("linked", option="lesser", applies_to=Scope(abilities=(bolt.id,)))
    return bolt, buy("flash", name="Glare", levels=2, modifiers=(link,))


def test_a_copy_of_a_list_refers_to_its_own_members():
    bolt, glare = edits.copied(buy("list", members=linked_pair())).members
    assert glare.modifiers[0].applies_to.abilities == (bolt.id,)


def test_a_library_items_abilities_still_refer_to_each_other_after_a_file_and_a_copy():
    item = Item(id="storm", kind="archetype", name="Storm", abilities=linked_pair())
    [read] = read_library("storm.json", write_library([item])).items
    assert read.version(STANDARD) == item.version(STANDARD)
    assert measure(make_sheet(take(build_of(), read, CAMPAIGN), CAMPAIGN), "dc").value == 6 + 2


def test_a_spell_taken_before_its_skill_shows_its_roll_once_the_skill_is_bought():
    build = take(build_of(), STARTER["essence-dart"], CAMPAIGN)
    skill = buy("power-skill", subject="Essence Shaping", characteristic="int", levels=2)
    assert roll_text(make_sheet(build, CAMPAIGN).part("powers").rows[0]) == ""
    assert roll_text(as_stored(*build.abilities, skill).part("powers").rows[0]) == "11-"  # 13-, less 2 for 25 Active


def test_the_starter_library_leaves_nothing_to_guess():
    assert [item.id for item in STARTER.values() if with_gaps_guessed(item.abilities, STANDARD) != item.abilities] == []


def test_a_guess_is_in_no_digest_until_a_person_picks_or_clears_it():
    plain = weapon("Sword", 1)
    [sword] = with_guesses([plain], STANDARD)
    assert choices_json(sword) == choices_json(plain)
    for group in ("axes", ""):
        changed = picked(sword, weapon_group=group)
        assert fingerprint(Build(abilities=(changed,)), STANDARD) != fingerprint(Build(abilities=(sword,)), STANDARD)


def test_a_file_cannot_pass_a_choice_off_as_a_guess():
    talent = buy("custom-talent", name="Calm", added_dc=9, guessed=("added_dc",))
    [read] = native.read(native.write(CharacterFile(build=Build(abilities=(talent,))))).build.abilities
    assert choices_json(read)["added_dc"] == 9


@pytest.mark.parametrize(
    ("changes", "own"),
    [({}, True), ({"weapon_group": "clubs"}, False), ({"weapon_group": "", "guessed": ()}, False)],
)
def test_equipment_with_another_guess_is_not_the_gms_own(changes, own):
    item = STARTER["longsword"]
    [piece] = with_gm_equipment(
        (replace(item.entries(STANDARD)[0].ability, **changes),), item.equipment_digests(STANDARD), STANDARD
    )
    assert piece.from_gm == own


def test_the_gms_tool_finds_its_owners_skill_and_is_still_the_gms():
    kit = buy("skill-levels", "equipment", name="Kit", option_text="with Herbalism")
    item = Item(id="kit", kind="equipment", name="Kit", abilities=(kit,))
    build = take(build_of(buy("professional-skill", subject="Herbalist"), buy("stealth", levels=2)), item, CAMPAIGN)
    assert measure(make_sheet(build, CAMPAIGN), "skill-roll").value == 13
    assert with_gm_equipment(
        (replace(build.abilities[-1], from_gm=False),), item.equipment_digests(STANDARD), STANDARD
    )[0].from_gm


def test_choices_that_the_text_does_not_show_survive_an_hdc():
    [sword] = with_guesses([weapon("Sword", 1, notes="Heavy")], STANDARD)
    heirloom, (bolt, glare) = weapon("Doombringer", 1, weapon_group="axes"), linked_pair()
    level = replace(levels(2), applies_to=Scope(abilities=(bolt.id,), weapon_groups=("axes",)))
    build = with_every_characteristic(
        Build(abilities=(level, bolt, glare, picked(sword, weapon_group=""), heirloom)), STANDARD
    )
    read = hdc.read(hdc.write(CharacterFile(build=build))).file.build
    assert figures(make_sheet(read, CAMPAIGN)) == figures(make_sheet(build, CAMPAIGN))
    assert [each.notes for each in walk(read.abilities) if each.notes] == ["Heavy"]


def test_the_review_names_a_changed_choice():
    bolt, level = buy("blast", name="Bolt"), levels(2)
    old, new = (
        Build(abilities=(bolt, replace(level, applies_to=scope)))
        for scope in (Scope(weapon_groups=("bows",)), Scope(abilities=(bolt.id,)))
    )
    [change] = compare(old, make_sheet(old, CAMPAIGN), new, make_sheet(new, CAMPAIGN)).changes
    assert [(each.name, each.before, each.after) for each in change.details] == [("Applies to", "Bows", "Bolt")]
