"""Copies of one NPC act one after another, with one Next for them all."""

from dataclasses import replace

from rules import play
from rules.play.mobs import advance_past_mob, pass_on
from tests.rules.casting import corrected
from tests.rules.making import stat
from tests.rules.playing import NO_DICE, falling, fighter

GOBLIN = fighter(stat("dex", 5), name="Goblin")


def mob_and_hero(hero_dex=0, die=NO_DICE):
    fight = play.add(play.Fight(), GOBLIN, "foe", ref="goblin", copies=2).fight
    fight = play.add(fight, fighter(stat("dex", hero_dex), name="Ayla"), "player", ref="ayla").fight
    fight = play.add(fight, GOBLIN, "foe", ref="goblin", copies=1).fight
    return play.begin(fight, die).fight


def strike(fight, who, rolled):
    return play.roll_to_hit(fight, who, GOBLIN.attacks[0].id, "3", rolled, NO_DICE).fight


def test_one_next_passes_the_whole_mob():
    fight = mob_and_hero()
    assert (fight.current, advance_past_mob(fight, NO_DICE).fight.current) == ("1", "3")


def test_a_mob_makes_one_dex_roll_against_a_hero_and_stays_together():
    fight = mob_and_hero(hero_dex=5, die=falling(3, 3, 3, 3, 3, 3))
    assert [each.id for each in fight.in_order()] == ["1", "2", "4", "3"]


def test_a_miss_passes_the_phase_on_and_stays_open_and_a_hit_waits_for_its_damage():
    missed = pass_on(strike(mob_and_hero(), "1", 17), NO_DICE).fight
    assert (missed.current, missed.pending.attacker) == ("2", "1")
    assert pass_on(strike(missed, "2", 4), NO_DICE).fight.current == "2"


def test_the_last_of_a_mob_keeps_the_phase_until_next_and_a_stunned_one_recovers_on_the_way():
    fight = corrected(mob_and_hero(), "2", stunned=1)
    fight = pass_on(strike(fight, "1", 17), NO_DICE).fight
    assert (fight.current, fight["2"].status.stunned) == ("4", False)
    assert pass_on(strike(fight, "4", 17), NO_DICE).fight.current == "4"


def test_one_who_has_half_a_phase_left_keeps_it():
    fight = play.act(mob_and_hero(), "1", "half", NO_DICE).fight
    assert pass_on(fight, NO_DICE).fight == fight
    assert pass_on(fight.with_combatant(replace(fight["1"], left=0)), NO_DICE).fight.current == "2"
