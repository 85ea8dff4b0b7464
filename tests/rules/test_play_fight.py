import random
from contextlib import suppress
from dataclasses import replace

import pytest
from pydantic import TypeAdapter

from rules import play
from rules.core.fields import RefusedError
from rules.effects.combat.defenses import Reduction
from rules.play import Fight, thrown
from tests.rules.casting import corrected
from tests.rules.making import armour, buy, knows, mod, stat, weapon
from tests.rules.playing import NO_DICE, falling, fight_of, fighter, on, swing

AYLA = fighter(stat("str", 20), stat("dex", 8), stat("spd", 1), stat("ocv", 7))
ORC = fighter(stat("pd", 8), stat("con", 1), name="Orc")
PUNCH = thrown([6, 5, 4, 4, 2, 1])


def clock(fight):
    return fight.turn, fight.segment, fight[fight.current].name


def test_a_fight_opens_on_segment_12_and_follows_the_speed_chart_in_dex_order():
    fight = fight_of(ORC, AYLA)
    assert [clock(on(fight, times)) for times in range(7)] == [
        (1, 12, "Ayla"),
        (1, 12, "Orc"),
        (2, 4, "Ayla"),
        (2, 6, "Orc"),
        (2, 8, "Ayla"),
        (2, 12, "Ayla"),
        (2, 12, "Orc"),
    ]


def test_equal_dex_is_settled_by_a_dex_roll():
    twins = (fighter(), ORC)
    assert fight_of(*twins, die=falling(4, 4, 4, 3, 3, 3)).current == "2"
    assert fight_of(*twins, die=falling(4, 4, 4, 3, 3, 3), high=True).current == "1"


def test_copies_are_numbered_and_hurt_apart():
    fight = play.add(Fight(), ORC, "foe", copies=2).fight
    fight = play.add(play.remove(fight, "1").fight, ORC, "foe", copies=2).fight
    assert [(each.id, each.name) for each in fight.combatants] == [("2", "Orc 2"), ("3", "Orc 1"), ("4", "Orc 3")]
    assert [each.status.stun for each in corrected(fight, "3", stun=5).combatants] == [20, 5, 20]
    with pytest.raises(RefusedError, match="100"):
        play.add(fight, ORC, "foe", copies=10**9)


def test_what_is_left_of_a_phase():
    fight = play.act(fight_of(AYLA, ORC), "1", "half", NO_DICE, end=1).fight
    fight = play.act(fight, "1", "zero", NO_DICE).fight
    assert (fight["1"].left, fight["1"].status.end) == (1, 19)
    with pytest.raises(RefusedError, match="only half"):
        play.take_recovery(fight, "1")
    with pytest.raises(RefusedError, match="not Orc's Phase"):
        play.act(fight, "2", "half", NO_DICE)
    with pytest.raises(RefusedError, match="Phase is over"):
        play.act(swing(fight_of(AYLA, ORC), "1", "2", 18).fight, "1", "zero", NO_DICE)


def test_a_held_action_can_be_used_until_the_segment_of_the_next_phase():
    fight = on(play.hold(on(fight_of(AYLA, ORC)), "2").fight)
    assert clock(fight) == (2, 4, "Ayla")
    used = swing(fight, "2", "1").fight
    assert (used["2"].holding, used["2"].left, used.current) == (False, 0, "1")
    fight, log = play.advance(fight, NO_DICE)
    assert "Orc loses the Held Action." in [line.public for line in log]
    assert (fight["2"].holding, fight["2"].left) == (False, 2)


def test_a_stunning_hit_costs_the_target_a_phase():
    fight = swing(fight_of(AYLA, ORC), "1", "2", 8).fight
    with pytest.raises(RefusedError, match="roll the damage first"):
        on(fight)
    with pytest.raises(RefusedError, match="is 6d6, not 1d6"):
        play.roll_damage(fight, thrown([1]))
    fight, log = play.roll_damage(fight, PUNCH, 10)
    assert (fight["2"].status.stun, fight["2"].status.body, fight["1"].status.end) == (8, 10, 14)
    assert log[-1].public == "Orc is Stunned."
    assert fight["2"].defends_with() == 2
    fight = on(fight)
    with pytest.raises(RefusedError, match="Orc is Stunned"):
        swing(fight, "2", "1")
    assert play.recover_from_stunned(fight, "2").fight["2"].left == 0
    assert on(fight)["2"].status.states == ()
    assert on(fight)["2"].status.stun == 12


def test_being_stunned_loses_a_held_action():
    fight = on(play.hold(on(fight_of(AYLA, ORC)), "2").fight)
    orc = play.roll_damage(swing(fight, "1", "2").fight, PUNCH).fight["2"]
    assert (orc.holding, orc.left) == (False, 0)


def test_a_miss_does_no_damage_and_needs_no_further_step():
    fight = swing(fight_of(AYLA, ORC), "1", "2", 17, modifier=-2).fight
    with pytest.raises(RefusedError, match="missed"):
        play.roll_damage(fight, PUNCH)
    assert on(fight).pending is None
    assert play.damage_due(play.overrule(fight, hit=True).fight).dice == 6


def test_a_killing_blow_with_knockback_and_a_charge():
    bow = weapon("Bow", 3, key="killing-attack-ranged", modifiers=(mod("charges", levels=1),))
    fight = swing(fight_of(fighter(knows(), bow, initiative=20), ORC), "1", "2").fight
    fight, log = play.roll_damage(fight, thrown([3, 4, 5]), 10, knockback_die=falling(3, 3, 3))
    assert [line.text for line in log[1:]] == ["Orc is Stunned and Knocked Out and dying.", "Orc is knocked back 6m."]
    assert fight["1"].status.supplies == {bow.id: 0}


def test_a_maneuvers_dcv_lasts_until_the_next_phase():
    monk = fighter(buy("martial-strike"), initiative=20)
    fight = swing(fight_of(monk, ORC), "1", "2", 18).fight
    assert [on(fight, times)["1"].defends_with() for times in (1, 2)] == [5, 3]


@pytest.mark.parametrize(
    ("maneuver", "typed", "dcv"), [("", 0, 4), ("", 2, 5), ("martial-strike", 0, 6), ("martial-dodge", 0, 9)]
)
def test_dcv_set_earlier_in_the_phase_outlasts_the_attack(maneuver, typed, dcv):
    """DCV 3, and 1 from levels unless the attack gives another figure."""
    monk = fighter(*[buy(maneuver)] if maneuver else [], initiative=20)
    fight = play.act(fight_of(monk, ORC), "1", "half", NO_DICE, dcv=1).fight
    if maneuver == "martial-dodge":
        fight = play.defend(fight, "1", monk.attacks[-1], NO_DICE).fight
    else:
        fight = swing(fight, "1", "2", 18, dcv=typed).fight
    assert [on(fight, times)["1"].defends_with() for times in (1, 2)] == [dcv, 3]


def test_a_second_maneuver_replaces_the_dcv_of_the_first_and_the_gm_can_correct_it():
    fight = swing(fight_of(fighter(buy("martial-strike"), initiative=20), ORC), "1", "2", 18).fight
    fight = swing(play.correct(fight, "1", "left", 1).fight, "1", "2", 18).fight
    assert fight["1"].defends_with() == 5
    assert play.correct(fight, "1", "maneuver_dcv", -2).fight["1"].defends_with() == 1


def test_taking_a_recovery():
    fight = play.take_recovery(corrected(fight_of(AYLA, ORC), "1", stun=10, end=18), "1").fight
    assert (fight["1"].status.stun, fight["1"].status.end, fight["1"].left) == (14, 20, 0)


@pytest.mark.parametrize(
    ("stun", "turns", "then"),
    [(5, 1, 9), (-10, 1, -2), (-11, 1, -7), (-20, 1, -16), (-21, 4, -21), (-30, 5, -26), (-31, 9, -31)],
)
def test_recoveries_come_slower_the_deeper_one_is_out(stun, turns, then):
    fight = corrected(fight_of(AYLA, ORC), "2", stun=stun)
    while fight.turn <= turns:
        fight = on(fight)
    assert fight["2"].status.stun == then


def test_the_dying_lose_a_body_each_turn():
    fight = on(corrected(fight_of(AYLA, ORC), "2", body=-9), 2)
    assert fight["2"].status.states == ("dead",)
    assert {clock(on(fight, times))[2] for times in range(4)} == {"Ayla"}


def test_a_fight_with_no_one_standing_still_moves_on():
    fight = on(corrected(fight_of(AYLA), "1", body=-10))
    assert (fight.turn, fight.current) == (2, "")


def test_players_are_never_told_an_npcs_numbers():
    hero = fighter(stat("str", 20), stat("pd", 98), stat("ocv", 20), initiative=30)

    def seen(*extras):
        ogre = fighter(stat("str", 20), *extras, name="Ogre")
        steps = [swing(fight_of(hero, ogre), "1", "2")]
        for step in (
            lambda fight: play.roll_damage(fight, thrown([2] * 6), 10),
            lambda fight: play.advance(fight, NO_DICE),
            lambda fight: swing(fight, "2", "1"),
            lambda fight: play.roll_damage(fight, PUNCH, 10),
            lambda fight: play.correct(fight, "2", "stun", 3),
            lambda fight: play.advance(fight, NO_DICE),
        ):
            steps.append(step(steps[-1].fight))
        lines = [line for step in steps for line in step.log]
        return (
            [line.public for line in lines],
            play.tracker_rows(steps[-1].fight, gm=False),
            [line.text for line in lines],
        )

    weak = seen()
    strong = seen(
        *(stat(key, 3) for key in ("ocv", "dcv", "dex", "con", "rec", "end", "stun", "body")), armour("Hide", 3)
    )
    assert weak[:2] == strong[:2]
    assert weak[2] != strong[2]


def test_the_gm_can_correct_every_number():
    fight = fight_of(AYLA, ORC)
    for what in play.correctable(fight["2"]):
        assert play.correctable(corrected(fight, "2", **{what: 1})["2"])[what][1] == 1
    fight = corrected(corrected(fight, "2", pd=20), "1", ocv=12)
    assert fight["1"].fighter.attacks[0].ocv == 12
    assert play.roll_damage(swing(fight, "1", "2").fight, PUNCH, 10).fight["2"].status.stun == 18
    with pytest.raises(RefusedError, match="between 0 and 12"):
        corrected(fight, "2", spd=13)


def test_a_corrected_damage_reduction_or_negation_meets_the_next_blow():
    fight = fight_of(AYLA, replace(ORC, reduction=(Reduction("physical", 25, resistant=False),)))
    taken = [
        ORC.stun - play.roll_damage(swing(each, "1", "2").fight, PUNCH, 10).fight["2"].status.stun
        for each in (corrected(fight, "2", pd=0, **{"reduction 0": percent}) for percent in (0, 100))
    ]
    assert taken == [PUNCH.total, 0]
    negating = corrected(fight, "2", **{"negation physical": 1})
    assert play.damage_against(AYLA.attacks[-1], negating["2"].fighter).dice == AYLA.attacks[-1].damage.dice - 1


def test_any_run_of_steps_is_taken_or_refused_and_survives_json():
    dice, stored = random.Random(1), TypeAdapter(Fight)

    def die():
        return dice.randint(1, 6)

    def damage(fight):
        due = play.damage_due(fight)
        return play.roll_damage(fight, play.throw(play.dice_of(due), die), 10) if due else play.drop_attack(fight)

    fight = play.begin(play.add(play.add(Fight(), AYLA, "player").fight, ORC, "foe", copies=3).fight, die).fight
    steps = [
        lambda fight, one, other: play.advance(fight, die),
        lambda fight, one, other: damage(fight),
        lambda fight, one, other: play.hold(fight, one),
        lambda fight, one, other: play.take_recovery(fight, one),
        lambda fight, one, other: play.roll_to_hit(
            fight, one, AYLA.attacks[0].id if one == "1" else ORC.attacks[0].id, other, 10, die
        ),
        lambda fight, one, other: play.card_in_fight(
            dice.choice(play.new_deck()), fight, one, own=one == other, choice="dc"
        ),
    ]
    for _ in range(600):
        with suppress(RefusedError):
            fight = dice.choice(steps)(fight, dice.choice("1234"), dice.choice("1234")).fight
            assert stored.validate_json(stored.dump_json(fight)) == fight
            assert all(each.left for each in fight.combatants if each.holding)
    assert fight.turn > 2
