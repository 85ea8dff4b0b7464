"""Short ways to use Powers at the table. The hero has the id 1 and acts first; the first foe has the id 2."""

from rules import play
from rules.play import Roller, Use
from tests.rules.choosing import buy, mod
from tests.rules.making import stat
from tests.rules.playing import NO_DICE, fight_of, fighter

ORC = fighter(name="Orc")
COSTS_END = mod("costs-endurance", "costs-end-every-phase")
ROLLED = mod("requires-a-roll", "skill-roll", comment="Magic")
MAGIC_14 = buy("power-skill", subject="Magic", levels=3, characteristic="int")


def hero(*abilities, **numbers):
    """SPD 3 and DEX 14, with 50 END."""
    return fighter(stat("spd", 1), stat("dex", 4), stat("end", 30), *abilities, **numbers)


def duel(*abilities, foe=ORC):
    return fight_of(hero(*abilities), foe)


def party(*fighters):
    return play.gathering(*(play.Combatant(id="", ref=each.name, side="player", fighter=each) for each in fighters))


def ward(*details, size=10, **fields):
    return buy("resistant-protection", *details, **{"name": "Ward", "amounts": {"pd": size, "ed": size}} | fields)


def real(**typed):
    """Real dice by the name of the roll. No other roll may be made."""
    return Roller(NO_DICE, {name.replace("_", " "): str(text) for name, text in typed.items()})


def use(fight, ability, *targets, who="1", dice=None, **choices):
    return play.use_power(fight, who, Use(power=ability.id, targets=targets, **choices), dice or real())


def hit(fight, ability, *faces, who="1", target="2", location=None, **choices):
    """Hits with it, and rolls those faces."""
    fight = use(fight, ability, target, who=who, dice=real(to_hit=3, required=3), **choices).fight
    return play.roll_damage(fight, play.thrown(faces), location).fight


def until(fight, segment, who="1", die=NO_DICE):
    """The next time that they are up in that Segment."""
    for _ in range(60):
        fight = play.advance(fight, die).fight
        if (fight.segment, fight.current) == (segment, who):
            return fight
    raise AssertionError(f"{who} is never up in Segment {segment}")


def corrected(fight, who, **numbers):
    for what, value in numbers.items():
        fight = play.correct(fight, who, what, value).fight
    return fight


def chips(who):
    return [each.label for each in who.condition.lasting]


def switched_on(who):
    return [power.name for _, power in who.running]
