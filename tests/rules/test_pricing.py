"""From Base Cost to what is paid: frameworks, multipliers, the budget, and the working shown for each."""

from dataclasses import replace
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.campaign import CampaignRules
from rules.checks.suitability import objections
from rules.costs.budget import count_points
from rules.costs.pricing import price_alone, price_build
from rules.sheet import make_sheet
from tests.rules.choosing import add, buy, character, mod, row, rows, rows_of, worth

OAF = mod("focus", "oaf")
FIRE_BOLT = buy("blast", mod("armor-piercing"), OAF, mod("gestures"), levels=8)


@pytest.mark.parametrize(
    ("ability", "active", "real"),
    [
        (FIRE_BOLT, 50, 22),
        (buy("blast", worth(-1), levels=3), 15, 7),
        (buy("flight", worth("-5/4"), levels=62), 62, 27),
        (buy("flight", add("position-shift"), worth("1/2"), levels=15), 30, 30),
        (buy("flight", worth("1/4"), worth("-1/4"), levels=10), 12, 10),
        (buy("flight", worth("1/2"), worth("-1/4"), levels=5), 7, 6),
        (buy("hand-to-hand-attack", levels=4), 20, 16),
        (buy("compound-power", FIRE_BOLT, buy("blast", worth(-1), levels=3)), 65, 29),
        (buy("compound-power", worth(-1), buy("blast", levels=3), buy("blast", levels=3)), 30, 14),
    ],
)
def test_active_and_real_cost(ability, active, real):
    priced = row(ability)
    assert (priced.active, priced.real, priced.cost) == (active, real, real)


def costs(container, **rules):
    return [each.cost for each in rows(container, **rules).values() if each.key not in ("list", *OWN)]


OWN = [ability.key for ability in character().build.abilities]


def test_a_list_passes_on_all_but_its_private_modifiers_and_each_counts_once():
    members = buy("blast", levels=8), buy("blast", mod("focus", "oif"), levels=6)
    assert costs(buy("list", OAF, mod("gestures", private=True), *members)) == [20, 20]


def test_a_repeatable_modifier_counts_once_only_if_it_says_the_same():
    at_night, on_land = (mod("limited-power", "loses-about-half", comment=text) for text in ("Night", "Land"))
    assert costs(buy("list", at_night, buy("blast", at_night, levels=6), buy("blast", on_land, levels=6))) == [15, 10]


def test_a_lists_modifier_is_valued_for_each_member():
    members = buy("blast", levels=4), buy("blast", mod("autofire", "5-shots"), levels=4), buy("blast", levels=4)
    assert costs(buy("list", mod("reduced-endurance", "0-end"), *members)) == [30, 50, 30]


def test_a_multipower():
    slots = buy("blast", levels=12), buy("flight", levels=60, fixed_slot=False), buy("blast")
    assert costs(buy("multipower", OAF, *slots, amounts={"reserve": 60})) == [30, 3, 6, 1]


def test_a_compound_slot_is_divided_whole():
    slot = buy("compound-power", buy("blast", levels=3), buy("flight", levels=15))
    assert rows(buy("multipower", slot))[slot.id].cost == 3


def test_a_power_taken_out_of_a_multipower_pays_in_full():
    slot = buy("blast", levels=6)
    assert (rows(buy("multipower", slot))[slot.id].cost, row(slot).cost) == (3, 30)


def test_a_slot_must_fit_the_reserve_without_the_reserves_advantages():
    fits, too_large = buy("blast", levels=6), buy("blast", levels=7)
    file = character(buy("multipower", mod("reduced-endurance", "0-end"), fits, too_large))
    slots = [finding for finding in make_sheet(file.build, file.rules).findings if finding.key.startswith("slot")]
    assert [(finding.abilities[0], finding.by) for finding in slots] == [(too_large.id, 5)]


def test_a_naked_advantage_in_a_slot_is_not_multiplied_by_itself():
    naked = buy("naked-advantage", worth("1/2"), levels=60)  # 30 Active Points, in a reserve of 30
    file = character(buy("multipower", worth("1/4"), naked))
    assert make_sheet(file.build, file.rules).findings == ()


def test_a_pool_is_never_modified_and_its_slots_are_free():
    slot = buy("blast", levels=6)
    control = add("control-cost", levels=60)
    pool = buy("variable-power-pool", control, mod("zero-phase-change"), worth("-1/2"), slot, levels=40)
    priced = rows(pool)
    assert priced[pool.id].cost == 80
    assert (priced[slot.id].active, priced[slot.id].real, priced[slot.id].cost) == (30, 20, 0)


@pytest.mark.parametrize(("quantity", "cost"), [(1, 22), (2, 27), (3, 32), (4, 32), (5, 37)])
def test_each_doubling_of_the_quantity_costs_5_after_limitations(quantity, cost):
    assert row(replace(FIRE_BOLT, quantity=quantity)).cost == cost


def test_a_multiplier_counts_only_where_the_rules_allow_it():
    third = replace(FIRE_BOLT, multiplier=Fraction(1, 3))
    allowed = row(third, multipliers_allowed=True)
    assert (allowed.active, allowed.real, allowed.cost, allowed.end) == (50, 22, 7, 5)
    assert row(third).cost == row(third, spell_divisor=3).cost == 22
    assert row(buy("flight", levels=1, multiplier=Fraction(1, 3)), multipliers_allowed=True).cost == 1


def test_the_spell_divisor():
    spell = replace(FIRE_BOLT, spell=True)
    assert [row(spell).cost, row(spell, spell_divisor=3).cost, row(FIRE_BOLT, spell_divisor=3).cost] == [22, 7, 22]
    assert costs(buy("list", mod("spell"), buy("blast", levels=9)), spell_divisor=3) == [10]
    parts = buy("blast", mod("spell"), levels=3), buy("flight", mod("spell"), levels=15)
    assert row(buy("compound-power", *parts), spell_divisor=3).cost == 7
    both = buy("flight", levels=11, spell=True, multiplier=Fraction(1, 2))
    assert row(both, spell_divisor=2, multipliers_allowed=True).cost == 3


def test_a_granted_ability_is_free_with_all_it_holds():
    gift = buy("multipower", buy("blast", levels=6), granted=True)
    assert (price_alone(gift, CampaignRules()).paid, price_alone(gift, CampaignRules()).real) == (0, 30)


@pytest.mark.parametrize(
    ("total", "taken", "experience", "available"),
    [(175, 7, 0, 160), (175, 12, 0, 175), (150, 7, 0, 135), (150, 10, 8, 158)],
)
def test_the_total_already_includes_the_matching_complications(total, taken, experience, available):
    sword = buy("killing-attack-hth", section="equipment")
    file = character(buy("unluck", levels=taken), buy("str", levels=5), FIRE_BOLT, sword, total_points=total)
    points = count_points(price_build(file.build, file.rules), file.rules, experience)
    assert (points.available, points.spent, points.left) == (available, 27, available - 27)


def working(ability, *containers, **rules):
    steps = rows_of(character(*(containers or [ability]), **rules))[ability.id].working
    return [f"{step.label}: {step.text}" for step in steps]


def test_the_working_of_a_power():
    assert working(FIRE_BOLT) == [
        "Base: 8 × 5 = 40",
        "Active: 40 × (1 + ¼) = 50",
        "Real: 50 ÷ (1 + 1¼) = 22.2, so 22",
        "END: 50 ÷ 10 = 5",
    ]


@pytest.mark.parametrize(
    ("ability", "line"),
    [
        (buy("end", levels=1), "Base: 1 × 1 (1 bought in steps of 5) = 1"),
        (buy("end", levels=-9), "Base: -1 × 1 (9 sold back in steps of 5) = -1"),
        (buy("str", levels=13), "Base: 13 × 1 + 3 for the 3 above the maximum, which cost double = 16"),
        (buy("stealth", levels=2), "Base: 3 + 2 × 2 = 7"),
        (buy("stealth", levels=2), "Roll: 9 + DEX 10 ÷ 5 = 11-; +2 bought = 13-"),
        (buy("weapon-familiarity", add("blades")), "Base: 1 for Blades"),
        (
            buy("follower", amounts={"points": 92, "number": 3}),
            "Base: 18 for 92 points (1 per 5) + 10 for having 3 = 28",
        ),
        (buy("naked-advantage", worth("1/2"), levels=53), "Base: 79 Active Points at +½ - 53 without = 26"),
        (buy("blast", worth(-9)), "Real: nothing bought costs less than 1"),
        (buy("blast", mod("charges", None, add("recoverable"))), ": -1 for 4 Charges + ½ for Recoverable = -½"),
        (buy("blast", mod("charges")), "END: 0, with Charges"),
        (buy("flight", levels=2), "END: 2 ÷ 10 = 0.2, so the least, 1"),
        (buy("blast", mod("reduced-endurance"), levels=8), "END: 40 without Reduced Endurance ÷ 10 = 4; halved: 2"),
        (replace(FIRE_BOLT, quantity=4), "Quantity: 22 + 10 for having 4 = 32"),
        (replace(FIRE_BOLT, spell=True), "Spell: 22 ÷ 3 = 7.3, so 7"),
        (buy("variable-power-pool"), "Pool: 10 + 20 for the pool = 30"),
        (buy("blast", section="equipment"), "Cost: 0, as equipment is bought with money"),
    ],
)
def test_the_working_explains_each_kind_of_cost(ability, line):
    lines = working(ability, maxima={"str": 20}, spell_divisor=3)
    assert any(each.endswith(line) for each in lines), lines


def test_the_working_of_a_slot():
    slot = buy("blast", levels=5)
    assert working(slot, buy("multipower", OAF, slot)) == [
        "Base: 5 × 5 = 25",
        "Real: 25 ÷ (1 + 1) = 12.5, so 12",
        "Fixed slot: 12 ÷ 10 = 1.2, so 1",
        "END: 25 ÷ 10 = 2.5, so 2",
    ]


@pytest.mark.parametrize(
    ("ability", "objection"),
    [
        (buy("blast", mod("hardened")), "Hardened is meant for Defense Powers"),
        (buy("flight", mod("no-range")), "No Range is meant for a Power that works at range"),
        (buy("blast", mod("gestures"), mod("gestures")), "Gestures is taken more than once"),
        (buy("naked-advantage", mod("armor-piercing"), OAF), "Focus saves nothing until it is marked as private"),
        (buy("drain", mod("autofire")), "Autofire on this attack needs Non-Standard Attack Power"),
        (
            buy("blast", mod("autofire"), mod("area-of-effect")),
            "Autofire on this attack needs Non-Standard Attack Power",
        ),
        (buy("drain", mod("autofire", None, add("non-standard-attack-power"))), None),
        (buy("blast", mod("autofire")), None),
        (FIRE_BOLT, None),
    ],
)
def test_what_does_not_suit_is_flagged(ability, objection):
    assert [text for _, text in objections(price_alone(ability, CampaignRules()))] == ([objection] if objection else [])


quarters = st.lists(st.integers(-8, 8).map(lambda number: Fraction(number, 4)), max_size=6)


def blast(dice, values):
    return price_alone(buy("blast", *map(worth, values), levels=dice), CampaignRules())


@given(st.integers(1, 40), quarters)
def test_pricing_is_the_formula_rounded_at_each_step(dice, values):
    def cost(exact):
        return int(exact + Fraction(4, 10))

    active = cost(5 * dice * (1 + sum(value for value in values if value > 0)))
    real = max(1, cost(Fraction(active) / (1 - sum(value for value in values if value < 0))))
    priced = blast(dice, values)
    assert (priced.active, priced.real, priced.end) == (active, real, max(1, cost(Fraction(active, 10))))


@given(st.integers(1, 40), quarters)
def test_more_never_costs_less_and_the_order_of_modifiers_does_not_matter(dice, values):
    real = blast(dice, values).real
    assert blast(dice, [*values, "-1/4"]).real <= real <= blast(dice, [*values, "1/4"]).real
    assert blast(dice, values[::-1]).real == real <= blast(dice + 1, values).real


@given(st.integers(1, 40), quarters)
def test_a_modifier_on_a_list_is_the_same_as_on_its_member(dice, values):
    listed = buy("list", *map(worth, values), buy("blast", levels=dice))
    assert price_alone(listed, CampaignRules()).paid == blast(dice, values).real
