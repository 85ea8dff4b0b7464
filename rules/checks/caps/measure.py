"""A figure held against a cap."""

from collections.abc import Sequence
from functools import cached_property

from rules.core.frozen import dataclass
from rules.core.quantity import Unit
from rules.effects.scope import Addend, sum_text


@dataclass(frozen=True, kw_only=True)
class Measure:
    key: str
    name: str
    value: int
    unit: Unit
    applies: bool  # whether the character has anything for the cap to apply to
    high: bool = False  # a roll that is worded as a bonus
    cap: int | None  # at this character's experience; None: no cap
    over: int  # 0 within the cap
    working: str
    abilities: tuple[str, ...]


@dataclass(frozen=True)
class Tally:
    """One sum that a cap applies to."""

    addends: Sequence[Addend]
    subject: str = ""  # what it is the sum for, where a character has several
    key: str = ""  # the id of that subject
    links: Sequence[str] = ()  # the ids of abilities that share an addend

    @cached_property
    def value(self) -> int:
        return sum(each.amount for each in self.addends)

    @cached_property
    def working(self) -> str:
        return sum_text(self.addends)

    @cached_property
    def abilities(self) -> tuple[str, ...]:
        ids = [*(each.ability for each in self.addends if each.amount), *self.links]
        return tuple(dict.fromkeys(filter(None, ids)))
