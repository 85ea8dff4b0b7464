"""Keeping what a roll's result changed, so that a card can put the other result in its place."""

from dataclasses import fields, replace

from rules.play.combatant import Combatant
from rules.play.fight import Fight, FightStep
from rules.play.open_roll import Casting, Footing, OpenRoll
from rules.play.success import Check

_FIELDS = [each.name for each in fields(Footing)]


def _footing(who: Combatant) -> Footing:
    return Footing(**{name: getattr(who, name) for name in _FIELDS})


def _changed(roll: OpenRoll, combatant: str) -> list[str]:
    return [name for name in _FIELDS if getattr(roll.before[combatant], name) != getattr(roll.after[combatant], name)]


def left_open(
    rolled: Fight, result: FightStep, combatant: str, check: Check | None, casting: Casting | None = None
) -> FightStep:
    """`rolled` is the fight once the dice had fallen, and `result` is what followed from them."""
    if check is None or not rolled.turn:
        return result
    before, after = ({each.id: _footing(each) for each in fight.combatants} for fight in (rolled, result.fight))
    changed = [key for key in before if key in after and before[key] != after[key]]
    roll = OpenRoll(
        who=combatant,
        check=check,
        casting=casting,
        before={key: before[key] for key in changed},
        after={key: after[key] for key in changed},
    )
    return FightStep(replace(result.fight, open_roll=roll), result.log)


def still_open(fight: Fight) -> OpenRoll | None:
    """None once anything that it changed has been changed again, as that would be lost."""
    if not (roll := fight.open_roll):
        return None
    for key, after in roll.after.items():
        if any(getattr(fight[key], name) != getattr(after, name) for name in _changed(roll, key)):
            return None
    return roll


def rewound(fight: Fight, roll: OpenRoll) -> Fight:
    """As it was when the dice had just fallen."""
    for key, before in roll.before.items():
        as_it_was = {name: getattr(before, name) for name in _changed(roll, key)}
        fight = fight.with_combatant(replace(fight[key], **as_it_was))
    return replace(fight, pending=None) if roll.casting else fight
