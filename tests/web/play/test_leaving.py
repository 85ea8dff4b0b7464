"""Characters and people who go while the table is in use, and the end of a game night."""

from functools import partial

import pytest
from django.urls import reverse

from builder.operations.accounts import delete_account
from builder.operations.campaign_rules import change_rules
from builder.operations.campaigns import bring_in, join, remove_member, take_out
from builder.operations.characters import bring_back, delete_character
from builder.operations.play import fighting
from builder.operations.play.performing import perform
from builder.queries.played import played
from rules.core.fields import RefusedError

GOING = {
    "deleted": lambda hero, gm: delete_character(hero),
    "taken out": lambda hero, gm: take_out(hero, hero.owner),
    "player left": lambda hero, gm: remove_member(hero.campaign, hero.owner, hero.owner),
    "player removed": lambda hero, gm: remove_member(hero.campaign, hero.owner, gm),
    "account deleted": lambda hero, gm: delete_account(hero.owner),
}


@pytest.fixture
def night(head, seat, campaign):
    """The player holds Cavalry or Wake up!, and one more."""
    change_rules(campaign, {"cards": True})
    head.run("start-night", present=[seat.user.pk])
    seat.do("pick", story="cavalry", rules="wake-up")


def names(head):
    return [who.name for who in head.scene.fight.combatants]


@pytest.mark.parametrize("how", GOING)
def test_a_character_that_goes_leaves_the_fight_and_no_undo_brings_it_back(head, seat, gm, ayla, fight, how):
    seat.attack("Ayla", "Orc")
    who, stamp = head.fighter("Ayla"), head.stamp()
    GOING[how](ayla, gm)
    assert (names(head), head.scene.fight.pending, head.last.public_lines) == (
        ["Orc"],
        None,
        ["Ayla leaves the fight."],
    )
    assert head.stamp() != stamp
    attack = {"who": who.id, "attack": who.fighter.attacks[0].id, "target": head.fighter("Orc").id}
    assert "no such character" in head.refusal("table-do", "attack", **attack)
    head.do("next")
    assert "Orc’s Phase" in head.sees()
    for left in (["Orc"], ["Orc"], ["Orc"], []):  # Next, the attack, Begin and Add
        head.undo()
        assert names(head) == left


def test_undoing_the_end_of_a_fight_leaves_out_one_who_has_gone_and_returned(head, player, campaign, ayla, fight):
    head.run("end")
    take_out(ayla, player)
    bring_in(ayla, campaign)
    head.undo()
    assert names(head) == ["Orc"]


def test_a_character_that_is_brought_back_waits_to_be_added_and_is_as_hurt(head, seat, ayla, fight):
    seat.play(ayla, "adjust", how="set", what="stun", amount=7)
    delete_character(ayla)
    bring_back(ayla)
    assert names(head) == ["Orc"]
    head.add_to_fight(Ayla=1)
    assert head.fighter("Ayla").status.stun == 7


def test_a_deleted_npc_takes_its_copies_and_players_hear_nothing_before_the_fight_begins(head, seat, ayla, orc):
    head.add_to_fight(Ayla=1, Orc=3)
    stamp = seat.stamp()
    delete_character(orc)
    assert (names(head), seat.stamp()) == (["Ayla"], stamp)


def test_a_character_that_goes_as_it_is_being_added_stays_out(gm, campaign, ayla):
    entrant = fighting.Entrant(ayla, played(ayla).fighter, "player")
    delete_character(ayla)
    with pytest.raises(RefusedError, match="no longer at this table"):
        perform(campaign, gm, "", partial(fighting.add, entrants=[entrant]))


def test_no_card_can_be_played_on_the_roll_of_a_character_that_has_gone(head, seat, ayla, night):
    head.do("pick", story="cavalry", rules="success")
    seat.roll(ayla, "INT", "17")
    roll, stamps = seat.last.key, (head.stamp(), seat.stamp())
    assert "Ayla's INT" in head.sees()
    delete_character(ayla)
    assert "Choose what" in head.refusal("table-do", "play-rules", card="cavalry.success", on=f"roll:{roll}")
    assert {head.stamp(), seat.stamp()}.isdisjoint(stamps)


@pytest.mark.parametrize("how", ["player left", "player removed", "account deleted"])
@pytest.mark.parametrize("ended", [False, True])
def test_someone_who_goes_has_no_hand_whatever_is_undone(head, seat, gm, ayla, night, how, ended):
    seat.play(ayla, "adjust", how="lose", what="stun", amount=15)
    seat.do("play-rules", card="cavalry.wake-up", on=f"character:{ayla.pk}")
    if ended:
        head.run("end-night")
    GOING[how](ayla, gm)
    while head.scene.last_step():
        head.undo()
    assert list(head.scene.night.hands) == [str(gm.pk)]
    assert "Overrule" not in head.sees()


def test_someone_who_returns_is_dealt_in_as_a_latecomer(head, seat, player, campaign, night):
    seat.client.post(reverse("leave", args=[campaign.pk]))
    join(campaign, player)
    assert "not marked present" in seat.sees()
    head.run("join-night", present=[player.pk])
    assert "Draw 4 and discard 2" in seat.sees()


def test_undoing_the_end_of_the_night_gives_back_every_hand_and_what_can_be_overruled(head, seat, night):
    head.do("draw")
    seat.do("play-story", card="cavalry.wake-up")
    card, hands = head.last.key, head.scene.night
    head.run("end-night")
    assert "Overrule" not in head.sees()
    assert "no longer be overruled" in head.refusal("table-run", "overrule", entry=card)
    stamp = seat.stamp()
    head.undo()
    assert (head.scene.night, seat.stamp() != stamp) == (hands, True)
    head.run("overrule", entry=card)
    assert "cavalry.wake-up" in seat.board()


def test_undo_leaves_a_new_nights_hands_alone(head, seat, ayla, night):
    seat.play(ayla, "adjust", how="lose", what="stun", amount=15)
    seat.do("play-rules", card="cavalry.wake-up", on=f"character:{ayla.pk}")
    head.run("end-night")
    head.run("start-night", present=[seat.user.pk])
    seat.do("draw")
    hands = head.scene.night
    while head.scene.last_step():
        head.undo()
    assert head.scene.night == hands


def test_open_screens_learn_of_one_who_is_brought_back_and_players_not_of_an_npc(head, seat, ayla, orc):
    for character, for_players in ((orc, False), (ayla, True)):
        delete_character(character)
        gms, players = head.stamp(), seat.stamp()
        bring_back(character)
        assert (head.stamp() != gms, seat.stamp() != players) == (True, for_players)
