"""The only place that rounds. Python's round() goes to the even number, which is wrong for this game."""

from collections.abc import Iterable
from fractions import Fraction
from math import lcm

Exact = Fraction | int


def exact_sum(numbers: Iterable[Exact]) -> Fraction:
    """Several times faster than sum(), which reduces a Fraction at every step."""
    above, below = 0, 1
    for number in numbers:
        numerator, denominator = number.as_integer_ratio()
        common = lcm(below, denominator)
        above, below = above * (common // below) + numerator * (common // denominator), common
    return Fraction(above) if below == 1 else Fraction(above, below)


def round_cost(exact: Exact) -> int:
    """Round a cost or END: only the first decimal digit counts, and .5 goes down."""
    above, below = exact.as_integer_ratio()
    if above < 0:
        return -round_benefit(-exact)
    return (above * 10 // below + 4) // 10


def round_benefit(exact: Exact) -> int:
    """Round a roll or an effect: only the first decimal digit counts, and .5 goes up."""
    above, below = exact.as_integer_ratio()
    if above < 0:
        return -round_cost(-exact)
    return (above * 10 // below + 5) // 10


def increments(levels: int, size: int) -> int:
    """A started increment is paid in full; only a whole one sold back is refunded."""
    return -(-levels // size)


def doublings(wanted: int, free: int = 1) -> int:
    """How many times `free` must double to reach `wanted`."""
    return max(0, increments(wanted, free) - 1).bit_length()


def stronger_quarter(value: Fraction) -> Fraction:
    """A modifier's value in whole quarters, away from zero."""
    quarters = -(-abs(value) * 4 // 1)
    return Fraction(quarters if value > 0 else -quarters, 4)
