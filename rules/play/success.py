"""Rolls of 3d6 at or under a number."""

from collections import Counter
from fractions import Fraction
from itertools import product

THROWS = Counter(map(sum, product(range(1, 7), repeat=3)))  # in how many of the 216 ways each total comes up


def succeeds(roll: int, rolled: int) -> bool:
    return rolled == 3 or (rolled != 18 and rolled <= roll)


def chance(roll: int) -> Fraction:
    """The chance of making a roll such as 11-."""
    return Fraction(sum(ways for rolled, ways in THROWS.items() if succeeds(roll, rolled)), THROWS.total())
