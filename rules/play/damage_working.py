"""What lay between the damage that was rolled and the damage that got through, in the order that it counted."""

from collections.abc import Iterator
from fractions import Fraction

from rules.core.numbers import plain
from rules.play.damage import Mitigation

_DEFENSES = {"pd": "PD", "ed": "ED", "mental": "Mental Defense", "power": "Power Defense"}


def _times(stun: Fraction | int, body: Fraction | int, cause: str) -> Iterator[str]:
    changed = [f"{name} × {plain(by)}" for name, by in (("STUN", stun), ("BODY", body)) if by != 1]
    if changed:
        yield f"{' and '.join(changed)} {cause}"


def _steps(mitigation: Mitigation) -> Iterator[str]:
    killing = mitigation.damage.kind == "killing"
    if mitigation.screened:
        yield f"less {mitigation.screened} for the Entangle"
    if mitigation.times:
        yield from _times(mitigation.times.stun, mitigation.times.body, "before defenses")
    if mitigation.damage.defense in _DEFENSES or mitigation.defense:
        resistant = f" ({mitigation.resistant} Resistant)" if killing else ""
        yield f"against {mitigation.defense} {_DEFENSES.get(mitigation.damage.defense, 'of defense')}{resistant}"
    if mitigation.split:
        yield "which meets each half of the BODY"
    if mitigation.penetrates:
        yield "Penetrating"
    if place := mitigation.place:
        yield from _times(1 if killing else place.normal_stun, place.body, f"for the {place.name}")
    if mitigation.share != 1:
        yield f"less {100 - 100 * mitigation.share}% for Damage Reduction"


def mitigation_working(mitigation: Mitigation) -> str:
    """It leads up to what gets through, and may be empty."""
    if mitigation.stopped:
        return "The defense stops it all:"
    text = ", ".join(_steps(mitigation))
    return f"{text[0].upper()}{text[1:]}:" if text else ""
