from dataclasses import replace

import pytest

from rules import play
from rules.core.fields import RefusedError
from rules.play import Card, Check, Condition, Harm, thrown
from tests.rules.making import stat
from tests.rules.playing import NO_DICE, fight_of, fighter, on, swing

DECK = play.new_deck()
NIGHT = play.start_night("gm", ["a", "b", "c"])
FIGHT = fight_of(fighter(stat("str", 20), initiative=20), fighter(stat("pd", 28), name="Orc"))


def card(rules):
    return Card("cavalry", rules)


def test_the_deck_has_each_pair_once():
    assert len(DECK) == len(set(DECK)) == 78
    assert (len({each.story for each in DECK}), len({each.rules for each in DECK})) == (13, 6)
    assert [play.card_of(each.key) for each in DECK] == DECK


@pytest.mark.parametrize(("person", "size"), [("a", 2), ("gm", 3)])
def test_both_ways_to_take_a_hand(person, size):
    night = play.draw_hand(NIGHT, person, DECK)
    assert night.hands[person].cards == tuple(DECK[: size + 2])
    with pytest.raises(RefusedError, match="Discard 2"):
        play.play_card(night, person, DECK[0])
    with pytest.raises(RefusedError, match="Choose 2"):
        play.discard(night, person, [DECK[0], DECK[0]])
    night = play.discard(night, person, DECK[:2])
    assert night.hands[person].cards == tuple(DECK[2 : size + 2])
    with pytest.raises(RefusedError, match="already taken"):
        play.pick_hand(night, person, DECK[40], DECK)
    assert play.pick_hand(NIGHT, person, DECK[40], DECK).hands[person].cards == (DECK[40], *DECK[: size - 1])


def test_a_picked_card_is_not_drawn_again():
    assert play.pick_hand(NIGHT, "a", DECK[0], DECK).hands["a"].cards == (DECK[0], DECK[1])


def test_the_gm_of_the_largest_table_draws_the_whole_deck():
    night = play.start_night("gm", map(str, range(76)))
    assert play.draw_hand(night, "gm", DECK).hands["gm"].cards == tuple(DECK)
    with pytest.raises(RefusedError, match="between 1 and 76"):
        play.start_night("gm", map(str, range(77)))


def test_a_card_is_played_once_unless_it_is_given_back():
    night = play.play_card(play.pick_hand(NIGHT, "a", DECK[9], DECK), "a", DECK[9])
    with pytest.raises(RefusedError, match="not in your hand"):
        play.play_card(night, "a", DECK[9])
    with pytest.raises(RefusedError, match="present"):
        play.draw_hand(night, "stranger", DECK)
    assert DECK[9] in play.give_back(night, "a", DECK[9]).hands["a"].cards


def test_effects_are_renamed_by_key():
    named = play.effects({"kryptonite": " Cold  iron ", "cavalry": " "})
    assert (named["kryptonite"].name, named["cavalry"].name) == ("Cold iron", "Cavalry")
    with pytest.raises(RefusedError, match="no card effect"):
        play.effects({"nothing": "x"})


@pytest.mark.parametrize(("high", "rolled"), [(False, 14), (True, 7)])
def test_i_can_do_this_adds_3_to_the_next_roll_and_not_to_one_already_made(high, rolled):
    def can_do(fight):
        return play.card_in_fight(card("i-can-do-this"), fight, "1").fight

    start = replace(FIGHT, high=high)
    fight = swing(can_do(start), "1", "2", rolled).fight
    assert (fight.pending.check.success, fight.pending.check.margin, fight["1"].boost) == (True, 0, 0)
    assert not can_do(swing(start, "1", "2", rolled).fight).pending.check.success


def test_success_and_missed_me_turn_a_roll_round():
    made, failed = Check("skill", 11).roll(5), Check("skill", 11).roll(18)
    turned = play.card_on_roll(card("success"), failed)
    assert (turned.success, turned.margin) == (True, 0)
    assert not play.card_on_roll(card("missed-me"), made).success
    for rules, check, cause in [
        ("success", made, "already succeeded"),
        ("missed-me", failed, "already failed"),
        ("missed-me", Check("skill", 11), "not been rolled"),
        ("missed-me", replace(made, resolved=True), "too late"),
        ("wake-up", made, "does not act on a roll"),
    ]:
        with pytest.raises(RefusedError, match=cause):
            play.card_on_roll(card(rules), check)


def test_success_and_missed_me_act_between_the_roll_to_hit_and_the_damage():
    hit, miss = swing(FIGHT, "1", "2", 5).fight, swing(FIGHT, "1", "2", 15).fight
    assert play.damage_due(play.card_in_fight(card("missed-me"), hit, "2").fight) is None
    assert play.damage_due(play.card_in_fight(card("success"), miss, "1").fight).dice == 6
    for rules, late in [("missed-me", play.roll_damage(hit, thrown([1] * 6)).fight), ("success", on(miss))]:
        with pytest.raises(RefusedError, match="still open"):
            play.card_in_fight(card(rules), late, "1")


@pytest.mark.parametrize(("choice", "dice", "stun"), [("dc", 10, 10), ("armor-piercing", 6, 9), ("penetrating", 6, 6)])
def test_kryptonite_comes_after_the_hit(choice, dice, stun):
    fight = play.card_in_fight(card("kryptonite"), swing(FIGHT, "1", "2").fight, "1", choice=choice).fight
    assert play.roll_damage(fight, thrown([4] * dice)).fight["2"].condition.stun_lost == stun
    with pytest.raises(RefusedError, match="still open"):
        play.card_in_fight(card("kryptonite"), FIGHT, "1", choice=choice)
    with pytest.raises(RefusedError, match="missed"):
        play.card_in_fight(card("kryptonite"), swing(FIGHT, "1", "2", 15).fight, "1", choice=choice)


def test_get_up_gives_an_action_at_once_and_leaves_the_order_alone():
    fight = play.card_in_fight(card("get-up"), FIGHT, "2", own=True).fight
    with pytest.raises(RefusedError, match="only half"):
        play.act(fight, "2", "full", NO_DICE)
    unused, log = play.advance(fight, NO_DICE)
    assert (unused["2"].extra, log[0].public) == (0, "Orc loses the action from the card.")
    fight = swing(fight, "2", "1", 18).fight
    assert (fight.current, on(fight).current, fight["2"].left) == ("1", "2", 2)
    joined = play.add(FIGHT, fighter(name="Dog"), "ally").fight
    assert play.card_in_fight(card("get-up"), joined, "3").fight["3"].extra == 2


@pytest.mark.parametrize(("lost", "stun"), [(12, 12), (2, 20), (45, 4)])
def test_wake_up(lost, stun):
    fight = FIGHT.with_combatant(replace(FIGHT["2"], condition=play.hurt(Condition(), fighter(), Harm(lost, 0))))
    now = play.card_in_fight(card("wake-up"), fight, "2").fight["2"].status
    assert (now.stun, now.states) == (stun, ())
