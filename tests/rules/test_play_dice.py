import doctest
from fractions import Fraction
from itertools import product
from pathlib import Path

import pytest

from rules import play
from rules.core.fields import RefusedError
from rules.play import Check, Dice
from tests.rules.playing import falling


def test_the_examples_in_the_manual():
    manual = Path(__file__).parents[2] / "docs" / "play-rules.md"
    failed, tried = doctest.testfile(str(manual), module_relative=False, encoding="utf-8")
    assert tried
    assert not failed


@pytest.mark.parametrize(
    ("dice", "spellings"),
    [
        (Dice(12), ["12d6", " 12 D 6\n", "12d", "１２ｄ６"]),
        (Dice(2, pips=1), ["2d6+1", "2d6 + 1"]),
        (Dice(3, pips=-1), ["3D6 - 1", "3d6−1", "3d6–1"]),
        (Dice(1, half=True), ["1½d6", "1 1/2d6", "1 ½ d6", "1.5d6", "1,5d6", "1-1/2d6", "1 1⁄2d6", "1 1 / 2 d6"]),
        (Dice(0, half=True), ["½d6", "1/2d6", "0.5d6", ".5d6"]),
        (Dice(11, half=True), ["11½d6", "11 1/2d6"]),
        (Dice(1), ["d6"]),
        (Dice(200), ["200d6"]),
    ],
)
def test_dice_are_read_however_they_are_typed(dice, spellings):
    assert {play.read_dice(text) for text in [*spellings, str(dice)]} == {dice}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("201d6", "at most 200"),
        ("200½d6", "at most 200"),
        ("9" * 100_000 + "d6", "at most 200"),
        ("1d20", "six-sided"),
        ("0d6", "at least half"),
        ("", "not a roll"),
        ("-2d6", "not a roll"),
        ("-½d6", "not a roll"),
        ("11/2d6", "not a roll"),
        ("2d6+", "not a roll"),
    ],
    ids=lambda text: text[:12],
)
def test_other_dice_are_refused_with_the_cause(text, cause):
    with pytest.raises(RefusedError, match=cause):
        play.read_dice(text)


def test_a_half_die_gives_one_to_three():
    assert [play.throw(Dice(0, half=True), falling(face)).total for face in range(1, 7)] == [1, 1, 2, 2, 3, 3]
    assert play.throw(Dice(2, pips=1), falling(3, 4)).total == 8


@pytest.mark.parametrize(
    "text", ["6 5 4 4 2 1", "6,5, 4;4 2 and 1", "654421", "6+5+4+4+2+1", "22/6", "22 STUN, 6 Body", "6 BODY 22 STUN"]
)
def test_real_dice_are_typed_as_faces_or_totals(text):
    thrown = play.read_throw(text, Dice(6))
    assert (thrown.total, thrown.count) == (22, 6)


def test_a_typed_total_gets_its_pips():
    assert play.read_throw("total 11", Dice(2, pips=1)).total == 12
    assert play.read_throw("4", Dice(1, pips=1)).total == 5
    assert play.read_throw("4 5", Dice(1, half=True)).total == 7


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("19", "between 3 and 18"),
        ("3 4", "typed 2"),
        ("3 4 7", "not 7"),
        ("x", "Type"),
        ("", "Type"),
        ("18/3", "cannot"),
    ],
)
def test_an_impossible_throw_is_refused(text, cause):
    with pytest.raises(RefusedError, match=cause):
        play.read_throw(text, Dice(3))


def test_stun_and_body_are_taken_just_when_some_throw_gives_them():
    def taken(stun, body):
        try:
            return bool(play.read_throw(f"{stun}/{body}", Dice(2, half=True)))
        except RefusedError:
            return False

    harms = (play.normal_damage(faces[:2], faces[2]) for faces in product(range(1, 7), repeat=3))
    assert {pair for pair in product(range(20), range(8)) if taken(*pair)} == {(h.stun, h.body) for h in harms}


def test_the_chance_of_a_roll():
    assert [play.chance(roll) * 216 for roll in (-5, 3, 8, 10, 11, 14, 17, 30)] == [1, 1, 56, 108, 135, 196, 215, 215]
    assert play.chance(11) == Fraction(5, 8)


def test_a_roll_has_a_margin_and_a_modifier_moves_the_target():
    assert Check("skill", 11).roll(9).text == "9 against 11-: made by 2"
    assert Check("skill", 11).roll(11).success
    assert Check("skill", 11, -2).roll(11).text == "11 against 9-: missed by 2 (counting a modifier of -2)"
    with pytest.raises(RefusedError, match="between 3 and 18"):
        Check("skill", 11).roll(2)


def test_3_always_succeeds_and_18_always_fails():
    assert Check("skill", 8, -10).roll(3).success
    assert not Check("skill", 25).roll(18).success
    assert Check("attack", 0, dcv=20).roll(3).success
    assert not Check("attack", 20, dcv=0).roll(18).success


def test_ocv_10_rolling_8_hits_dcv_13_or_less():
    assert play.dcv_hit(10, 8) == 13
    assert [Check("attack", 10, dcv=dcv).roll(8).success for dcv in (12, 13, 14)] == [True, True, False]


def test_the_better_margin_wins_a_contest():
    by_two = Check("skill", 11).roll(9)
    assert play.contest(by_two, Check("skill", 14).roll(13)) == "active"
    assert play.contest(by_two, Check("skill", 14).roll(11)) == "passive"
    assert play.contest(by_two, Check("skill", 14).roll(12)) == "tie"


def test_spd_3_and_spd_6_share_segment_4():
    assert (play.phases(3), play.phases(6)) == ((4, 8, 12), (2, 4, 6, 8, 10, 12))
