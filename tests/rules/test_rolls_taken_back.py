"""All that followed from a casting roll or a dive goes when a card reverses it."""

import pytest

from rules import play
from rules.play.choosing import defenses_for
from rules.play.reversing import card_on_open_roll
from tests.rules.casting import COSTS_END, MAGIC_14, ROLLED, real, switched_on, use, ward
from tests.rules.choosing import add, buy, mod
from tests.rules.playing import NO_DICE
from tests.rules.striking import brawl, strike
from tests.rules.test_compound_powers import MISSED_ME, SUCCESS, ball


def test_a_block_that_failed_against_a_spell_that_was_never_cast_still_stands():
    touch = buy("blast", mod("no-range"), ROLLED, name="Touch", levels=2)
    fight = brawl(MAGIC_14, touch)
    fight = play.attack(fight, "2", defenses_for(fight["2"])["block"], play.Use(power="block"), real()).fight
    fight = strike(fight, "Touch", dice={"required": 5, "block": 17}).fight
    assert not fight["2"].can_block
    assert card_on_open_roll(MISSED_ME, fight, NO_DICE).fight["2"].can_block


def test_a_held_action_that_a_side_effect_took_comes_back():
    risky = ward(COSTS_END, ROLLED, mod("side-effects", "minor-side-effect"))
    fight = play.hold(brawl(MAGIC_14, risky), "1").fight
    failed = use(fight, risky, dice=real(required=15, side_effect="5 5 5")).fight
    assert (failed["1"].status.stunned, failed["1"].holding) == (True, False)
    who = card_on_open_roll(SUCCESS, failed, NO_DICE).fight["1"]
    assert (switched_on(who), who.holding, who.left) == (["Ward"], True, fight["1"].left)


@pytest.mark.parametrize(("rolled", "struck"), [(5, ["3", "4"]), (17, ["4"])])
def test_one_who_dived_from_a_strayed_selective_area_still_has_to_be_hit(rolled, struck):
    """The Imp dives, and only then is found to be where the area landed, with the Rat."""
    fight = strike(
        brawl(ball(add("selective"))), "Ball", rolled=17, metres=8, dice={"to_hit_2": 5}, die=lambda: 1
    ).fight
    fight = play.dive_for_cover(fight, "3", 2, real(dive=4)).fight
    fight = play.cover(fight, ("3", "4"), {}, real(to_hit_3=rolled, to_hit_4=5)).fight
    assert [each.id for each in fight.pending.struck] == ["4"]
    assert [each.id for each in card_on_open_roll(MISSED_ME, fight, NO_DICE).fight.pending.struck] == struck
