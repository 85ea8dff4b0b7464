"""How a number was reached, kept as data so that every page and the PDF show the same steps."""

from collections.abc import Iterable
from fractions import Fraction

from rules.core.frozen import dataclass
from rules.core.numbers import plain, tenths
from rules.core.rounding import Exact, exact_sum, round_cost


@dataclass(frozen=True)
class Step:
    label: str
    text: str


@dataclass(frozen=True, slots=True)
class Term:
    """One part of a sum, with the words that account for it."""

    amount: Exact
    text: str


def flat(amount: Exact, what: str = "") -> Term:
    return Term(amount, f"{plain(amount)} for {what}" if what else plain(amount))


def total(terms: Iterable[Term]) -> Fraction:
    return exact_sum([term.amount for term in terms])


def summed(terms: list[Term], known_total: Exact | None = None) -> str:
    """`8 × 5 + 3 for +1/2 d6 = 43`."""
    shown = [term.text for term in terms if term.text]
    text = " + ".join(shown).replace("+ -", "- ")
    result = plain(total(terms) if known_total is None else known_total)
    if len(shown) < 2 and text.partition(" for ")[0] in ("", result):
        return text or result
    return f"{text} = {result}"


def rounded(exact: Exact, result: int) -> str:
    """`22.2, so 22`, or just the number where nothing was rounded."""
    if exact == result:
        return str(result)
    least = "the least, " if result > round_cost(exact) else ""
    return f"{exact if exact.denominator == 1 else tenths(exact)}, so {least}{result}"
