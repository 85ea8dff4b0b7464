from dataclasses import replace
from fractions import Fraction

import pytest

from rules.build import Adder, Profile, Purse, edits
from rules.core.fields import RefusedError
from rules.effects.combat import Defense
from rules.effects.equipment import (
    earn,
    keeping_of,
    price_text,
    spend,
    starting_silver,
    with_coins,
    with_keeping,
    with_quantity,
)
from rules.review.approval import fingerprint, with_play_state
from rules.sheet import make_sheet
from rules.sheet.wording import load_text, penalties_text, roll_text
from tests.rules.making import CAMPAIGN, STANDARD, armour, build_of, buy, measure, mod, sheet_of, stat, weapon

SWORD = weapon("Greatsword", 2, 10, weight_kg=Fraction(3))
MAIL = armour("Mail", 6, weight_kg=Fraction(12))


def gear(name="Rope", kg=2, **choices):
    return buy("custom-power", "equipment", name=name, base=Fraction(0), weight_kg=Fraction(kg), **choices)


def plus(build, *abilities):
    return replace(build, abilities=(*build.abilities, *abilities))


def test_a_large_coin_is_broken_only_when_the_small_ones_will_not_do():
    build = with_coins(build_of(), gold=2, silver=1, copper=3)
    assert spend(build, Fraction("0.2")).profile.purse == Purse(gold=2, silver=1, copper=1)
    # 21.3 - 4.55 = 16.75
    assert spend(build, Fraction("4.55")).profile.purse == Purse(gold=1, silver=6, copper=7, bits=5)
    assert earn(build, Fraction("0.01")).profile.purse.bits == 1
    assert price_text(Fraction("12.51")) == "12 silver, 5 copper, 1 bit"


@pytest.mark.parametrize("silver", [Fraction("21.31"), -1])
def test_no_one_spends_what_they_lack(silver):
    with pytest.raises(RefusedError):
        spend(with_coins(build_of(), gold=2, silver=1, copper=3), silver)


@pytest.mark.parametrize(
    ("perk", "added"),
    [
        (buy("money", base=Fraction(3)), 300),
        (buy("money", option="wealthy"), 600),
        (buy("custom-perk", label="social status", levels=2), 200),
        (buy("custom-perk", name="Thieves’ Guild", levels=3), 75),
        (buy("custom-perk", label="Arcane Guild", levels=4), 200),
        (buy("fringe-benefit", adders=(Adder(key="military-rank", option="sergeant"),)), 50),
        (buy("contact", subject="A guild master", levels=2), 0),
        (buy("money", off=True), 0),
        (buy("list", "perks", buy("list", "perks", buy("money", option="wealthy"), off=True)), 0),
    ],
)
def test_perks_add_starting_silver(perk, added):
    assert starting_silver(build_of(perk), CAMPAIGN)[0] == 250 + added


@pytest.mark.parametrize(
    ("kg", "penalties"),
    [("9.9", (0, 0, 0)), (10, (-1, 0, 0)), (25, (-2, -2, 1)), (50, (-3, -4, 2)), (75, (-4, -8, 3)), (90, (-5, -16, 4))],
)
def test_encumbrance_at_str_10(kg, penalties):
    load = sheet_of(gear(kg=kg)).load
    assert (load.dcv, load.movement_m, load.end_per_turn) == penalties


def test_load_counts_quantity_and_leaves_out_a_stowed_pack():
    pack = buy("list", "equipment", name="Pack", members=(gear(kg=5, quantity=4),))
    build = build_of(stat("str", 5), SWORD, pack)
    assert make_sheet(build, CAMPAIGN).load.working.startswith("23 kg is 11% of the 200 kg that STR 15 lifts")
    assert load_text(make_sheet(with_keeping(build, pack.id, "stowed", STANDARD), CAMPAIGN).load) == "3 kg"


def test_no_str_lifts_nothing():
    assert sheet_of(stat("str", -10)).load.dcv == 0
    assert "too heavy to lift" in penalties_text(sheet_of(stat("str", -10), gear()).load)


@pytest.mark.parametrize(
    ("keeping", "pd", "load"),
    [("worn", Defense(8, 6), "12 kg"), ("carried", Defense(2, 0), "12 kg"), ("stowed", Defense(2, 0), "0 kg")],
)
def test_armour_protects_only_when_worn_but_the_cap_always_sees_it(keeping, pd, load):
    build = with_keeping(build_of(MAIL), MAIL.id, keeping, STANDARD)
    sheet = make_sheet(build, CAMPAIGN)
    assert keeping_of(edits.find(build.abilities, MAIL.id), STANDARD) == keeping
    assert (sheet.combat.protection.pd, sheet.combat.locations[4].pd, load_text(sheet.load)) == (pd, pd, load)
    assert measure(sheet, "pd").value == 8


def test_a_stowed_weapon_still_meets_the_cap():
    assert measure(make_sheet(with_keeping(build_of(SWORD), SWORD.id, "stowed", STANDARD), CAMPAIGN), "dc").value == 6


def played(build):
    build = with_keeping(
        with_keeping(with_coins(build, silver=7), SWORD.id, "stowed", STANDARD), MAIL.id, "carried", STANDARD
    )
    return plus(with_quantity(build, SWORD.id, 2), gear(), buy("nightvision", "equipment", from_gm=True))


def test_play_state_needs_no_approval():
    approved = build_of(SWORD, MAIL)
    assert fingerprint(played(approved), STANDARD) == fingerprint(approved, STANDARD)
    pack = buy("list", "equipment", name="Pack", members=(MAIL, gear(), SWORD))
    assert fingerprint(build_of(pack), STANDARD) == fingerprint(approved, STANDARD)


@pytest.mark.parametrize(
    "new",
    [
        weapon("Axe", 1, carried=False),
        armour("Helm", 3),
        buy("dcv", "equipment", from_gm=True),
        buy("str", "equipment", from_gm=True),
        buy("flight", "equipment"),
        buy("list", "equipment", members=(gear(), weapon("Axe", 1))),
    ],
)
def test_what_helps_in_a_fight_or_is_home_made_needs_approval(new):
    approved = build_of(SWORD)
    assert fingerprint(plus(approved, new), STANDARD) != fingerprint(approved, STANDARD)
    assert with_play_state(approved, plus(approved, new), STANDARD).abilities[:21] == approved.abilities
    assert fingerprint(with_play_state(approved, plus(approved, new), STANDARD), STANDARD) == fingerprint(
        approved, STANDARD
    )


def test_a_list_that_hands_down_an_advantage_needs_approval():
    keen = buy("list", "equipment", modifiers=(mod("armor-piercing", levels=1),), members=(SWORD,))
    assert fingerprint(build_of(keen), STANDARD) != fingerprint(build_of(SWORD), STANDARD)


def test_live_play_state_lies_over_the_approved_build():
    approved = build_of(SWORD, MAIL, profile=Profile(name="Ilsa"))
    live = plus(played(build_of(replace(SWORD, levels=4), MAIL, stat("str", 9))), weapon("Axe", 1))
    shown = with_play_state(approved, with_quantity(live, MAIL.id, 0), STANDARD)
    assert (shown.profile.name, shown.profile.purse.silver) == ("Ilsa", 7)
    assert [(each.key, each.levels, each.quantity, each.carried) for each in shown.abilities[20:]] == [
        ("killing-attack-hth", 2, 2, False),
        ("custom-power", 0, 1, True),
        ("nightvision", 0, 1, True),
        ("resistant-protection", MAIL.levels, 1, False),
    ]
    assert fingerprint(shown, STANDARD) == fingerprint(approved, STANDARD)


def test_a_spell_shows_the_roll_to_cast_it():
    needs = mod("requires-a-roll", option="skill-roll", comment="Essence Shaping")
    skill = buy("power-skill", subject="Essence Shaping", characteristic="int", levels=1)
    bolt = buy("blast", levels=6, modifiers=(needs,))
    # 9 + 15 ÷ 5 + 1, less 1 for each 10 of 30 Active Points.
    assert roll_text(sheet_of(stat("int", 5), skill, bolt).part("powers").rows[0]) == "10-"
    assert roll_text(sheet_of(bolt).part("powers").rows[0]) == ""
