"""What STR and PRE can do."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import pairwise

from rules.catalogue.tables import tables
from rules.core.numbers import decimal
from rules.core.rounding import round_benefit
from rules.costs.pricing import Priced
from rules.effects.characteristics import Values
from rules.effects.combat.figure import Figure, both

_KG_PER_TONNE = 1000


def dice(value: int) -> str:
    """A die for each 5, and half a die for 3 or 4 left over."""
    whole, rest = divmod(max(0, value), 5)
    return f"{whole or ''}½d6" if rest >= 3 else f"{whole}d6"


def lift_kg(strength: int) -> int:
    """In even steps between two rows of the Strength Table, and no more than its last row."""
    for low, high in pairwise(tables().strength):
        if strength <= high.strength:
            part = Fraction(max(0, strength - low.strength), high.strength - low.strength)
            return low.lift_kg + round_benefit(part * (high.lift_kg - low.lift_kg))
    return tables().strength[-1].lift_kg


def _lift(strength: int) -> str:
    kg = lift_kg(strength)
    weight = f"{kg:,} kg" if kg < 10 * _KG_PER_TONNE else f"{decimal(Fraction(kg, _KG_PER_TONNE), 1)} t"
    return f"over {weight}" if strength > tables().strength[-1].strength else weight


def _in_dice(name: str, key: str, values: Values) -> Figure:
    first, second = values.first[key], values.second[key]
    working = f"{key.upper()} {both(first, second)} ÷ 5, with ½d6 for 3 or 4 left over"
    return Figure(name, both(dice(first), dice(second)), working)


def feats(items: list[Priced], values: Values) -> Iterator[Figure]:
    first, second = values.first["str"], values.second["str"]
    yield _in_dice("STR damage", "str", values)
    yield Figure("Lift", both(_lift(first), _lift(second)), f"The Strength Table at STR {both(first, second)}")
    for item in items:
        if item.entry.key == "str" and item.ability.section == "characteristics":
            # Pricing has worked this out at the campaign's rate. STR from a Power is paid for on that Power's row.
            name = "END for STR" if values.own["str"] == second else f"END for STR {values.own['str']}"
            working = next((f"STR {step.text}" for step in item.working if step.label == "END"), "No STR to use")
            yield Figure(name, str(item.end), working)
    yield _in_dice("Presence Attack", "pre", values)
