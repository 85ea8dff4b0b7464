from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.core.numbers import decimal, plain, read_number
from rules.core.rounding import doublings, exact_sum, increments, round_benefit, round_cost, stronger_quarter

exact = st.fractions(-10_000, 10_000, max_denominator=1000)


@pytest.mark.parametrize(
    ("number", "cost", "benefit"),
    [
        ("12.49", 12, 12),
        ("12.5", 12, 13),
        ("12.55", 12, 13),
        ("12.57", 12, 13),
        ("12.599", 12, 13),
        ("12.6", 13, 13),
        ("32/7", 4, 5),
        ("248/9", 27, 28),
        ("-2.5", -3, -2),
    ],
)
def test_only_the_first_decimal_counts_and_a_half_goes_the_characters_way(number, cost, benefit):
    assert (round_cost(Fraction(number)), round_benefit(Fraction(number))) == (cost, benefit)


@given(st.integers(0, 10_000), st.fractions(0, Fraction(999, 1000), max_denominator=1000))
def test_a_cost_rounds_up_from_six_tenths_and_a_benefit_from_five(whole, part):
    assert round_cost(whole + part) == whole + (part >= Fraction(6, 10))
    assert round_benefit(whole + part) == whole + (part >= Fraction(5, 10))


@given(st.lists(exact | st.integers(-99, 99)))
def test_an_exact_sum_is_the_sum(numbers):
    assert exact_sum(numbers) == sum(numbers)


@given(exact, exact)
def test_rounding_keeps_order_and_favours_the_player(one, other):
    low, high = sorted((one, other))
    assert round_cost(low) <= round_cost(high) <= round_benefit(high)


@given(st.integers(-1000, 1000), st.integers(1, 10))
def test_increments_are_the_fewest_that_cover_the_levels(levels, size):
    assert (increments(levels, size) - 1) * size < levels <= increments(levels, size) * size


@given(st.integers(1, 100_000), st.integers(1, 8))
def test_doublings_are_the_fewest_that_reach_the_number(wanted, free):
    assert doublings(wanted, free) == next(times for times in range(20) if free * 2**times >= wanted)


@given(exact)
def test_the_stronger_quarter_is_the_nearest_away_from_zero(value):
    quarter = stronger_quarter(value)
    assert (quarter * 4).denominator == 1
    assert 0 <= abs(quarter) - abs(value) < Fraction(1, 4)
    assert quarter * value >= 0


@pytest.mark.parametrize("text", ["-1 1/2", "−1½", "- 1 ½", "–1-1/2", "-3/2", "-1.5", " -1,5 ", "-1 1⁄2", "-1,50"])
def test_a_number_is_read_however_it_is_typed(text):
    assert read_number(text) == Fraction(-3, 2)


@pytest.mark.parametrize("text", ["", "one", "1/0", "1e999999", "nan", "1.2.3", "9" * 5000, "1,250", "1,2,3"])
def test_anything_else_is_no_number(text):
    with pytest.raises(ValueError, match="is not a number"):
        read_number(text)


@given(st.integers(-4000, 4000))
def test_quarters_are_read_as_they_are_written(quarters):
    assert read_number(plain(Fraction(quarters, 4))) == Fraction(quarters, 4)


def test_decimals_are_exact_at_any_size():
    assert decimal(Fraction("100.10"), 2) == "100.1"
    assert decimal(Fraction("-0.0001")) == "0"
    assert plain(10**400 + Fraction(1, 5)) == "1" + "0" * 400 + ".2"
