"""From an AttackChoice to the one Attack that is rolled, and the choice to start from."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from rules.core.fields import RefusedError
from rules.effects.attacks.attack import Attack
from rules.effects.attacks.choice import AttackChoice, Attacker, LevelSplit
from rules.effects.attacks.damage import LEVELS_PER_DC
from rules.effects.attacks.faults import HELD_BACK, LISTS, NUMBERS, ONE_OF, SWITCHES, faults
from rules.effects.attacks.maneuvers import STRIKE
from rules.effects.attacks.moves import Arsenal
from rules.effects.attacks.options import AttackOptions, attacks_for, maneuvers_for, move_of, options_for, options_of
from rules.effects.attacks.plan import Plan, named
from rules.effects.attacks.sums import attack_from


def chosen_attack(arsenal: Arsenal, attacker: Attacker, choice: AttackChoice) -> Attack:
    """Raises RefusedError, with the cause, for a choice that the rules do not allow."""
    move = move_of(arsenal, attacker, choice)
    if fault := next(faults(choice, options_of(arsenal, attacker, move, choice), move.name), ""):
        raise RefusedError(fault)
    attack = attack_from(Plan(arsenal, attacker, move, choice))
    if choice.off_hand and choice.attacks > 1:
        return replace(attack, off_hand=_other_hand(arsenal, attacker, choice))
    return attack


def _other_hand(arsenal: Arsenal, attacker: Attacker, choice: AttackChoice) -> Attack:
    """With as much of the same choice as goes with that weapon."""
    choice = fitted_choice(arsenal, attacker, replace(choice, attack=choice.off_hand, off_hand=choice.attack))
    return attack_from(Plan(arsenal, attacker, move_of(arsenal, attacker, choice), choice))


def best_attack(attacks: Iterable[Attack]) -> Attack:
    """Of attacks with their sums done: a weapon before a Power or a maneuver, and the bare Strike last."""

    def rank(attack: Attack) -> tuple[int, ...]:
        strikes = attack.harms and not (attack.maneuver and attack.maneuver.does("follows-block", "follows-grab"))
        weapon = "weapons" in attack.classes
        return strikes, attack.source != "str", weapon, not attack.handicapped, weapon and attack.hth, attack.dc

    return max(attacks, key=rank)


def usual_choice(arsenal: Arsenal, attacker: Attacker, choice: AttackChoice) -> AttackChoice:
    """For its attack and maneuver: the levels on OCV, STR's Advantages, and whatever is known to land with it."""
    bare = AttackChoice(attack=choice.attack, thrown=choice.thrown, maneuver=choice.maneuver)
    move = move_of(arsenal, attacker, bare)
    options = options_of(arsenal, attacker, move, bare)
    most = options.most_levels
    known = {each.ability for each in named(group for group in move.bonuses.partners if not group.assumed)}
    return replace(
        bare,
        levels=LevelSplit(ocv=most.ocv) if most.ocv else LevelSplit(dcv=most.dcv),
        advantages=tuple(key for key in options.advantages if arsenal.advantages[key].on_strength),
        linked=tuple(key for key in options.linked if key in known),
    )


def default_choice(arsenal: Arsenal, attacker: Attacker) -> AttackChoice:
    """The best weapon in hand; without one, the best Power or martial strike."""
    choices = [AttackChoice(attack=each.id, thrown=each.thrown) for each in attacks_for(arsenal, attacker)]
    hands = AttackChoice(attack=arsenal.bare_hands.attack.id)
    if hands in choices:
        martial = (key for key in maneuvers_for(arsenal, attacker, hands) if (key, False) in arsenal.by_id)
        choices += [replace(hands, maneuver=key) for key in martial]
    attacks = [chosen_attack(arsenal, attacker, each) for each in choices]
    return usual_choice(arsenal, attacker, choices[attacks.index(best_attack(attacks))])


def _fitted_levels(split: LevelSplit, options: AttackOptions) -> LevelSplit:
    dc = max(0, min(split.dc, options.most_levels.dc))
    dcv = max(0, min(split.dcv, options.flexible_levels - LEVELS_PER_DC * dc))
    ocv = max(0, min(split.ocv, options.most_levels.ocv, options.levels - dcv - LEVELS_PER_DC * dc))
    return LevelSplit(ocv=ocv, dcv=dcv, dc=dc)


def fitted_choice(arsenal: Arsenal, attacker: Attacker, choice: AttackChoice) -> AttackChoice:
    """As much of a remembered or half-changed choice as is allowed now. `chosen_attack` takes the result."""
    if not any((each.id, each.thrown) == (choice.attack, choice.thrown) for each in attacks_for(arsenal, attacker)):
        return default_choice(arsenal, attacker)
    if choice.maneuver not in maneuvers_for(arsenal, attacker, choice):
        choice = replace(choice, maneuver=STRIKE)
    options = options_for(arsenal, attacker, choice)
    kept: dict[str, Any] = {"levels": _fitted_levels(choice.levels, options)}
    for field, (_, least) in NUMBERS.items():
        kept[field] = max(least, min(getattr(choice, field), getattr(options, field)))
    for field, (_, least) in HELD_BACK.items():
        value = getattr(choice, field)
        kept[field] = value if value is not None and least <= value <= getattr(options, field) else None
    for field in LISTS:
        kept[field] = tuple(key for key in getattr(options, field) if key in getattr(choice, field))
    for field in ONE_OF:
        kept[field] = getattr(choice, field) if getattr(choice, field) in getattr(options, field) else ""
    for field in SWITCHES:
        kept[field] = getattr(choice, field) and getattr(options, field)
    return replace(choice, **kept)
