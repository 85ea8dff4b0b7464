"""Damage as rolled, and what is left of it past a target's defenses."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from rules.catalogue.tables import HitLocation, tables
from rules.core.fields import RefusedError
from rules.core.rounding import round_cost
from rules.effects.attacks.attack import Attack
from rules.effects.attacks.damage import (
    DAMAGE_SORTS,
    POINTS_PER_DC,
    Damage,
    points_of,
    takes_location,
    with_more_points,
)
from rules.effects.attacks.reach import explosion_faces
from rules.effects.combat import Defense
from rules.play.dice import Dice, Throw, body_question, thrown
from rules.play.fighter import Fighter

STUN_MULTIPLIER = Dice(0, half=True)
KNOCKBACK_DICE = {
    "in-the-air": -1,
    "rolled-with-the-punch": -1,
    "zero-gravity": -1,
    "underwater": 1,
    "clinging": 1,
    "killing": 1,
    "martial-maneuver": 1,
}


@dataclass(frozen=True)
class Harm:
    stun: int
    body: int


def hit_location(roll: int) -> HitLocation:
    for row in tables().hit_locations:
        if row.low <= roll <= row.high:
            return row
    raise RefusedError(f"A Hit Location roll is between 3 and 18, not {roll}.")


def normal_damage(faces: Sequence[int], half: int | None = None, pips: int = 0) -> Harm:
    """`half` is the face, 1 to 6, of a half die."""
    return harm_of(Damage(), thrown(faces, half, pips))


def killing_damage(faces: Sequence[int], location_roll: int, half: int | None = None, pips: int = 0) -> Harm:
    return harm_of(Damage(kind="killing"), thrown(faces, half, pips), location_roll)


def dice_of(damage: Damage) -> Dice:
    return Dice(damage.dice, damage.half_die, damage.pips)


def with_multiplier(damage: Damage, multiplier: int) -> Damage:
    """For an area, whose Killing Damage has its STUN multiplier from ½d6."""
    if damage.kind != "killing":
        return damage
    if not 1 <= multiplier <= STUN_MULTIPLIER.highest:
        raise RefusedError("An area's Killing Damage needs a STUN multiplier from 1 to 3.")
    return replace(damage, rolled_multiplier=multiplier)


def thinned(damage: Damage, throw: Throw, attack: Attack, metres: int) -> tuple[Damage, Throw]:
    """What is left of an Explosion so far from its middle. A half die is lost last, and the pips with the last die."""
    if not (attack.area and attack.area.explosion and metres):
        return damage, throw
    count = len(explosion_faces(throw.faces, attack.area, metres))
    half = throw.faces[-1] if throw.dice.half and count else None
    whole = sorted(throw.faces[: throw.dice.whole])[: count if half is None else count - 1]
    left = thrown(whole[::-1], half, damage.pips if count else 0)
    return replace(damage, dice=left.dice.whole, half_die=left.dice.half, pips=left.dice.pips), left


def with_classes(attack: Attack, classes: int) -> Damage | None:
    """The attack's dice with Damage Classes added or taken away. Advantages make each class worth fewer dice."""
    damage = attack.damage
    if damage is None or not classes:
        return damage
    if classes < 0 and attack.dc + classes <= 0:
        return replace(damage, dice=0, half_die=False, pips=0)
    bare = Fraction(points_of(damage, POINTS_PER_DC)) / POINTS_PER_DC
    share = bare / attack.dc if 0 < bare < attack.dc else Fraction(1)
    halves = int(2 * classes * share)
    return with_more_points(damage, Fraction(halves * POINTS_PER_DC, 2), POINTS_PER_DC)


def damage_against(attack: Attack, target: Fighter, extra_dc: int = 0) -> Damage | None:
    """The dice that count on a hit, once Damage Negation has taken its classes."""
    damage = attack.damage
    negated = 0
    if damage and damage.kind != "effect":
        negated = target.negation.get(DAMAGE_SORTS.get(damage.defense, ""), 0)
    return with_classes(attack, extra_dc - max(0, negated - attack.reduced_negation))


def total_rolled(dice: Dice, total: int) -> int:
    """Dice that are rolled at all do at least 1, whatever is subtracted."""
    return max(min(1, dice.count), total)


def body_counted(throw: Throw) -> int:
    if throw.count is None:
        raise body_question(throw)
    return throw.count


def _total_and_body(damage: Damage, throw: Throw) -> tuple[int, int]:
    counted = damage.penetrating or (damage.kind == "normal" and damage.does_body)
    return total_rolled(throw.dice, throw.total), body_counted(throw) if counted else 0


def _harm(damage: Damage, total: int, count: int, location_roll: int | None) -> Harm:
    if damage.kind == "effect":
        return Harm(0, 0)
    if damage.kind == "normal":
        return Harm(total, count if damage.does_body else 0)
    if damage.rolled_multiplier:
        rolled = damage.rolled_multiplier
    elif location_roll is None:
        raise RefusedError("Killing Damage needs a Hit Location roll.")
    else:
        rolled = hit_location(location_roll).killing_stun
    multiplier = max(1, rolled + damage.stun_multiplier)
    return Harm(total * multiplier, total if damage.does_body else 0)


def harm_of(damage: Damage, throw: Throw, location_roll: int | None = None) -> Harm:
    """Before defenses."""
    return _harm(damage, *_total_and_body(damage, throw), location_roll)


def defense_against(damage: Damage, target: Fighter, location_roll: int | None, special: int = 0) -> Defense:
    if damage.defense in ("pd", "ed"):
        here = (guard for guard in target.guards if location_roll is not None and location_roll <= guard.up_to)
        guard = next(here, None) or target
        return guard.pd if damage.defense == "pd" else guard.ed
    others = {"mental": target.mental, "power": target.power, "special": Defense(special, special)}
    return others.get(damage.defense, Defense())


def pierced(armour: Defense, levels: int) -> tuple[int, int]:
    """The whole defense and its Resistant part, each less half of what is not Hardened enough."""
    soft = armour.total - armour.resistant if levels > armour.hardened else 0
    soft_resistant = armour.resistant if levels > armour.resistant_hardened else 0
    return armour.total - (soft + soft_resistant) // 2, armour.resistant - soft_resistant // 2


class Mitigation:
    """All that stands between one kind of damage and one part of one target.

    `screened` is what an Entangle has stopped. `split` is for Reduced Penetration.
    """

    def __init__(
        self,
        damage: Damage,
        target: Fighter,
        location_roll: int | None,
        special: int = 0,
        screened: int = 0,
        *,
        split: bool = False,
    ) -> None:
        self.damage, self.target, self.screened, self.split = damage, target, screened, split
        self.times = target.multipliers if target.multipliers.stun > 1 or target.multipliers.body > 1 else None
        self.location_roll = location_roll if takes_location(damage) else None
        self.place = hit_location(self.location_roll) if self.location_roll and target.has_hit_locations else None
        armour = defense_against(damage, target, self.location_roll, special)
        self.stopped = damage.kind == "effect" or (damage.all_or_nothing and armour.total > 0)
        self.defense, self.resistant = pierced(armour, damage.armor_piercing)
        self.penetrates = damage.penetrating > armour.impenetrable
        percents = (
            each.percent
            for each in target.reduction
            if (each.against or "physical") == DAMAGE_SORTS.get(damage.defense)
            and (each.resistant or damage.kind != "killing")
        )
        self.share = Fraction(100 - max(percents, default=0), 100)

    def taken(self, total: int, count: int) -> Harm:
        if self.stopped:
            return Harm(0, 0)
        killing = self.damage.kind == "killing"
        rolled = _harm(self.damage, total, count, self.location_roll)
        if self.screened:
            rolled = Harm(max(0, rolled.stun - self.screened), max(0, rolled.body - self.screened))
        if self.times:
            rolled = Harm(int(rolled.stun * self.times.stun), int(rolled.body * self.times.body))
        stun = max(0, rolled.stun - self.defense)
        parts = (rolled.body // 2, rolled.body - rolled.body // 2) if self.split else (rolled.body,)
        body = sum(max(0, part - (self.resistant if killing else self.defense)) for part in parts)
        if self.penetrates:
            if killing and self.damage.does_body:
                body = max(body, count)
            else:
                stun = max(stun, count)
        if self.place:
            body = round_cost(body * self.place.body)
            if not killing:  # whose STUN was multiplied before defenses
                stun = round_cost(stun * self.place.normal_stun)
        if self.share != 1:
            stun, body = round_cost(stun * self.share), round_cost(body * self.share)
        if not self.target.takes_stun:
            return Harm(0, body)
        return Harm(max(stun, body), body)


def through_defenses(
    damage: Damage,
    throw: Throw,
    target: Fighter,
    location_roll: int | None = None,
    special: int = 0,
    screened: int = 0,
    *,
    split: bool = False,
) -> Harm:
    """`special` is the target's points of the defense that an AVAD names. Any at all stop an NND."""
    mitigation = Mitigation(damage, target, location_roll, max(0, special), screened, split=split)
    return mitigation.taken(*_total_and_body(damage, throw))


def knockback_dice(conditions: Iterable[str] = ()) -> Dice:
    """The conditions are keys of KNOCKBACK_DICE."""
    chosen = set(conditions)
    if unknown := chosen - KNOCKBACK_DICE.keys():
        raise RefusedError(f"“{min(unknown)[:40]}” does not change Knockback.")
    return Dice(max(0, 2 + sum(KNOCKBACK_DICE[each] for each in chosen)))


def knockback(body_rolled: int, rolled: int, resistance: int = 0) -> int:
    """In metres."""
    return max(0, 2 * (body_rolled - rolled) - resistance)
