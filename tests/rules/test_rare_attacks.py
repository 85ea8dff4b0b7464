"""Spraying, placed shots, Rapid Attack, two weapons, the most range and velocity, and the GM's rulings on a hit."""

from fractions import Fraction

import pytest

from rules import play
from rules.core.fields import RefusedError
from rules.play import Card
from rules.play.judging import awaits_ruling, judge
from tests.rules.attacking import BOW, SWORD, Hero
from tests.rules.casting import real, until
from tests.rules.choosing import buy, mod
from tests.rules.making import knows, sheet_of, stat, weapon
from tests.rules.playing import NO_DICE, fighter
from tests.rules.striking import brawl, damage, foe, lost, strike

DARTS = buy("blast", mod("autofire", "5-shots"), name="Darts", levels=2)
DAGGER = weapon("Dagger", 0, extra="plus-half-die")
BOLT = buy("blast", name="Bolt", levels=1)


def spray():
    """OCV 8 - 2 against DCV 3 hits on 14."""
    dice = {"to_hit_2": 15, "to_hit_3": 3, "to_hit_4": 14}
    return strike(brawl(DARTS, ocv=8), "Darts", at="234", shots=3, sprayed=4, dice=dice).fight


def test_a_spray_rolls_at_each_target_and_hits_each_once_at_most():
    fight = damage(damage(spray(), 5, 5), 3, 3)
    assert [lost(fight, who)[0] for who in "234"] == [0, 8, 4]
    assert (fight["1"].condition.end_lost, fight.pending.target, fight.pending.check.success) == (3, "2", False)


def test_a_card_or_a_departure_loses_no_other_hit_of_a_spray():
    missed = play.card_in_fight(Card("cavalry", "missed-me"), spray(), "3").fight
    for fight in (missed, play.remove(spray(), "3").fight):
        assert (fight.pending.target, fight.pending.check.success) == ("4", True)


def test_a_spray_needs_a_shot_for_each_target_and_accurate_sprayfire_costs_1():
    with pytest.raises(RefusedError, match="no more than 2 targets"):
        strike(brawl(DARTS), "Darts", at="234", shots=2, sprayed=4)
    assert Hero(DARTS, buy("autofire-skills", option="accurate-sprayfire")).attack("Darts", shots=3, sprayed=8).ocv == 2


def test_penalty_skill_levels_offset_a_placed_shot_or_range_and_not_both():
    offset = buy("penalty-skill-levels", option="one-ocv-penalty-all-attacks", levels=2)
    hero, ids = Hero(SWORD, BOW, offset, ocv=10, strength=12), (offset.id,)
    assert [hero.attack("Sword", aim="Head", aim_levels=used).ocv for used in ((), ids)] == [2, 4]
    assert hero.attack("Bow", aim="Chest", metres=16, aim_levels=ids, range_levels=ids).ocv == 7


def test_the_odds_of_a_placed_shot():
    """OCV 11 - 8 hits DCV 3 on 11. 1d6 less 2 PD averages 10/6, and the Head doubles it."""
    found = play.odds(Hero(BOLT, ocv=11).attack("Bolt", aim="Head"), fighter(), locations=False)
    assert (found.to_hit, found.stun) == (Fraction(135, 216), Fraction(20, 6))


def test_the_odds_of_two_blows_count_the_second_at_its_chance():
    found = play.odds(Hero(BOLT, ocv=5).attack("Bolt", attacks=2), fighter(), locations=False)
    assert (found.to_hit, found.stun) == (Fraction(135, 216), Fraction(10, 6) * (1 + Fraction(135, 216)))


@pytest.mark.parametrize(("limits", "allowed"), [((), True), (("hth",), True), (("ranged",), False)])
def test_rapid_attack_fits_a_multiple_attack_after_a_half_move(limits, allowed):
    skill = buy("rapid-attack", *(mod(f"{each}-multiple-attacks-only") for each in limits))
    fight = play.act(brawl(skill), "1", "half", NO_DICE).fight
    if allowed:
        assert strike(fight, attacks=2).fight.pending.repeat.attacks == 1
    else:
        with pytest.raises(RefusedError, match="Full Phase"):
            strike(fight, attacks=2)


def test_two_weapons_take_turns_and_lose_the_first_2_of_the_penalty():
    arms = (knows(), stat("str", 2), stat("ocv", 5), SWORD, DAGGER)
    with pytest.raises(RefusedError, match="second weapon"):
        strike(brawl(*arms), "Sword", attacks=3, off_hand=DAGGER.id)
    fight = strike(brawl(*arms, buy("two-weapon-fighting")), "Sword", attacks=3, off_hand=DAGGER.id).fight
    blows = [fight.pending.attack]
    for _ in range(2):
        fight = play.finish_use(play.drop_attack(fight).fight, "1", real(to_hit=9)).fight
        blows.append(fight.pending.attack)
    assert [(each.name, each.ocv) for each in blows] == [("Sword", 6), ("Dagger", 6), ("Sword", 6)]


@pytest.mark.parametrize(("then", "targets"), [(("2", "3"), None), ((), ("3",))])
def test_the_rest_of_a_multiple_attack_outlasts_its_target(then, targets):
    fight = play.remove(strike(brawl(ocv=9), attacks=3, rolled=5, use={"then": then}).fight, "2").fight
    assert play.finish_use(fight, "1", real(to_hit=5), targets=targets).fight.pending.target == "3"


@pytest.mark.parametrize(
    ("details", "most"),
    [((), 200), ((mod("increased-maximum-range", levels=2),), 800), ((mod("range-based-on-strength"),), 16)],
)
def test_the_maximum_range_of_20_base_points(details, most):
    hero = Hero(buy("blast", *details, name="Bolt", levels=4))
    assert hero.attack("Bolt", metres=most).metres == most
    with pytest.raises(RefusedError, match=f"from 0 to {most}"):
        hero.attack("Bolt", metres=most + 1)


def test_velocity_stops_at_a_full_move():
    with pytest.raises(RefusedError, match="from 0 to 12"):
        strike(brawl(), "Strike", "Move Through", velocity=13)


def test_a_ruling_on_a_vulnerability_is_asked_for_once():
    weakness = buy("vulnerability", name="Insults")
    fight = strike(brawl(foes=[foe("Wolf", weakness)]), rolled=5).fight
    assert awaits_ruling(fight)
    fight = strike(until(damage(judge(fight, [weakness.id]).fight, 4, 4), 4), rolled=5).fight
    assert not awaits_ruling(fight)
    assert lost(damage(fight, 4, 4), "2")[0] - lost(fight, "2")[0] == 12 - 2


@pytest.mark.parametrize(
    ("option", "text", "covered"),
    [
        ("single-skill-or-characteristic-roll", "with DEX Rolls", ["DEX"]),
        ("single-skill-or-characteristic-roll", "with  perception rolls", ["Perception"]),
        ("with-all-agility-skills", "", ["Stealth"]),
        ("overall", "", ["DEX", "EGO", "Perception", "Stealth"]),
    ],
)
def test_the_rolls_that_skill_levels_reach(option, text, covered):
    sheet = sheet_of(buy("stealth"), buy("skill-levels", option=option, option_text=text))
    levels = {each.name: each.levels for each in play.rollables(sheet)}
    assert [name for name in ("DEX", "EGO", "Perception", "Stealth") if levels[name]] == covered


def test_one_who_has_taken_hold_is_not_offered_the_grab_again():
    fight = strike(brawl(), "Strike", "Grab", rolled=5).fight
    assert play.last_choice(fight["1"]).maneuver == "grab"
    assert play.last_choice(play.apply_maneuver(fight, real()).fight["1"]).maneuver == "strike"
