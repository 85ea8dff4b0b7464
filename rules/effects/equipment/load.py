"""The weight carried, and what it costs in a fight."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction

from rules.build import Ability
from rules.catalogue.tables import tables
from rules.core.numbers import decimal
from rules.effects.characteristics import in_use
from rules.effects.combat.strength import lift_kg


@dataclass(frozen=True, kw_only=True)
class Load:
    """No other figure on the sheet includes these penalties, since a pack can be dropped."""

    text: str  # `23.5 kg`
    dcv: int  # and DEX rolls; 0 or less
    movement_m: int  # 0 or less
    end_per_turn: int
    penalties: str  # in words; empty where there are none
    working: str


def load_of(abilities: Iterable[Ability], strength: int) -> Load:
    owned = in_use(each for each in abilities if each.section == "equipment")
    kg = Fraction(sum(each.weight_kg * each.quantity for each in owned if each.weight_kg > 0))
    lift, rows = lift_kg(strength), tables().encumbrance
    reached = [row for row in rows if kg and 100 * kg >= row.from_percent * lift] or [rows[0]]
    row = reached[-1]
    penalties = {
        f"{row.dcv} DCV and DEX rolls": row.dcv,
        f"{row.movement_m}m movement": row.movement_m,
        f"{row.end_per_turn} END a Turn": row.end_per_turn,
        "too heavy to lift": kg > lift,
    }
    text = f"{decimal(kg, 2)} kg"
    share = f"{100 * kg // lift}% of" if lift else "against"
    working = f"{text} is {share} the {lift:,} kg that STR {strength} lifts"
    if lift and (heavier := rows[len(reached) :]):
        percent = heavier[0].from_percent
        working += f"; {heavier[0].dcv} DCV from {decimal(Fraction(lift * percent, 100), 2)} kg ({percent}%)"
    return Load(
        text=text,
        dcv=row.dcv,
        movement_m=row.movement_m,
        end_per_turn=row.end_per_turn,
        penalties=", ".join(words for words, applies in penalties.items() if applies),
        working=working,
    )
