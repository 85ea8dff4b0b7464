from dataclasses import replace
from itertools import product

import pytest

from rules import play
from rules.build import Companion, Profile
from rules.campaign import Cap
from rules.play import Check
from rules.sheet import make_sheet
from rules.sheet.wording import cap_text, feat_lines, line, measure_text, roll_text
from tests.rules.making import CAMPAIGN, build_of, buy, findings, measure, mod, sheet_of, stat

THROWS = list(product(range(1, 7), repeat=3))


def test_the_bonuses():
    assert (play.characteristic_bonus(13), play.skill_bonus(11)) == (4, 5)
    row = next(row for row in play.conversion_table() if row.roll == "8-")
    assert (row.characteristic, row.skill, row.chance * 216) == ("-1", "+2", 56)


def test_no_odds_change_over_all_216_throws():
    cases = [("characteristic", n, None, n - 9, 12, n) for n in range(22)]
    cases += [("skill", n, None, n - 6, 15, n) for n in range(22)]
    cases += [("attack", ocv, dcv, ocv, 10 + dcv, ocv + 11 - dcv) for ocv in range(0, 13, 3) for dcv in range(13)]
    for kind, number, dcv, bonus, target, roll in cases:
        low, high = (Check(kind, number, high=each, dcv=dcv) for each in (False, True))
        assert (high.bonus, high.target) == (bonus, target)
        made = [high.roll(sum(faces)).success for faces in THROWS]
        assert made == [sum(faces) == 18 or (sum(faces) != 3 and sum(faces) + bonus >= target) for faces in THROWS]
        assert sum(made) == sum(low.roll(sum(faces)).success for faces in THROWS) == 216 * play.chance(roll)


def test_a_high_roll_reads_as_a_sum():
    assert Check("skill", 11, high=True).roll(12).text == "12 + 5 = 17 against 15: made by 2"
    assert Check("attack", 10, high=True).roll(13).text == "13 + 10 = 23: hits DCV 13 or less"
    assert [Check("knockback", 8, high=True).roll(rolled).success for rolled in (11, 12)] == [False, True]


@pytest.mark.parametrize(
    ("active", "passive", "winner"),
    [
        ("player", "foe", "active"),
        ("player", "ally", "active"),
        ("ally", "player", "passive"),
        ("ally", "foe", "active"),
        ("foe", "ally", "passive"),
        ("foe", "foe", "passive"),
        ("player", "player", "passive"),
    ],
)
def test_who_wins_a_tie(active, passive, winner):
    sixteen, also_sixteen = Check("skill", 11, high=True).roll(11), Check("skill", 13, high=True).roll(9)
    assert play.contest(sixteen, also_sixteen, active, passive) == winner
    assert play.contest(sixteen.roll(12), also_sixteen, active, passive) == "active"


def test_a_sheet_shows_bonuses():
    low = sheet_of(
        stat("dex", 10), buy("dex", "powers", levels=5), buy("stealth"), buy("danger-sense"), cap_skill_roll=Cap(13)
    )
    high = play.rolled_high(low)
    (stealth,) = high.part("skills").rows
    assert next(roll_text(row) for row in high.characteristics if row.key == "dex") == "+4/+5"
    assert (stealth.text, roll_text(stealth), stealth.roll) == ("Stealth +7", "+7/+8", 13)
    assert [line(high.combat.perception).value, line(high.combat.senses[0]).value] == ["+2", "+2"]
    assert (measure_text(measure(high, "skill-roll")), cap_text(measure(high, "skill-roll"))) == ("+8", "+7")
    assert findings(high, "cap:skill-roll")[0].what == "Stealth can reach +8, over the cap of +7"
    assert high.points == low.points
    assert play.rolled_high(high) == high
    rolls = {each.name: (each.kind, each.roll) for each in play.rollables(low)}
    assert (rolls["Stealth"], rolls["Perception"]) == (("skill", 13), ("characteristic", 11))


def test_a_sheet_names_the_targets_and_turns_a_powers_own_roll_into_a_bonus():
    high = play.rolled_high(sheet_of(buy("blast", modifiers=(mod("requires-a-roll", option="11-roll"),))))
    assert [figure.value for figure in feat_lines(high)[-2:]] == ["12, 15", "10 + DCV, 20"]
    assert "Requires A Roll (+5 against 15; -½)" in high.part("powers").rows[0].text


@pytest.mark.parametrize("words", ["Area 11-", "Area 11- (old)", "Area 11-, 11-; 11-"])
@pytest.mark.parametrize("name", ["", "Mine 11-"])
def test_a_users_own_words_are_not_taken_for_a_roll(name, words):
    skills = [
        buy("knowledge-skill", name=name, subject=words, notes=words),
        buy("stealth", name=name, label=words),
        buy("stealth", name=name, modifiers=(mod("custom", label=f"{words} only", value=-1),)),
    ]
    for row in play.rolled_high(sheet_of(*skills)).part("skills").rows:
        assert words in row.text
        assert row.text.count("+5") == 1
        assert row.name == name


def test_a_companions_roll_over_the_cap_is_a_bonus_on_its_owners_sheet():
    owl = build_of(buy("stealth", levels=3), profile=Profile(name="Owl"))
    owner = build_of(buy("follower", id="pays", amounts={"points": 25, "number": 1}))
    owner = replace(owner, companions=(Companion(id="owl", ability="pays", build=owl),))
    high = play.rolled_high(make_sheet(owner, replace(CAMPAIGN, cap_skill_roll=Cap(13))))
    assert "Owl: Stealth can reach +8, over the cap of +7" in [each.what for each in high.findings]
