"""Rolling high: 3d6 plus a bonus against a target, at the same odds as rolling at or under a number."""

from typing import Literal

RollKind = Literal["characteristic", "skill", "attack", "knockback"]
TARGETS: dict[RollKind, int] = {"characteristic": 12, "skill": 15, "attack": 10, "knockback": 20}

# Opposite faces of a die add up to 7, so a throw of n is exactly as likely as one of 21 - n.
MIRROR = 21


def bonus_for(roll: int, kind: RollKind) -> int:
    return roll + TARGETS[kind] - MIRROR
