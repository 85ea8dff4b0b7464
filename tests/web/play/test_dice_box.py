"""Real dice that could be read in two ways, and a card's bonus on a free roll."""

import pytest

from builder.operations.campaign_rules import change_rules


def answers(response):
    assert response.status_code == 409
    return dict(response.json()["answers"])


@pytest.mark.parametrize(("typed", "as_faces", "as_total"), [("11", 2, 11), ("12", 3, 12)])
def test_two_digits_for_2d6_are_asked_about(seat, typed, as_faces, as_total):
    offered = answers(seat.press("table-do", "dice", dice="2d6", real=typed))
    assert seat.scene.recent == []
    for real, total in zip(offered.values(), (as_faces, as_total), strict=True):
        seat.do("dice", dice="2d6", real=real)
        assert f"rolls {total} on 2d6" in seat.last.lines[0]


@pytest.mark.parametrize(("typed", "total"), [("10", 10), ("13", 4), ("21", 3), ("7", 7)])
def test_what_can_be_read_in_one_way_is_not(seat, typed, total):
    seat.do("dice", dice="2d6", real=typed)
    assert f"rolls {total} on 2d6" in seat.last.lines[0]


def test_a_total_of_normal_damage_asks_for_its_body(seat, ayla):
    seat.roll(ayla, "Strike", "9")
    attack = seat.last.key
    offered = answers(seat.press("play-do", "damage", ayla, entry=attack, real="33", location="10"))
    assert list(offered) == ["9 BODY", "10 BODY", "11 BODY"]  # 6d6 that make 33 have three, four or five sixes
    seat.play(ayla, "damage", entry=attack, real=offered["10 BODY"], location="10")
    assert "33 STUN and 10 BODY" in seat.last.lines[0]


@pytest.mark.parametrize(("high", "text"), [(False, "makes a roll of 9- or better"), (True, "12 + 3 = 15")])
def test_i_can_do_this_reaches_the_dice_box_once(head, seat, campaign, ayla, high, text):
    change_rules(campaign, {"cards": True, "roll_high": high})
    head.run("start-night", present=[seat.user.pk])
    seat.do("pick", story="cavalry", rules="i-can-do-this")
    key = f"character:{ayla.pk}"
    seat.do("play-rules", card="cavalry.i-can-do-this", on=key)
    assert all(f'value="{key}" selected' in board for board in (seat.board(), seat.board(ayla)))
    assert "already been used" in head.refusal("table-do", "dice", boost=key)
    seat.do("dice", dice="5d6", boost=key)
    seat.do("dice", real="12", boost=key)
    assert text in seat.last.lines[0]
    assert "already been used" in seat.refusal("table-do", "dice", boost=key)
