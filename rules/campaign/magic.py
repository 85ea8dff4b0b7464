"""A campaign's kinds of magic."""

from dataclasses import dataclass

from rules.core.fields import Key, Line, Positive, strict


@strict
@dataclass(frozen=True, kw_only=True)
class MagicSystem:
    key: Key
    name: Line
    divisor: Positive = 1
