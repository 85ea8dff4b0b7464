from dataclasses import replace

import pytest
from django.urls import reverse

from builder.models import Character, Move
from builder.models.play import PlayState
from builder.operations.characters import create_character
from builder.storage.formats import VITALS
from rules.build import Build
from rules.formats.file import CharacterFile
from rules.play.condition import Condition, Vitals
from tests.cast import text_of
from tests.desk import Desk


def approve(editor, gm_client, number=1):
    editor.do("submit")
    Desk(gm_client, editor.character).approve(number)
    assert editor.status.label == "Approved"


def test_part_of_a_stack_joins_its_like_and_is_in_both_histories(editor, brans_editor, as_wren, wren, bran):
    for each in (editor, editor, editor, brans_editor):
        each.do("take", item="torch")
    assert "Wren passed 2 × Torch to Bran." in as_wren.pass_piece(wren, "Torch", bran, count=2)
    assert [[piece.quantity for piece in as_wren.pieces(each)] for each in (wren, bran)] == [[1], [3]]
    for each in (editor, brans_editor):
        assert "Wren passed 2 × Torch to Bran" in text_of(Desk(each.client, each.character).get("history"))


def test_coins_go_through_the_stash_and_are_shared_out(as_gm, as_wren, as_bran, wren, bran, cole):
    as_gm.give(wren, coins="3 gold")
    as_wren.pass_coins(wren, "25 silver", None)
    assert (as_gm.purse(wren), as_gm.purse(None)) == ("5 silver", "25 silver")
    as_bran.pass_coins(None, "25 silver", wren, bran, cole)
    purses = [as_gm.purse(each) for each in (wren, bran, cole, None)]
    assert purses == ["13 silver, 3 copper", "8 silver, 3 copper", "8 silver, 3 copper", "1 copper"]


def test_more_than_there_is_is_refused_and_what_was_typed_stays(as_gm, as_wren, wren, bran, campaign):
    as_gm.give(wren, coins="5", items={"torch": 2})
    assert "There is only 2 × Torch left" in as_wren.pass_piece(wren, "Torch", bran, count=3)
    sent = {"giver": wren.pk, "coins": "6 sp", "to": bran.pk}
    page = as_wren.client.post(reverse("pass-coins", args=[campaign.pk]), sent)
    assert "Wren has only 5 silver, so nothing was moved." in text_of(page)
    assert b'value="6 sp"' in page.content


def test_the_second_to_take_the_last_one_gets_nothing(as_gm, as_wren, as_bran, wren, bran):
    as_gm.give(items={"spyglass": 1})
    seen = as_bran.piece(None, "Spyglass")
    assert "Wren took Spyglass from the Stash." in as_wren.pass_piece(None, seen, wren)
    assert "no longer there" in as_bran.pass_piece(None, seen, bran)
    assert [as_gm.gear(each) for each in (wren, bran, None)] == [{"Spyglass": 1}, {}, {}]


def test_a_press_sent_twice_moves_once(as_gm, as_wren, wren, bran):
    as_gm.give(wren, coins="10", items={"dagger": 4})
    for _ in range(2):
        as_wren.pass_piece(wren, "Dagger", bran, token="page")
        as_wren.sell(wren, "Dagger", token="page")
        as_wren.pass_coins(wren, "3", bran, token="page")
    assert (as_gm.gear(wren), as_gm.purse(wren), as_gm.purse(bran)) == ({"Dagger": 2}, "11 silver", "3 silver")


def test_nobody_parts_with_what_is_anothers(as_gm, as_wren, as_bran, wren, bran):
    as_gm.give(wren, coins="10", items={"dagger": 1})
    as_gm.give(items={"mace": 1})
    for other in (as_bran, as_gm):
        assert "Only the player of Wren" in other.pass_piece(wren, "Dagger", bran)
        assert "Only the player of Wren" in other.sell(wren, "Dagger")
        assert "Only the player of Wren" in other.pass_coins(wren, "1", bran)
    assert "Only the campaign's GM" in as_wren.move("remove", None, "Mace")
    assert "The GM removed Mace from the Stash." in as_gm.move("remove", None, "Mace")
    assert (as_gm.gear(wren), as_gm.purse(wren), as_gm.gear(None)) == ({"Dagger": 1}, "10 silver", {})


def test_a_player_with_no_hero_only_looks(as_gm, as_bran, wren):
    as_gm.give(items={"mace": 1})
    assert "You need a hero" in as_bran.sell(None, "Mace")
    assert "Sell" not in text_of(as_bran.page())


def test_an_npc_is_no_receiver(as_gm, as_wren, wren, gm, campaign):
    npc = create_character(gm, CharacterFile(build=Build()), campaign, kind=Character.Kind.NPC)
    as_gm.give(wren, items={"mace": 1})
    assert "has left the campaign" in as_wren.pass_piece(wren, "Mace", npc)


def test_what_was_bought_with_points_cannot_be_passed(editor, as_wren, wren, bran):
    editor.write("Wand: Blast 4d6; OAF (-1)")
    wand = editor.status.draft.build.abilities[-1]
    assert "no longer there" in as_wren.pass_piece(wren, wand, bran)


def test_things_sell_at_the_share_that_the_gm_sets(as_gm, as_wren, wren):
    as_gm.give(wren, items={"longsword": 3, "candle": 1})
    assert "Wren sold Longsword for 22 silver, 5 copper." in as_wren.sell(wren, "Longsword")
    as_wren.sell(wren, "Longsword")
    assert as_gm.purse(wren) == "45 silver"
    as_gm.post("sale-percent", percent=20)
    assert "One now fetches 9 silver, so nothing was sold." in as_wren.sell(wren, "Longsword", offer_seen="45/2")
    assert "Nobody will pay for Candle" in as_wren.sell(wren, "Candle")  # a fifth of 2 bits
    as_wren.pass_piece(wren, "Longsword", None)
    assert "The party sold Longsword for 9 silver." in as_wren.sell(None, "Longsword")
    assert (as_gm.purse(wren), as_gm.purse(None)) == ("45 silver", "9 silver")


@pytest.mark.parametrize("percent", ["101", "-1", "half", ""])
def test_a_share_is_from_nothing_to_the_whole_price(as_gm, percent):
    assert "Things sell for 50%" in as_gm.post("sale-percent", percent=percent)


def test_treasure_needs_no_approval_in_any_hands(as_gm, as_wren, as_bran, editor, brans_editor, wren, bran):
    as_gm.give(wren, items={"longsword": 2})
    for each in (editor, brans_editor):
        approve(each, as_gm.client)
    as_wren.pass_piece(wren, "Longsword", bran)
    as_wren.pass_piece(wren, "Longsword", None)
    as_bran.pass_piece(None, "Longsword", bran)
    assert [each.status.label for each in (editor, brans_editor)] == ["Approved", "Approved"]
    (swords,) = as_gm.pieces(bran)
    assert (swords.quantity, swords.granted) == (2, True)
    assert "Longsword" not in text_of(Desk(editor.client, wren).get("play"))
    assert brans_editor.post("count", ability=swords.id, by=1).status_code == 422


def test_passing_treasure_on_does_not_disturb_a_waiting_revision(as_gm, as_wren, editor, desk, wren, bran):
    as_gm.give(wren, items={"longsword": 1})
    editor.do("submit")
    as_wren.pass_piece(wren, "Longsword", bran)
    assert "taken back" not in text_of(desk.get("review"))
    desk.approve(1)
    assert editor.status.label == "Approved"


def test_a_home_made_weapon_is_not_laundered(as_gm, as_wren, as_bran, editor, brans_editor, wren, bran):
    approve(brans_editor, as_gm.client)
    editor.write("Doom: HKA 4d6", "equipment")
    as_wren.pass_piece(wren, "Doom", None)
    as_bran.pass_piece(None, "Doom", bran)
    assert brans_editor.status.label == "Changed since approval"
    assert any("not from the GM's equipment list" in each.what for each in brans_editor.sheet.findings)
    assert "Doom" not in Desk(as_bran.client, bran).get("play").content.decode().partition('id="gear"')[2]


def test_a_file_cannot_call_its_own_weapon_treasure(editor, player, campaign):
    editor.write("Doom: HKA 4d6", "equipment")
    doom = replace(editor.status.draft.build.abilities[-1], treasure=True)
    editor.character = create_character(player, CharacterFile(build=Build(abilities=(doom,))), campaign)
    assert not editor.status.draft.build.abilities[-1].treasure


def test_a_lent_weapon_that_comes_back_is_as_approved(as_gm, as_wren, as_bran, editor, wren, bran):
    editor.do("take", item="rapier")
    approve(editor, as_gm.client)
    as_wren.pass_piece(wren, "Rapier", bran)
    assert editor.status.label == "Changed since approval"
    editor.do("take", item="torch")  # which clears the rapier's pick away
    as_bran.pass_piece(bran, "Rapier", wren)
    assert editor.status.label == "Approved"
    editor.do("take", item="rapier")
    assert as_gm.gear(wren) == {"Rapier": 2, "Torch": 1}


def test_used_charges_go_with_the_thing(desk, as_gm, as_wren, as_bran, wren, bran):
    wand = desk.grant("Wand: Blast 4d6; OAF (-1), 6 Charges (-3/4)", equipment="on")
    PlayState.objects.create(character=wren, stored=VITALS.dump(Vitals(Condition(charges_used={wand: 4}))))
    assert "2 of 6 Charges left" in as_wren.pass_piece(wren, "Wand", None)
    as_bran.pass_piece(None, "Wand", bran)
    assert as_gm.holding(wren).charges_used == {}
    assert as_gm.holding(bran).charges_used == {as_gm.piece(bran, "Wand").id: 4}


def test_users_text_stays_text(as_wren, editor, wren):
    editor.set(editor.write("Stick: HA 2d6", "equipment"), "name", "<b>Stick</b>")
    as_wren.pass_piece(wren, "<b>Stick</b>", None)
    assert Move.objects.get().what == "Wren passed <b>Stick</b> to the Stash"
    assert b"<b>Stick" not in as_wren.page().content
