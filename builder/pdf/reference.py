"""The tables that are the same on every sheet."""

from rules.catalogue.tables import HitLocation, tables
from rules.core.numbers import plain, signed


def location_at(roll: int) -> HitLocation:
    return next(row for row in tables().hit_locations if row.low <= roll <= row.high)


def multipliers(row: HitLocation) -> list[str]:
    return [f"×{plain(times)}" for times in (row.killing_stun, row.normal_stun, row.body)]


def reference() -> dict[str, object]:
    return {
        "maneuvers": [[row.name, row.phase, row.ocv or "—", row.dcv, row.effect] for row in tables().maneuvers],
        "ranges": [[f"{row.up_to_m:,}m", signed(row.ocv) if row.ocv else "0"] for row in tables().range_modifiers],
        "shots": [
            [row.name.removesuffix(" Shot"), f"{row.dice}d6+{row.plus}", signed(row.ocv)]
            for row in tables().placed_shots
        ],
    }
