"""Casting, what is on, lasting effects and time, from the Play tab and the tracker."""

import pytest

from builder.operations.campaigns import take_out
from tests.cast import text_of
from tests.rules.casting import COSTS_END, MAGIC_14, ROLLED, ward
from tests.rules.choosing import add, buy, mod
from tests.rules.making import armour
from tests.table import built, npc

WARD = ward(ROLLED, COSTS_END, spell=True)  # 30 Active Points: 11- with the Skill at 14-, and 3 END
SHARED_WARD = ward(mod("usable-on-others", "usable-by-other"), name="Aegis", size=4)
MEND = buy("healing", name="Mend", levels=3, adjusts=("body",))
MIGHT = buy("aid", name="Might", levels=3, adjusts=("str",))
WINGS, SHELL = buy("flight", name="Wings", levels=26), ward(name="Shell", size=5)  # 26 and 15 points
BOOK = buy("variable-power-pool", WINGS, SHELL, add("control-cost", levels=30), name="Book", levels=30)


@pytest.fixture
def witch(player, campaign):
    return built(player, campaign, "Witch", MAGIC_14, WARD, SHARED_WARD, MEND, MIGHT, BOOK, dex=15, end=30)


def outside(character):
    return f"character-{character.pk}"


def running(seat, character):
    return seat.scene.vitals[str(character.pk)].condition.on[0].id


def test_a_ward_counts_only_from_when_it_is_cast_until_it_is_switched_off(seat, witch):
    assert "Cast Ward roll 11- · 3 END a Phase" in seat.sees(witch)
    seat.play(witch, "use", power=WARD.id, **{"real-required": "4 4 4"})
    assert "END 47 of 50" in seat.sees(witch)
    assert "PD 2 ED 2" in seat.sees(witch)
    seat.play(witch, "use", power=WARD.id, **{"real-required": "4 4 3"})
    assert "PD 12 (10 resistant) 2 + 10 (Ward) = 12 Resistant: 0 + 10 (Ward) = 10" in seat.sees(witch)
    seat.play(witch, "switch-off", key=running(seat, witch))
    assert "PD 2 ED 2" in seat.sees(witch)
    assert "not on" in seat.refusal("play-do", "switch-off", witch, key=WARD.id)


def test_another_hero_is_healed_and_aided_and_the_aid_moves_rolls_and_fades(seat, witch, ayla):
    seat.play(ayla, "adjust", how="set", what="body", amount=4)
    seat.play(witch, "use", power=MEND.id, target=outside(ayla), **{"real-effect": "4 3 1"})
    seat.play(witch, "use", power=MIGHT.id, target=outside(ayla), **{"real-effect": "4 4 4"})
    page = seat.sees(ayla)
    assert "BODY 8 of 10" in page
    assert "STR 42 30 + 12 (Aid) = 42" in page
    assert "STR 17-" in page
    seat.play(ayla, "wait", span="Turn", times=1)
    assert "STR 37 30 + 7 (Aid) = 37" in seat.sees(ayla)


def test_time_passes_for_everyone_and_players_hear_nothing_of_an_npc(head, seat, witch, ayla, orc):
    head.play(orc, "impose", name="Cursed", times=1, span="minute")
    head.play(ayla, "impose", name="Poisoned", figure="dex", amount=-5, times=2, span="hour")
    assert "DEX 12-" in seat.sees(ayla)
    head.run("wait", span="hour", times=1)
    assert "Poisoned -5 DEX, 1 hour left" in seat.sees(ayla)
    assert "Cursed ends for Orc" in head.sees()
    assert "Cursed" not in seat.sees()
    head.undo()
    assert "2 hours left" in seat.sees(ayla)


def test_only_the_gm_imposes_ends_or_waives_a_roll(seat, head, witch):
    head.play(witch, "knock-down")
    assert "changes nothing" in head.refusal("play-do", "knock-down", witch)
    for do, values in {"impose": {"name": "Blessed"}, "end-effect": {"effect": 1}, "knock-down": {}}.items():
        assert "Only the GM" in seat.refusal("play-do", do, witch, **values)
    assert "Only the GM" in seat.refusal("play-do", "use", witch, power=WARD.id, no_roll="on")
    seat.play(witch, "stand-up")
    assert "already ended" in head.refusal("play-do", "end-effect", witch, effect=1)


def test_an_npc_outside_the_fight_is_no_target_and_no_secret(seat, witch, orc):
    known, unknown = (seat.refusal("play-do", "use", witch, power=MEND.id, target=each) for each in (outside(orc), "x"))
    assert known == unknown
    assert "Orc" not in seat.sees(witch)


@pytest.mark.parametrize("how", ["switched off in a fight", "its caster leaves"])
def test_a_granted_ward_ends_with_its_casters_wherever_each_is(seat, head, player, witch, ayla, orc, how):
    seat.play(witch, "use", power=SHARED_WARD.id, target=outside(ayla))
    assert "PD 6 (4 resistant)" in seat.sees(ayla)
    if how == "its caster leaves":
        take_out(witch, player)
    else:
        head.add_to_fight(Witch=1, Orc=1)
        head.run("begin")
        seat.do("switch-off", who="2", key=SHARED_WARD.id)
    assert "PD 2 ED 2" in seat.sees(ayla)


def test_a_pools_spells_are_prepared_with_no_edit_and_saved_as_a_list(seat, witch):
    assert "Book: 26 of 30 prepared" in seat.sees(witch)
    assert "Use Shell" not in seat.sees(witch)
    assert "41 points" in seat.refusal("play-do", "prepare", witch, key=BOOK.id, slot=[WINGS.id, SHELL.id])
    seat.play(witch, "save-list", key=BOOK.id, slot=[SHELL.id], name="<b>Siege")
    seat.play(witch, "prepare", key=BOOK.id, slot=[SHELL.id])
    page = seat.board(witch)
    assert "15 of 30 prepared" in page
    assert "Prepare &lt;b&gt;Siege" in page
    assert "Use Wings" not in page
    assert witch.journal.count() == 1


def test_in_a_fight_a_ward_is_paid_for_each_phase_and_a_screen_that_is_behind_casts_nothing(seat, head, witch, orc):
    head.add_to_fight(Witch=1, Orc=1)
    head.run("begin")
    assert "moved on" in seat.refusal("table-do", "use", who="2", power=WARD.id, moment=0)
    assert "no such character" in seat.refusal("table-do", "use", who="1", power=WARD.id)
    seat.do("use", who="2", power=WARD.id, **{"real-required": "3 3 3"})
    seat.play(witch, "adjust", how="set", what="end", amount=20)
    for _ in range(2):
        head.do("next")
    assert head.fighter("Witch").status.end == 20 + 4 - 3  # a Recovery, then Segment 6's upkeep
    assert "Phase by Phase" in head.refusal("table-run", "wait", span="hour")


def test_unclear_real_dice_are_asked_about_in_their_own_field(seat, player, campaign):
    salve = buy("healing", name="Salve", levels=2, adjusts=("body",))
    priest = built(player, campaign, "Priest", salve)
    answer = seat.press("play-do", "use", priest, power=salve.id, **{"real-effect": "11"})
    assert (answer.status_code, answer.json()["field"]) == (409, "real-effect")


def test_armour_taken_off_on_the_play_tab_stops_counting_in_the_fight(seat, head, player, campaign, orc):
    mail = armour("Mail", 5)
    knight = built(player, campaign, "Knight", mail, dex=5)
    head.add_to_fight(Knight=1, Orc=1)
    head.run("begin")
    assert "Only whoever builds" in head.refusal("play-do", "keep", knight, key=mail.id, keeping="stowed")
    seat.play(knight, "keep", key=mail.id, keeping="stowed")
    assert head.fighter("Knight").figures.pd.resistant == 0
    assert "Knight's Mail is stowed" in head.sees()
    seat.play(knight, "keep", key=mail.id, keeping="worn")
    assert head.fighter("Knight").figures.pd.resistant == 5


def test_a_mob_acts_in_order_with_one_next_and_only_the_gm_reads_its_traits(seat, head, gm, campaign, ayla):
    npc(gm, campaign, "Goblin", buy("regeneration", name="Knitting flesh", levels=1), dex=15)
    head.add_to_fight(Ayla=1, Goblin=3)
    head.run("begin")
    head.do("full", who="2")
    assert "Goblin 2’s Phase" in seat.sees()
    head.undo()
    assert "Goblin 1’s Phase" in seat.sees()
    head.do("next")
    assert "Ayla’s Phase" in seat.sees()
    assert text_of(head.page()).count("Knitting flesh") == 1
    assert "Knitting" not in seat.board()
