"""What follows from the Size of a vehicle or a base."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from rules.catalogue.sheet_kinds import SheetKind, size_table
from rules.core.quantity import Quantity, Unit
from rules.core.rounding import Exact, increments
from rules.effects.characteristics import Values
from rules.effects.combat.figure import Figure
from rules.wording.quantities import both

_LARGEST = 60  # a length of 2,000 km
_ROWS_TO_DOUBLE_LENGTH = 3


def _looked_up(column: Sequence[Exact], row: int, rows_to_double: int = 1) -> Exact:
    """Past the end of the table, the figure doubles every so many rows."""
    doublings = max(0, increments(row - len(column) + 1, rows_to_double))
    return column[row - doublings * rows_to_double] * (1 << doublings)


def ocv_to_hit(kind: SheetKind, size: int) -> int:
    """What its Size adds to an attacker's OCV."""
    table = size_table()
    return 0 if kind.size_row is None else (max(0, size) + kind.size_row) * table.ocv // table.ocv_rows


def size_figures(kind: SheetKind, values: Values) -> Iterator[Figure]:
    if kind.size_row is None:
        return
    table, sizes = size_table(), (values.always["size"], values.most["size"])
    listed = [min(max(0, size), _LARGEST) for size in sizes]
    working = f"The Size table at Size {both(*sizes)}"

    def amount(amounts: Sequence[Exact], unit: Unit) -> Quantity:
        return Quantity(amounts[0], amounts[1], unit, beyond_table=sizes[1] > _LARGEST)

    lengths = [_looked_up(table.length_m, size + kind.size_row, _ROWS_TO_DOUBLE_LENGTH) for size in listed]
    yield Figure("length", "Length", amount(lengths, "long_metres"), working)
    widths = [Fraction(length, 2) for length in lengths]
    yield Figure("width", "Width and height", amount(widths, "long_metres"), "Half the length")
    if kind.fixed:
        volumes = [_looked_up(table.volume_m3, size) for size in listed]
        yield Figure("volume", "Volume", amount(volumes, "cubic_metres"), working)
    else:
        masses = [_looked_up(table.mass_kg, size + kind.size_row) for size in listed]
        yield Figure("mass", "Mass", amount(masses, "mass"), working)
    first, second = (ocv_to_hit(kind, size) for size in sizes)
    rows = f"(Size {both(*sizes)} + {kind.size_row})" if kind.size_row else f"Size {both(*sizes)}"
    working = f"{rows} × {table.ocv} ÷ {table.ocv_rows}, rounded down"
    yield Figure("ocv_to_hit", "OCV to hit it", Quantity(first, second, "extra_points"), working)
