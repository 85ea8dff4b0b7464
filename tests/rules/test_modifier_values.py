"""What Advantages and Limitations are worth, and what they do to END."""

from fractions import Fraction

import pytest

from rules.campaign import CampaignRules
from rules.costs.pricing import price_alone
from tests.rules.choosing import add, buy, mod, row, worth

THROUGHOUT = mod("must-concentrate-throughout-use-constant")
ONE_DEFENSE, LOCKOUT = mod("targets-defenses-only-apply-once"), mod("lock-out-cannot-applied-multiple-times")


def value(modifier, *others, on="blast"):
    return price_alone(buy(on, modifier, *others), CampaignRules()).modifiers[0].value


def area(shape, metres, *details):
    return mod("area-of-effect", shape, *details, levels=metres)


def charges(number, *details):
    return mod("charges", None, *details, levels=number)


def over_time(interval, *details):
    times = add("number-of-damage-increments", "4")
    return mod("damage-over-time", None, times, add("damage-occurs-every", interval), *details)


VALUES = [
    (area("radius", 1), "1/4"),
    (area("radius", 4), "1/4"),
    (area("radius", 8), "1/2"),
    (area("radius", 9), "3/4"),
    (area("cone", 16), "1/2"),
    (area("line", 32), "1/2"),
    (area("line", 16, add("width-m", levels=4), add("height-m", levels=5)), "1"),
    (area("line", 16, add("width-m", levels=2)), "1/4"),
    (area("surface", 4), "1/2"),
    (area("any-area", 8), "3/4"),
    (area("radius", 32, add("explosion")), "1/2"),
    (area("radius", 4, add("explosion")), "1/4"),
    (mod("autofire", "3-shots"), "1/4"),
    (mod("autofire", "5-shots", add("more-shots", levels=2), add("non-standard-attack-power")), "5/2"),
    (mod("reduced-endurance", "half-end"), "1/4"),
    (mod("reduced-endurance", "0-end"), "1/2"),
    (mod("increased-endurance-cost", "x3-end"), "-1"),
    (mod("focus", "iif"), "-1/4"),
    (mod("focus", "iaf"), "-1/2"),
    (mod("focus", "oif"), "-1/2"),
    (mod("focus", "oaf", add("mobility", "bulky"), add("breakability", "fragile")), "-7/4"),
    (mod("gestures", None, add("requires-both-hands"), mod("requires-gestures-throughout")), "-1"),
    (mod("incantations", None, mod("requires-incantations-throughout")), "-1/2"),
    (mod("concentration", "0-dcv", add("totally-unaware-nearby-events"), THROUGHOUT), "-3/2"),
    (mod("extra-time", "1-turn-post-segment-12", mod("only-to-activate")), "-3/4"),
    (mod("requires-a-roll", "11-roll"), "-1/2"),
    (mod("requires-a-roll", "9-roll"), "-1"),
    (mod("requires-a-roll", "14-roll"), "-1/4"),
    (mod("requires-a-roll", "14-roll", add("must-be-made-each-phase-use")), "-1/4"),
    (mod("requires-a-roll", "skill-roll", add("must-be-made-each-phase-use")), "-1"),
    (mod("requires-a-roll", "skill-roll-1-per-5-active-points-modifier"), "-1"),
    (mod("requires-a-roll", "skill-roll-1-per-20-active-points-modifier"), "-1/4"),
    (mod("requires-a-roll", "ks-roll-1-per-5-active-points-modifier"), "-3/4"),
    (mod("linked", "lesser"), "-1/2"),
    (mod("linked", "greater", add("not-proportional"), add("greater-is-nearly-always-on")), "0"),
    (mod("side-effects", "extreme-side-effect", mod("side-effect-occurs-automatically-whenever-used")), "-2"),
    (mod("side-effects", "minor-side-effect", add("fixed-damage"), add("hits-recipient-only")), "0"),
    (mod("trigger", "set-trigger"), "1/4"),
    (mod("trigger", "variable-trigger", add("reset-parameters", "trigger-zero-phase-action-reset")), "3/4"),
    (mod("usable-on-others", "usable-by-other", add("grantor-only-grant-others")), "1/4"),
    (mod("usable-on-others", "usable-simultaneously", add("number-of-targets", levels=2)), "1"),
    (mod("usable-on-others", "usable-nearby"), "1"),
    (mod("usable-on-others", "usable-as-attack"), "5/4"),
    (over_time("three-segments"), "11/4"),
    (over_time("three-segments", ONE_DEFENSE), "7/2"),
    (over_time("three-segments", LOCKOUT), "7/4"),
    (over_time("minute"), "5/4"),
    (over_time("minute", LOCKOUT), "3/4"),
    (mod("megascale"), "1"),
    (mod("megascale", levels=3), "7/4"),
    (mod("attack-versus-alternate-defense", "very-common-to-rare", add("all-or-nothing")), "1"),
    (mod("attack-versus-alternate-defense", "common-to-very-common"), "-1/2"),
    (mod("expanded-effect", levels=4), "3/2"),
    (mod("variable-advantage", levels=2), "1"),
    (mod("variable-limitations", levels=2), "-1/2"),
    (mod("time-limit", base=Fraction(-2)), "-2"),
    (charges(4, add("recoverable")), "-1/2"),
    (charges(1, add("recoverable")), "-5/4"),
    (charges(8, add("boostable")), "-1/4"),
    (charges(8, add("clips", levels=2)), "0"),
    (charges(4, add("continuing", "1-turn")), "-1/2"),
    (charges(4, add("continuing", "1-minute")), "-1/4"),
    (charges(1, add("continuing", "1-day")), "1/4"),
    (charges(4, add("charges-never-recover")), "-3"),
    (charges(1000), "1"),
    (charges(500, add("boostable")), "3/2"),
]


@pytest.mark.parametrize(("modifier", "expected"), VALUES, ids=[modifier[1] for modifier, _ in VALUES])
def test_the_value_follows_from_the_choices(modifier, expected):
    assert value(modifier) == Fraction(expected)


def test_the_ladder_of_charges():
    quarters = {1: -8, 2: -6, 3: -5, 4: -4, 5: -3, 6: -3, 7: -2, 9: -1, 12: -1, 13: 0, 17: 1, 33: 2, 125: 3, 126: 4}
    assert {number: value(charges(number)) * 4 for number in quarters} == quarters


def test_charges_are_no_advantage_where_they_save_no_end():
    assert value(charges(64), on="resistant-protection") == 0
    assert value(charges(64), mod("reduced-endurance", "0-end")) == 0
    assert value(charges(64), on="multipower") == 0
    assert value(charges(64), mod("costs-endurance"), on="multipower") == 0
    assert value(charges(4), on="multipower") == -1


def test_modifiers_that_depend_on_another():
    assert value(mod("reduced-endurance", "0-end"), mod("autofire")) == 1
    assert value(mod("increased-endurance-cost", "x3-end"), mod("costs-endurance-only-to-activate")) == Fraction(-1, 2)


@pytest.mark.parametrize(
    "modifier",
    [
        mod("focus", "oaf", add("mobility", "bulky")),
        mod("gestures", None, mod("requires-gestures-throughout")),
        mod("extra-time", "1-minute", mod("only-to-activate")),
        mod("requires-a-roll"),
        mod("reduced-endurance", "0-end"),
        area("radius", 8),
        charges(6, add("clips")),
        over_time("minute"),
    ],
    ids=lambda modifier: modifier[1],
)
@pytest.mark.parametrize("pasted", ["-7/4", "0", "5/4"])
def test_a_pasted_value_stands(modifier, pasted):
    assert value((*modifier[:4], {**modifier[4], "value": Fraction(pasted)}), mod("autofire")) == Fraction(pasted)


@pytest.mark.parametrize(
    ("ability", "end"),
    [
        (buy("blast", levels=7), 3),
        (buy("flight", levels=36), 4),
        (buy("flight", levels=2), 1),
        (buy("blast", worth("1/2"), worth(-1), levels=8), 6),
        (buy("blast", mod("reduced-endurance", "half-end"), levels=10), 2),
        (buy("blast", mod("reduced-endurance", "half-end"), levels=1), 1),
        (buy("blast", mod("reduced-endurance", "0-end"), levels=10), 0),
        (buy("blast", mod("increased-endurance-cost", "x3-end"), levels=8), 12),
        (buy("blast", charges(4), levels=8), 0),
        (buy("blast", charges(4), mod("costs-endurance"), levels=8), 4),
        (buy("power-defense", levels=20), 0),
        (buy("power-defense", mod("costs-endurance"), levels=20), 2),
        (buy("custom-power", base=Fraction(20)), 0),
        (buy("custom-power", base=Fraction(20), uses_end=True), 2),
        (buy("running", levels=8), 2),
    ],
)
def test_end(ability, end):
    assert row(ability).end == end


def test_the_campaign_sets_the_end_for_str():
    assert [row(buy("str", levels=10), str_per_end=rate).end for rate in (5, 10)] == [4, 2]
