"""Abilities as they print. The figures are worked by hand from the rules."""

from dataclasses import replace
from fractions import Fraction

import pytest

from rules.build import Adder, Modifier
from rules.campaign import CampaignRules
from rules.catalogue.fresh import new_ability
from rules.costs.pricing import price_alone
from rules.wording import modifier_text, title, write_up
from tests.rules.making import STANDARD

OAF = Modifier(key="focus", option="oaf")


def ability(key, section=None, **fields):
    return replace(new_ability(key, STANDARD, section), **fields)


def text(key, roll=None, **fields):
    return write_up(price_alone(ability(key, **fields), CampaignRules()), roll)


def hunted():
    choices = {"motivation": "harshly-punish", "appearance": "frequently", "capabilities": "more-powerful"}
    return ability("hunted", subject="The Guild", adders=tuple(Adder(key=k, option=v) for k, v in choices.items()))


def test_advantages_come_before_the_active_points_and_limitations_after_largest_first():
    modifiers = (Modifier(key="gestures"), OAF, Modifier(key="armor-piercing", levels=1))
    expected = "Blast 8d6, Armor Piercing (+¼) (50 Active Points); OAF (-1), Gestures (-¼)"
    assert text("blast", levels=8, modifiers=modifiers) == expected


@pytest.mark.parametrize(
    ("key", "fields", "expected"),
    [
        ("blast", {"levels": 2, "adders": (Adder(key="half-die"),)}, "Blast 2½d6"),
        ("killing-attack-ranged", {"adders": (Adder(key="die-minus-one"),)}, "Killing Attack - Ranged 2d6-1"),
        ("flash", {"levels": 4, "adders": (Adder(key="hearing-group"),)}, "Sight and Hearing Groups Flash 4d6"),
        ("entangle", {"levels": 3, "adders": (Adder(key="additional-pd", levels=2),)}, "Entangle 3d6, 5 PD/3 ED"),
        ("resistant-protection", {"amounts": {"pd": 6, "ed": 4}}, "Resistant Protection (6 PD/4 ED)"),
        ("endurance-reserve", {}, "Endurance Reserve (20 END, 3 REC)"),
        ("str", {"levels": 5}, "+5 STR"),
        ("running", {"levels": -2}, "Running -2m"),
        ("stealth", {"levels": 2, "roll": 13}, "Stealth 13-"),
        ("stealth", {"levels": 2, "training": "levels-only", "roll": 13}, "+2 with Stealth"),
        ("knowledge-skill", {"subject": "Herbs", "characteristic": "int", "roll": 12}, "KS: Herbs 12- (INT-based)"),
        ("combat-luck", {"levels": 2}, "Combat Luck (6 PD/6 ED)"),
        ("martial-strike", {}, "Martial Strike (½ Phase, +0 OCV, +2 DCV, STR +2d6 Strike)"),
        ("variable-power-pool", {"levels": 40}, "Variable Power Pool, 40 Pool + 20 Control Cost"),
    ],
)
def test_an_ability_reads_as_the_books_print_it(key, fields, expected):
    assert text(key, **fields) == expected


@pytest.mark.parametrize(
    ("modifier", "expected"),
    [
        (Modifier(key="area-of-effect", option="radius", levels=8), "Area Of Effect (8m Radius; +½)"),
        (Modifier(key="charges", levels=3, adders=(Adder(key="recoverable"),)), "3 Recoverable Charges (-¾)"),
        (replace(OAF, adders=(Adder(key="mobility", option="bulky"),), comment="anvil"), "OAF Bulky (anvil; -1½)"),
        (Modifier(key="limited-power", option="loses-about-1-3", option_text="Only At Night"), "Only At Night (-½)"),
        (Modifier(key="gestures", value=Fraction(-1)), "Gestures (-1)"),
    ],
)
def test_details_precede_a_modifiers_value(modifier, expected):
    assert modifier_text(price_alone(ability("blast", modifiers=(modifier,)), CampaignRules()).modifiers[0]) == expected


def test_a_complication_lists_its_choices_in_the_usual_order():
    assert (
        write_up(price_alone(hunted(), CampaignRules()))
        == "Hunted: The Guild (Frequently, More Powerful, Harshly Punish)"
    )


def test_all_that_a_player_typed_shows():
    written = text(
        "drain",
        label="Wither",
        subject="STR",
        adders=(Adder(key="custom", label="Lingers", base=Fraction(5)),),
        modifiers=(Modifier(key="requires-a-roll", option="skill-roll", option_text="Magic roll", comment="by night"),),
    )
    expected = (
        "Wither: Drain STR 1d6, Lingers (+5 points) (15 Active Points); Requires A Roll (Magic roll; by night; -½)"
    )
    assert written == expected


def test_a_title_is_the_own_name_or_else_says_what_it_is():
    abilities = [ability("blast", name="Bolt"), ability("blast"), ability("knowledge-skill", subject="Herbs"), hunted()]
    assert [title(price_alone(each, CampaignRules())) for each in abilities] == [
        "Bolt",
        "Blast",
        "KS: Herbs",
        "Hunted: The Guild",
    ]


def test_compound_parts_are_joined_by_plus():
    parts = (ability("blast", levels=4), ability("flash", levels=2, name="Glare"))
    assert text("compound-power", members=parts) == "Blast 4d6 plus Glare: Sight Group Flash 2d6"


@pytest.mark.parametrize(("allowed", "cost"), [(True, 20), (False, 10)])
def test_a_spell_states_its_cost_multiplier_only_where_that_counts(allowed, cost):
    spell = ability("blast", levels=6, spell=True, multiplier=Fraction(2))
    priced = price_alone(spell, CampaignRules(spell_divisor=3, multipliers_allowed=allowed))
    assert (priced.cost, "(cost x2)" in write_up(priced)) == (cost, allowed)
