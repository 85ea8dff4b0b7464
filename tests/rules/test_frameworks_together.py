"""Only the slots that can be on together count, and a defense against one thing is in no total."""

from dataclasses import replace
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules import play
from rules.build import Adder, Build
from rules.campaign import Cap
from rules.effects.combat import Defense
from rules.effects.frameworks import Candidate, best_shares
from rules.formats.stat_block import plain_block
from rules.formats.write_up import read, read_write_ups
from rules.sheet import make_sheet
from rules.sheet.wording import lines, real_cost_text, value_text
from tests.rules.making import CAMPAIGN, build_of, buy, findings, measure, mod, sheet_of, stat

OAF = (mod("focus", option="oaf"),)


def ward(points, **choices):
    """3 Active Points for each point of both PD and ED."""
    return buy("resistant-protection", amounts={"pd": points, "ed": points}, **choices)


def boost(key, levels, **choices):
    return buy(key, "powers", levels=levels, **choices)


def reserve(points, *slots):
    return buy("multipower", name="Wards", amounts={"reserve": points}, members=slots)


def pool(points, *slots):
    control = Adder(key="control-cost", levels=60)
    return buy("variable-power-pool", name="Wards", levels=points, adders=(control,), members=slots)


def shown(figures):
    return {each.name: each.value for each in lines(figures)}


def pasted(text):
    return [each.ability for each in read_write_ups(text)]


@pytest.mark.parametrize("framework", [reserve, pool])
@pytest.mark.parametrize(("points", "resistant"), [(30, 10), (59, 10), (60, 20), (90, 30)])
def test_a_framework_holds_only_the_armours_that_fit(framework, points, resistant):
    wards = framework(points, ward(10), ward(10), ward(10))
    sheet = sheet_of(wards, cap_resistant=Cap(resistant))
    expected = Defense(2 + resistant, resistant)
    assert shown(sheet.combat.defenses)["Resistant PD"] == f"0/{resistant}"
    assert {each.pd for each in sheet.combat.locations} == {expected}
    assert play.fighter_at_best(sheet, build_of(wards)).pd == expected
    assert (measure(sheet, "resistant-pd").value, measure(sheet, "pd").value) == (resistant, 2 + resistant)
    assert not findings(sheet, "cap:")


def test_the_working_names_the_slot_that_counts_and_its_framework():
    sheet = sheet_of(reserve(30, ward(10, name="Stone"), ward(8, name="Bark")))
    assert "+10 from Stone, as much as fits in Wards at once" in sheet.combat.defenses[0].working
    assert "fits in Wards" in measure(sheet, "pd").working
    assert "Bark" not in measure(sheet, "pd").working


def test_two_small_slots_can_beat_the_largest():
    assert sheet_of(reserve(60, ward(13), ward(10), ward(10))).combat.protection.pd.resistant == 20


def test_a_variable_slot_takes_what_a_fixed_one_leaves():
    sheet = sheet_of(reserve(45, ward(10), ward(10, fixed_slot=False)))
    assert sheet.combat.protection.pd.resistant == 15


def test_a_pool_is_shared_by_real_cost_and_a_reserve_by_active_points():
    amulets = [ward(10, modifiers=OAF) for _ in range(3)]
    assert sheet_of(pool(30, *amulets)).combat.protection.pd.resistant == 20
    assert sheet_of(reserve(30, *amulets)).combat.protection.pd.resistant == 10


def test_each_framework_is_shared_apart_and_other_powers_add():
    sheet = sheet_of(reserve(30, ward(10), ward(10)), pool(15, ward(5), ward(5)), ward(2))
    assert sheet.combat.protection.pd.resistant == 17


def test_characteristics_movement_and_rarer_defenses_share_a_reserve_too():
    keys = ("str", "running", "mental-defense", "knockback-resistance")
    sheet = sheet_of(reserve(20, *(boost(key, levels) for key in keys for levels in (20, 15))))
    assert value_text(sheet.characteristics[0]) == "10/30"
    assert measure(sheet, "str").value == 30
    assert shown(sheet.combat.movement)["Running"] == "12m/32m"
    assert (sheet.combat.protection.mental, sheet.combat.protection.knockback) == (20, 20)


def test_the_parts_of_one_slot_are_on_together():
    giant = buy("compound-power", members=(boost("str", 10), boost("str", 10)))
    assert measure(sheet_of(reserve(20, giant, boost("str", 15))), "str").value == 30


def test_play_never_mixes_the_total_of_one_slot_with_the_resistant_part_of_another():
    sheet = sheet_of(reserve(30, boost("pd", 30), ward(10)))
    assert (measure(sheet, "pd").value, measure(sheet, "resistant-pd").value) == (32, 10)
    assert sheet.combat.protection.pd == Defense(12, 10)


def test_each_hit_location_has_the_best_slot_that_covers_it():
    sheet = sheet_of(reserve(30, ward(10, locations=(3, 4, 5)), ward(6)))
    assert [each.pd.resistant for each in sheet.combat.locations[:2]] == [10, 6]


@given(st.integers(1, 100), st.lists(st.tuples(st.integers(0, 60), st.integers(-5, 30)), max_size=7))
def test_no_other_choice_of_fixed_slots_is_worth_more(room, slots):
    def added(shares):
        return [sum(share * slot[side] for share, slot in zip(shares, slots, strict=True)) for side in (0, 1)]

    claim, worth = added(best_shares(room, tuple(Candidate(*slot) for slot in slots)))
    assert claim <= room
    assert worth == max(w for c, w in map(added, product((0, 1), repeat=len(slots))) if c <= room)


def test_hundreds_of_slots_still_fill_the_reserve():
    slots = tuple(Candidate(claim, claim) for claim in range(1, 400))
    filled = sum(share * slot.claim for share, slot in zip(best_shares(5000, slots), slots, strict=True))
    assert 4950 <= filled <= 5000


def test_a_pools_slot_shows_its_real_cost_and_pastes_back():
    sheet = sheet_of(pool(30, ward(10, modifiers=OAF)), ward(1))
    assert [real_cost_text(row) for row in sheet.part("powers").rows] == ["", "Real Cost: 15", ""]
    block = plain_block(sheet)
    assert "Real Cost: 15" in block
    assert [(each.remarks, each.ability.unpriced) for each in read_write_ups(block)[-2:]] == [((), "")] * 2


@pytest.mark.parametrize(
    "limitation", ["Only Works Against Fire (-1)", "Only Versus Fire (-1)", "Limited Power (only vs. Fire; -1)"]
)
def test_armour_against_fire_is_listed_apart(limitation):
    sheet = sheet_of(*pasted(f"Resistant Protection (6 PD); {limitation}"))
    figures = shown(sheet.combat.defenses)
    assert (figures["PD"], figures["Resistant PD"], figures["Resistant PD, only against Fire"]) == ("2", "0", "+6")
    assert {sheet.combat.protection.pd, *(each.pd for each in sheet.combat.locations)} == {Defense(2, 0)}
    assert measure(sheet, "resistant-pd").value == 0


def test_armour_against_fire_pastes_back_from_the_stat_block():
    sheet = sheet_of(*pasted("Resistant Protection (6 PD); Only Works Against Fire (-1)"))
    again = make_sheet(read(plain_block(sheet).encode())[0].file.build, CAMPAIGN)
    assert shown(again.combat.defenses) == shown(sheet.combat.defenses)
    assert [row.unpriced for row in again.rows() if row.unpriced] == []


def test_a_condition_holds_for_what_a_list_holds_and_for_the_points_bought_of_ones_own():
    fire = (mod("only-works-against", option="common-attack", option_text="fire"),)
    reduction = buy("damage-reduction", defense="energy")
    sheet = sheet_of(stat("ed", 5, modifiers=fire), buy("list", modifiers=fire, members=(reduction,)))
    figures = shown(sheet.combat.defenses)
    assert (figures["ED"], figures["ED, only against fire"]) == ("2", "+5")
    assert figures["Energy Damage Reduction, only against fire"] == "25%"
    assert sheet.combat.protection.reduction == ()


def test_a_condition_does_not_hide_a_combat_value_from_its_cap():
    sheet = sheet_of(boost("ocv", 4, modifiers=(mod("custom", value=Fraction(-1), only_against="the undead"),)))
    assert (shown(sheet.combat.values)["OCV"], measure(sheet, "ocv").value) == ("3", 7)


def test_words_alone_change_no_defense():
    plain = ward(4, modifiers=(mod("custom", value=Fraction(-1)),))
    worded = replace(plain, name="Locations 3-5", modifiers=(replace(plain.modifiers[0], label="Only vs. fire"),))
    sheet = make_sheet(Build(abilities=(worded,)), CAMPAIGN)  # `sheet_of` would guess, as an import does
    assert {each.pd for each in sheet.combat.locations} == {Defense(6, 4)}
