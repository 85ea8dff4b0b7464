"""Attacks when something has changed since they were begun, or since the last. Everyone has 2 PD and 2 ED."""

from dataclasses import replace

import pytest

from rules import play
from rules.play.lasting.holds import Disarmed
from rules.play.mobs import usual_target
from tests.rules.attacking import SWORD
from tests.rules.casting import corrected, hero, real, until
from tests.rules.choosing import add, buy, mod
from tests.rules.making import armour, knows, stat, weapon
from tests.rules.playing import NO_DICE, falling, on
from tests.rules.striking import brawl, damage, foe, lost, said, strike

AXE = weapon("Axe", 1, 10)
ARMED = (knows(), stat("str", 2), SWORD)
DARTS = buy("blast", mod("autofire", "5-shots"), name="Darts", levels=3)


def ball(*adders):
    return buy("blast", mod("area-of-effect", "radius", *map(add, adders), levels=8), name="Ball", levels=4)


def disarmed(fight):
    return fight.with_combatant(fight["1"].under(Disarmed(weapon=SWORD.id)))


def again(fight):
    return corrected(fight, "1", left=2)


def test_a_shot_that_knocks_out_does_not_double_the_rest_but_a_later_attack_is_doubled():
    fight = strike(brawl(DARTS, foes=[foe("Orc", stun=5)]), "Darts", rolled=9, shots=2).fight
    fight = damage(damage(fight, 4, 4, 4), 4, 4, 4)
    assert lost(fight, "2")[0] == 10 + 10
    assert lost(damage(strike(again(fight), "Darts").fight, 4, 4, 4), "2")[0] == 10 + 10 + 22


def test_players_do_not_see_what_is_left_of_an_npcs_explosion():
    fight = on(brawl(foes=[foe("Orc", ball("explosion"))]))
    fight = strike(fight, "Ball", who="2", at="1", use={"distances": {"1": 4}}).fight
    line = play.roll_damage(fight, play.thrown([6, 5, 4, 3])).log[0]
    assert "There it is 7 on 2d6" in line.text
    assert "d6" not in line.public
    assert "5 STUN and 0 BODY get through" in line.public


@pytest.mark.parametrize(
    "lose",
    [disarmed, lambda fight: play.change_fighter(fight, "1", hero()).fight],
    ids=["disarmed", "taken off the sheet"],
)
def test_a_haymaker_is_lost_with_its_weapon(lose):
    fight = on(strike(until(brawl(*ARMED, foes=[foe("Orc")]), 4), "Sword", "Haymaker").fight)
    assert play.finish_use(fight, "1", real(to_hit=9)).fight.pending
    step = play.finish_use(lose(fight), "1", real(to_hit=9))
    assert (step.fight.pending, said(step)) == (None, "What Ayla began comes to nothing.")


def test_a_multiple_attack_from_a_card_leaves_ones_own_phase():
    fight = play.card_in_fight(play.card_of("cavalry.get-up"), brawl(), "2").fight
    fight = damage(strike(fight, who="2", at="1", rolled=3, attacks=2).fight, 1, 1)
    assert play.finish_use(fight, "2", real(to_hit=18)).fight["2"].left == 2


def test_the_next_of_a_multiple_attack_names_its_target():
    fight = damage(strike(brawl(), rolled=3, attacks=2, use={"then": ("3",)}).fight, 1, 1)
    assert fight["1"].underway.name == "the attack on Imp"


def test_when_the_last_weapon_has_gone_the_best_is_offered_and_not_an_old_punch():
    fight = strike(brawl(*ARMED, AXE), rolled=18).fight
    fight = disarmed(strike(again(fight), "Sword", rolled=18).fight)
    assert play.last_choice(fight["1"]).attack == AXE.id


def test_a_weapon_that_is_picked_up_is_offered_again():
    fight = strike(disarmed(brawl(*ARMED)), rolled=18).fight
    assert play.last_choice(play.pick_up(again(fight), "1").fight["1"]).attack == SWORD.id


def test_a_bystander_can_dive_from_an_area_that_has_strayed():
    fight = strike(brawl(ball()), "Ball", rolled=13, metres=8, die=falling(1)).fight
    fight = play.dive_for_cover(fight, "3", 2, real(dive=3)).fight
    fight = damage(play.cover(fight, ("3", "4"), {}, real()).fight, 3, 3, 3, 3)
    assert [lost(fight, who)[0] for who in "234"] == [0, 0, 10]


def test_one_of_a_mob_starts_with_the_target_of_the_last_to_act():
    fight = play.add(play.Fight(), foe("Rat", initiative=20), "foe", ref="rat", copies=3).fight
    for name, initiative in (("Ayla", 9), ("Bran", 8)):
        fight = play.add(fight, replace(hero(), name=name, initiative=initiative), "player").fight
    fight = play.begin(fight, NO_DICE).fight
    assert usual_target(fight, fight["1"]) == ""
    fight = on(strike(fight, at="4", rolled=18).fight)
    fight = strike(fight, who="2", at="5", rolled=18).fight
    assert [usual_target(fight, fight[who]) for who in "1234"] == ["4", "5", "5", ""]
    fight = corrected(fight, "4", stun=0)
    assert usual_target(fight, fight["1"]) == "5"


def test_the_log_shows_the_defense_and_the_multipliers():
    fight = strike(brawl(*ARMED, foes=[foe("Orc", armour("Hide", 1))]), "Sword", rolled=5).fight
    line = play.roll_damage(fight, play.thrown([3], pips=1), 4).log[0]
    assert "20 STUN and 4 BODY. Against 3 PD (1 Resistant), BODY × 2 for the Head: 17 STUN and 6 BODY" in line.text
    assert "PD" not in line.public
    punch = play.roll_damage(strike(brawl()).fight, play.thrown([6, 6]), 7)
    assert "Against 2 PD, STUN × ½ and BODY × ½ for the Arms: 5 STUN and 1 BODY" in said(punch)


def test_the_log_explains_the_least_damage():
    fight = strike(brawl(buy("killing-attack-ranged", add("die-minus-one"), name="Dart", levels=0)), "Dart").fight
    assert "0 on 1d6-1 (1), which counts as 1, is 3 STUN" in said(
        play.roll_damage(fight, play.thrown([1], pips=-1), 10)
    )


def test_a_block_is_not_logged_as_a_hit():
    fight = on(strike(brawl(), "Strike", "Block").fight)
    assert "blocks OCV 5 or less" in said(strike(fight, who="2", at="1", dice={"block": 9}))


def test_the_log_shows_the_dice_added_to_a_presence_attack():
    step = play.presence_attack(brawl(), "1", ["2"], real(presence="1 1 1 1"), extra=2)
    assert "4 on 4d6 (1, 1, 1, 1), counting a modifier of +2d6" in step.log[0].public
