"""The weight carried, and what it costs in a fight."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction

from rules.build import Ability
from rules.catalogue.tables import tables
from rules.core.numbers import decimal
from rules.effects.combat.strength import lift_kg
from rules.wording.quantities import weight_text


@dataclass(frozen=True, kw_only=True)
class Load:
    """No other figure on the sheet includes these penalties, since a pack can be dropped."""

    kg: Fraction
    too_heavy: bool  # to lift
    dcv: int  # and DEX rolls; 0 or less
    movement_m: int  # 0 or less
    end_per_turn: int
    working: str


def _carried(abilities: Iterable[Ability]) -> Iterator[Ability]:
    for ability in abilities:
        if ability.carried:
            yield ability
            yield from _carried(ability.members)


def load_of(abilities: Iterable[Ability], strength: int | None, *, encumbers: bool = True) -> Load:
    """`strength` is None for what has no STR."""
    owned = _carried(each for each in abilities if each.section == "equipment")
    kg = Fraction(sum(each.weight_kg * each.quantity for each in owned if each.weight_kg > 0))
    return load_at(kg, strength) if encumbers and strength is not None else _cargo(kg, strength)


def _cargo(kg: Fraction, strength: int | None) -> Load:
    lift = None if strength is None else lift_kg(strength)
    against = "in all" if lift is None else f"of the {lift:,} kg that STR {strength} carries"
    working = f"{weight_text(kg)} {against}"
    return Load(kg=kg, too_heavy=lift is not None and kg > lift, dcv=0, movement_m=0, end_per_turn=0, working=working)


def load_at(kg: Fraction, strength: int) -> Load:
    lift, rows = lift_kg(strength), tables().encumbrance
    reached = [row for row in rows if kg and 100 * kg >= row.from_percent * lift] or [rows[0]]
    row = reached[-1]
    share = f"{100 * kg // lift}% of" if lift else "against"
    working = f"{weight_text(kg)} is {share} the {lift:,} kg that STR {strength} lifts"
    if lift and (heavier := rows[len(reached) :]):
        percent = heavier[0].from_percent
        working += f"; {heavier[0].dcv} DCV from {decimal(Fraction(lift * percent, 100), 2)} kg ({percent}%)"
    return Load(
        kg=kg,
        too_heavy=kg > lift,
        dcv=row.dcv,
        movement_m=row.movement_m,
        end_per_turn=row.end_per_turn,
        working=working,
    )
