"""What may be picked for an attack, so that a page offers nothing that would be refused."""

from dataclasses import dataclass, replace

from rules.core.fields import RefusedError
from rules.effects.attacks.attack import Attack
from rules.effects.attacks.choice import MOST_PUSH, AttackChoice, Attacker, LevelSplit
from rules.effects.attacks.damage import LEVELS_PER_DC
from rules.effects.attacks.maneuvers import STRIKE, combined, standard, standard_moves_of, why_not
from rules.effects.attacks.moves import Arsenal, Move
from rules.effects.attacks.placed_shots import aims
from rules.effects.attacks.plan import Plan, named
from rules.effects.attacks.reach import maximum_range
from rules.effects.scope import Addend, total_of

MOST_ATTACKS = 10
MOST_METRES = 100_000
MOST_VELOCITY = 1000


@dataclass(frozen=True, kw_only=True)
class AttackOptions:
    """Named as the fields of an AttackChoice. A number is the most allowed; what does not apply is 0, 1 or empty."""

    levels: int  # in all
    most_levels: LevelSplit  # for each job
    flexible_levels: int  # for DCV and damage together
    talents: dict[str, str]  # names by id
    range_levels: dict[str, str]
    aim_levels: dict[str, str]
    advantages: dict[str, str]
    linked: dict[str, str]
    metres: int
    set: bool
    brace: bool
    velocity: int
    carried: bool
    aim: dict[str, str]
    attacks: int
    off_hand: dict[str, str]
    shots: int
    sprayed: int
    push: int
    shield: bool  # whether there is one to use or not
    strength: int
    dice: int


def _why_not_now(move: Move, attacker: Attacker) -> str:
    attack, maneuver = move.attack, move.maneuver
    if attack.id in attacker.unavailable:
        return f"{attack.name} is not at hand."
    if move.bonuses.follows:
        return f"{attack.name} is Linked, so it is used only with its partner."
    if maneuver and maneuver.does("follows-block") and "block" not in attacker.after:
        return f"{attack.name} must follow a Block."
    if maneuver and maneuver.does("follows-grab") and "grab" not in attacker.after:
        return f"{attack.name} must follow a Grab."
    return ""


def attacks_for(arsenal: Arsenal, attacker: Attacker) -> list[Attack]:
    """As bought: bare hands, weapons and Powers. A weapon that can be thrown is there twice."""
    return [each.attack for each in arsenal.moves if not each.maneuver and not _why_not_now(each, attacker)]


def _attack(arsenal: Arsenal, attacker: Attacker, choice: AttackChoice) -> Move:
    move = arsenal.by_id.get((choice.attack, choice.thrown))
    if move is None or move.maneuver:
        raise RefusedError("There is no such attack.")
    if cause := _why_not_now(move, attacker):
        raise RefusedError(cause)
    return move


def maneuvers_for(arsenal: Arsenal, attacker: Attacker, choice: AttackChoice) -> dict[str, str]:
    """Names by key or id, for the chosen attack: Strike, the martial ones, then the other standard ones."""
    move = _attack(arsenal, attacker, choice)
    styles = (*arsenal.martial_maneuvers, *standard_moves_of(arsenal).values())
    allowed = (each for each in styles if not why_not(move, each) and not _why_not_now(each, attacker))
    return {STRIKE: standard(STRIKE).name} | {each.attack.id: each.name for each in allowed}


def move_of(arsenal: Arsenal, attacker: Attacker, choice: AttackChoice) -> Move:
    move = _attack(arsenal, attacker, choice)
    if choice.maneuver == STRIKE:
        return move
    style = arsenal.by_id.get((choice.maneuver, False)) or standard_moves_of(arsenal).get(choice.maneuver)
    if style is None or not style.maneuver:
        raise RefusedError("There is no such maneuver.")
    if cause := why_not(move, style) or _why_not_now(style, attacker):
        raise RefusedError(cause)
    return combined(move, style)


def _names(addends: list[Addend], attacker: Attacker) -> dict[str, str]:
    return {each.ability: each.name for each in addends if each.ability not in attacker.unavailable}


def most_levels(move: Move) -> LevelSplit:
    maneuver, flexible = move.maneuver, total_of(move.flexible_levels)
    adds_damage = move.rolled.harms or bool(maneuver and maneuver.damage in ("str", "weapon"))
    return LevelSplit(
        ocv=0 if maneuver and maneuver.ocv is None else total_of(move.levels),
        dcv=flexible,
        dc=flexible // LEVELS_PER_DC if adds_damage else 0,
    )


def _fewer_dice(move: Move) -> int:
    attack, damage = move.attack, move.attack.damage
    if not damage or attack.source != "power" or attack.full_power or move.rolled is not attack:
        return 0
    return max(0, damage.dice if damage.half_die or damage.pips > 0 else damage.dice - 1)


def _one_handed(attack: Attack) -> bool:
    return "weapons" in attack.classes and not (attack.two_handed or attack.thrown or attack.area)


def _off_hand(plan: Plan) -> dict[str, str]:
    """The weapons that could strike every second blow. The same one again stands for a pair."""
    attack = plan.move.attack
    if not (plan.knows("two-weapons") and _one_handed(attack)):
        return {}
    others = (each for each in attacks_for(plan.arsenal, plan.attacker) if _one_handed(each) and each.hth == attack.hth)
    return {each.id: each.name for each in others if each.id != attack.id} | {attack.id: f"A second {attack.name}"}


def _farthest(plan: Plan) -> int:
    """A naked Advantage may be one that lengthens it."""
    if any(not each.on_strength for each in plan.advantages):
        return MOST_METRES
    return min(maximum_range(plan.move.attack, plan.attacker.strength) or MOST_METRES, MOST_METRES)


def options_of(arsenal: Arsenal, attacker: Attacker, move: Move, choice: AttackChoice) -> AttackOptions:
    maneuver, rolled, bonuses = move.maneuver, move.rolled, move.bonuses
    strikes = rolled is move.attack and rolled.damage is not None
    advantages = _names(named(bonuses.advantages), attacker) if strikes else {}
    used = tuple(key for key in choice.advantages if key in advantages)
    plan = Plan(arsenal, attacker, move, replace(choice, advantages=used, dice=None))
    attack = plan.move.attack
    attacking = not maneuver or maneuver.is_attack
    ranged = attacking and not attack.hth
    penalised = ranged and attack.range_modifier != "none"
    shots = attack.shots if strikes else 1
    alone = bool(maneuver and maneuver.does("extra-segment", "escape"))
    held_back = choice.strength is not None or choice.dice is not None
    partners = _names(named(bonuses.partners), attacker) if strikes else {}
    penalty_levels = _names(named(bonuses.range_levels), attacker)
    several = attacking and not alone
    aimed = attacking and plan.move.rolled.takes_location
    moving = bool(maneuver and maneuver.velocity_divisor and maneuver.damage)
    fastest = MOST_VELOCITY if choice.carried or attacker.speed is None else min(attacker.speed, MOST_VELOCITY)
    return AttackOptions(
        levels=total_of(move.levels),
        most_levels=most_levels(move),
        flexible_levels=total_of(move.flexible_levels),
        talents=_names(plan.occasional, attacker) if rolled.damage else {},
        range_levels=penalty_levels if penalised else {},
        aim_levels=penalty_levels if aimed and choice.aim in aims() else {},
        advantages=advantages,
        linked={key: name for key, name in partners.items() if key != attack.id},
        metres=_farthest(plan) if ranged else 0,
        set=ranged,
        brace=penalised,
        velocity=fastest if moving else 0,
        carried=moving,
        aim={name: f"{name}, {each.ocv} OCV" for name, each in aims().items() if aimed},
        attacks=MOST_ATTACKS if several else 1,
        off_hand=_off_hand(plan) if several and strikes else {},
        shots=shots,
        sprayed=MOST_METRES if min(shots, choice.shots) > 1 and choice.attacks <= 1 and not attack.area else 0,
        push=MOST_PUSH if (rolled.adds_str or rolled.effort) and attacker.has_end and not held_back else 0,
        shield=bool(plan.shields) and not attack.two_handed,
        strength=max(0, attacker.strength - 1) if rolled.adds_str else 0,
        dice=_fewer_dice(move),
    )


def options_for(arsenal: Arsenal, attacker: Attacker, choice: AttackChoice) -> AttackOptions:
    """For the choice's attack and maneuver. Its Advantages, its shots and holding back open or close a few more."""
    return options_of(arsenal, attacker, move_of(arsenal, attacker, choice), choice)
