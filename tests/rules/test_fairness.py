"""Each side against the other, by the exact odds."""

from fractions import Fraction

from rules.effects.combat import Defense
from rules.encounters import Contender, Lineup, flags_of
from tests.rules.casting import COSTS_END, ward
from tests.rules.choosing import buy, mod
from tests.rules.making import levels, stat, weapon
from tests.rules.playing import fighter


def facing(hero, foe, copies=1):
    return Lineup([Contender(hero, "player"), Contender(foe, "foe", copies)], hit_locations=False)


def flagged(lineup):
    return {each.text: each.danger for each in flags_of(lineup)}


def bolt(dice, *details, name="Bolt", **fields):
    return buy("blast", *details, name=name, levels=dice, **fields)


def test_the_chance_to_hit_the_stun_through_and_the_phases_to_drop():
    """11- is 135 in 216. 4d6 average 14, and at least 4, so PD 2 always takes 2. 20 STUN over 7½ a Phase is 3."""
    lineup = facing(fighter(stat("str", 10)), fighter(name="Orc"))
    best = lineup.best(0, 1)
    assert (best.odds.to_hit, best.odds.stun, best.phases_to_drop) == (Fraction(135, 216), 12, 3)
    back = lineup.best(1, 0)
    assert (back.odds.stun, back.phases_to_drop) == (5, 7)


def test_each_target_meets_the_attack_that_drops_it_soonest_with_levels_on_ocv():
    hero = fighter(stat("str", 15), bolt(4, defense="ed"), levels(1, option="with-all-attacks"))
    plated, robed = fighter(stat("pd", 12), name="Plated"), fighter(stat("ed", 12), name="Robed")
    lineup = Lineup([Contender(hero, "player"), Contender(plated, "foe"), Contender(robed, "foe")])
    assert [lineup.best(0, target).blow.attack.name for target in (1, 2)] == ["Bolt", "Strike"]
    assert lineup.best(0, 1).odds.to_hit == Fraction(160, 216)


def test_extra_time_counts_against_an_attack():
    slow = bolt(6, mod("extra-time", "extra-phase"), name="Slow")
    matchups = facing(fighter(slow, bolt(4)), fighter(name="Orc", stun=190, body=100)).matchups(0, 1)
    assert [each.blow.attack.name for each in matchups[:2]] == ["Bolt", "Slow"]
    assert matchups[1].phases_to_drop == 32  # 190 over 19 at 62.5%, every second Phase


def test_a_ward_is_on_unless_it_leaves_an_attack_no_room():
    def pd_of(*abilities):
        return facing(fighter(*abilities), fighter(name="Orc")).ready[0].figures.pd.total

    assert pd_of(ward(COSTS_END)) == 12
    assert pd_of(buy("multipower", ward(), bolt(6), amounts={"reserve": 30})) == 2
    assert pd_of(buy("multipower", ward(), bolt(6), amounts={"reserve": 60})) == 12


def test_what_takes_no_stun_is_dropped_by_its_body():
    best = facing(fighter(bolt(8)), fighter(name="Bones", takes_stun=False, can_be_stunned=False)).best(0, 1)
    assert (best.by_body, best.stuns, best.phases_to_drop) == (True, False, 3)  # 10 over 6 at 62.5%


def test_nobody_can_hurt_it():
    assert flagged(facing(fighter(), fighter(name="Golem", pd=Defense(12)))) == {
        "Nobody can hurt Golem.": True,
        "Ayla can hurt nobody.": True,
    }


def test_one_who_recovers_faster_than_the_other_side_hurts_is_flagged_until_there_are_enough_of_them():
    """2d6 get 20/36 past PD 8: at 62.5%, twice a Turn, that is 0.7 STUN."""
    knight, rat = fighter(stat("pd", 6)), fighter(name="Rat")
    assert flagged(facing(knight, rat)) == {
        "Ayla can hardly be hurt: all together take 0.7 STUN a Turn, against REC 4.": False
    }
    assert flagged(facing(knight, rat, copies=6)) == {}


def test_one_blow_stuns_when_half_of_its_hits_pass_con_and_drops_when_its_average_takes_all():
    def flags(dice):
        return flagged(facing(fighter(), fighter(bolt(dice), name="Ogre")))

    assert flags(3) == {}
    assert flags(4) == {"Ogre Stuns Ayla in one blow.": True}
    assert flags(7) == {"Ogre drops Ayla in one blow.": True}


def test_an_attack_past_the_limit_of_exact_odds_is_weighed_roughly():
    best = facing(fighter(weapon("Comet", 60, key="blast")), fighter(name="Orc")).best(0, 1)
    assert (best.rough, best.drops) == (True, True)


def test_one_side_alone_has_no_flags():
    assert flags_of(Lineup([Contender(fighter(), "player")])) == []


def test_a_companion_is_not_flagged_for_being_harmless():
    owl, wall = fighter(name="Owl"), fighter(stat("pd", 50), name="Wall")
    for companion in (False, True):
        lineup = Lineup([Contender(owl, "player", companion=companion), Contender(wall, "foe")])
        assert ("Owl can hurt nobody." in flagged(lineup)) != companion
