"""Coins as they are typed, paid and shared: 1 gold = 10 silver = 100 copper = 1,000 bits."""

import re
from collections import Counter
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise

from rules.build import MAX_COINS, Purse
from rules.core.fields import RefusedError
from rules.core.numbers import read_number
from rules.core.rounding import Exact, round_cost

_BITS = {"gold": 1000, "silver": 100, "copper": 10, "bits": 1}
_PER_SILVER = _BITS["silver"]
_NEXT_SMALLER = dict(pairwise(_BITS))
_LONGEST_SUM = 100  # characters
_THOUSANDS = re.compile(r"(?<=\d)(?<!\b0),(?=\d{3}(?!\d))")
_SUM_PART = re.compile(
    r"(?:[\s,;+&]|and\b)*+([^a-z]+)(golds?|gp|g|silvers?|sp|s|coppers?|cp|c|iron bits?|bits?|b|$)(?![a-z])"
    r"(?:\s+(?:pieces?|coins?)\b)?\.?"
)


def counts_in(purse: Purse) -> dict[str, int]:
    """By coin, the largest first."""
    return {coin: getattr(purse, coin) for coin in _BITS}


def with_counts(purse: Purse, counts: dict[str, int]) -> Purse:
    """With this many of each coin that is named."""
    if not all(0 <= count <= MAX_COINS for count in counts.values()):
        raise RefusedError(f"A purse holds from 0 to {MAX_COINS:,} of each coin.")
    return replace(purse, **counts)  # type: ignore[arg-type]


def _bits_in(purse: Purse) -> int:
    return sum(count * _BITS[coin] for coin, count in counts_in(purse).items())


def silver_in(purse: Purse) -> Fraction:
    return Fraction(_bits_in(purse), _PER_SILVER)


def in_coins(silver: Exact) -> Fraction:
    """To the nearest bit, which is the least that can be paid."""
    return Fraction(round_cost(silver * _PER_SILVER), _PER_SILVER)


def counted_out(silver: Exact) -> Purse:
    """In silver and smaller coins, as prices are."""
    if silver < 0:
        raise RefusedError("A sum of money cannot be less than nothing.")
    bits = round_cost(silver * _PER_SILVER)
    return Purse(silver=bits // 100, copper=bits // 10 % 10, bits=bits % 10)


def price_text(silver: Exact) -> str:
    """`12 silver, 5 copper`."""
    text = str(counted_out(max(silver, -silver))) or "0 silver"
    return f"-{text}" if silver < 0 else text


def read_coins(text: str) -> Purse:
    """From `12` (silver), `2 gp 5 sp` or `2½ gold`. A part of a coin is counted out in smaller ones."""
    wrong = RefusedError("Enter a sum, such as 12 (silver), or 3 gold 5 copper.")
    said = _THOUSANDS.sub("", text.strip().casefold())
    if not said or len(said) > _LONGEST_SUM:
        raise wrong
    whole: Counter[str] = Counter()
    odd_bits = Fraction(0)
    start = 0
    while start < len(said):
        part = _SUM_PART.match(said, start)
        if not part:
            raise wrong
        coin = next(each for each in _BITS if each[0] == (part[2].removeprefix("iron ") or "s")[0])
        try:
            number = read_number(part[1].strip())
        except ValueError:
            raise wrong from None
        if number < 0:
            raise wrong
        whole[coin] += number // 1
        odd_bits += number % 1 * _BITS[coin]
        start = part.end()
    coins = with_more(with_counts(Purse(), whole), counted_out(odd_bits / _PER_SILVER))
    if silver_in(coins) > MAX_COINS:
        raise RefusedError(f"A sum is at most {MAX_COINS:,} silver.")
    return coins


def with_more(purse: Purse, coins: Purse) -> Purse:
    had = counts_in(purse)
    return with_counts(purse, {coin: had[coin] + count for coin, count in counts_in(coins).items()})


def with_payment(purse: Purse, coins: Purse) -> Purse:
    """Small change that comes to a larger coin is made into one. A hoard of small coins is left as it is."""
    had, paid, counts = counts_in(purse), counts_in(coins), counts_in(with_more(purse, coins))
    for small, large in (("bits", "copper"), ("copper", "silver")):
        if max(had[small], paid[small]) < 10 <= counts[small]:
            counts[small] -= 10
            counts[large] += 1
    return with_counts(purse, counts)


def with_less(purse: Purse, coins: Purse) -> Purse:
    """Paid in those very coins as far as it has them, then in others. One is broken only when nothing else will do.

    The purse must hold enough.
    """
    counts, owed = counts_in(purse), 0
    for coin, wanted in counts_in(coins).items():
        given = min(wanted, counts[coin])
        counts[coin] -= given
        owed += (wanted - given) * _BITS[coin]
    while (left := _paid_exactly(counts, owed)) is None:
        coin = _coin_to_break(counts, owed)
        counts[coin] -= 1
        counts[_NEXT_SMALLER[coin]] += 10
    return with_counts(purse, left)


def _after_paying(counts: dict[str, int], owed: int) -> tuple[dict[str, int], int]:
    """The coins left and the bits still owed, after paying the largest coins that need no change."""
    left = {}
    for coin, count in counts.items():
        given = min(count, owed // _BITS[coin])
        left[coin], owed = count - given, owed - given * _BITS[coin]
    return left, owed


def _paid_exactly(counts: dict[str, int], owed: int) -> dict[str, int] | None:
    left, short = _after_paying(counts, owed)
    return None if short else left


def _coin_to_break(counts: dict[str, int], owed: int) -> str:
    left, _ = _after_paying(counts, owed)
    return next(coin for coin in reversed(left) if left[coin])


def split_coins(coins: Purse, ways: int) -> tuple[Purse, Purse]:
    """One share, and what is left over. Odd gold and silver are changed for smaller coins, but odd copper is not."""
    counts, share = counts_in(coins), {}
    for coin in _BITS:
        share[coin], counts[coin] = divmod(counts[coin], ways)
        if coin in ("gold", "silver"):
            counts[_NEXT_SMALLER[coin]] += 10 * counts[coin]
            counts[coin] = 0
    return with_counts(Purse(), share), with_counts(Purse(), counts)
