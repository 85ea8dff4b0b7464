from dataclasses import fields, replace

import pytest
from pydantic import TypeAdapter

from rules import catalogue
from rules.campaign import CAP_NAMES, CampaignRules, Cap
from rules.findings import split_findings
from rules.presets import NAROSIA, PRESETS
from rules.sheet import make_sheet
from tests.rules.making import armour, build_of, buy, findings, levels, measure, mod, sheet_of, stat, weapon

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
    assert (finding.key, finding.by, finding.abilities) == ("cap:dc", 1, (GREATSWORD.id, talent.id))
    assert finding.working.startswith("6 (Greatsword) + 3 (")
    assert finding.working.endswith("= 9")


def test_a_melee_talent_does_nothing_for_a_bow():
    bow = weapon("Bow", 2, key="killing-attack-ranged")
    assert measure(sheet_of(bow, buy("custom-talent", name="Melee Master +3")), "dc").value == 6


def test_each_cap_takes_all_the_levels_and_its_own_best_maneuver():
    shield = buy("dcv", "equipment", name="Shield", levels=2)
    style = [buy(key) for key in ("offensive-strike", "fast-strike", "martial-dodge", "extra-hth-damage-classes")]
    sheet = sheet_of(stat("str", 12), GREATSWORD, shield, levels(3, "Swords"), *style)
    assert measure(sheet, "dc").value == 6 + 1 + 4 + 1 + 1  # sword, STR, Offensive Strike, Extra DC, levels
    assert measure(sheet, "ocv").value == 3 + 2 + 3
    assert measure(sheet, "dcv").value == 3 + 2 + 5 + 3


def test_maneuvers_that_everyone_has_do_not_count():
    sheet = sheet_of()
    assert [measure(sheet, key).value for key in ("dc", "ocv", "dcv")] == [2, 3, 3]


def test_levels_for_different_attacks_do_not_add_up():
    dagger = weapon("Dagger", 1, modifiers=(mod("ranged", option="range-based-on-str"),))
    both = levels(2, option="with-hth-combat"), levels(3, option="with-ranged-combat")
    sheet = sheet_of(dagger, buy("martial-dodge"), *both)
    assert (measure(sheet, "ocv").value, measure(sheet, "dcv").value) == (3 + 3, 3 + 5 + 3)


def test_levels_for_a_maneuver_join_those_for_the_weapon():
    sheet = sheet_of(STR_17, GREATSWORD, buy("martial-strike"), levels(1, "Greatsword"), levels(1, "Martial Strike"))
    assert measure(sheet, "dc").value == 6 + 2 + 1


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
    def split(dice):
        return split_findings(
            sheet_of(buy("blast", levels=dice), cap_dc=Cap(8)).findings, [("cap:dc", 2), ("cap:dc", 1)]
        )

    assert [(len(split(dice).open), len(split(dice).waived)) for dice in (8, 9, 10, 11)] == [
        (0, 0),
        (0, 1),
        (0, 1),
        (1, 0),
    ]
    assert split(11).lapsed == {"cap:dc"}


def test_every_cap_has_a_name_and_is_held_against_something():
    assert list(CAP_NAMES) == [field.name for field in fields(CampaignRules) if field.type is Cap]
    for name in CAP_NAMES:
        assert any(each.cap == 99 for each in sheet_of(**{name: Cap(99)}).measures), name


@pytest.mark.parametrize("preset", PRESETS.values(), ids=list(PRESETS))
def test_a_preset_can_be_stored_and_passes_a_blank_character(preset):
    adapter = TypeAdapter(CampaignRules)
    assert adapter.validate_json(adapter.dump_json(preset.rules)) == preset.rules
    assert set(preset.rules.everyman_skills) <= catalogue.abilities().keys()
    assert make_sheet(build_of(), preset.rules).findings == ()
