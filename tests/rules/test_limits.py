from dataclasses import fields, replace

import pytest
from pydantic import TypeAdapter

from rules.build import Original
from rules.campaign import CAP_NAMES, CampaignRules, Cap
from rules.campaign.presets import NAROSIA, PRESETS
from rules.checks.findings import split_findings
from rules.formats.write_up import read_write_ups
from rules.sheet import make_sheet
from tests.rules.making import (
    STANDARD,
    armour,
    build_of,
    buy,
    element,
    findings,
    knows,
    levels,
    measure,
    mod,
    sheet_of,
    stat,
    weapon,
)

GREATSWORD = weapon("Greatsword", 2, 17)
STR_17 = stat("str", 7)


@pytest.mark.parametrize(
    "talent",
    [
        buy("weapon-master", option="all-hth-killing-damage-weapons"),
        buy("weapon-master", option_text="Swords"),
        buy("weapon-master", option_text="my father's heirloom"),
        buy("deadly-blow", option_text="against the undead"),
        buy("custom-talent", name="Melee Master +3"),
        buy("custom-talent", label="Fury, +3 DC"),
        buy("custom-talent", name="Mighty Arm", amounts={"dc": 3}),
        buy("custom-talent", name="A gift", amounts={"dc": 3}, granted=True),
    ],
)
def test_a_3_dc_talent_with_a_greatsword_breaks_a_cap_of_8(talent):
    [finding] = findings(make_sheet(build_of(STR_17, GREATSWORD, talent), NAROSIA.rules), "cap")
    assert (finding.key, finding.by, finding.abilities) == (f"cap:dc:{GREATSWORD.id}", 1, (GREATSWORD.id, talent.id))
    assert finding.working.startswith("6 (Greatsword) + 3 (")
    assert finding.working.endswith("= 9")


def test_a_melee_talent_does_nothing_for_a_bow():
    bow = weapon("Bow", 2, key="killing-attack-ranged")
    assert measure(sheet_of(bow, buy("custom-talent", name="Melee Master +3")), "dc").value == 6


def test_each_cap_takes_all_the_levels_and_its_own_best_maneuver():
    shield = buy("dcv", "equipment", name="Shield", levels=2)
    style = [buy(key) for key in ("offensive-strike", "fast-strike", "martial-dodge", "extra-hth-damage-classes")]
    sheet = sheet_of(stat("str", 12), GREATSWORD, shield, levels(3, "Swords"), *style, knows(), element("blades"))
    assert measure(sheet, "dc").value == 6 + 1 + 4 + 1 + 1  # sword, STR, Offensive Strike, Extra DC, levels
    assert measure(sheet, "ocv").value == 3 + 2 + 3
    assert measure(sheet, "dcv").value == 3 + 2 + 5 + 3


def test_maneuvers_that_everyone_has_do_not_count():
    sheet = sheet_of()
    assert [measure(sheet, key).value for key in ("dc", "ocv", "dcv")] == [2, 3, 3]


def test_levels_for_different_attacks_do_not_add_up():
    dagger = weapon("Dagger", 1, modifiers=(mod("ranged", option="range-based-on-str"),))
    both = levels(2, option="with-hth-combat"), levels(3, option="with-ranged-combat")
    sheet = sheet_of(dagger, buy("martial-dodge"), *both, knows())
    assert (measure(sheet, "ocv").value, measure(sheet, "dcv").value) == (3 + 3, 3 + 5 + 3)


def test_levels_for_a_maneuver_join_those_for_the_weapon():
    bought = STR_17, GREATSWORD, buy("martial-strike"), levels(1, "Greatsword"), levels(1, "Martial Strike")
    assert measure(sheet_of(*bought, element("blades")), "dc").value == 6 + 2 + 1
    assert measure(sheet_of(*bought, element("clubs")), "dc").value == 6


def test_renaming_a_sword_does_not_hide_it_from_its_levels():
    sheet = sheet_of(weapon("Short Sword", 1, 10), weapon("Doombringer", 2, 10), levels(4, "Swords"))
    assert measure(sheet, "dc").value == 6 + 2


def test_an_attack_split_into_parts_is_added_up():
    whole = buy("compound-power", name="Storm", members=(buy("blast", levels=7), buy("blast", levels=6)))
    sheet = sheet_of(whole, cap_attack_points=Cap(60))
    assert measure(sheet, "dc").value == 13
    assert [(each.key, each.by) for each in findings(sheet, "cap")] == [(f"cap:attack-points:{whole.id}", 5)]


def test_only_advantages_that_affect_damage_raise_the_dc():
    modifiers = (mod("armor-piercing", levels=1), mod("reduced-endurance", option="0-end"))
    sheet = sheet_of(buy("blast", levels=8, modifiers=modifiers))
    assert (measure(sheet, "dc").value, measure(sheet, "attack-points").value) == (10, 70)


@pytest.mark.parametrize("hidden", [{"counts": "never"}, {"carried": False}, {"granted": True}])
def test_a_hidden_or_free_bonus_still_counts(hidden):
    sheet = sheet_of(buy("str", "powers", levels=20, **hidden), cap_primary=Cap(23))
    assert [(each.key, each.by) for each in findings(sheet, "cap")] == [("cap:str", 7)]
    assert measure(sheet, "dc").value == 6


def test_a_stowed_weapon_counts():
    assert measure(sheet_of(STR_17, replace(GREATSWORD, carried=False)), "dc").value == 6


@pytest.mark.parametrize(("counts", "total", "resistant"), [(True, 6 + 3 + 7, 3 + 7), (False, 6 + 3, 3)])
def test_defenses_count_the_best_armour_if_the_campaign_says_so(counts, total, resistant):
    sheet = sheet_of(stat("pd", 4), buy("combat-luck"), armour("Mail", 6), armour("Helm", 7), armour_counts=counts)
    assert (measure(sheet, "pd").value, measure(sheet, "resistant-pd").value) == (total, resistant)
    assert measure(sheet, "defense-points").value == (21 if counts else 6)


def test_resistant_bought_on_the_characteristic():
    sheet = sheet_of(stat("pd", 4, modifiers=(mod("resistant"),), covers_base=True))
    assert (measure(sheet, "resistant-pd").value, measure(sheet, "resistant-ed").value) == (6, 0)


def written(text, **rules):
    abilities = [each.ability for each in read_write_ups(text)]
    assert [ability.unpriced for ability in abilities if ability.unpriced] == []
    return sheet_of(*abilities, **rules)


@pytest.mark.parametrize(
    ("subject", "points", "pd", "ed"),
    [("PD", 6, 6, 0), ("my Energy Defense", 30, 0, 4), ("PD/ED", 6, 3, 3), ("", 13, 9, 4), ("Mental Defense", 9, 0, 0)],
)
def test_a_naked_resistant_counts_on_the_sheet_and_in_the_cap(subject, points, pd, ed):
    naked = buy("naked-advantage", subject=subject, levels=points, modifiers=(mod("resistant"),))
    sheet = sheet_of(stat("pd", 8), stat("ed", 2), naked)
    assert (measure(sheet, "resistant-pd").value, measure(sheet, "resistant-ed").value) == (pd, ed)
    assert (sheet.combat.protection.pd.resistant, sheet.combat.protection.ed.resistant) == (pd, ed)


PIERCING, PENETRATING = (mod("armor-piercing", levels=1),), (mod("penetrating", levels=1),)


@pytest.mark.parametrize(
    ("abilities", "dc"),
    [
        ([stat("str", 10, modifiers=PENETRATING, covers_base=True)], 6),  # 20 × 1½ = 30 Active Points
        ([stat("str", 10, modifiers=PENETRATING)], 5),  # 10 + 10 × 1½
        ([stat("str", 8, modifiers=PIERCING, covers_base=True)], 4),  # 18 × 1¼ = 22
        ([buy("str", "powers", levels=20, modifiers=PIERCING)], 7),  # 10 + 20 × 1¼
        ([stat("str", 10, modifiers=(mod("reduced-endurance", option="0-end"),), covers_base=True)], 4),
        ([stat("str", 10, modifiers=PENETRATING, covers_base=True), buy("martial-strike")], 6 + 2),
        ([stat("str", 7, modifiers=PENETRATING, covers_base=True), GREATSWORD], 6),
        ([stat("str", 10), buy("naked-advantage", subject="STR", levels=60, modifiers=PENETRATING)], 6),
        ([buy("blast", levels=8), buy("naked-advantage", subject="Blast", levels=40, modifiers=PENETRATING)], 12),
        ([buy("blast", levels=8), buy("naked-advantage", levels=20, modifiers=PENETRATING)], 10),
        ([buy("teleportation"), buy("naked-advantage", subject="Teleportation", modifiers=PENETRATING)], 2),
    ],
)
def test_advantages_bought_apart_from_an_attack_raise_its_dc(abilities, dc):
    assert measure(sheet_of(*abilities), "dc").value == dc


@pytest.mark.parametrize(
    ("others", "dc"),
    [
        ("Glare: Sight Group Flash 4d6; Linked (Fire Bolt; -1/2)", 6 + 4),
        ("Glare: Sight Group Flash 4d6; Linked to Fire Bolt (-1/2)", 6 + 4),
        ("Glare: Sight Group Flash 4d6; Linked (-1/2)", 6 + 4),
        ("Glare: Sight Group Flash 4d6; Linked (Flight; -1/2)\nFlight 20m", 6),
        ("Glare: Sight Group Flash 4d6; Linked (Sword; -1/2)\nSword: HKA 1d6", 3 + 2 + 4),
        ("Storm: Blast 5d6 plus Sight Group Flash 4d6; Linked (-1/2)", 5 + 4),
        ("Entangle 3d6, 3 PD/3 ED; Linked (Fire Bolt; -1/2)", 6),
    ],
)
def test_a_linked_attack_adds_to_its_partner_once(others, dc):
    assert measure(written(f"Fire Bolt: Blast 6d6\n{others}"), "dc").value == dc


def test_a_file_names_the_linked_partner_by_its_id():
    small, large = buy("blast", levels=3), buy("blast", levels=6)
    link = mod("linked", option_text="Blast", hdc=Original(attributes={"LINKED_ID": small.id}))
    assert measure(sheet_of(small, large, buy("flash", levels=4, modifiers=(link,))), "dc").value == 3 + 4


def test_of_the_linked_slots_in_a_multipower_only_the_strongest_counts():
    slots = tuple(buy("blast", levels=dice, modifiers=(mod("linked", subject="Greatsword"),)) for dice in (3, 2))
    assert measure(sheet_of(STR_17, GREATSWORD, buy("multipower", members=slots)), "dc").value == 6 + 3


def test_mental_levels_raise_both_mental_values():
    sheet = sheet_of(stat("dmcv", 2), buy("mental-combat-skill-levels", levels=2), cap_mental_cv=Cap(6))
    assert measure(sheet, "omcv").value == 5
    assert [each.key for each in findings(sheet, "cap")] == ["cap:dmcv"]


def test_a_skill_roll_counts_the_levels_that_cover_it():
    stealth, charm = buy("stealth", levels=2), buy("charm", levels=2)
    agility = buy("skill-levels", levels=2, option="with-all-agility-skills")
    [finding] = findings(sheet_of(stealth, charm, agility, cap_skill_roll=Cap(14)), "cap")
    assert (finding.key, finding.by, finding.abilities) == (f"cap:skill-roll:{stealth.id}", 1, (stealth.id, agility.id))


def test_complications_are_capped_singly_and_by_category():
    big, small = buy("unluck", levels=6), buy("unluck", levels=2)
    sheet = sheet_of(big, small, most_per_complication=25, most_per_category=30)
    assert {each.key: each.by for each in findings(sheet, "cap")} == {
        f"cap:complication:{big.id}": 5,
        "cap:category:unluck": 10,
    }


@pytest.mark.parametrize(("experience", "caps"), [(-5, [23, 8, 12, 4]), (24, [25, 8, 12, 4]), (50, [28, 10, 16, 5])])
def test_narosias_caps_rise_with_experience(experience, caps):
    sheet = make_sheet(build_of(experience=experience), NAROSIA.rules)
    assert [measure(sheet, key).cap for key in ("str", "dc", "pd", "spd")] == caps


def test_a_waiver_follows_the_breach_until_it_grows():
    blast = buy("blast", levels=10)
    allowed = sheet_of(blast, cap_dc=Cap(8)).findings

    def counts(dice, cap=8):
        split = split_findings(sheet_of(replace(blast, levels=dice), cap_dc=Cap(cap)).findings, allowed)
        return len(split.open), len(split.waived)

    assert [counts(dice) for dice in (8, 9, 10, 11)] == [(0, 0), (0, 1), (0, 1), (1, 0)]
    assert (counts(10, cap=9), counts(11, cap=9), counts(10, cap=7)) == ((0, 1), (1, 0), (1, 0))


def test_each_attack_over_the_cap_is_a_finding_but_a_compound_power_is_one_attack():
    parts = (buy("blast", levels=5), buy("flash", levels=5))
    attacks = (buy("blast", levels=9), buy("killing-attack-ranged", levels=3), buy("compound-power", members=parts))
    sheet = sheet_of(*attacks, buy("blast", levels=8), cap_dc=Cap(8))
    assert {each.key: each.by for each in findings(sheet, "cap")} == {
        f"cap:dc:{attack.id}": by for attack, by in zip(attacks, (1, 1, 2), strict=True)
    }


@pytest.mark.parametrize("cap", ["ocv", "dcv"])
def test_each_attack_that_levels_take_over_a_cap_on_combat_values_is_a_finding(cap):
    sword, bow = weapon("Sword", 1), weapon("Bow", 1, key="killing-attack-ranged")
    skills = knows(), levels(3, "Swords"), levels(4, "Bows")
    sheet = sheet_of(sword, bow, weapon("Axe", 1), *skills, **{f"cap_{cap}": Cap(5)})
    assert {each.key: each.by for each in findings(sheet, "cap")} == {
        f"cap:{cap}:{sword.id}": 1,
        f"cap:{cap}:{bow.id}": 2,
    }


def test_each_mental_attack_over_the_cap_is_a_finding():
    attacks = (buy("mental-blast", levels=2), buy("mind-control", levels=2))
    sheet = sheet_of(*attacks, buy("skill-levels", levels=3, option="overall"), cap_mental_cv=Cap(5))
    assert {each.key for each in findings(sheet, "cap:omcv")} == {f"cap:omcv:{each.id}" for each in attacks}


def test_a_characteristic_over_its_cap_is_one_finding_however_many_attacks_use_it():
    sheet = sheet_of(stat("ocv", 3), weapon("Sword", 1), weapon("Axe", 1), cap_ocv=Cap(5))
    assert [each.what for each in findings(sheet, "cap")] == ["OCV is 6, over the cap of 5"]


def test_every_cap_has_a_name_and_is_held_against_something():
    assert list(CAP_NAMES) == [field.name for field in fields(CampaignRules) if field.type is Cap]
    for name in CAP_NAMES:
        assert any(each.cap == 99 for each in sheet_of(**{name: Cap(99)}).measures), name


@pytest.mark.parametrize("preset", PRESETS.values(), ids=list(PRESETS))
def test_a_preset_can_be_stored_and_passes_a_blank_character(preset):
    adapter = TypeAdapter(CampaignRules)
    assert adapter.validate_json(adapter.dump_json(preset.rules)) == preset.rules
    assert set(preset.rules.everyman_skills) <= STANDARD.abilities.keys()
    assert make_sheet(build_of(), preset.rules).findings == ()
