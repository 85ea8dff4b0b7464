"""The tables that are the same on every sheet."""

from rules.catalogue.tables import StandardManeuver, tables
from rules.core.numbers import plain, signed
from rules.effects.combat.defenses import Location
from rules.wording.quantities import span


def location_cells(place: Location) -> list[str]:
    """What the Hit Location table says of it: its rolls, name, OCV and multipliers."""
    row = next(row for row in tables().hit_locations if row.low <= place.low <= row.high)
    multipliers = (f"×{plain(times)}" for times in (row.killing_stun, row.normal_stun, row.body))
    return [span(place.low, place.high), place.name, signed(row.ocv), *multipliers]


def _ocv(row: StandardManeuver) -> str:
    effect = row.effect
    if effect.ocv is None:
        return "—"
    if effect.ocv_velocity_divisor:
        return f"-v/{effect.ocv_velocity_divisor}"
    return "varies" if row.ocv_per_extra_attack else f"{effect.ocv + effect.range_bonus:+}"


def _maneuver(row: StandardManeuver) -> list[str]:
    dcv = "×½" if row.effect.does("half-dcv") else f"{row.effect.dcv:+}"
    return [row.name, row.effect.phase.replace("1/2", "½"), _ocv(row), dcv, row.summary]


def reference() -> dict[str, list[list[str]]]:
    return {
        "maneuvers": [_maneuver(row) for row in tables().maneuvers],
        "ranges": [[f"{row.up_to_m:,}m", signed(row.ocv) if row.ocv else "0"] for row in tables().range_modifiers],
        "shots": [[row.short, f"{row.dice}d6+{row.plus}", signed(row.ocv)] for row in tables().placed_shots],
    }
