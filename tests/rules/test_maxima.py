"""Skill Maxima, the limits of single Characteristics, and those that a race moves."""

from dataclasses import replace

import pytest

from rules.build import Ability, Build, Pick, Profile
from rules.campaign import Cap, ExtraCharacteristic
from rules.campaign.presets import without_limits
from rules.campaign.template_maxima import TemplateMaxima
from rules.formats import hdc
from rules.formats.file import CharacterFile
from rules.formats.write_up import read_write_ups
from rules.review.party import party_of
from rules.sheet import make_sheet
from tests.rules.making import CAMPAIGN, buy, stat

THIRTEEN = replace(CAMPAIGN, skill_maximum=13)
DWARVES = TemplateMaxima(item="dwarf", name="Dwarf", changes={"str": 3, "dex": -2})
DWARF = Profile(picks=(Pick(id="1", item="dwarf", kind="race", name="Dwarf"),))


def sheet(rules, *abilities, **build):
    return make_sheet(Build(abilities=abilities, **build), rules)


@pytest.mark.parametrize(
    ("dex", "skill", "cost"),
    [
        (10, buy("stealth", levels=2), 3 + 4),  # 13-
        (10, buy("stealth", levels=4), 3 + 8 + 4),  # 15-
        (18, buy("stealth", levels=1), 3 + 2 + 2),  # 14-
        (28, buy("stealth"), 3),  # 15-, none of it bought
        (28, buy("stealth", levels=1), 3 + 2 + 2),
        (28, buy("knowledge-skill", levels=3), 2 + 3 + 1),  # 14-, on no Characteristic
        (28, buy("stealth", levels=3, training="levels-only"), 6),
    ],
)
def test_each_plus_one_above_the_skill_maximum_costs_double(dex, skill, cost):
    assert sheet(THIRTEEN, stat("dex", dex - 10), skill).points.by_section["skills"] == cost


def test_a_paste_is_priced_for_the_character_under_skill_maxima():
    [read] = read_write_ups("7 Stealth 14-", THIRTEEN, {"dex": 18})
    assert (read.ability.levels, read.remarks) == (1, ())


def test_skill_maxima_go_through_an_hdc_file():
    file = CharacterFile(build=Build(abilities=(buy("stealth", levels=4),)), rules=replace(THIRTEEN, skill_maximum=12))
    data = hdc.write(file)
    assert 'USESKILLMAXIMA="Yes" SKILLMAXIMALIMIT="12"' in data.decode("utf-16")
    reading = hdc.read(data)
    assert (make_sheet(reading.file.build, reading.file.rules).points.spent, reading.notes) == (3 + 8 + 6, ())


def test_a_race_moves_the_maxima():
    rules, bought = (
        replace(CAMPAIGN, maxima={"str": 20, "dex": 20}, template_maxima=(DWARVES,)),
        (stat("str", 13), stat("dex", 10)),
    )
    assert sheet(rules, *bought).points.spent == 13 + 3 + 20
    assert sheet(rules, *bought, profile=DWARF).points.spent == 13 + 20 + 4


@pytest.mark.parametrize(("moves_caps", "over"), [(True, ["cap:dex"]), (False, ["cap:str"])])
def test_a_race_moves_the_caps_unless_the_gm_says_not(moves_caps, over):
    rules = replace(CAMPAIGN, cap_primary=Cap(20), template_maxima=(replace(DWARVES, moves_caps=moves_caps),))
    assert [each.key for each in sheet(rules, stat("str", 13), stat("dex", 10), profile=DWARF).findings] == over


def test_any_characteristic_can_have_a_cap_and_an_extra_one_a_maximum():
    faith = ExtraCharacteristic(name="Faith", start=10, maximum=12)
    caps = {"dex": 15, "stun": 30, "=faith": 14}
    rules = replace(CAMPAIGN, cap_primary=Cap(20, 1, 10), extra_characteristics=(faith,), characteristic_caps=caps)
    devout = Ability(id="faith", section="characteristics", key="custom-characteristic", label="Faith", levels=5)
    made = sheet(rules, stat("str", 8), stat("dex", 8), stat("stun", 12), devout, experience=10)
    assert [each.what for each in made.findings] == [
        "DEX is 18, over the cap of 16",
        "STUN is 32, over the cap of 30",
        "Faith is 15, over the cap of 14",
    ]
    assert made.points.spent == 8 + 16 + 6 + (5 + 3)
    assert "stun" not in [row.key for row in party_of([made, sheet(CAMPAIGN)]).measures]
    assert sheet(without_limits(rules), devout).findings == ()
