"""The odds, against every way in which the dice can fall in a real fight."""

from fractions import Fraction
from itertools import product

import pytest

from rules import play
from rules.play.choosing import attack_of
from rules.play.success import THROWS
from tests.rules.casting import MAGIC_14, ROLLED
from tests.rules.choosing import add, buy, mod
from tests.rules.making import armour
from tests.rules.making import mod as plain_mod
from tests.rules.striking import brawl, choice_of, foe, strike

FOE = foe("Orc", dcv=5, con=3)
AREA = mod("area-of-effect", "radius", levels=4)
SPARK = buy("blast", mod("linked", subject="Bolt"), name="Spark", levels=1)
SCALES = armour("Scales", 2, modifiers=(plain_mod("requires-a-roll", option="11-roll"),))


def bolt(*modifiers, key="blast", dice=1):
    return buy(key, *modifiers, name="Bolt", levels=dice)


def landed(fight):
    """The STUN and BODY to be expected from here, and the chance that the foe ends up Stunned."""
    if not (due := play.damage_due(fight)):
        return fight["2"].condition.stun_lost, fight["2"].condition.body_lost, int(fight["2"].status.stunned)
    ways = product(product(range(1, 7), repeat=due.dice), (1, 2, 3) if due.kind == "killing" else (0,))
    ends = [landed(play.roll_damage(fight, play.thrown(faces), multiplier=times).fight) for faces, times in ways]
    return tuple(Fraction(sum(each), len(ends)) for each in zip(*ends, strict=True))


@pytest.mark.parametrize(
    ("abilities", "target", "other_roll", "picks"),
    [
        ([MAGIC_14, bolt(ROLLED, dice=2)], FOE, "required", {}),
        ([bolt(AREA, key="killing-attack-ranged")], FOE, "", {"metres": 16}),
        ([bolt(mod("area-of-effect", "radius", add("selective"), levels=4))], FOE, "to_hit_2", {"metres": 8}),
        ([bolt(mod("autofire", "3-shots"))], FOE, "", {"shots": 3}),
        ([bolt(), SPARK], FOE, "", {"linked": (SPARK.id,)}),
        ([bolt(mod("reduced-penetration"), dice=2)], FOE, "", {}),
        ([bolt()], foe("Orc", SCALES, con=1), f"defense {SCALES.id}", {}),
    ],
    ids=["casting roll", "area", "selective", "autofire", "linked", "reduced penetration", "armour's roll"],
)
def test_the_odds_are_those_of_the_fight(abilities, target, other_roll, picks):
    start, seen = brawl(*abilities, foes=[target]), {}
    lands, sums = Fraction(0), [Fraction(0)] * 3
    for (rolled, ways), (other, more) in product(THROWS.items(), THROWS.items() if other_roll else [(3, 216)]):
        dice = {other_roll: other} if other_roll else {}
        fight = strike(start, "Bolt", rolled=rolled, dice=dice, die=lambda: 1, **picks).fight
        if play.damage_due(fight):
            weight, alike = Fraction(ways * more, 216**2), (rolled, repr(fight.pending.caught))
            seen[alike] = seen.get(alike) or landed(fight)
            lands, sums = lands + weight, [was + weight * each for was, each in zip(sums, seen[alike], strict=True)]
    attack = attack_of(start["1"], choice_of(start["1"], "Bolt", **picks))
    found = play.odds(attack, target, attacker=start["1"].figures, locations=False)
    assert (found.to_hit, found.stun, found.body, found.to_stun) == (lands, *(each / lands for each in sums))


def test_a_linked_attack_counts_as_often_as_it_makes_its_own_roll():
    """1d6 against 2 ED lets 10/6 STUN through, and 11- is made 5 times in 8."""
    spark = buy("blast", mod("linked", subject="Bolt"), mod("requires-a-roll", "11-roll"), name="Spark", levels=1)
    who = brawl(bolt(), spark)["1"]
    found = play.odds(
        attack_of(who, choice_of(who, "Bolt", linked=(spark.id,))), FOE, attacker=who.figures, locations=False
    )
    assert found.stun == Fraction(10, 6) * (1 + Fraction(5, 8))
