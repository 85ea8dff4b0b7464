"""Numbers with their units, as the books print them."""

from collections.abc import Iterable
from fractions import Fraction
from itertools import groupby

from rules.core.numbers import decimal, plain
from rules.core.quantity import Quantity, Unit
from rules.core.rolling_high import bonus_for
from rules.core.rounding import Exact

_KG_PER_TONNE = 1000
_FORMS: dict[Unit, str] = {
    "points": "{}",
    "extra_points": "+{}",
    "metres": "{}m",
    "dice": "{}d6",
    "percent": "{}%",
    "fewer_dc": "-{} DC",
    "fewer_metres": "-{}m",
}


def both(first: object, second: object) -> str:
    """`5/7`: at all times, and with Powers on."""
    return str(first) if first == second else f"{first}/{second}"


def amount_text(amount: Exact, unit: Unit, *, high: bool = False) -> str:
    match unit:
        case "characteristic" | "skill":
            return f"{bonus_for(int(amount), unit):+}" if high else f"{amount}-"
        case "kilometres":
            return f"{int(amount):,} km"
        case "long_metres":
            return f"{decimal(Fraction(amount), 2)}m" if amount < 1000 else f"{int(amount):,}m"
        case "cubic_metres":
            return f"{int(amount):,} m³"
        case "mass":
            tonnes = Fraction(amount, _KG_PER_TONNE)
            if tonnes < 1:
                return f"{amount} kg"
            return f"{decimal(tonnes, 1)} t" if tonnes < 1000 else f"{int(tonnes):,} t"
        case "kg":
            if amount < 10 * _KG_PER_TONNE:
                return f"{int(amount):,} kg"
            return f"{decimal(Fraction(amount, _KG_PER_TONNE), 1)} t"
    return _FORMS[unit].format(plain(amount))


def quantity_text(quantity: Quantity | None) -> str:
    """`15/25`, `12m` or `12-/14-`; nothing for None."""
    if quantity is None:
        return ""
    always, most = (amount_text(each, quantity.unit, high=quantity.high) for each in (quantity.always, quantity.most))
    if quantity.beyond_table:
        return f"over {most}" if always == most else f"{always}/over {most}"
    return both(always, most)


def weight_text(kg: Fraction) -> str:
    return f"{decimal(kg, 2)} kg"


def span(low: int, high: int) -> str:
    return str(low) if low == high else f"{low}–{high}"


def rolls_text(rolls: Iterable[int]) -> str:
    """`3–5, 9`."""
    runs = ([roll for _, roll in run] for _, run in groupby(enumerate(sorted(rolls)), lambda pair: pair[1] - pair[0]))
    return ", ".join(span(run[0], run[-1]) for run in runs)
