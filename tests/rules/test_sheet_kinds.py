"""Vehicles, bases, computers and automata: what each has, and what it costs."""

from dataclasses import replace
from fractions import Fraction

import pytest

from rules.build import Build, Profile
from rules.campaign import CampaignRules, Cap, ChangedCost, ExtraCharacteristic
from rules.campaign.extra_characteristics import with_extra_characteristics
from rules.campaign.fresh_builds import fresh_build
from rules.campaign.house_changes import namesake
from rules.catalogue.fresh import with_every_characteristic
from rules.catalogue.sheet_kinds import sheet_kinds
from rules.costs.own_values import own_values
from rules.effects.powers.making import powers_of
from rules.review.advice import advice
from rules.sheet import make_sheet
from rules.sheet.wording import lines, perception_and_feat_lines
from tests.rules.making import CAMPAIGN, STANDARD, buy, measure, mod, stat


def build_of(kind, *abilities, **levels):
    stats = (stat(key, bought) for key, bought in levels.items())
    build = Build(profile=Profile(name="Sample", sheet_kind=kind), abilities=(*stats, *abilities))
    return with_every_characteristic(build, STANDARD)


def sheet_of(kind, *abilities, rules=CAMPAIGN, **levels):
    return make_sheet(build_of(kind, *abilities, **levels), rules)


def values(sheet):
    return {row.key: row.value.most for row in sheet.characteristics}


def worded(figures):
    return {each.name: each.value for each in lines(figures)}


def test_each_kind_starts_with_its_own_characteristics_for_nothing():
    sheets = {key: make_sheet(fresh_build(key, CAMPAIGN), CAMPAIGN) for key in sheet_kinds()}
    assert all((sheet.points.spent, sheet.findings) == (0, ()) for sheet in sheets.values())
    assert values(sheets["vehicle"]) == {
        "size": 0,
        "str": 10,
        "dex": 10,
        "ocv": 3,
        "dcv": 3,
        "spd": 2,
        "pd": 2,
        "ed": 2,
        "body": 10,
        "running": 12,
        "swimming": 4,
        "leaping": 0,
    }
    assert values(sheets["base"]) == {"size": 0, "body": 2, "pd": 2, "ed": 2}
    assert values(sheets["computer"]) == {"dex": 10, "int": 10, "ocv": 3, "dcv": 3, "omcv": 3, "dmcv": 3, "spd": 2}
    assert values(sheets["ai"]) == values(sheets["computer"]) | {"ego": 10}
    assert values(sheets["automaton"]) == values(sheets["character"]) | {"ego": 0, "omcv": 0, "dmcv": 0}


def test_a_starfighter():
    levels = {"size": 8, "str": 5, "dex": -10, "spd": 3, "ocv": 2, "dcv": 4, "pd": 2, "ed": 2}
    sheet = sheet_of("vehicle", buy("flight", levels=106), running=-12, swimming=-4, **levels)
    assert (sheet.points.spent, values(sheet)["str"], values(sheet)["body"]) == (183, 55, 18)
    assert sheet.characteristics[1].working[0].text == "10 to start, +40 for Size 8, +5 bought"
    assert worded(sheet.combat.size) == {
        "Length": "12.5m",
        "Width and height": "6.25m",
        "Mass": "25 t",
        "OCV to hit it": "+5",
    }
    assert worded(sheet.combat.defenses) == {
        **dict.fromkeys(("PD", "Resistant PD", "ED", "Resistant ED"), "4"),
        "Knockback Resistance": "-8m",
    }
    assert worded(sheet.combat.movement) == {"Flight": "106m"}
    assert [each.name for each in perception_and_feat_lines(sheet)] == ["Initiative", "STR damage", "Lift"]
    assert (sheet.combat.full, sheet.combat.locations, sheet.combat.takes_stun) == ({"body": 18}, (), False)
    assert [(each.name, each.damage.dice, each.end) for each in sheet.attacks] == [("Ram", 11, 0)]
    assert {row.end for row in sheet.rows()} == {0}


def test_charges_are_no_advantage_on_movement_that_costs_no_end():
    engine = buy("flight", levels=20, modifiers=(mod("charges", levels=250),))
    assert [sheet_of(kind, engine).part("powers").points for kind in ("character", "vehicle")] == [40, 20]


def test_a_vehicles_pd_is_resistant_as_a_power_too():
    sheet = sheet_of("vehicle", buy("pd", "powers", levels=4))
    assert (sheet.points.spent, sheet.combat.protection.pd.resistant) == (6, 6)


@pytest.mark.parametrize(
    ("kind", "size", "figures"),
    [
        ("vehicle", 0, ["2m", "1m", "100 kg", "+0"]),
        ("vehicle", 5, ["6.4m", "3.2m", "3.2 t", "+3"]),
        ("vehicle", 26, ["800m", "400m", "6,400,000 t", "+17"]),
        ("base", 0, ["8m", "4m", "125 m³", "+4"]),
        ("base", 12, ["125m", "62.5m", "500,000 m³", "+12"]),
        ("base", 15, ["250m", "125m", "4,000,000 m³", "+14"]),
    ],
)
def test_the_size_table(kind, size, figures):
    assert list(worded(sheet_of(kind, size=size).combat.size).values()) == figures


def test_a_size_past_all_reason_is_only_said_to_be_over_the_table():
    assert worded(sheet_of("vehicle", size=99_999).combat.size)["Length"].startswith("over ")


def test_a_keep():
    sheet = sheet_of("base", buy("location", option="distant"), buy("grounds", levels=3), size=6, body=8, pd=4, ed=4)
    assert (sheet.points.spent, values(sheet)["body"], sheet.findings) == (45, 10, ())
    assert (sheet.attacks, sheet.combat.values, sheet.combat.movement, sheet.combat.feats) == ((), (), (), ())
    assert sheet_of("base", buy("location", option="city")).points.spent == 0


def test_a_computer():
    sheet = sheet_of("computer", *(buy("program", subject=name) for name in "ABCD"), int=10, spd=1)
    assert (sheet.points.spent, sheet.findings) == (24, ())
    assert worded(sheet.combat.feats) == {"Initiative": "10", "Programs at once": "4"}
    assert (sheet.combat.full, sheet.combat.defenses, sheet.attacks) == ({}, (), ())


def test_a_golem_that_takes_no_stun_has_none():
    powers = buy("automaton", option="takes-no-stun"), buy("resistant-protection", amounts={"pd": 2, "ed": 2})
    sheet = sheet_of("automaton", *powers, pd=3)
    assert (sheet.points.spent, sheet.combat.full.keys()) == (87, {"end", "body"})
    assert "stun" not in values(sheet)
    assert values(sheet_of("automaton", *powers, stun=2))["stun"] == 22
    assert values(sheet_of("character", *powers))["stun"] == 20


def test_a_skill_on_a_characteristic_that_it_lacks_has_a_plain_roll():
    sheet = sheet_of("vehicle", buy("stealth"), buy("charm", levels=1), dex=10)
    assert [row.roll for row in sheet.part("skills").rows] == [13, 12]


@pytest.mark.parametrize(
    ("kind", "ability", "what"),
    [
        ("character", buy("program"), "is not for a character"),
        ("vehicle", buy("grounds"), "is not for a vehicle"),
        ("ai", buy("scholar"), "is not for an AI"),
        ("computer", stat("str", 5), "is not for a computer"),
    ],
)
def test_what_a_kind_cannot_have_is_paid_for_and_found(kind, ability, what):
    sheet = sheet_of(kind, ability)
    assert [each.what.endswith(what) for each in sheet.findings] == [True]
    assert sheet.points.spent > 0


def test_what_a_campaign_says_of_people_does_not_hold_a_vehicle():
    rules = replace(
        CAMPAIGN,
        maxima={"spd": 3, "body": 20},
        cap_primary=Cap(20),
        cap_dc=Cap(6),
        changed_costs=(ChangedCost("pd", per_level=Fraction(2), start=4), ChangedCost("blast", per_level=Fraction(6))),
        extra_characteristics=(ExtraCharacteristic(name="Mana"),),
    )
    build = with_extra_characteristics(build_of("vehicle", buy("blast", levels=2), size=10, spd=2, pd=2), rules)
    sheet = make_sheet(build, rules)
    assert (sheet.points.spent, sheet.findings, len(sheet.characteristics)) == (50 + 20 + 3 + 12, (), 12)
    assert not measure(sheet, "con").applies
    armed = sheet_of("vehicle", buy("blast", levels=8), rules=rules, dex=15)
    assert [each.key.split(":")[1] for each in armed.findings] == ["dex", "dc"]


def test_the_str_that_size_gave_can_be_sold():
    assert sheet_of("vehicle", size=4, str=-30).findings == ()
    assert [each.by for each in sheet_of("vehicle", size=4, str=-31).findings] == [1]


def test_a_power_that_costs_end_needs_a_source_of_it():
    def said(*abilities):
        build = build_of("base", *abilities)
        return [each.text for each in advice(build, CAMPAIGN, make_sheet(build, CAMPAIGN))]

    (text,) = said(buy("blast", levels=8, name="Beacon"))
    assert text.startswith("Beacon costs 4 END a use, and a base has no END.")
    assert said(buy("blast", levels=8), buy("endurance-reserve", levels=20)) == []


def test_a_campaign_may_use_their_names_for_its_own_entries():
    assert [namesake(name, CampaignRules()) for name in ("Size", "Location", "Program")] == [None] * 3


def test_an_automaton_has_no_maximum_for_an_extra_characteristic():
    rules = replace(CAMPAIGN, extra_characteristics=(ExtraCharacteristic(name="Grit", start=10, maximum=15),))
    assert sheet_of("automaton", buy("custom-characteristic", label="Grit", levels=10), rules=rules).points.spent == 10


def test_a_vehicles_pd_against_some_attacks_is_resistant_in_play_as_on_its_sheet():
    limited = mod("custom", value=Fraction(-1, 2), only_against="fire")
    build = build_of("vehicle", stat("pd", 4, modifiers=(limited,)))
    sheet = make_sheet(build, CAMPAIGN)
    (power,) = powers_of(sheet.priced, own_values(build, STANDARD), (), {})
    assert worded(sheet.combat.defenses)["Resistant PD, only against fire"] == "+4"
    assert [(each.figure, each.amount, each.resistant) for each in power.conditional[0].changes] == [("pd", 4, True)]
