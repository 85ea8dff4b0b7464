"""Dice of damage, and how Damage Classes add to them."""

from dataclasses import replace
from fractions import Fraction

from rules.catalogue.effects.actions import DamageKind, DefenseKind
from rules.core.frozen import dataclass
from rules.core.rounding import Exact

POINTS_PER_DC = 5
LEVELS_PER_DC = 2
DAMAGE_SORTS = {"pd": "physical", "ed": "energy", "mental": "mental"}  # by the defense that meets it


@dataclass(frozen=True, kw_only=True)
class Damage:
    """What to roll on a hit. An `effect`, such as a Flash or a Drain, takes no STUN or BODY."""

    dice: int = 0
    half_die: bool = False
    pips: int = 0  # -1 in 1d6-1
    kind: DamageKind = "normal"
    defense: DefenseKind = "pd"  # `special` is the one named by Attack Versus Alternate Defense
    does_body: bool = True
    all_or_nothing: bool = False
    armor_piercing: int = 0  # levels, as Hardened cancels one each
    penetrating: int = 0
    stun_multiplier: int = 0  # added to that of a Killing Attack
    rolled_multiplier: int = 0  # of STUN, on ½d6, for an area that has landed. It stands for a Hit Location's


def takes_location(damage: Damage) -> bool:
    """Whether a Hit Location makes any difference to it."""
    if damage.kind == "killing":
        return not damage.rolled_multiplier
    return damage.kind == "normal" and damage.defense in ("pd", "ed")


def dice_text(damage: Damage) -> str:
    """`3d6`, `1½d6`, `2d6-1` or `1 pip`."""
    if not damage.dice and not damage.half_die:
        return "1 pip" if damage.pips > 0 else "0d6"
    half, pips = "½" if damage.half_die else "", f"{damage.pips:+}" if damage.pips else ""
    return f"{damage.dice or ''}{half}d6{pips}"


def _killing_steps(damage: Damage) -> int:
    return 3 * damage.dice + 2 * damage.half_die + damage.pips


def points_of(damage: Damage, per_die: Exact) -> Exact:
    """The Active Points in the dice, before Advantages."""
    if damage.kind == "killing":
        return POINTS_PER_DC * _killing_steps(damage)
    return per_die * Fraction(6 * damage.dice + 3 * damage.half_die + 2 * damage.pips, 6)


def with_more_points(damage: Damage, points: Exact, per_die: Exact) -> Damage:
    """The dice with that many Active Points more, or fewer. What is too little for a step is lost."""
    if damage.kind == "killing":
        if not (steps := int(Fraction(points, POINTS_PER_DC))):
            return damage
        dice, rest = divmod(max(0, _killing_steps(damage) + steps), 3)
        return replace(damage, dice=dice, half_die=rest == 2, pips=int(rest == 1))
    if not points:
        return damage
    dice, half = divmod(max(0, 2 * damage.dice + damage.half_die + 2 * points // per_die), 2)
    return replace(damage, dice=dice, half_die=bool(half))
