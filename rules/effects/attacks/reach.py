"""Range, and the sums of an attack that covers an area or fires several shots."""

from collections.abc import Sequence
from fractions import Fraction

from rules.catalogue.tables import tables
from rules.core.rounding import doublings, round_cost
from rules.effects.attacks.attack import Area, Attack

_OCV_PER_DOUBLING = -2
_SPOT_DCV, _ADJACENT_METRES = 3, 2
_METRES_PER_POINT = 2  # that a miss strays, and that Autofire sprays
_MARGIN_PER_HIT = 2
_THROWN_PER_5_STR = 8


def range_modifier(metres: int) -> int:
    rows = tables().range_modifiers
    for row in rows:
        if metres <= row.up_to_m:
            return row.ocv
    return rows[-1].ocv + _OCV_PER_DOUBLING * doublings(metres, rows[-1].up_to_m)


def range_penalty(attack: Attack, metres: int) -> int:
    """The OCV that this attack loses, before anything offsets it."""
    if attack.range_modifier == "none":
        return 0
    penalty = -range_modifier(metres)
    return round_cost(Fraction(penalty, 2)) if attack.range_modifier == "half" else penalty


def maximum_range(attack: Attack, strength: int) -> int:
    """In metres; 0 if it has none."""
    if attack.range == "thrown":
        return max(_THROWN_PER_5_STR, _THROWN_PER_5_STR * strength // 5)
    return attack.farthest if attack.range in ("standard", "limited") else 0


def spray_penalty(metres: int, *, accurate: bool = False) -> int:
    """`accurate` is with Accurate Sprayfire."""
    penalty = metres // _METRES_PER_POINT
    return min(1, penalty) if accurate else penalty


def spot_dcv(metres: int) -> int:
    """An area is aimed at a spot, so far away."""
    return 0 if metres <= _ADJACENT_METRES else _SPOT_DCV


def metres_astray(missed_by: int, metres: int) -> int:
    return min(_METRES_PER_POINT * missed_by, metres // 2)


def explosion_faces(faces: Sequence[int], area: Area, metres: int) -> list[int]:
    """The dice that count so far from the middle, the highest first."""
    lost = len(faces) * metres // max(1, area.metres) if area.explosion else 0
    return sorted(faces, reverse=True)[lost:]


def autofire_hits(margin: int, shots: int) -> int:
    return 0 if margin < 0 else min(shots, 1 + margin // _MARGIN_PER_HIT)
