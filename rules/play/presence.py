"""Presence Attacks. They take no time."""

from collections.abc import Collection
from dataclasses import replace

from rules.core.fields import RefusedError
from rules.core.time_chart import TURN
from rules.effects.combat.strength import dice
from rules.play.actions import check_able
from rules.play.combatant import Combatant
from rules.play.dice import Dice, Roller
from rules.play.fight import Fight, FightStep, line_hiding_npc_numbers, public_line
from rules.play.lasting.states import AWE_LEVELS, Awe

PRESENCE = "presence"  # the name of the roll
_POINTS_PER_LEVEL = 10


def presence_dice(who: Combatant, extra: int = 0) -> Dice:
    """`extra` is the dice that the GM adds or takes away, as for a good speech or for being in combat."""
    whole, half = divmod(int(2 * (dice(who.figures.pre) + extra)), 2)
    if whole < 0 or not (whole or half):
        raise RefusedError(f"That leaves {who.name} no dice for a Presence Attack.")
    return Dice(whole, bool(half))


def _awed(who: Combatant, target: Combatant, level: int) -> Combatant:
    """Of two Presence Attacks before their Phase, the stronger counts."""
    if earlier := next(iter(target.condition.lasting.awe), None):
        target = target.swapping(earlier, None)
        if not earlier.begun:
            level = max(level, earlier.level)
    awe = Awe(level=level, of=who.id, by=who.name, remaining=TURN + 1)
    if target.holding:
        left = min(target.left, awe.halves_left)
        target = replace(target, left=left, holding=left > 0)
    return target.under(awe)


def presence_attack(
    fight: Fight,
    attacker: str,
    targets: Collection[str],
    roller: Roller,
    *,
    extra: int = 0,
    bystanders: Collection[str] = (),
) -> FightStep:
    who = fight[attacker]
    check_able(who)
    if not targets or attacker in (*targets, *bystanders):
        raise RefusedError("Choose someone else as the target.")
    thrown = roller.throw(PRESENCE, presence_dice(who, extra))
    numbers = f"{thrown}, counting a modifier of {extra:+}d6" if extra else str(thrown)
    lines = [line_hiding_npc_numbers(who, f"{who.name} makes a Presence Attack", numbers)]
    for target in [fight[key] for key in dict.fromkeys((*targets, *bystanders))]:
        margin = thrown.total - max(target.figures.pre, target.figures.ego)
        level = min(margin // _POINTS_PER_LEVEL, len(AWE_LEVELS) - 1)
        if target.id not in targets:  # a bystander
            level -= 1
        if level < 0 or target.figures.kind.mindless or target.status.knocked_out or target.status.dead:
            lines.append(public_line(f"{target.name} is unmoved."))
            continue
        fight = fight.with_combatant(_awed(who, target, level))
        lines.append(public_line(f"{target.name} is {AWE_LEVELS[level].lower()}."))
    return FightStep(fight, tuple(lines))
