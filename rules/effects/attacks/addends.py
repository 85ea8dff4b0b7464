"""What an attack and its maneuver add to OCV, DCV and Damage Classes. The caps, the sheet and play all sum these."""

from collections.abc import Iterable
from fractions import Fraction

from rules.core.rounding import increments, round_benefit, round_cost
from rules.effects.attacks.attack import Attack
from rules.effects.attacks.damage import POINTS_PER_DC
from rules.effects.attacks.moves import Move
from rules.effects.scope import Addend, Group, addends_of

UNFAMILIAR_OCV = -3


def shortfall(attack: Attack, strength: int) -> int:
    """The OCV lost to a STR Minimum."""
    return max(0, increments((attack.str_minimum or 0) - max(0, strength), POINTS_PER_DC))


def strength_points(move: Move, strength: int) -> int:
    """The Active Points that STR adds, or that too little takes away. Over a STR Minimum, only whole DCs count."""
    attack = move.rolled
    spare = max(0, strength) - (attack.str_minimum or 0)
    if spare < 0:
        return 0 if attack.fixed_damage else -POINTS_PER_DC * shortfall(attack, strength)
    if not attack.adds_str:
        return 0
    if move.maneuver and move.maneuver.does("half-str"):
        spare = round_benefit(Fraction(spare, 2))
    return spare if attack.str_minimum is None else spare - spare % POINTS_PER_DC


def ocv_addends(move: Move, strength: int) -> list[Addend]:
    attack = move.attack
    return [
        move.from_maneuver(move.maneuver.ocv if move.maneuver else 0),
        Addend(-shortfall(attack, strength), "STR Minimum", attack.id),
        Addend(UNFAMILIAR_OCV if move.bonuses.unfamiliar else 0, "no Weapon Familiarity", attack.id),
        *addends_of(move.bonuses.accuracy),
    ]


def dcv_addends(move: Move, shields: Iterable[Addend], *, shield_up: bool = True) -> list[Addend]:
    """`shields` are those that the character's DCV counts."""
    addends = [move.from_maneuver(move.maneuver.dcv if move.maneuver else 0)]
    if move.attack.two_handed or not shield_up:
        addends += [Addend(-each.amount, f"without {each.name}", each.ability) for each in shields]
    return addends


def dc_addends(move: Move, strength: int, strength_id: str = "") -> list[Addend]:
    """What STR and the maneuver add to the dice that are rolled."""
    attack, maneuver = move.rolled, move.maneuver
    minimum = f", minimum {attack.str_minimum}" if attack.str_minimum else ""
    halved = ", halved" if maneuver and maneuver.does("half-str") else ""
    in_the_dice = attack.maneuver and attack.damage
    return [
        Addend(strength_points(move, strength) // POINTS_PER_DC, f"STR {strength}{minimum}{halved}", strength_id),
        move.from_maneuver(maneuver.dc if maneuver and not in_the_dice else 0),
    ]


def talent_groups(move: Move) -> tuple[list[Group], list[Group]]:
    """Damage Classes from Talents and Extra DCs: those that always count, and those that count only at times."""
    style = move.style or move
    bonuses = move.bonuses if move.rolled is move.attack else style.bonuses
    extra = style.bonuses.extra_dc if move.maneuver and move.maneuver.damage else ()
    always = [*(group for group in bonuses.talents if not group.assumed), *extra]
    return always, [*bonuses.occasional, *(group for group in bonuses.talents if group.assumed)]


def advantage_points(move: Move, strength: int, percent: int, most: int) -> int:
    """The Active Points from Advantages bought apart from the attack, which cover no more than it has."""
    if not percent:
        return 0
    attack = move.rolled
    points = Fraction(POINTS_PER_DC * attack.dc) / (1 + attack.advantages) + strength_points(move, strength)
    return max(0, min(most, round_cost(points * percent / 100)))


def odd_dc(move: Move, strength: int, points: int) -> int:
    """The Damage Classes in these further Active Points, with those of STR that were short of one."""
    return (strength_points(move, strength) % POINTS_PER_DC + points) // POINTS_PER_DC
