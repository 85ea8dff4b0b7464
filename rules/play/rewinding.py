"""Keeping what a roll's result changed, so that a card can put the other result in its place."""

from dataclasses import replace

from rules.play.fight import Fight, FightStep
from rules.play.open_roll import Casting, OpenRoll
from rules.play.success import Check


def left_open(
    rolled: Fight, result: FightStep, combatant: str, check: Check | None, casting: Casting | None = None
) -> FightStep:
    """`rolled` is the fight once the dice had fallen, and `result` is what followed from them."""
    if check is None or not rolled.turn:
        return result
    who, fight = rolled[combatant], result.fight
    changed = [each.id for each in rolled.combatants if each.condition != fight[each.id].condition]
    roll = OpenRoll(
        who=combatant,
        check=check,
        casting=casting,
        stance=who.stance,
        underway=who.underway,
        before={key: rolled[key].condition for key in changed},
        after={key: fight[key].condition for key in changed},
    )
    return FightStep(replace(fight, open_roll=roll), result.log)


def still_open(fight: Fight) -> OpenRoll | None:
    """None once anyone whom it changed has been changed again, as that would be lost."""
    roll = fight.open_roll
    if roll and all(fight[key].condition == condition for key, condition in roll.after.items()):
        return roll
    return None


def rewound(fight: Fight, roll: OpenRoll) -> Fight:
    """As it was when the dice had just fallen."""
    for key, condition in roll.before.items():
        fight = fight.with_combatant(replace(fight[key], condition=condition))
    who = replace(fight[roll.who], stance=roll.stance, underway=roll.underway)
    if casting := roll.casting:
        tried = tuple(each for each in who.tried if each != casting.use.power)
        return replace(fight.with_combatant(replace(who, tried=tried)), pending=None)
    return fight.with_combatant(replace(who, dived_at=0))
