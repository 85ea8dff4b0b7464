"""One line of the combat summary."""

from collections.abc import Iterable

from rules.core.frozen import dataclass
from rules.core.numbers import signed
from rules.core.quantity import Quantity
from rules.effects.bonuses import Bonus, sum_of


@dataclass(frozen=True)
class Figure:
    key: str  # what it is a figure of; several senses, or several Flights, share one
    name: str
    amount: Quantity | None  # None for movement that is of no use in combat
    working: str = ""
    noncombat: Quantity | None = None  # for movement
    only_against: str = ""


def bonus_text(bonus: Bonus) -> str:
    return f"{signed(bonus.amount)} from {bonus.explained(bonus.giver.name)}"


def added_up(own: int, bonuses: Iterable[Bonus]) -> str:
    """`5 of one's own, +2 from Shield = 7`."""
    bonuses = list(bonuses)
    terms = [f"{own} of one's own"] if own or not bonuses else []
    terms += map(bonus_text, bonuses)
    return ", ".join(terms) + (f" = {own + sum_of(bonuses)}" if len(terms) > 1 else "")
