"""What may be picked for an attack, so that a page offers nothing that would be refused."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from rules.core.fields import RefusedError
from rules.effects.attacks.attack import Attack
from rules.effects.attacks.choice import MOST_PUSH, AttackChoice, Attacker, LevelSplit
from rules.effects.attacks.damage import LEVELS_PER_DC
from rules.effects.attacks.maneuvers import STRIKE, combined, standard, standard_moves, why_not
from rules.effects.attacks.moves import Arsenal, Move
from rules.effects.attacks.plan import Plan, named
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
    advantages: dict[str, str]
    linked: dict[str, str]
    metres: int
    set: bool
    brace: bool
    velocity: int
    attacks: int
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
    styles = (*arsenal.martial_maneuvers, *standard_moves().values())
    allowed = (each for each in styles if not why_not(move, each) and not _why_not_now(each, attacker))
    return {STRIKE: standard(STRIKE).name} | {each.attack.id: each.name for each in allowed}


def move_of(arsenal: Arsenal, attacker: Attacker, choice: AttackChoice) -> Move:
    move = _attack(arsenal, attacker, choice)
    if choice.maneuver == STRIKE:
        return move
    style = arsenal.by_id.get((choice.maneuver, False)) or standard_moves().get(choice.maneuver)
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


def options_of(arsenal: Arsenal, attacker: Attacker, move: Move, choice: AttackChoice) -> AttackOptions:
    maneuver, rolled, bonuses = move.maneuver, move.rolled, move.bonuses
    strikes = rolled is move.attack and rolled.damage is not None
    advantages = _names(named(bonuses.advantages), attacker) if strikes else {}
    used = tuple(key for key in choice.advantages if key in advantages)
    plan = Plan(arsenal, attacker, move, replace(choice, advantages=used, dice=None))
    attack, attacking = plan.move.attack, not maneuver or maneuver.is_attack
    ranged = attacking and not attack.hth
    penalised = ranged and attack.range_modifier != "none"
    shots = attack.shots if strikes else 1
    alone = bool(maneuver and maneuver.does("extra-segment", "escape"))
    held_back = choice.strength is not None or choice.dice is not None
    partners = _names(named(bonuses.partners), attacker) if strikes else {}
    return AttackOptions(
        levels=total_of(move.levels),
        most_levels=most_levels(move),
        flexible_levels=total_of(move.flexible_levels),
        talents=_names(plan.occasional, attacker) if rolled.damage else {},
        range_levels=_names(named(bonuses.range_levels), attacker) if penalised else {},
        advantages=advantages,
        linked={key: name for key, name in partners.items() if key != attack.id},
        metres=MOST_METRES if ranged else 0,
        set=ranged,
        brace=penalised,
        velocity=MOST_VELOCITY if maneuver and maneuver.velocity_divisor and maneuver.damage else 0,
        attacks=MOST_ATTACKS if attacking and not alone else 1,
        shots=shots,
        sprayed=MOST_METRES if min(shots, choice.shots) > 1 else 0,
        push=MOST_PUSH if (rolled.adds_str or rolled.effort) and not held_back else 0,
        shield=bool(plan.shields) and not attack.two_handed,
        strength=max(0, attacker.strength - 1) if rolled.adds_str else 0,
        dice=_fewer_dice(move),
    )


def options_for(arsenal: Arsenal, attacker: Attacker, choice: AttackChoice) -> AttackOptions:
    """For the choice's attack and maneuver. Its Advantages, its shots and holding back open or close a few more."""
    return options_of(arsenal, attacker, move_of(arsenal, attacker, choice), choice)


def _level_faults(split: LevelSplit, options: AttackOptions, name: str) -> Iterator[str]:
    if min(split.ocv, split.dcv, split.dc) < 0:
        yield "Levels cannot be fewer than none."
    if split.ocv + split.flexible > options.levels:
        yield f"That takes {split.ocv + split.flexible} levels, and {name} has {options.levels or 'none'}."
    if split.flexible > options.flexible_levels:
        yield f"Of the levels with {name}, {options.levels - options.flexible_levels} can go only to OCV."
    if split.ocv > options.most_levels.ocv:
        yield f"{name} makes no Attack Roll, so levels cannot go to OCV."
    if split.dc > options.most_levels.dc:
        yield f"Levels add no damage to {name}."


# By field: its name in a refusal, and the least that it can be.
NUMBERS = {
    "metres": ("The range", 0),
    "velocity": ("The velocity", 0),
    "attacks": ("The number of attacks", 1),
    "shots": ("The number of shots", 1),
    "sprayed": ("The distance sprayed", 0),
    "push": ("Pushing", 0),
}
HELD_BACK = {"strength": ("Less STR", 1), "dice": ("A smaller number of dice", 1)}
LISTS = {"talents": "Talent", "range_levels": "Penalty Skill Level", "advantages": "Advantage", "linked": "Power"}
SWITCHES = {"set": "Set", "brace": "Brace"}


def faults(choice: AttackChoice, options: AttackOptions, name: str) -> Iterator[str]:
    """Each way in which the choice goes beyond the options."""
    yield from _level_faults(choice.levels, options, name)
    for field, (what, least) in (NUMBERS | HELD_BACK).items():
        value, most = getattr(choice, field), getattr(options, field)
        if value is not None and not least <= value <= most:
            offered = most > least or (field in HELD_BACK and most)
            yield f"{what} must be from {least} to {most:,}." if offered else f"{what} is no choice with {name}."
    for field, what in LISTS.items():
        picked = getattr(choice, field)
        if len(set(picked)) < len(picked):
            yield f"A {what} counts only once."
        if not set(picked) <= getattr(options, field).keys():
            yield f"That {what} does not go with {name}."
    for field, what in SWITCHES.items():
        if getattr(choice, field) and not getattr(options, field):
            yield f"{what} is no help to {name}."
