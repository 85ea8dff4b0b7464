"""Checked field types shared by everything that users store, and the size limits behind them."""

import re
from fractions import Fraction
from typing import Annotated

from pydantic import AfterValidator, ConfigDict, Field, PlainSerializer, PlainValidator, StringConstraints, with_config

from rules.core.numbers import read_number

MAX_UPLOAD = 10 * 1024 * 1024
MAX_PASTE = 200 * 1024
MAX_ABILITIES = 2000
MAX_DEPTH = 8
MAX_COMPANIONS = 40
MAX_COMPANION_DEPTH = 3
MAX_MODIFIERS = 50
MAX_ADDERS = 200
MAX_LEVELS = 100_000
MAX_MULTIPLYING_LEVELS = 64
MAX_LINE = 2000
MAX_PROSE = 100_000

# Neither XML nor PostgreSQL can hold these.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def printable(text: str) -> str:
    if text.isprintable():
        return text
    return _UNPRINTABLE.sub("", text).replace("\r\n", "\n").replace("\r", "\n")


def _exact(value: object) -> Fraction:
    number = value if isinstance(value, Fraction) else read_number(str(value))
    if abs(number) > 10**9:
        raise ValueError("the number is too large")
    return number.limit_denominator(10**6)


def _stored(number: Fraction) -> int | str:
    return number.numerator if number.denominator == 1 else str(number)


Line = Annotated[str, StringConstraints(max_length=MAX_LINE), AfterValidator(printable)]
Prose = Annotated[str, StringConstraints(max_length=MAX_PROSE), AfterValidator(printable)]
Key = Annotated[str, StringConstraints(max_length=100), AfterValidator(printable)]
Levels = Annotated[int, Field(ge=-MAX_LEVELS, le=MAX_LEVELS)]
Count = Annotated[int, Field(ge=0, le=MAX_LEVELS)]
Positive = Annotated[int, Field(ge=1, le=MAX_LEVELS)]
Number = Annotated[Fraction, PlainValidator(_exact), PlainSerializer(_stored, when_used="json")]

strict = with_config(ConfigDict(extra="forbid"))


class RefusedError(ValueError):
    """Input that cannot be taken. The message names the cause, in words fit to show the user."""
