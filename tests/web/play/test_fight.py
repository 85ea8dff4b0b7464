"""The fight tracker, as the GM and a player use it."""

import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from builder.operations.campaigns import take_out
from tests.cast import Editor
from tests.rules.making import buy, mod
from tests.table import Seat, built, npc

PUNCH = "6 5 4 4 2 1"  # 22 STUN and 6 BODY


def punch(seat):
    seat.attack("Ayla", "Orc")
    seat.do("damage", real=PUNCH, location="10")


def test_a_hit_meets_the_defenses_and_players_see_none_of_the_npcs_numbers(seat, head, ayla, fight):
    punch(seat)
    assert "12 STUN and 0 BODY get through, leaving STUN 765" in head.sees()
    head.do("next")
    head.run("correct", who="2", what="ocv", amount=613)
    head.run("correct", who="2", what="stunned", amount=0)
    head.attack("Orc", "Ayla")
    for page in (seat.sees(), seat.sees(ayla), seat.client.get(seat.url("table-log")).content.decode()):
        assert "Orc is Stunned" in page
        assert "Orc attacks Ayla. A hit." in page
    for text in (seat.sees(), seat.sees(ayla)):
        assert [number for number in ("765", "777", "613", "get through") if number in text] == []
    assert 'max="777"' in head.board()
    assert 'max="777"' not in seat.board()


def test_a_tie_with_an_npc_does_not_give_its_dex_away(seat, head, character, orc):
    head.add_to_fight(Wren=1, Orc=1)
    head.run("begin")
    assert "Wren rolls DEX to go first" in head.sees()
    assert "rolls DEX" not in seat.sees()


def test_the_tracker_and_the_play_view_share_one_condition(seat, head, ayla, orc, fight):
    seat.play(ayla, "adjust", how="set", what="stun", amount=7)
    assert head.fighter("Ayla").status.stun == 7
    head.run("correct", who="1", what="body", amount=3)
    punch(seat)
    head.run("end")
    assert "STUN 7 of 20 END 14 of 20 BODY 3 of 10" in seat.sees(ayla)
    assert "STUN 765 of 777" in head.sees(orc)
    assert "No fight is under way" in seat.sees()


def test_copies_are_hurt_one_by_one(head, ayla, orc):
    head.add_to_fight(Ayla=1, Orc=3)
    head.run("begin")
    head.attack("Ayla", "Orc 2")
    head.do("damage", real=PUNCH, location="10")
    assert [head.fighter(f"Orc {n}").status.stun for n in (1, 2, 3)] == [777, 765, 777]
    assert "STUN 777 of 777" in head.sees(orc)


@pytest.mark.parametrize(
    ("what", "amount", "state"), [("stun", 20, "Knocked Out"), ("body", 10, "Dying"), ("body", 20, "Dead")]
)
def test_the_states_show_on_everyones_chart(seat, head, fight, what, amount, state):
    head.run("adjust", who="1", how="lose", what=what, amount=amount)
    assert re.search(f'<span class="badge returned"><svg .*</svg>{state}</span>', seat.board())


def test_undo_goes_back_step_by_step_with_the_wounds(seat, head, fight):
    start = head.scene.fight
    punch(seat)
    stale = head.scene.last_step().key
    seat.do("dice")
    assert "Undo an earlier step" in head.sees()
    head.run("end")
    assert "no longer the last step" in head.refusal("table-run", "undo", entry=stale)
    head.undo()
    head.undo()
    assert head.fighter("Orc").status.stun == 777
    assert "Roll damage: 6d6 Normal" in seat.sees()
    head.undo()
    assert head.scene.fight == start


def test_a_stale_screen_cannot_act_on_a_later_moment(seat, head, ayla, fight):
    moment = head.scene.table.moment
    seat.play(ayla, "adjust", how="lose", what="end", amount=1)
    seat.do("next", moment=moment)
    assert "has moved on" in head.refusal("table-do", "next", moment=moment)
    assert "Orc’s Phase" in head.sees()


def test_a_player_acts_only_for_their_own_character_and_in_its_phase(seat, head, signed_in, fellow, ayla, fight):
    other = Seat(signed_in(fellow), fellow, seat.campaign)
    assert "no such character" in other.refusal("table-do", "hold", who="1")
    assert "no such character" in other.refusal("table-do", "next")
    assert "takes a Phase" in seat.refusal("play-do", "adjust", ayla, how="recovery")
    seat.attack("Ayla", "Orc")
    assert "no such character" in other.refusal("table-do", "damage")
    assert "Only the GM" in seat.refusal("play-do", "undo", ayla, entry=head.scene.last_step().key)
    seat.do("drop")
    seat.do("next")
    assert "no such character" in seat.refusal("table-do", "next")
    assert "no such character" in seat.refusal("table-do", "hold", who="2")
    assert "not Ayla's Phase" in seat.refusal("table-do", "half", who="1")


def test_half_a_phase_can_be_spent_and_the_rest_held(seat, head, fight):
    seat.do("half", who="1", end=2)
    assert "Ayla has a Half Phase" in seat.sees()
    seat.do("hold", who="1")
    seat.do("next")
    assert "Ayla holds a Half Phase" in seat.sees()
    punch(seat)
    assert head.fighter("Ayla").status.end == 12


def test_the_gm_rules_on_a_hit_and_chooses_locations_and_knockback(seat, head, fight):
    head.run("options", knockback="on")
    seat.attack("Ayla", "Orc", "18")
    head.run("rule-hit")
    seat.do("damage", real=PUNCH, location="3", knockback=["in-the-air", "zero-gravity"])
    assert head.fighter("Orc").status.stun == 765
    assert "Orc is knocked back 12m" in head.sees()


def test_the_gm_says_whether_the_target_of_an_avad_has_the_defense(seat, head, player, campaign, orc):
    built(player, campaign, "Witch", buy("blast", levels=3, modifiers=(mod("attack-versus-alternate-defense"),)), dex=5)
    head.add_to_fight(Witch=1, Orc=1)
    head.run("begin")
    seat.attack("Witch", "Orc")
    assert "The GM rolls this damage" in seat.refusal("table-do", "damage")
    head.do("damage", real="15", special=4)
    assert head.fighter("Orc").status.stun == 766


def test_a_dodge_needs_no_target_and_raises_dcv(seat, head, player, campaign, orc):
    dodge = buy("martial-dodge")
    built(player, campaign, "Monk", dodge, dex=5)
    head.add_to_fight(Monk=1, Orc=1)
    head.run("begin")
    seat.do("attack", who="1", attack=dodge.id)
    assert "DEX 15 · DCV 8" in seat.sees()


def test_anyone_can_dodge_or_put_levels_on_dcv_until_their_next_phase(seat, head, fight):
    seat.do("full", who="1", dcv=3)
    head.do("next")
    head.attack("Orc", "Ayla", "9")
    assert "DCV is 6. A miss." in head.last.lines[0]
    head.do("next")
    assert [head.fighter(name).defends_with() for name in ("Ayla", "Orc")] == [3, 3]


def test_a_power_is_paid_from_the_reserve_that_is_chosen(seat, head, player, campaign, orc):
    well = buy("endurance-reserve", name="Well", levels=10)
    witch = built(player, campaign, "Witch", well, buy("blast", name="Bolt", levels=6), dex=5)
    seat.roll(witch, "Bolt", reserve=well.id)
    seat.roll(witch, "Bolt", reserve="")
    head.add_to_fight(Witch=1, Orc=1)
    head.run("begin")
    seat.attack("Witch", "Orc", reserve=well.id)
    assert "END 17 of 20 BODY 10 of 10 Well: 4 of 10 END" in seat.sees(witch)


def test_an_edit_reaches_the_fight_at_once_and_keeps_the_wounds_and_corrections(head, seat, ayla, fight):
    head.run("correct", who="1", what="pd", amount=9)
    head.run("correct", who="1", what="stun", amount=5)
    seen = head.stamp()
    Editor(seat.client, ayla).set_values(PD=5)
    assert head.page(seen=seen).status_code == 200
    assert (head.fighter("Ayla").fighter.pd.total, head.fighter("Ayla").status.stun) == (9 + 3, 5)
    head.undo()
    assert (head.fighter("Ayla").fighter.pd.total, head.fighter("Ayla").status.stun) == (9 + 3, 20)


def test_a_character_that_leaves_the_campaign_is_beyond_the_fights_reach(seat, head, player, ayla, fight):
    take_out(ayla, player)
    assert "no such character" in head.refusal("table-run", "correct", who="1", what="stun", amount=1)
    assert "STUN 20 of 20" in seat.sees(ayla)


def test_a_bigger_fight_takes_no_more_queries(head, gm, campaign, fight):
    def queries():
        with CaptureQueriesContext(connection) as made:
            head.page()
        return len(made)

    few = queries()
    npc(gm, campaign, "Wolf")
    head.add_to_fight(Wolf=12, Orc=3)
    assert queries() == few
