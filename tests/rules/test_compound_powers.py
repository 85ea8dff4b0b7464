"""A compound Power is used as one, and a card can reverse the roll for any Power or dive."""

import pytest

from rules import play
from rules.core.fields import RefusedError
from rules.play import Card
from rules.play.reversing import card_inside_area, card_on_open_roll
from tests.rules.casting import COSTS_END, MAGIC_14, ROLLED, chips, corrected, real, switched_on, until, use, ward
from tests.rules.choosing import add, buy, mod
from tests.rules.playing import NO_DICE, falling
from tests.rules.striking import brawl, damage, said, strike

SUCCESS, MISSED_ME = Card("cavalry", "success"), Card("cavalry", "missed-me")
WARD = ward(COSTS_END, ROLLED)


def storm(*details):
    """20 Active Points of Blast and 30 of ward: 2 END and 3, and a roll of 14 - 5."""
    return buy("compound-power", buy("blast", levels=4), ward(COSTS_END, name=""), ROLLED, *details, name="Storm")


@pytest.mark.parametrize(("rolled", "on"), [(9, ["Storm"]), (10, [])])
def test_an_attack_and_a_ward_take_one_roll_and_one_payment(rolled, on):
    step = strike(brawl(MAGIC_14, storm()), "Storm", dice={"required": rolled})
    assert (switched_on(step.fight["1"]), step.fight["1"].condition.end_lost) == (on, 5)
    assert (said(step).count("against 9-"), bool(step.fight.pending)) == (1, bool(on))


def test_a_ward_that_is_on_is_not_paid_for_again_with_the_next_attack():
    fight = until(damage(strike(brawl(MAGIC_14, storm()), "Storm", dice={"required": 9}).fight, 1, 1, 1, 1), 4)
    after = strike(fight, "Storm", dice={"required": 9}).fight
    assert (fight["1"].status.end - after["1"].status.end, switched_on(after["1"])) == (2, ["Storm"])


def test_a_ward_that_comes_with_an_aid_is_renewed_and_not_doubled():
    blessing = buy("compound-power", buy("aid", levels=1, adjusts=("str",)), ward(COSTS_END, name=""), name="Bless")
    fight = use(brawl(blessing), blessing, dice=real(effect="2")).fight
    who = use(until(fight, 4), blessing, dice=real(effect="3")).fight["1"]
    assert (switched_on(who), who.figures.pd.resistant) == (["Bless"], 10)


def test_the_ward_waits_for_the_extra_time_too():
    fight = brawl(MAGIC_14, storm(mod("extra-time", "extra-phase")))
    fight = until(strike(fight, "Storm", dice={"required": 9}).fight, 4)
    assert switched_on(fight["1"]) == []
    assert switched_on(play.finish_use(fight, "1", real(to_hit=9)).fight["1"]) == ["Storm"]


def test_a_blow_with_a_sword_does_not_start_its_other_powers():
    sword = buy(
        "compound-power",
        "equipment",
        buy("killing-attack-hth", "equipment"),
        ward("equipment", COSTS_END),
        name="Sword",
    )
    assert switched_on(strike(brawl(sword), "Sword").fight["1"]) == []


def test_success_takes_back_the_side_effect_and_keeps_the_payment():
    risky = ward(COSTS_END, ROLLED, mod("side-effects", "minor-side-effect"))
    failed = use(brawl(MAGIC_14, risky), risky, dice=real(required=15, side_effect="2 2 2")).fight
    assert failed["1"].condition.stun_lost == 6
    who = card_on_open_roll(SUCCESS, failed, NO_DICE).fight["1"]
    assert (switched_on(who), who.condition.stun_lost, who.condition.end_lost, who.tried) == (["Ward"], 0, 3, ())


def test_success_sends_a_failed_attack_on_to_its_attack_roll_and_missed_me_stops_it_again():
    failed = strike(brawl(MAGIC_14, storm()), "Storm", dice={"required": 15}).fight
    cast = card_on_open_roll(SUCCESS, failed, falling(2, 2, 2)).fight
    assert (cast.pending.check.rolled, switched_on(cast["1"])) == (6, ["Storm"])
    stopped = card_on_open_roll(MISSED_ME, cast, NO_DICE).fight
    assert (stopped.pending, switched_on(stopped["1"]), stopped["1"].condition.end_lost) == (None, [], 5)


@pytest.mark.parametrize(
    "then", [lambda fight: play.hold(fight, "1").fight, lambda fight: corrected(fight, "1", stun=5)]
)
def test_a_casting_roll_is_closed_by_the_next_action_or_by_a_change_to_whom_it_changed(then):
    fight = then(use(brawl(MAGIC_14, WARD), WARD, dice=real(required=5)).fight)
    with pytest.raises(RefusedError, match="too late"):
        card_on_open_roll(MISSED_ME, fight, NO_DICE)


def ball(*details):
    return buy("blast", mod("area-of-effect", "radius", *details, levels=4), name="Ball", levels=2)


@pytest.mark.parametrize(
    ("rolled", "card", "marks", "struck"), [(17, SUCCESS, ["Prone"], ["3"]), (4, MISSED_ME, [], ["2", "3"])]
)
def test_a_card_reverses_a_dive(rolled, card, marks, struck):
    fight = play.dive_for_cover(strike(brawl(ball()), "Ball", at="23").fight, "2", 2, real(dive=rolled)).fight
    fight = card_on_open_roll(card, fight, NO_DICE).fight
    assert (chips(fight["2"]), [each.id for each in fight.pending.struck]) == (marks, struck)
    assert fight["2"].stance.halved == (card == MISSED_ME)


def test_a_card_reverses_the_roll_against_one_in_a_selective_area():
    fight = strike(brawl(ball(add("selective"))), "Ball", at="23", dice={"to_hit_2": 5, "to_hit_3": 17}).fight
    fight = card_inside_area(MISSED_ME, card_inside_area(SUCCESS, fight, "3").fight, "2").fight
    assert [each.id for each in fight.pending.struck] == ["3"]
