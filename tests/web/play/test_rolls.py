"""The play view: rolls, the log, current values, and rolling high."""

from dataclasses import replace

import pytest
from django.urls import reverse

from builder.models import Character
from builder.models.play import LogEntry
from builder.operations import approval
from builder.operations.campaign_rules import change_rules
from builder.operations.campaigns import take_out
from builder.operations.editing import Edit, edit
from builder.operations.play.scene import LOG_ON_THE_PAGE
from builder.queries.approval import approval_status
from rules.campaign import Cap
from rules.checks.findings import digest
from rules.effects.equipment.gear import with_keeping
from tests.cast import Editor, text_of
from tests.rules.making import STANDARD, armour, buy, mod, weapon
from tests.table import built


def test_a_tap_rolls_with_a_modifier_and_the_table_sees_the_margin(seat, head, ayla):
    seat.roll(ayla, "DEX", "2 3 4", modifier="−2")
    assert "Ayla rolls DEX, 9 against 11-: made by 2 (counting a modifier of -2). Thrown with real dice." in head.sees()


def test_the_server_throws_the_dice_when_none_are_typed(seat, ayla):
    for _ in range(3):
        seat.play(ayla, "dice", dice="200d6")
    throws = [entry.faces for entry in seat.scene.recent]
    assert [set(faces) for faces in throws] == [{1, 2, 3, 4, 5, 6}] * 3
    assert throws[0] != throws[1]
    assert f"{sum(throws[0])} on 200d6" in seat.sees()


@pytest.mark.parametrize(
    ("dice", "real", "logged"),
    [("12d6", "40", "40 on 12d6"), ("2D6 + 1", "3,4", "8 on 2d6+1"), ("1½d6", "4 5", "7 on 1½d6")],
)
def test_the_dice_box(seat, dice, real, logged):
    seat.do("dice", dice=dice, real=real)
    assert logged in seat.sees()


@pytest.mark.parametrize(
    ("values", "cause"),
    [
        ({"dice": "201d6"}, "at most 200 dice"),
        ({"dice": "d20"}, "six-sided"),
        ({"real": "1 2"}, "takes 3 dice"),
        ({"real": "9" * 5000}, "longer than"),
        ({"modifier": "½"}, "whole number"),
        ({"secret": "on"}, "Only the GM"),
    ],
)
def test_a_bad_roll_names_its_cause_and_logs_nothing(seat, values, cause):
    assert cause in seat.refusal("table-do", "dice", **values)
    assert not LogEntry.objects.exists()


def test_an_attack_shows_the_dcv_hit_pays_its_end_and_rolls_damage_once(seat, ayla):
    seat.roll(ayla, "Strike", "8")
    attack = seat.last.key
    assert "hits DCV 13 or less" in seat.sees(ayla)
    assert "END 14 of 20" in seat.sees(ayla)
    assert "How much BODY" in seat.refusal("play-do", "damage", ayla, entry=attack, real="22")
    seat.play(ayla, "damage", entry=attack, real="6 5 4 4 2 1", location="10")
    assert "22 STUN and 6 BODY of Normal Damage, in the Chest" in seat.sees(ayla)
    assert "no damage left" in seat.refusal("play-do", "damage", ayla, entry=attack)


def test_killing_damage_and_charges(seat, player, campaign):
    bow = weapon("Bow", 3, key="killing-attack-ranged", modifiers=(mod("charges", levels=1),))
    archer = built(player, campaign, "Archer", bow)
    seat.roll(archer, "Bow", "9")
    seat.play(archer, "damage", entry=seat.last.key, real="3 4 5", location="10")
    assert "36 STUN and 12 BODY of Killing Damage, in the Chest" in seat.sees(archer)
    assert "no Charges left" in seat.refusal("play-do", "roll", archer, attack=bow.id)
    seat.play(archer, "adjust", how="regain", what=bow.id, amount=5)
    assert "Bow: 1 of 1 Charges" in seat.sees(archer)


def test_a_flash_counts_its_body_and_a_load_comes_off_rolls_on_dex(seat, player, campaign):
    pack = buy("custom-power", "equipment", name="Pack", weight_kg=25)
    porter = built(player, campaign, "Porter", buy("flash", name="Glare", levels=3), pack)
    seat.roll(porter, "Glare", "9")
    attack = seat.last.key
    assert "How much BODY" in seat.refusal("play-do", "damage", porter, entry=attack, real="13")
    seat.play(porter, "damage", entry=attack, real="6 6 1")
    for shown in ("13 on 3d6 (6, 6, 1) is 4 Segments", "Carrying 25 kg: -2 DCV", "DEX 9-"):
        assert shown in seat.sees(porter)


def test_wounds_recovery_and_healing_are_no_edit_to_the_build(seat, ayla):
    before = Character.objects.values().get(pk=ayla.pk), ayla.journal.count()
    seat.play(ayla, "adjust", how="lose", what="stun", amount=11)
    seat.play(ayla, "adjust", how="lose", what="body", amount=9)
    seat.play(ayla, "adjust", how="recovery")
    assert "Stunned STUN 13 of 20 END 20 of 20 BODY 1 of 10" in seat.sees(ayla)
    seat.play(ayla, "rest", span="month", times=2)
    assert "Condition STUN 20 of 20 END 20 of 20 BODY 9 of 10" in seat.sees(ayla)
    assert (Character.objects.values().get(pk=ayla.pk), ayla.journal.count()) == before


def test_play_uses_the_approved_revision_with_what_is_carried_today(seat, player, gm, campaign):
    mail = armour("Mail", 5)
    knight = built(player, campaign, "Knight", mail)
    approval.submit(knight)
    approval.approve(knight, 1, gm, reason="Fine", seen=digest(approval_status(knight).findings.open))
    Editor(seat.client, knight).set_values(DEX=20)
    assert "DEX 11-" in seat.sees(knight)
    assert "PD 7 (5 resistant)" in seat.sees(knight)
    seen = seat.stamp(knight)
    edit(
        knight,
        player,
        lambda draft: Edit(replace(draft, build=with_keeping(draft.build, mail.id, "stowed", STANDARD)), "Stowed"),
    )
    assert "PD 2 ED 2" in text_of(seat.page(knight, seen=seen))


def test_a_character_in_no_campaign_keeps_its_wounds_and_has_a_log_and_undo_of_its_own(seat, head, player, ayla):
    seat.play(ayla, "adjust", how="set", what="body", amount=4)
    take_out(ayla, player)
    seat.roll(ayla, "STR", "10")
    seat.play(ayla, "adjust", how="restore")
    seat.play(ayla, "undo", entry=LogEntry.objects.first().key)
    assert "BODY 4 of 10" in seat.sees(ayla)
    assert "10 against 15-: made by 5" in seat.sees(ayla)
    assert "rolls STR" not in head.sees()


def test_what_the_gm_does_in_secret_changes_not_a_byte_for_a_player(seat, head, ayla, orc):
    seat.roll(ayla, "DEX", "9")
    rolled, before = seat.last.key, (seat.board(), seat.board(ayla))
    head.do("dice", dice="5d6", secret="on")
    head.roll(ayla, "Perception", "17", secret="on")
    head.roll(ayla, "Strike", "5", secret="on")
    head.roll(orc, "DEX", "4", secret="on", contest=f"resist:{rolled}")
    head.play(orc, "adjust", how="lose", what="stun", amount=30)
    head.add_to_fight(Ayla=1, Orc=2)
    head.undo()
    assert "Secret Ayla rolls Perception, 17 against 11-" in head.sees()
    assert (seat.board(), seat.board(ayla)) == before
    assert "Orc" not in text_of(seat.client.get(seat.url("table-log")))


def test_a_secret_roll_is_kept_from_a_second_gm_too(seat, head, player):
    player.memberships.update(is_gm=True)
    head.do("dice", dice="5d6", real="23", secret="on")
    assert "23 on 5d6" in head.sees()
    assert "23 on 5d6" not in seat.sees()


def test_an_npcs_open_roll_tells_players_only_how_it_went(seat, head, orc):
    head.roll(orc, "CON", "1 2 3")
    assert "Orc makes a roll, and succeeds." in seat.sees()
    assert "against" not in seat.sees()
    assert "face-" not in seat.board()


def test_a_request_that_is_sent_twice_rolls_once(seat):
    for _ in range(2):
        seat.do("dice", token="the same")
    assert LogEntry.objects.count() == 1


def test_a_poll_costs_one_query_until_something_changes(seat, head, ayla, fight, django_assert_num_queries):
    stamps = {None: seat.stamp(), ayla: seat.stamp(ayla)}
    for character, seen in stamps.items():
        with django_assert_num_queries(3):  # with the session and its user
            assert seat.page(character, seen=seen).status_code == 204
    head.do("next")
    assert [seat.page(character, seen=seen).status_code for character, seen in stamps.items()] == [200, 200]


def test_the_page_has_the_newest_of_the_log_and_a_link_to_all_of_it(seat):
    for count in range(1, LOG_ON_THE_PAGE + 2):
        seat.do("dice", dice=f"{count}d6")
    assert " on 2d6" in seat.sees()
    assert " on 1d6" not in seat.sees()
    assert seat.url("table-log") in seat.board()
    assert " on 1d6" in text_of(seat.client.get(seat.url("table-log")))


def test_names_stay_text(seat, head, player, campaign):
    rogue = built(player, campaign, "<b>Rogue</b>")
    seat.roll(rogue, "DEX")
    head.run("add", **{f"copies-{rogue.pk}": 1})
    head.run("begin")
    for board in (head.board(), seat.board(rogue)):
        assert "&lt;b&gt;Rogue" in board
        assert "<b>Rogue" not in board


def test_rolling_high_shows_bonuses_against_targets(seat, head, player, campaign):
    change_rules(campaign, {"roll_high": True})
    thief = built(player, campaign, "Thief", buy("stealth"), dex=10, ocv=7)
    for shown in ("DEX +4", "Stealth +7", "Perception +2", "11- +2 +5 62.5%"):
        assert shown in seat.sees(thief)
    for name, logged in [
        ("DEX", "8 + 4 = 12 against 12: made exactly"),
        ("Stealth", "8 + 7 = 15 against 15: made exactly"),
        ("Strike", "8 + 10 = 18: hits DCV 8 or less"),
    ]:
        seat.roll(thief, name, "8")
        assert logged in seat.sees()
    head.run("knockback", modifier=9, real="10")
    assert "10 + 9 = 19 against 20: missed by 1" in seat.sees()


@pytest.mark.parametrize(
    ("high", "second", "stance", "outcome"),
    [
        (False, "orc", "resist", "is a tie"),
        (True, "orc", "resist", "Ayla wins the contest"),
        (True, "character", "resist", "Wren wins the contest with Ayla, on the tie rule"),
        (True, "character", "act", "Ayla wins the contest with Wren, on the tie rule"),
    ],
)
def test_a_tied_contest(request, seat, head, campaign, ayla, high, second, stance, outcome):
    change_rules(campaign, {"roll_high": high})
    seat.roll(ayla, "INT", "10")
    head.roll(request.getfixturevalue(second), "INT", "10", contest=f"{stance}:{seat.last.key}")
    assert outcome in seat.sees()


def test_every_sheet_rolls_high_and_a_reworded_finding_can_still_be_waived(editor, desk, campaign):
    editor.write("Stealth 15-")
    editor.do("submit")
    change_rules(campaign, {"roll_high": True, "cap_skill_roll": Cap(14)})
    assert "+9, over the cap of +8" in text_of(desk.get("review"))
    desk.post("price-again", 1)
    for page in (desk.get("review"), desk.get("sheet"), editor.page(section="skills")):
        assert "Stealth +9" in text_of(page)
        assert "Stealth 15-" not in text_of(page)
    assert "+9, over the cap of +8" in text_of(desk.get("review"))
    assert "1 waived" in text_of(desk.waive("A thief"))
    assert "Stealth +9" in text_of(editor.client.get(reverse("revision", args=[editor.character.pk, 2])))
