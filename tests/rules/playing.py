"""Short ways to set a scene at the table."""

from dataclasses import replace

from rules import play
from rules.sheet import make_sheet
from tests.rules.making import CAMPAIGN, build_of


def fighter(*abilities, name="Ayla", **numbers):
    build = build_of(*abilities)
    return replace(play.fighter_of(make_sheet(build, CAMPAIGN), build), name=name, **numbers)


def falling(*faces):
    """A die that gives these faces, and fails if it is rolled once more."""
    return iter(faces).__next__


NO_DICE = falling()


def fight_of(*entrants, high=False, die=NO_DICE):
    """A fight just begun. The first entrant is a player's and has the id 1; the rest are foes."""
    fight = play.Fight(high=high)
    for at, each in enumerate(entrants):
        fight = play.add(fight, each, "foe" if at else "player").fight
    return play.begin(fight, die).fight


def swing(fight, attacker, target, rolled=10, **options):
    return play.roll_to_hit(fight, attacker, fight[attacker].fighter.attacks[-1].id, target, rolled, NO_DICE, **options)


def on(fight, times=1):
    for _ in range(times):
        fight = play.advance(fight, NO_DICE).fight
    return fight


def rest(condition, who, seconds):
    alone = play.gathering(play.Combatant(id="", ref="", side="player", fighter=who, condition=condition))
    return play.pass_time(alone, seconds, NO_DICE, resting=True).fight.combatants[0].condition
