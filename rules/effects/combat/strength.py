"""What STR and PRE can do."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import pairwise

from rules.catalogue.tables import tables
from rules.core.quantity import Quantity
from rules.core.rounding import round_benefit
from rules.costs.endurance import EndStep
from rules.effects.characteristics import Values
from rules.effects.combat.figure import Figure
from rules.effects.sources import Source
from rules.wording.quantities import both


def dice(value: int) -> Fraction:
    """A die for each 5, and half a die for 3 or 4 left over."""
    whole, rest = divmod(max(0, value), 5)
    return whole + Fraction(1, 2) if rest >= 3 else Fraction(whole)


def lift_kg(strength: int) -> int:
    """In even steps between two rows of the Strength Table, and no more than its last row."""
    for low, high in pairwise(tables().strength):
        if strength <= high.strength:
            part = Fraction(max(0, strength - low.strength), high.strength - low.strength)
            return low.lift_kg + round_benefit(part * (high.lift_kg - low.lift_kg))
    return tables().strength[-1].lift_kg


def _in_dice(key: str, name: str, characteristic: str, values: Values) -> Figure:
    first, second = values.always[characteristic], values.most[characteristic]
    working = f"{characteristic.upper()} {both(first, second)} ÷ 5, with ½d6 for 3 or 4 left over"
    return Figure(key, name, Quantity(dice(first), dice(second), "dice"), working)


def feats(sources: Sequence[Source], values: Values) -> Iterator[Figure]:
    if "str" not in values.lacking:
        yield from _of_strength(sources, values)
    if "pre" not in values.lacking:
        yield _in_dice("presence_attack", "Presence Attack", "pre", values)


def _of_strength(sources: Sequence[Source], values: Values) -> Iterator[Figure]:
    first, second = values.always["str"], values.most["str"]
    yield _in_dice("str_damage", "STR damage", "str", values)
    lift = Quantity(lift_kg(first), lift_kg(second), "kg", beyond_table=second > tables().strength[-1].strength)
    yield Figure("lift", "Lift", lift, f"The Strength Table at STR {both(first, second)}")
    for item in (source.item for source in sources):
        if item.entry.key == "str" and item.ability.section == "characteristics" and item.entry.uses_end:
            # Pricing has worked this out at the campaign's rate. STR from a Power is paid for on that Power's row.
            name = "END for STR" if values.own["str"] == second else f"END for STR {values.own['str']}"
            working = next((f"STR {step.text}" for step in item.working if isinstance(step, EndStep)), "No STR to use")
            yield Figure("str_end", name, Quantity.fixed(item.end), working)
