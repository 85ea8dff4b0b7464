"""Changing form."""

import pytest

from builder.models import Character
from tests.cast import Editor, text_of
from tests.riding import approve, keeper, row, sheet
from tests.rules.choosing import add, mod
from tests.rules.making import buy


def shifter(player, campaign, *details, **more):
    power = buy("multiform", add("number-of-forms", levels=2), *details, id="shift", levels=100)
    forms = sheet("Bear", str_=20, stun=20, body=5), sheet("Hawk", dex=15, body=-8)
    return keeper(player, campaign, sheet("Druid", buy("flight", id="fly", levels=10), dex=5), (power, *forms), **more)


@pytest.fixture
def druid(player, campaign):
    return shifter(player, campaign)


def test_the_sheet_is_swapped_the_damage_carries_over_and_powers_stop(seat, druid):
    seat.play(druid, "adjust", how="lose", what="stun", amount=6)
    seat.play(druid, "use", power="fly")
    seat.play(druid, "use", power="shift", sheet="bear")
    assert "STUN 34 of 40" in seat.sees(druid)
    assert not seat.scene.vitals[str(druid.pk)].condition.on
    seat.roll(druid, "STR", real="10")
    assert seat.last.lines[0].startswith("Druid")
    assert "10 against 15-" in seat.last.lines[0]
    assert "that form already" in seat.refusal("play-do", "use", druid, power="shift", sheet="bear")
    assert seat.refusal("play-do", "use", druid, power="fly")
    seat.play(druid, "use", power="shift", sheet="hawk")
    assert "BODY 2 of 2" in seat.sees(druid)
    seat.play(druid, "change-back")
    assert "STUN 14 of 20" in seat.sees(druid)
    assert "no other form" in seat.refusal("play-do", "change-back", druid)


@pytest.mark.parametrize(("details", "left"), [((), 1), ((add("instant-change"),), 2)])
def test_it_takes_a_half_phase_unless_instant_and_undo_takes_it_back(head, seat, player, campaign, details, left):
    shifter(player, campaign, *details)
    head.add_to_fight(Druid=1)
    head.run("begin")
    seat.do("use", who=head.fighter("Druid").id, power="shift", sheet="bear")
    assert (head.fighter("Druid").left, head.fighter("Druid").figures.strength) == (left, 30)
    head.undo()
    assert (head.fighter("Druid").left, head.fighter("Druid").figures.strength) == (2, 10)


def test_a_form_is_worn_into_a_fight_through_a_rest_and_in_the_odds(head, seat, druid, orc):
    seat.play(druid, "use", power="shift", sheet="bear")
    seat.play(druid, "adjust", how="restore")
    head.run("rest", span="day")
    head.add_to_fight(Druid=1)
    assert head.fighter("Druid").figures.strength == 30
    assert "6d6" in text_of(head.client.get(head.url("odds", orc), {"foe": druid.pk}))
    assert "6d6" in text_of(seat.client.get(seat.url("odds", row(druid, "Bear"))))


def test_a_change_that_would_kill_is_refused(seat, druid):
    seat.play(druid, "adjust", how="lose", what="body", amount=4)
    assert "would kill Hawk" in seat.refusal("play-do", "use", druid, power="shift", sheet="hawk")


@pytest.mark.parametrize("fighting", [False, True])
def test_a_worn_form_follows_each_approval(head, seat, signed_in, gm, player, druid, fighting):
    def strength():
        return head.scene.combatant(druid).figures.strength

    approve(druid, gm)
    seat.play(druid, "use", power="shift", sheet="bear")
    if fighting:
        head.add_to_fight(Druid=1)
        head.run("begin")
    Editor(signed_in(player), row(druid, "Bear")).set_values(STR=35)
    assert strength() == 30
    approve(druid, gm)
    assert strength() == 35
    Editor(signed_in(player), druid).do("remove-companion", companion="bear")
    assert "In the form of Bear" in seat.sees(druid)
    approve(druid, gm)
    assert strength() == 10
    assert "In the form of" not in seat.sees(druid)


def test_a_form_that_costs_end_to_keep_ends_with_a_rest(seat, player, campaign):
    druid = shifter(player, campaign, mod("costs-endurance", "to-stay-in-form"))
    seat.play(druid, "use", power="shift", sheet="hawk")
    seat.play(druid, "use", power="shift", sheet="bear")
    assert [each.upkeep for each in seat.scene.combatant(druid).condition.on] == [3]  # 30 Active Points
    seat.play(druid, "rest", span="hour")
    assert seat.scene.combatant(druid).figures.strength == 10


def test_players_are_not_told_which_form_an_npc_takes(head, seat, gm, campaign):
    shifter(gm, campaign, kind=Character.Kind.NPC)
    head.add_to_fight(Druid=1)
    head.run("begin")
    head.do("use", who=head.fighter("Druid").id, power="shift", sheet="bear")
    assert "Druid changes form." in seat.sees()
    assert "Bear" not in seat.board()
