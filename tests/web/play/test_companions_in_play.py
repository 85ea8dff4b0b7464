"""Followers, mounts and bases at the table."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from builder.models import Character
from builder.operations import campaigns
from builder.operations.characters import delete_character
from tests.cast import Editor, text_of
from tests.companions import follower
from tests.riding import approve, keeper, perk, row, sheet
from tests.rules.making import buy
from tests.table import Seat


@pytest.fixture
def knight(player, campaign):
    return keeper(
        player,
        campaign,
        sheet("Knight", dex=5),
        (perk("follower"), sheet("Horse", dex=10, stun=20)),
        (perk("vehicles-and-bases"), sheet("Keep", kind="base")),
    )


@pytest.fixture
def captain(player, campaign):
    return keeper(player, campaign, sheet("Captain", dex=5), (perk("follower", 50, 4), sheet("Guard")))


def names(seat):
    return [who.name for who in seat.scene.fight.combatants]


def hurt(seat, character, amount, what="stun", copy=""):
    address = f"{seat.url('play-do', character)}?copy={copy}"
    response = seat.client.post(address, {"do": "adjust", "how": "lose", "what": what, "amount": amount})
    assert response.status_code == 204


def test_it_has_its_own_condition_and_rolls_on_a_tab_reached_from_its_owners(seat, knight):
    horse = row(knight, "Horse")
    assert seat.url("play", horse) in seat.board(knight)
    hurt(seat, horse, 7)
    seat.roll(horse, "DEX", real="12")
    assert seat.last.public_lines[0].startswith("Horse")
    assert "12 against 13-" in seat.last.public_lines[0]
    assert "STUN 33 of 40" in seat.sees(horse)
    assert "STUN 20 of 20" in seat.sees(knight)
    assert seat.page(horse, seen=seat.stamp(horse)).status_code == 204


def test_in_no_campaign_it_shares_its_owners_table_and_rest(signed_in, player):
    alone = keeper(player, None, sheet("Wizard"), (perk("follower"), sheet("Owl")))
    seat, owl = Seat(signed_in(player), player, None), row(alone, "Owl")
    hurt(seat, owl, 7)
    assert "Owl loses 7 STUN" in seat.sees(alone)
    seat.play(alone, "rest", span="hour")
    assert "STUN 20 of 20" in seat.sees(owl)


def test_a_mount_joins_with_its_owner_and_its_player_runs_its_phase(head, seat, knight, orc):
    head.add_to_fight(Knight=1, Orc=1)
    head.run("begin")
    assert names(head) == ["Knight", "Horse", "Orc"]
    assert "Horse has a Full Phase" in seat.sees(knight)
    seat.attack("Horse", "Orc", real="18")
    seat.do("next")
    assert "Knight has a Full Phase" in seat.sees(knight)


def test_the_gm_leaves_one_out_and_adds_it_later(head, knight):
    horse = str(row(knight, "Horse").pk)
    head.run("add", offered=horse, **{f"copies-{knight.pk}": 1})
    assert names(head) == ["Knight"]
    head.run("add", alone=horse)
    assert names(head) == ["Knight", "Horse"]
    assert "in the fight already" in head.refusal("table-run", "add", alone=horse)


def test_four_followers_with_one_sheet_are_four_who_keep_their_own_wounds(head, seat, captain):
    head.add_to_fight(Captain=1)
    head.run("begin")
    assert names(head) == ["Captain", "Guard 1", "Guard 2", "Guard 3", "Guard 4"]
    hurt(seat, row(captain, "Guard"), 5, copy="no3")
    head.run("end")
    head.add_to_fight(Captain=1)
    assert [who.status.stun for who in head.scene.fight.combatants] == [20, 20, 20, 15, 20]
    head.run("end")
    head.run("rest", span="hour")
    assert "STUN 20 of 20" in text_of(seat.page(row(captain, "Guard"), copy="no3"))
    assert seat.page(row(captain, "Guard"), copy="no5").status_code == 302


def test_a_group_that_shrinks_loses_its_last(head, signed_in, player, captain):
    head.add_to_fight(Captain=1)
    Editor(signed_in(player), captain).set("follower", "amount.number", 2)
    assert names(head) == ["Captain", "Guard 1", "Guard 2"]


def test_a_healer_can_reach_a_companion_outside_a_fight(seat, player, campaign, knight):
    healing = buy("healing", id="heal", levels=2, adjusts=("body",))
    priest, horse = keeper(player, campaign, sheet("Priest", healing)), row(knight, "Horse")
    hurt(seat, horse, 5, "body")
    seat.play(priest, "use", power="heal", target=f"character-{horse.pk}", **{"real-effect": "3 3"})
    assert "BODY 8 of 10" in seat.sees(horse)  # half of 6, as BODY is a defense


def test_what_is_played_is_what_was_approved(head, seat, signed_in, gm, player, knight):
    approve(knight, gm)
    editor, horse = Editor(signed_in(player), knight), row(knight, "Horse")
    _, owl = follower(editor)
    Editor(editor.client, horse).set_values(STUN=60)
    assert "Not in play until the GM approves: Owl" in seat.sees(knight)
    assert "Owl is not in play" in seat.sees(owl.character)
    assert "not in play" in seat.refusal("play-do", "adjust", owl.character, how="restore")
    head.add_to_fight(Knight=1)
    head.run("begin")
    editor.arrange("follower", "remove")
    assert names(head) == ["Knight", "Horse"]
    assert "STUN 40 of 40" in seat.sees(horse)
    approve(knight, gm)
    assert names(head) == ["Knight"]
    assert seat.page(horse).url == seat.url("play", knight)
    head.do("next")
    head.undo()
    assert names(head) == ["Knight"]


@pytest.mark.parametrize("leave", [campaigns.take_out, lambda character, by: delete_character(character)])
def test_they_leave_with_their_keeper_and_undo_brings_none_back(head, gm, captain, orc, leave):
    head.add_to_fight(Captain=1, Orc=1)
    head.run("begin")
    head.do("next")
    leave(captain, gm)
    assert names(head) == ["Orc"]
    head.undo()
    assert names(head) == ["Orc"]


def test_an_npcs_companion_is_as_secret_as_the_npc(head, seat, gm, campaign, knight):
    witch = keeper(gm, campaign, sheet("Witch"), (perk("follower"), sheet("Toad", stun=757)), kind=Character.Kind.NPC)
    toad, stamp = row(witch, "Toad"), seat.stamp(knight)
    hurt(head, toad, 3)
    assert seat.stamp(knight) == stamp
    head.run("rest", span="Turn")
    assert "Toad" not in seat.board(knight) + seat.board()
    assert (seat.page(toad).status_code, seat.press("play-do", "dice", toad).status_code) == (404, 404)
    head.add_to_fight(Knight=1, Witch=2)
    head.run("begin")
    assert [who.name for who in head.scene.fight.combatants if who.npc] == ["Witch 1", "Witch 2", "Toad 1", "Toad 2"]
    assert "777" not in seat.sees(knight)
    assert "no such character" in seat.refusal("table-do", "hold", who=head.fighter("Toad 1").id)


def test_a_fellow_player_cannot_run_it(head, signed_in, fellow, campaign, knight):
    other = Seat(signed_in(fellow), fellow, campaign)
    head.add_to_fight(Knight=1)
    head.run("begin")
    assert other.page(row(knight, "Horse")).status_code == 404
    assert "no such character" in other.refusal("table-do", "hold", who=head.fighter("Horse").id)


def test_no_page_takes_more_queries_for_more_companions(head, seat, gm, player, campaign, knight):
    def counts():
        found = []
        for look in (head.page, seat.page, lambda: seat.page(knight), lambda: seat.page(horse)):
            look()
            with CaptureQueriesContext(connection) as queries:
                assert look().status_code == 200
            found.append(len(queries))
        return found

    def add_a_keeper(name):
        approve(keeper(player, campaign, sheet(name), (perk("follower", 50, 2), sheet("Cat"), sheet("Dog"))), gm)

    horse = row(knight, "Horse")
    approve(knight, gm)
    add_a_keeper("First")
    before = counts()
    add_a_keeper("Second")
    add_a_keeper("Third")
    assert counts() == before
