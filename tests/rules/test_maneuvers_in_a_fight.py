"""Everyone has OCV 3, DCV 3 and 2 PD unless it is said. The hero has SPD 3 and 50 END, and the foes SPD 2."""

from dataclasses import replace

import pytest

from rules import play
from rules.core.fields import RefusedError
from rules.effects.attacks.choice import LevelSplit
from rules.play.choosing import attacks_at_hand
from tests.rules.attacking import BOW, SWORD
from tests.rules.casting import COSTS_END, chips, corrected, real, switched_on, until, ward
from tests.rules.choosing import buy, mod
from tests.rules.making import knows, levels, stat
from tests.rules.playing import NO_DICE, on
from tests.rules.striking import brawl, choice_of, damage, foe, lost, said, strike

ORC = [foe("Orc")]


def again(fight, who="1"):
    return corrected(fight, who, left=2)


def test_a_choice_is_remembered_but_not_its_pushing():
    start = brawl(knows(), SWORD, stat("str", 5), levels(2, option="with-hth-combat"))
    split = LevelSplit(dcv=2)
    fight = strike(start, "Sword", "Move By", levels=split, velocity=10, push=5, dice={"push": 11}).fight
    assert play.last_choice(fight["1"]) == choice_of(fight["1"], "Sword", "Move By", levels=split, velocity=10)
    assert [fight["1"].defends_with(ranged=ranged) for ranged in (False, True)] == [3, 1]


@pytest.mark.parametrize(("rolled", "strength", "end"), [(9, 22, 10), (12, 15, 3)])
def test_pushing_takes_an_ego_roll(rolled, strength, end):
    fight = strike(brawl(stat("str", 5)), push=10, dice={"push": rolled}).fight
    assert (fight.pending.attack.strength, 50 - fight["1"].status.end) == (strength, end)


def test_a_haymaker_in_segment_4_lands_as_5_ends():
    fight = strike(until(brawl(stat("str", 5), foes=ORC), 4), "Strike", "Haymaker").fight
    assert (fight.pending, fight["1"].defends_with()) == (None, -2)
    fight = on(fight)
    assert (fight.segment, fight.current) == (5, "1")
    assert play.damage_due(play.finish_use(fight, "1", real(to_hit=9)).fight).dice == 7


def test_being_stunned_ruins_a_haymaker():
    fight = on(strike(brawl(foes=[foe("Orc", stat("str", 5))]), "Strike", "Haymaker").fight)
    assert damage(strike(fight, who="2", at="1").fight, 5, 5, 5)["1"].underway is None


def test_a_move_by_does_4d6_and_its_maker_takes_5_of_15_before_defenses():
    fight = strike(brawl(stat("str", 10), stat("running", 8)), "Strike", "Move By", velocity=20, rolled=5).fight
    fight = damage(fight, 4, 4, 4, 3)
    assert (lost(fight, "2"), lost(fight, "1")) == ((13, 2), (3, 0))


@pytest.mark.parametrize(("stays_put", "stun"), [(False, 7), (True, 16)])
def test_a_move_through_does_9d6_and_its_maker_takes_half_or_all(stays_put, stun):
    fight = strike(brawl(stat("str", 10)), "Strike", "Move Through", velocity=30, carried=True, rolled=5).fight
    assert fight.pending.check.number == 0
    assert lost(damage(fight, *[2] * 9, stays_put=stays_put), "1")[0] == stun


def test_three_attacks_at_ocv_8_are_each_at_4_and_a_miss_loses_the_rest():
    start = brawl(ocv=8, dcv=6)
    fight = strike(start, attacks=3, use={"then": ("3", "4")}).fight
    assert (fight.pending.check.number, fight["1"].defends_with()) == (4, 3)
    fight = damage(fight, 4, 4)
    missed = play.finish_use(fight, "1", real(to_hit=13)).fight
    assert (on(missed).current, missed["1"].underway, missed["1"].status.end) == ("2", None, 46)
    for _ in range(2):
        fight = damage(play.finish_use(fight, "1", real(to_hit=12)).fight, 4, 4)
    assert ([lost(fight, who)[0] for who in "234"], fight["1"].underway, fight["1"].status.end) == ([6] * 3, None, 44)
    with pytest.raises(RefusedError, match="Full Phase"):
        strike(play.act(start, "1", "half", NO_DICE).fight, attacks=2)


def test_set_takes_a_phase_and_brace_halves_dcv():
    fight = brawl(knows(), BOW, ocv=6, dcv=6, foes=ORC)
    with pytest.raises(RefusedError, match="Set takes a Full Phase"):
        strike(fight, "Bow", metres=30, set=True)
    fight = strike(until(play.take_aim(fight, "1").fight, 4), "Bow", metres=30, brace=True, set=True).fight
    assert (fight.pending.check.number, fight["1"].defends_with(), fight["1"].aiming) == (5, 3, False)


def test_spd_3_aborts_in_5_loses_8_and_acts_in_12():
    fight = play.go_to(brawl(dcv=5, foes=[foe("Orc", spd=5)]), 2, 5, NO_DICE).fight
    fight = strike(fight, "Strike", "Dodge").fight
    assert (fight.current, fight["1"].defends_with(), fight["1"].status.end) == ("2", 8, 49)
    with pytest.raises(RefusedError, match="Aborted already"):
        strike(fight, "Strike", "Block")
    fight = until(fight, 8)
    assert (fight["1"].left, fight["1"].defends_with()) == (0, 8)
    fight = until(fight, 12)
    assert (fight["1"].left, fight["1"].defends_with()) == (2, 5)


def test_no_abort_after_acting_in_that_segment_or_while_stunned():
    fight = on(strike(brawl(), rolled=18).fight)
    with pytest.raises(RefusedError, match="already acted in this Segment"):
        strike(fight, "Strike", "Dodge")
    with pytest.raises(RefusedError, match="cannot Abort"):
        strike(corrected(fight, "3", stunned=1), "Strike", "Dodge", who="3")


def test_one_can_abort_to_a_ward_but_not_to_wings():
    shield, wings = ward(COSTS_END), buy("flight", levels=10)
    fight = until(brawl(shield, wings, foes=ORC), 6, who="2")
    after = play.raise_defense(fight, "1", play.Use(power=shield.id), real()).fight
    assert (switched_on(after["1"]), after["1"].aborted, after["1"].extra) == (["Ward"], True, 0)
    with pytest.raises(RefusedError, match="not a defense"):
        play.raise_defense(fight, "1", play.Use(power=wings.id), real())


def blocking():
    return on(strike(brawl(ocv=6, foes=[foe("Orc", knows(), BOW, ocv=5)]), "Strike", "Block").fight)


def test_a_block_at_ocv_6_against_5_needs_12_then_10_until_one_fails():
    fight, seen = blocking(), []
    for rolled in (12, 11):
        fight = strike(again(fight, "2"), who="2", at="1", dice={"block": rolled}).fight
        seen.append((fight.pending.block.needs, fight.pending.check.success))
    assert seen == [(12, False), (10, True)]
    assert strike(again(play.drop_attack(fight).fight, "2"), who="2", at="1").fight.pending.block is None
    assert strike(blocking(), "Bow", who="2", at="1").fight.pending.block is None


@pytest.mark.parametrize(("rolled", "card", "hits"), [(12, "missed-me", True), (13, "success", False)])
def test_a_card_reverses_a_block(rolled, card, hits):
    fight = strike(blocking(), who="2", at="1", dice={"block": rolled}).fight
    fight = play.card_in_fight(play.card_of(f"cavalry.{card}"), fight, "1").fight
    assert (fight.pending.check.success, fight["1"].can_block) == (hits, not hits)


def test_the_blocker_leads_if_both_next_act_in_one_segment():
    fight = on(play.hold(brawl(spd=2, foes=ORC), "1").fight)
    fight = strike(strike(fight, "Strike", "Block", who="2").fight, dice={"block": 3}).fight
    assert [(each.segment, each.current) for each in (on(fight), on(fight, 2), on(fight, 3))] == [
        (6, "2"),
        (6, "1"),
        (12, "1"),
    ]


def test_a_martial_block_is_no_attack():
    step = strike(brawl(buy("martial-block")), "Strike", "Martial Block")
    assert (step.fight.pending, said(step)) == (None, "Ayla stands ready to Block: Martial Block, OCV 5, DCV 5.")


def grabbed():
    start = brawl(stat("str", 5), ocv=6, dcv=8, foes=[foe("Orc", stat("str", 5), ocv=6, dcv=6), foe("Imp")])
    return play.apply_maneuver(strike(start, "Strike", "Grab", rolled=5).fight, real()).fight


def test_a_grab_hinders_both():
    fight = grabbed()
    holder, held, punch = fight["1"], fight["2"], fight["2"].figures.attacks[0]
    assert (holder.defends_with(), held.defends_with()) == (3, 3)
    assert [holder.attacks_with(replace(punch, ocv=6), foe=each) for each in "23"] == [6, 3]
    assert [held.attacks_with(replace(punch, ocv=8), foe=each) for each in "13"] == [5, 4]


@pytest.mark.parametrize(("own", "left"), [("3 3 3", [[], []]), ("3 3 1", [["Grabbing"], ["Grabbed"]])])
def test_3_body_against_3_escapes(own, left):
    fight = play.escape_grab(on(grabbed()), "2", real(escape=own, resisting="4 4 4")).fight
    assert ([chips(fight[who]) for who in "12"], fight["2"].left) == (left, 0)


def test_a_grab_ends_for_both_when_the_grabber_is_stunned_or_leaves():
    assert chips(corrected(grabbed(), "1", stunned=1)["2"]) == []
    assert chips(play.remove(grabbed(), "1").fight["2"]) == []


def test_only_one_who_is_held_can_be_thrown():
    with pytest.raises(RefusedError, match="must follow a Grab"):
        strike(brawl(), "Strike", "Throw")
    with pytest.raises(RefusedError, match="whom Ayla holds"):
        strike(again(grabbed()), "Strike", "Throw", at="3")
    fight = damage(strike(again(grabbed()), "Strike", "Throw").fight, 4, 4, 4)
    assert (chips(fight["1"]), chips(fight["2"]), lost(fight, "2")) == ([], ["Prone"], (10, 1))


def test_a_trip_halves_dcv_after_other_modifiers():
    fight = corrected(brawl(foes=[foe("Orc", dcv=5)]), "2", dcv_modifier=2)
    fight = play.apply_maneuver(strike(fight, "Strike", "Trip", rolled=3).fight, real()).fight
    assert fight["2"].defends_with() == 4


def test_a_disarmed_weapon_is_gone_until_it_is_picked_up():
    hit = strike(brawl(foes=[foe("Orc", knows(), SWORD)]), "Strike", "Disarm", rolled=5).fight
    assert chips(play.apply_maneuver(hit, real(escape="3 3", resisting="3 3")).fight["2"]) == []
    fight = on(play.apply_maneuver(hit, real(escape="6 3", resisting="3 3")).fight)
    assert [each.name for each in attacks_at_hand(fight["2"])] == ["Strike"]
    fight = play.pick_up(fight, "2").fight
    assert (fight["2"].left, play.last_choice(fight["2"]).attack) == (1, SWORD.id)


def test_a_naked_advantage_counts_and_is_paid_for_only_when_it_is_picked():
    keen = buy("naked-advantage", mod("armor-piercing", levels=1), name="Keen", levels=40)
    start = brawl(buy("blast", levels=4), keen, foes=[foe("Orc", stat("ed", 8))])
    plain, picked = (damage(strike(start, "Blast", advantages=each).fight, *[4] * 4) for each in ((), (keen.id,)))
    assert [(lost(each, "2")[0], each["1"].status.end) for each in (plain, picked)] == [(6, 48), (11, 47)]
