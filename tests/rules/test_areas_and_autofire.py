"""Attacks with several targets or several hits. Everyone has 2 PD and 2 ED."""

import pytest

from rules import play
from rules.core.fields import RefusedError
from rules.effects.combat import Defense
from tests.rules.casting import MAGIC_14, ROLLED, chips, real
from tests.rules.choosing import add, buy, mod
from tests.rules.playing import NO_DICE, falling
from tests.rules.striking import brawl, damage, foe, lost, said, strike


def ball(*adders, dice=3, key="blast", metres=8, more=()):
    area = mod("area-of-effect", "radius", *map(add, adders), levels=metres)
    return buy(key, area, *more, name="Ball", levels=dice)


def test_an_area_is_aimed_at_the_spot_and_hits_all_inside_with_no_hit_location():
    start = brawl(ball(), foes=[foe("Orc", dcv=20), foe("Imp"), foe("Rat")])
    fight = damage(strike(start, "Ball", at="231", rolled=11, metres=8).fight, 6, 5, 1, location=3)
    assert [lost(fight, who) for who in "1234"] == [(10, 1), (10, 1), (10, 1), (0, 0)]
    assert not strike(start, "Ball", rolled=12, metres=8, die=falling(1)).fight.pending.check.success
    assert strike(start, "Ball", rolled=14, metres=2).fight.pending.check.success


def test_a_miss_strays_and_hits_whoever_is_there():
    step = strike(brawl(ball(), ocv=5), "Ball", at="23", rolled=11, metres=20, die=falling(4))
    assert "hits DCV 1 or less. DCV is 3. It lands 4m from the spot, short." in said(step)
    assert play.damage_due(step.fight) is None
    fight = damage(play.cover(step.fight, ("4",), {}, real()).fight, 4, 4, 4)
    assert [lost(fight, who) for who in "234"] == [(0, 0), (0, 0), (10, 1)]


def test_an_area_whose_casting_roll_fails_hits_nobody():
    fight = strike(brawl(MAGIC_14, ball(more=[ROLLED])), "Ball", at="23", dice={"required": 17}).fight
    assert (fight.pending, fight["1"].left, fight["1"].status.end) == (None, 0, 48)


def test_killing_damage_in_an_area_takes_half_a_die_for_its_multiplier():
    fight = strike(brawl(ball(key="killing-attack-ranged", dice=1)), "Ball").fight
    assert lost(damage(fight, 5, multiplier=3), "2") == (13, 5)
    with pytest.raises(RefusedError, match="STUN multiplier"):
        damage(fight, 5, location=3)


@pytest.mark.parametrize("kind", ["selective", "nonselective"])
def test_three_inside_a_selective_area_take_four_rolls(kind):
    rolls = {"to_hit_2": 11, "to_hit_3": 12, "to_hit_4": 3}
    step = strike(brawl(ball(kind)), "Ball", at="234", dice=rolls)
    assert said(step).count("rolling") == 4
    assert [lost(damage(step.fight, 4, 4, 4), who) for who in "234"] == [(10, 1), (0, 0), (10, 1)]


def test_an_explosion_drops_its_highest_dice():
    start = brawl(ball("explosion", dice=8, metres=16), foes=[foe(name, ed=Defense(), pd=Defense()) for name in "ABC"])
    fight = strike(start, "Ball", at="234", use={"distances": {"3": 6, "4": 16}}).fight
    assert [lost(damage(fight, 6, 6, 5, 4, 3, 3, 2, 1), who)[0] for who in "234"] == [30, 13, 0]
    with pytest.raises(RefusedError, match="type each die"):
        play.roll_damage(fight, play.read_throw("30/9", play.Dice(8)))


@pytest.mark.parametrize(("rolled", "stun", "marks"), [(9, 0, ["Prone"]), (10, 10, [])])
def test_a_dive_of_6m_on_12_needs_9_and_halves_dcv_either_way(rolled, stun, marks):
    fight = strike(brawl(ball(), foes=[foe("Orc", dex_roll=12, dcv=6), foe("Imp")]), "Ball", at="23").fight
    fight = damage(play.dive_for_cover(fight, "2", 6, real(dive=rolled)).fight, 4, 4, 4)
    assert (lost(fight, "2")[0], chips(fight["2"]), fight["2"].defends_with()) == (stun, marks, 3)
    assert (lost(fight, "3")[0], fight["2"].aborted) == (10, True)


def test_a_dive_is_at_most_a_half_move_and_can_be_made_before_the_roll():
    fight = brawl(ball())
    with pytest.raises(RefusedError, match="1m to 6m"):
        play.dive_for_cover(fight, "2", 7, real(dive=3))
    fight = strike(play.dive_for_cover(fight, "2", 2, real(dive=3)).fight, "Ball").fight
    assert play.damage_due(fight) is None
    assert play.apply_maneuver(fight, real()).fight.pending is None


def test_one_who_leaves_the_fight_leaves_the_area():
    fight = play.remove(strike(brawl(ball()), "Ball", at="23").fight, "2").fight
    assert lost(damage(fight, 4, 4, 4), "3") == (10, 1)


def test_five_shots_with_a_margin_of_5_hit_three_times_for_10_end():
    darts = buy("blast", mod("autofire", "5-shots"), name="Darts", levels=3)
    fight = strike(brawl(darts), "Darts", rolled=6, shots=5).fight
    for _ in range(3):
        with pytest.raises(RefusedError, match="roll the damage first"):
            play.advance(fight, NO_DICE)
        fight = damage(fight, 4, 4, 4)
    assert (fight.pending, lost(fight, "2"), fight["1"].status.end) == (None, (30, 3), 40)


def test_no_card_or_ruling_reverses_a_hit_once_some_of_its_damage_is_rolled():
    darts = buy("blast", mod("autofire", "5-shots"), name="Darts", levels=3)
    fight = damage(strike(brawl(darts), "Darts", rolled=6, shots=5).fight, 4, 4, 4)
    with pytest.raises(RefusedError, match="too late"):
        play.card_in_fight(play.card_of("cavalry.missed-me"), fight, "1")
    with pytest.raises(RefusedError, match="Undo that first"):
        play.overrule(fight, hit=False)


def test_a_linked_flash_lands_on_the_same_roll_for_6_end_in_all():
    glare = buy("flash", mod("linked", subject="Blast"), name="Glare", levels=4)
    fight = strike(brawl(buy("blast", levels=8), glare), "Blast", linked=(glare.id,)).fight
    fight = damage(damage(fight, *[2] * 8), 4, 4, 4, 4)
    assert (lost(fight, "2"), fight["1"].status.end, fight.pending) == ((14, 6), 44, None)
    assert [each.remaining for each in fight["2"].condition.lasting.flashes] == [4]


@pytest.mark.parametrize(("faces", "lands"), [((4, 4, 3), 1), ((4, 4, 4), 0)])
def test_a_linked_attack_that_requires_a_roll_lands_only_if_it_makes_it(faces, lands):
    glare = buy("flash", mod("linked", subject="Blast"), mod("requires-a-roll", "11-roll"), name="Glare", levels=4)
    fight = strike(brawl(buy("blast", levels=8), glare), "Blast", linked=(glare.id,), die=iter(faces).__next__).fight
    assert (len(fight.pending.attack.linked), fight["1"].status.end) == (lands, 44)


def test_reduced_penetration_meets_the_defense_twice_for_body_and_once_for_stun():
    claws = buy("blast", mod("reduced-penetration"), name="Claws", levels=6)
    assert lost(damage(strike(brawl(claws), "Claws").fight, *[4] * 6), "2") == (22, 2)


@pytest.mark.parametrize(
    ("key", "modifier", "metres"),
    [
        ("blast", None, 4),
        ("blast", "double-knockback", 12),
        ("blast", "no-knockback", 0),
        ("mental-blast", None, 0),
        ("mental-blast", "does-knockback", 4),
    ],
)
def test_knockback_of_4_body_against_a_roll_of_2(key, modifier, metres):
    fight = strike(brawl(buy(key, *[mod(modifier)] if modifier else [], name="Bolt", levels=4)), "Bolt").fight
    step = play.roll_damage(fight, play.thrown([4] * 4), knockback_die=falling(1, 1) if metres else NO_DICE)
    assert (f"knocked back {metres}m" in said(step), chips(step.fight["2"])) == (bool(metres), ["Prone"] * bool(metres))
