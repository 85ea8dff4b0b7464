"""Missed me! and Success on a casting roll, a dive, or the roll against someone inside an area."""

from dataclasses import replace

from rules.core.fields import RefusedError
from rules.play.aborting import after_dive
from rules.play.card_effects import card_on_roll
from rules.play.cards import Card
from rules.play.dice import Die, Roller
from rules.play.fight import Fight, FightStep, public_line
from rules.play.going_off import carry_on
from rules.play.rewinding import rewound, still_open
from rules.play.success import Check


def card_on_open_roll(card: Card, fight: Fight, die: Die) -> FightStep:
    """What was paid stays paid. All that followed from the roll is taken back, and the other result follows."""
    if not (roll := still_open(fight)):
        raise RefusedError("It is too late: that roll has already taken effect.")
    check = card_on_roll(card, roll.check)
    fight = rewound(fight, roll)
    what = "roll" if roll.casting else "dive"
    result = "succeeds" if check.success else "fails"
    line = public_line(f"{fight[roll.who].name}'s {what} {result} after all.")
    if roll.casting:
        return carry_on(fight, roll.who, roll.casting, check, Roller(die), [line])
    return after_dive(fight, roll.who, check, line)


def rolls_inside_area(fight: Fight) -> dict[str, Check]:
    """By the id of whomever each was made against, from when the area lands until its damage."""
    pending = fight.pending
    if not (pending and pending.check.success and pending.to_come is None):
        return {}
    return {each.id: each.check for each in pending.caught if each.check and fight[each.id].dived_at != fight.now}


def card_inside_area(card: Card, fight: Fight, on: str) -> FightStep:
    pending, rolled = fight.pending, rolls_inside_area(fight).get(on)
    if not pending or not rolled:
        raise RefusedError(f"No roll against {fight[on].name} is still open.")
    check = card_on_roll(card, rolled)
    caught = tuple(
        replace(each, check=check, spared=not check.success) if each.id == on else each for each in pending.caught
    )
    line = public_line(f"{fight[on].name} is {'hit' if check.success else 'missed'} after all.")
    return FightStep(replace(fight, pending=replace(pending, caught=caught)), (line,))
