"""One line of the combat summary."""

from collections.abc import Iterable
from dataclasses import dataclass

from rules.build import Ability
from rules.catalogue import Catalogue
from rules.core.numbers import signed
from rules.effects.characteristics import Bonus


@dataclass(frozen=True)
class Figure:
    name: str
    value: str
    working: str = ""


def both(first: object, second: object) -> str:
    """`5/7`: at all times, and with every Power on."""
    return str(first) if first == second else f"{first}/{second}"


def named(ability: Ability, catalogue: Catalogue) -> str:
    return ability.name or ability.label or catalogue.abilities[ability.key].name


def added_up(own: int, bonuses: Iterable[Bonus], catalogue: Catalogue) -> str:
    """`5 of one's own, +2 from Shield = 7`."""
    bonuses = list(bonuses)
    terms = [f"{own} of one's own"] if own or not bonuses else []
    terms += [f"{signed(bonus.amount)} from {named(bonus.source, catalogue)}" for bonus in bonuses]
    return ", ".join(terms) + (f" = {own + sum(bonus.amount for bonus in bonuses)}" if len(terms) > 1 else "")
