"""Effects on how an attack is made, and on whom it reaches."""

from typing import Literal

from rules.catalogue.effects.actions import AttackBonus
from rules.catalogue.model import Data

RangeModifier = Literal["full", "half", "none"]
# Unless it is `everyone`, each target in the area also takes an Attack Roll. Only `selective` may spare anyone.
Targeting = Literal["everyone", "selective", "nonselective"]
# Rapid Attack, Two-Weapon Fighting and Accurate Sprayfire.
Knack = Literal["rapid", "two-weapons", "accurate-spray"]


class SpreadEffect(Data):
    """On an adder of an area."""

    type: Literal["spread"]
    explosion: bool = False
    accurate: bool = False
    targeting: Targeting | None = None


class KnockbackEffect(Data):
    type: Literal["knockback"]
    times: int


class ReducedPenetrationEffect(Data):
    type: Literal["reduced-penetration"]


class RangeModifierEffect(Data):
    type: Literal["range-modifier"]
    modifier: RangeModifier


class ReducedByRangeEffect(Data):
    type: Literal["reduced-by-range"]


class FullPowerEffect(Data):
    """It cannot be used with fewer dice."""

    type: Literal["full-power"]


class TwoHandedEffect(Data):
    type: Literal["two-handed"]


class HeldEffect(Data):
    """It takes a hand. Equipment that is held and adds DCV is a shield."""

    type: Literal["held"]


class RangeLevelsEffect(AttackBonus):
    """Penalty Skill Levels that may be the ones that offset range, or a placed shot."""

    type: Literal["range-levels"]


class FartherEffect(Data):
    """Each level doubles the maximum range."""

    type: Literal["farther"]


class KnackEffect(Data):
    """A Skill that eases a Multiple Attack or a spray. `only` is on a Limitation of that Skill."""

    type: Literal["knack"]
    knack: Knack | None = None
    only: Literal["hth", "ranged"] | None = None


class WeaponElementEffect(Data):
    """Its adders are named as those of Weapon Familiarity. The few that are not say what they cover."""

    type: Literal["weapon-element"]
    covers: Literal["groups", "default", "bare-hands", "two-handed"] = "groups"


AttackingEffect = (
    SpreadEffect
    | KnockbackEffect
    | ReducedPenetrationEffect
    | RangeModifierEffect
    | ReducedByRangeEffect
    | FullPowerEffect
    | TwoHandedEffect
    | HeldEffect
    | RangeLevelsEffect
    | FartherEffect
    | KnackEffect
    | WeaponElementEffect
)
