"""Numbers as players write and read them: 1½, -¼, 22.2."""

import re
import unicodedata
from fractions import Fraction
from functools import lru_cache

from rules.core.rounding import Exact, round_benefit

_GLYPHS = {Fraction(1, 4): "¼", Fraction(1, 2): "½", Fraction(3, 4): "¾", Fraction(1, 3): "⅓", Fraction(2, 3): "⅔"}
_NUMBER = re.compile(r"([+-]?) ?(?:(\d{1,9}(?:\.\d{0,20})?|\.\d{1,20})|(?:(\d{1,9})[ -])?(\d{1,16}) ?/ ?(\d{1,9}))")
# 0,25 and 1,5 have one reading; 1,250 has two.
_DECIMAL_COMMA = re.compile(r"(?<=\d),(?!\d{3}$)|(?<=\b0),")


def plain(number: Exact) -> str:
    """`22`, `1½`, or `0.45` where no fraction glyph fits."""
    above, below = number.as_integer_ratio()
    return str(above) if below == 1 else _fraction_text(above, below)


@lru_cache(maxsize=1024)
def _fraction_text(above: int, below: int) -> str:
    number = Fraction(above, below)
    whole, part = divmod(abs(number), 1)
    sign = "-" if number < 0 else ""
    if part in _GLYPHS:
        return f"{sign}{whole or ''}{_GLYPHS[Fraction(part)]}"
    return decimal(number)


def decimal(number: Exact, places: int = 3) -> str:
    whole, part = divmod(round_benefit(abs(number) * 10**places), 10**places)
    sign = "-" if number < 0 and (whole or part) else ""
    return f"{sign}{whole}.{part:0{places}}".rstrip("0").rstrip(".")


def signed(number: Exact) -> str:
    return plain(number) if number.numerator < 0 else f"+{plain(number)}"


def tenths(number: Exact) -> str:
    """Cut off after one decimal digit, as the rules do before they round."""
    whole, tenth = divmod(abs(int(number * 10)), 10)
    return f"{'-' if number < 0 else ''}{whole}.{tenth}"


def read_number(text: str) -> Fraction:
    """Read `3`, `+1 1/2`, `−1½`, `.25` or `0,25`; anything else is a ValueError."""
    spaced = re.sub(r"(?<=\d)(?=[¼-¾⅐-⅞])", " ", text)
    clean = re.sub("[‐-―−]", "-", unicodedata.normalize("NFKC", spaced)).replace("⁄", "/")
    match = _NUMBER.fullmatch(_DECIMAL_COMMA.sub(".", " ".join(clean.split())))
    if not match or (match[5] and not int(match[5])):
        hint = ": write it without the comma, or with a decimal point" if "," in text else ""
        raise ValueError(f"“{text[:40]}” is not a number{hint}")
    sign, point, whole, above, below = match.groups()
    size = Fraction(point) if point else int(whole or 0) + Fraction(int(above), int(below))
    return -size if sign == "-" else size
