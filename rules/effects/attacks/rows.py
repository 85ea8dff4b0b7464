"""Attacks as the sheet lists them: each alone, and then the usual combinations."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from rules.core.frozen import replace
from rules.core.memo import remembered
from rules.costs.working import Step
from rules.effects.attacks.addends import talent_groups
from rules.effects.attacks.attack import Attack
from rules.effects.attacks.choice import AttackChoice, Attacker, LevelSplit
from rules.effects.attacks.maneuvers import why_not
from rules.effects.attacks.moves import Arsenal, Move
from rules.effects.attacks.options import most_levels
from rules.effects.attacks.plan import Plan, named
from rules.effects.attacks.sums import attack_from
from rules.effects.characteristics import Values
from rules.effects.scope import addends_of, sum_text

_MOST_COMBINATIONS = 40


@dataclass(frozen=True)
class AttackLine:
    """An attack with no level assigned, and with all that can go to each job. None: there are none for that job."""

    attack: Attack
    name: str  # of a combination, without the attack's
    to_ocv: Attack | None
    to_dcv: Attack | None
    to_damage: Attack | None
    combinations: "tuple[AttackLine, ...]" = ()
    lacks_element: bool = False  # a martial maneuver that bare hands cannot use, or a weapon that none can


def attacker_of(arsenal: Arsenal, values: Values, stowed: frozenset[str]) -> Attacker:
    raised = {bonus.source.id for bonus in values.stacked("dcv")}
    return Attacker(
        strength=values.most["str"],
        ocv=values.own["ocv"] + sum(bonus.amount for bonus in arsenal.general(values, "ocv")),
        dcv=values.most["dcv"],
        omcv=values.most["omcv"],
        unavailable=stowed | {each.ability for each in arsenal.shields if each.ability not in raised},
    )


def attackers_of(arsenal: Arsenal, values: Values, in_use: dict[str, Values]) -> dict[str, Attacker]:
    """With every Power on, by the id of the attack. `in_use` is from `Values.while_using`."""
    stowed = frozenset(move.attack.id for move in arsenal.moves if not move.attack.carried)
    usual, ids = attacker_of(arsenal, values, stowed), (move.attack.id for move in arsenal.moves)
    return {key: attacker_of(arsenal, in_use[key], stowed) if key in in_use else usual for key in ids}


def attack_rows(arsenal: Arsenal, attackers: dict[str, Attacker]) -> tuple[Attack, ...]:
    # The rest of the arsenal, which does not change when another attack does.
    shared = replace(arsenal, moves=())
    held = (move for move in arsenal.moves if move.attack.id and not move.attack.thrown)
    return tuple(_row(move.attack, move, shared, attackers[move.attack.id]) for move in held)


@remembered
def _row(attack: Attack, move: Move, arsenal: Arsenal, attacker: Attacker) -> Attack:
    row = attack_from(Plan(arsenal, attacker, move, AttackChoice(attack=attack.id)))
    levels = tuple(addends_of(move.levels))
    return replace(
        row,
        shots=attack.shots,
        level_sources=levels,
        working=(*row.working, Step("Levels", sum_text(levels))) if levels else row.working,
        occasional_dc=tuple(addends_of([replace(group, assumed=False) for group in talent_groups(move)[1]])),
    )


def _line(plan: Plan, name: str, row: Attack | None = None) -> AttackLine:
    def with_levels(split: LevelSplit) -> Attack | None:
        return attack_from(replace(plan, choice=replace(plan.choice, levels=split))) if split != LevelSplit() else None

    most = most_levels(plan.bought)
    to_each = (LevelSplit(ocv=most.ocv), LevelSplit(dcv=most.dcv), LevelSplit(dc=most.dc))
    to_ocv, to_dcv, to_damage = map(with_levels, to_each)
    return AttackLine(row or attack_from(plan), name, to_ocv, to_dcv, to_damage)


def _combinations(plan: Plan) -> Iterator[AttackLine]:
    """A maneuver that does the same with the weapon as without is left to its own row."""
    arsenal, move = plan.arsenal, plan.bought
    if move.attack.source in ("weapon", "power") and move.attack.carried:
        for style in arsenal.martial_maneuvers:
            made = move.made_with(style)
            differs = made.rolled is move.attack or (made.levels != style.levels and style.attack.ocv is not None)
            if differs and not why_not(move, style):
                yield _line(replace(plan, bought=made), f"with {style.name}")
    if move.attack.damage and not move.maneuver:
        for each in named(group for group in move.bonuses.advantages if not group.assumed):
            yield _line(replace(plan, choice=replace(plan.choice, advantages=(each.ability,))), f"with {each.name}")


def _lacks_element(arsenal: Arsenal, move: Move) -> bool:
    if not move.attack.hth:
        return False
    if move.maneuver:
        return bool(why_not(arsenal.bare_hands, move))
    if move.bonuses.martial or "weapons" not in move.attack.classes:
        return False
    return any(each.maneuver and each.maneuver.with_weapon for each in arsenal.martial_maneuvers)


@remembered
def attack_lines(arsenal: Arsenal, attackers: dict[str, Attacker], rows: tuple[Attack, ...]) -> list[AttackLine]:
    """`rows` are from `attack_rows`. These are worked out only when a sheet is shown, and not at each keystroke."""
    lines, room = [], _MOST_COMBINATIONS
    for row in rows:
        move = arsenal.by_id[row.id, False]
        plan = Plan(arsenal, attackers[row.id], move, AttackChoice(attack=row.id))
        combinations = tuple(islice(_combinations(plan), room))
        room -= len(combinations)
        lacking = _lacks_element(arsenal, move)
        lines.append(replace(_line(plan, row.name, row), combinations=combinations, lacks_element=lacking))
    return lines
