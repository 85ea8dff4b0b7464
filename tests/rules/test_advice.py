from dataclasses import replace

import pytest

from rules.build import Adder, Build
from rules.campaign import CampaignRules, Cap
from rules.review.advice import advice
from rules.sheet import make_sheet
from tests.rules.making import armour, build_of, buy, stat


def told(*abilities, **rules):
    build, rules = build_of(*abilities), CampaignRules(**rules)
    return advice(build, rules, make_sheet(build, rules))


def test_a_blank_character_gets_no_advice():
    assert told() == []
    assert advice(Build(), CampaignRules(), make_sheet(Build(), CampaignRules())) == []


@pytest.mark.parametrize(
    ("key", "levels", "words"),
    [
        ("end", 6, "END 26 costs the same as END 30"),
        ("end", -7, "END 13 costs the same as END 15"),
        ("stun", 3, "STUN 23 costs the same as STUN 24"),
        ("swimming", 1, "Swimming 5m costs the same as Swimming 6m"),
        ("leaping", 3, "Leaping 7m costs the same as Leaping 8m"),
    ],
)
def test_a_started_step_of_a_characteristic_can_be_filled_for_free(key, levels, words):
    ability = stat(key, levels)
    (only,) = told(ability)
    assert words in only.text
    assert only.ability == ability.id


def test_a_full_step_is_left_alone_and_so_is_one_that_would_pass_the_maximum():
    assert told(stat("end", 10), stat("stun", 4)) == []
    assert told(stat("end", 6), maxima={"end": 27}) == []


def test_a_started_step_of_a_power_or_an_adder_can_be_filled_for_free():
    skin = buy("resistant-protection", amounts={"pd": 2, "ed": 1})
    pool = buy("variable-power-pool", levels=10, adders=(Adder(key="control-cost", levels=9),))
    first, second = told(skin, pool, replace(buy("swinging", levels=3), off=True), armour("Cap", 1))
    assert (first.ability, second.ability) == (skin.id, pool.id)
    assert "3 costs the same as 4" in first.text
    assert "Control Cost: 9 costs the same as 10" in second.text


def test_one_point_short_of_a_better_roll_names_what_it_lifts():
    wits = stat("int", 2)
    (only,) = told(wits, buy("deduction"), buy("tactics", training="familiarity"), buy("stealth"))
    assert only.ability == wits.id
    assert "(12 to 13) improves its roll from 11- to 12-" in only.text
    assert "74.1% of the time instead of 62.5%" in only.text
    assert only.text.endswith("lifts Perception and Deduction.")


def test_no_point_is_suggested_past_a_cap():
    assert told(stat("int", 2), cap_primary=Cap(12)) == []


def test_too_little_end_for_a_turn_of_the_best_attack():
    blast = buy("blast", levels=12)
    (only,) = told(blast, stat("spd", 2), total_points=400)
    assert only.ability == blast.id
    assert "6 END a use, or 24 in a Turn of attacking, and you have 20" in only.text
    assert told(blast, stat("spd", 2), stat("end", 5), total_points=400) == []


def test_a_character_half_built_hears_of_missing_armour_and_low_speed():
    bulk = stat("body", 75)
    bare, slow = told(bulk)
    assert "no Resistant Defense" in bare.text
    assert "SPD 2" in slow.text
    assert told(bulk, stat("spd", 1), armour("Leather", 2)) == []
