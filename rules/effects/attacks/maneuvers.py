"""The maneuvers that everyone has, and which maneuver goes with which attack."""

from fractions import Fraction
from functools import cache

from rules.catalogue.effects.actions import ManeuverEffect
from rules.catalogue.tables import StandardManeuver, tables
from rules.core.rounding import round_cost
from rules.effects.attacks.attack import Attack
from rules.effects.attacks.bought import as_maneuver
from rules.effects.attacks.moves import Arsenal, Move

# Those that an AttackChoice has a field or a default for.
STRIKE, SET, BRACE, MULTIPLE_ATTACK = "strike", "set", "brace", "multiple-attack"


@cache
def standard(key: str) -> StandardManeuver:
    return next(each for each in tables().maneuvers if each.key == key)


@cache
def standard_moves() -> dict[str, Move]:
    """By key. A Strike is the attack alone, and so is not among them."""
    found = {}
    for row in tables().maneuvers:
        if row.goes_with != "maneuver" and row.key != STRIKE:
            named = Attack(id=row.key, name=row.name, source="maneuver", any_range=row.goes_with == "any-attack")
            found[row.key] = Move(as_maneuver(named, row.effect))
    return found


def standard_moves_of(arsenal: Arsenal) -> dict[str, Move]:
    """Those that its kind of sheet can make."""
    keys = arsenal.kind.maneuvers
    return standard_moves() if keys is None else {key: standard_moves()[key] for key in keys}


def is_martial(move: Move) -> bool:
    """Whether its maneuver is one that was bought."""
    attack = (move.style or move).attack
    return bool(attack.maneuver and attack.entry)


def why_not(move: Move, style: Move) -> str:
    """Why the attack cannot be made with the maneuver. Empty if it can."""
    attack, maneuver = move.attack, style.maneuver
    unfit = f"{style.name} cannot be made with {'bare hands' if attack.source == 'str' else attack.name}."
    if maneuver is None or attack.maneuver:
        return unfit
    if style.attack.any_range and not is_martial(style):
        return ""
    if attack.uses_omcv:
        return unfit
    if maneuver.does("dodge"):
        return ""  # the attack is only kept in hand, for its levels
    if maneuver.ranged == attack.hth and not style.attack.any_range:
        return unfit
    if attack.hth and attack.source != "str" and not maneuver.with_weapon:
        return unfit
    if attack.hth and not attack.adds_str and "weapons" not in attack.classes:
        return unfit
    if is_martial(style) and not move.bonuses.martial:
        what = attack.name if "weapons" in attack.classes else "Empty Hand"
        return f"{style.name} needs a Weapon Element for {what}."
    return ""


def combined(move: Move, style: Move) -> Move:
    """A martial maneuver with bare hands is an attack of its own, which levels with Strike do not cover."""
    if move.attack.source == "str" and is_martial(style):
        return style
    return move.made_with(style)


def damage_to_attacker(maneuver: ManeuverEffect | None, done: int, *, target_moved: bool = True) -> int:
    """Of the STUN or the BODY rolled, what the attacker takes before their own defenses."""
    if maneuver and maneuver.does("takes-a-third"):
        return round_cost(Fraction(done, 3))
    if maneuver and maneuver.does("takes-half-or-all"):
        return round_cost(Fraction(done, 2)) if target_moved else done
    return 0
