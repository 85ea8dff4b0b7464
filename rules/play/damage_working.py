"""What lay between the damage that was rolled and the damage that got through, in the order that it counted."""

from collections.abc import Iterator
from fractions import Fraction

from rules.core.numbers import plain
from rules.play.damage import Blow

_DEFENSES = {"pd": "PD", "ed": "ED", "mental": "Mental Defense", "power": "Power Defense"}


def _times(stun: Fraction | int, body: Fraction | int, cause: str) -> Iterator[str]:
    changed = [f"{name} × {plain(by)}" for name, by in (("STUN", stun), ("BODY", body)) if by != 1]
    if changed:
        yield f"{' and '.join(changed)} {cause}"


def _steps(blow: Blow) -> Iterator[str]:
    killing = blow.damage.kind == "killing"
    if blow.screened:
        yield f"less {blow.screened} for the Entangle"
    if blow.times:
        yield from _times(blow.times.stun, blow.times.body, "before defenses")
    if blow.damage.defense in _DEFENSES or blow.defense:
        resistant = f" ({blow.resistant} Resistant)" if killing else ""
        yield f"against {blow.defense} {_DEFENSES.get(blow.damage.defense, 'of defense')}{resistant}"
    if blow.split:
        yield "which meets each half of the BODY"
    if blow.penetrates:
        yield "Penetrating"
    if blow.place:
        yield from _times(1 if killing else blow.place.normal_stun, blow.place.body, f"for the {blow.place.name}")
    if blow.share != 1:
        yield f"less {100 - 100 * blow.share}% for Damage Reduction"


def blow_working(blow: Blow) -> str:
    """It leads up to what gets through, and may be empty."""
    if blow.stopped:
        return "The defense stops it all:"
    text = ", ".join(_steps(blow))
    return f"{text[0].upper()}{text[1:]}:" if text else ""
