"""Small helpers for English text."""

from collections.abc import Sequence

from rules.core.rounding import Exact


def caseless(text: str) -> str:
    """For comparing what was typed: in one case, with single spaces."""
    return " ".join(text.casefold().split())


def capitalized(text: str) -> str:
    """Unlike `str.capitalize`, it leaves the other letters as they are."""
    return text[:1].upper() + text[1:]


def plural(noun: str, count: Exact) -> str:
    """`point` or `points`."""
    return noun if abs(count) == 1 else f"{noun}s"


def points_text(points: int) -> str:
    return f"{points} {plural('point', points)}"


def listed(names: Sequence[str], conjunction: str = "and") -> str:
    """`a, b and c`."""
    return f" {conjunction} ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))
