"""What the cost tests price directly comes to the same figures after an export to HERO Designer and back."""

from fractions import Fraction

import pytest

from rules.campaign import ExtraCharacteristic
from tests.rules.choosing import add, character, figures_of, mod, worth
from tests.rules.exporting import back, from_the_elements
from tests.rules.making import buy
from tests.rules.test_ability_costs import EXAMPLES, MAXIMA
from tests.rules.test_modifier_values import VALUES

OAF = mod("focus", "oaf")


def bolt(*details, **fields):
    return buy("blast", mod("armor-piercing"), mod("gestures"), *details, levels=8, **fields)


def assert_round_trip(*abilities, **rules):
    file = character(*abilities, **rules)
    assert figures_of(from_the_elements(file)) == figures_of(file)
    assert back(file).build == file.build


@pytest.mark.parametrize("ability", EXAMPLES, ids=lambda ability: ability.key)
def test_an_ability_keeps_its_figures(ability):
    assert_round_trip(ability)


@pytest.mark.parametrize("modifier", [modifier for modifier, _ in VALUES], ids=lambda modifier: modifier[1])
def test_a_modifier_keeps_its_value(modifier):
    assert_round_trip(buy("blast", modifier, levels=8))


@pytest.mark.parametrize(
    "abilities",
    [
        [buy("list", OAF, worth("-1/2", private=True), bolt(), buy("flight"))],
        [buy("multipower", OAF, bolt(fixed_slot=True), bolt(fixed_slot=False), amounts={"reserve": 50})],
        [buy("variable-power-pool", OAF, bolt(), levels=50)],
        [buy("scholar", buy("knowledge-skill", subject="Tides"))],
        [buy("riding"), buy("transport-familiarity")],
        [buy("dex", levels=10), buy("stealth", levels=1), buy("acting", training="familiarity")],
        [buy("str", mod("armor-piercing"), levels=5, covers_base=True)],
        [bolt(quantity=3), bolt(granted=True), bolt(mod("reduced-endurance", "half-end"))],
    ],
    ids=lambda abilities: abilities[0].key,
)
def test_abilities_that_depend_on_each_other_keep_their_figures(abilities):
    assert_round_trip(*abilities)


@pytest.mark.parametrize(
    ("ability", "rules"),
    [
        (buy("str", levels=15), {"maxima": MAXIMA}),
        (buy("str", levels=15), {"str_per_end": 10}),
        (buy("language", add("literate")), {"literacy_free": True}),
        (bolt(multiplier=Fraction(1, 2)), {"multipliers_allowed": True}),
        (bolt(spell=True), {"spell_divisor": 3}),
        (
            buy("custom-characteristic", label="Mana", levels=6),
            {"extra_characteristics": (ExtraCharacteristic(name="Mana", cost=Fraction(1, 2)),)},
        ),
    ],
)
def test_what_the_rules_change_keeps_its_figures(ability, rules):
    assert_round_trip(ability, **rules)
