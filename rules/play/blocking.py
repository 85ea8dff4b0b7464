"""A Block: declared beforehand, and rolled against each hand-to-hand attack until one fails."""

from dataclasses import replace

from rules.effects.attacks.attack import Attack
from rules.play.combatant import Combatant, Use
from rules.play.dice import THREE_DICE, Roller
from rules.play.fight import Fight, FightStep, LogLine, public_line
from rules.play.imposing import knock_down
from rules.play.pending import Pending, first_of
from rules.play.success import Check

BLOCK = "block"  # the name of the roll
_EACH_FURTHER_BLOCK = -2


def _after_roll(foe: Combatant, attacker: str, *, success: bool) -> Combatant:
    if not foe.blocking:
        return foe
    stopped = (*foe.blocking.stopped, attacker) if success else foe.blocking.stopped
    return replace(foe, blocking=replace(foe.blocking, stopped=stopped, failed=not success))


def roll_block(
    fight: Fight, who: Combatant, target: str, used: Attack, use: Use, roller: Roller
) -> tuple[Fight, Check | None, list[LogLine]]:
    """The check is None if the target is not Blocking, or cannot Block this."""
    foe = fight[target]
    if not (foe.blocking and foe.can_block) or used.ranged or used.area or used.against_dmcv:
        return fight, None, []
    further = _EACH_FURTHER_BLOCK * len(foe.blocking.stopped)
    ocv = foe.attacks_with(foe.blocking.attack, foe=who.id, modifier=further)
    against = who.attacks_with(used, foe=foe.id, modifier=use.to_hit)
    check = Check("attack", ocv, foe.boost, fight.high, against, values=("OCV", "OCV"), blocks=True)
    check = check.roll(roller.throw(BLOCK, THREE_DICE).total)
    result = f"{foe.name} Blocks it" if check.success else f"{foe.name} fails to Block it"
    whole = f"{result}, rolling {check.text}."
    lines = [LogLine(f"{whole} OCV is {against}.", f"{result}." if foe.npc else whole)]
    rolled = replace(foe, boost=0, blocking=replace(foe.blocking, at=fight.now))
    fight = fight.with_combatant(_after_roll(rolled, who.id, success=check.success))
    maneuver = foe.blocking.attack.maneuver
    if check.success and maneuver and maneuver.does("target-falls"):
        fight, fallen = knock_down(fight, who.id)
        lines += fallen
    return fight, check, lines


def with_block_changed(fight: Fight, pending: Pending, block: Check) -> FightStep:
    """After a card has reversed it. With no Block in its way, the Attack Roll counts as it fell."""
    foe = fight[pending.target]
    if foe.blocking and not block.success:
        foe = replace(foe, blocking=replace(foe.blocking, stopped=foe.blocking.stopped[:-1]))
    check = replace(pending.check, forced=False if block.success else None)
    fight = fight.with_combatant(_after_roll(foe, pending.attacker, success=block.success))
    text = f"{foe.name} Blocks it after all."
    if not block.success:
        text = f"{foe.name}'s Block fails after all, and the attack {'hits' if check.success else 'misses'}."
    return FightStep(
        replace(fight, pending=first_of([replace(pending, block=block, check=check)])), (public_line(text),)
    )
