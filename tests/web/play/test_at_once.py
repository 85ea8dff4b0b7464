"""Presses that arrive together, each on its own thread and connection. CI runs these on PostgreSQL too."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from threading import Barrier, BrokenBarrierError, Event

import pytest
from django.db import connection

from builder.models import Character
from builder.models.play import LogEntry, Table
from builder.operations import ledger
from builder.operations.campaign_rules import change_rules
from builder.operations.play import performing
from tests.cast import Editor
from tests.rules.choosing import buy
from tests.table import Seat, built

PUNCH = "6 5 4 4 2 1"  # 22 STUN, of which 12 pass the orc's PD

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def at_once(monkeypatch):
    """Gives each press's status. A press waits before it writes, so any that a lock let by have read the same table."""

    def run(*presses):
        start, all_have_read, store = Barrier(len(presses)), Barrier(len(presses)), performing._store

        def store_together(*arguments):
            with suppress(BrokenBarrierError):
                all_have_read.wait(0.5)
            store(*arguments)

        def send(press):
            start.wait()
            try:
                return press().status_code
            finally:
                connection.close()

        with monkeypatch.context() as patch, ThreadPoolExecutor(len(presses)) as pool:
            patch.setattr(performing, "_store", store_together)
            return list(pool.map(send, presses))

    return run


@pytest.fixture
def other(signed_in, fellow, campaign):
    """A second player's seat."""
    return Seat(signed_in(fellow), fellow, campaign)


@pytest.fixture
def phone(signed_in, player, campaign):
    """The first player's second screen."""
    return Seat(signed_in(player), player, campaign)


def pressing(seat, route, do, character=None, **values):
    """From a screen that shows the fight as it is now."""
    return partial(seat.press, route, do, character, moment=seat.scene.table.moment, **values)


def losing(seat, character, amount, **values):
    return pressing(seat, "play-do", "adjust", character, how="lose", what="stun", amount=amount, **values)


def test_the_first_rolls_of_a_campaign_make_one_table(at_once, seat, other, head):
    assert at_once(*(pressing(each, "table-do", "dice") for each in (seat, other, head))) == [204] * 3
    assert (Table.objects.get().version, LogEntry.objects.values("user").distinct().count()) == (3, 3)


def test_the_wounds_that_two_players_and_the_gm_enter_all_count(at_once, seat, other, head, ayla, orc):
    bryn = built(other.user, other.campaign, "Bryn")
    head.add_to_fight(Ayla=1, Bryn=1, Orc=1)
    head.run("begin")
    by_the_gm = pressing(head, "table-run", "adjust", who=head.fighter("Ayla").id, how="lose", what="stun", amount=4)
    assert at_once(losing(seat, ayla, 1), losing(other, bryn, 2), by_the_gm) == [204] * 3
    assert [head.fighter(name).status.stun for name in ("Ayla", "Bryn")] == [15, 18]
    for _ in range(3):
        head.undo()
    assert [head.fighter(name).status.stun for name in ("Ayla", "Bryn")] == [20, 20]


@pytest.mark.parametrize("in_campaign", [True, False])
def test_a_press_that_is_sent_again_before_its_answer_counts_once(at_once, seat, phone, ayla, in_campaign):
    if not in_campaign:
        Character.objects.update(campaign=None)
    assert at_once(*(losing(each, ayla, 3, token="same") for each in (seat, phone))) == [204, 204]
    assert "STUN 17 of 20" in seat.sees(ayla)


def test_next_from_three_screens_moves_the_fight_one_phase(at_once, seat, phone, head, fight):
    assert sorted(at_once(*(pressing(each, "table-do", "next") for each in (seat, phone, head)))) == [204, 409, 409]
    assert "Turn 1, Segment 12 Orc’s Phase" in head.sees()


def test_damage_rolled_by_the_player_and_the_gm_is_done_once(at_once, seat, head, fight):
    seat.attack("Ayla", "Orc")
    presses = (pressing(each, "table-do", "damage", real=PUNCH, location="10") for each in (seat, head))
    assert sorted(at_once(*presses)) == [204, 409]
    assert head.fighter("Orc").status.stun == 765


def test_undo_from_two_screens_takes_back_one_step(at_once, signed_in, seat, head, ayla):
    for amount in (1, 2):
        losing(seat, ayla, amount)()
    screens, last = (head, Seat(signed_in(head.user), head.user, head.campaign)), head.scene.last_step().key
    assert sorted(at_once(*(pressing(each, "table-run", "undo", entry=last) for each in screens))) == [204, 409]
    assert "STUN 19 of 20" in seat.sees(ayla)


def test_everyone_draws_one_hand(at_once, seat, phone, other, head, campaign):
    change_rules(campaign, {"cards": True})
    head.run("start-night", present=[seat.user.pk, other.user.pk])
    statuses = at_once(*(pressing(each, "table-do", "draw") for each in (seat, phone, other, head)))
    assert (sorted(statuses[:2]), statuses[2:]) == ([204, 409], [204, 204])
    hands = head.scene.night.hands
    assert [len(hands[str(each.user.pk)].cards) for each in (seat, other, head)] == [4, 4, 4]


def test_a_press_and_an_edit_to_the_same_hero_both_land(at_once, seat, phone, ayla, fight):
    editor = Editor(phone.client, ayla)
    assert at_once(losing(seat, ayla, 3), partial(editor.set, "", "name", "Ayla the Bold")) == [204, 200]
    assert ("Ayla the Bold" in seat.sees(ayla), "STUN 17 of 20" in seat.sees(ayla)) == (True, True)


def test_a_spell_on_another_hero_does_not_deadlock_with_an_award_to_both(at_once, monkeypatch, seat, other, head):
    """The award locks the witch and then Bryn. The spell adds a row that refers to Bryn, and then one for the witch."""
    might = buy("aid", name="Might", levels=3, adjusts=("str",))
    witch, bryn = built(seat.user, seat.campaign, "Witch", might), built(other.user, other.campaign, "Bryn")
    losing(seat, witch, 1)()
    cast = pressing(seat, "play-do", "use", witch, power=might.id, target=f"character-{bryn.pk}")
    has_the_witch, answered = Event(), Event()

    def pause_between_heroes(hero, *_):
        if hero == witch:
            has_the_witch.set()
            answered.wait(2)

    def cast_meanwhile():
        has_the_witch.wait(10)
        response = cast()
        answered.set()
        return response

    monkeypatch.setattr(ledger, "tell_player", pause_between_heroes)
    form = {"points": 2, "reason": "The ford", "token": "ford", "characters": [witch.pk, bryn.pk]}
    assert at_once(partial(head.client.post, head.url("award-party"), form), cast_meanwhile) == [302, 204]
    assert [each.ledger.get().points for each in (witch, bryn)] == [2, 2]
    assert "Might" in other.sees(bryn)
