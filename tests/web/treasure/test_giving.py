import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from builder.forms.parcels import ParcelForm
from builder.models import Character, Move
from builder.operations.campaign_rules import change_rules
from builder.operations.treasure import give_parcel
from builder.queries.played import played
from builder.storage.formats import PARCEL
from rules.build import Purse
from rules.campaign.house_entries import HouseModifier
from rules.treasure import Lot, Parcel
from tests.cast import text_of
from tests.companions import follower
from tests.party import hero


def in_play(character):
    return played(Character.objects.get(pk=character.pk))


def test_coins_arrive_as_they_were_typed(as_gm, wren, own, player):
    said = as_gm.give(wren, coins="2 gp 5 sp", reason="The toll")
    assert "The GM gave Wren 2 gold, 5 silver: The toll." in said
    assert as_gm.purse(wren) == "2 gold, 5 silver"
    assert "The GM gave Wren 2 gold, 5 silver: The toll" in text_of(own.get("history"))
    assert player.notices.count() == 1


def test_several_split_the_coins_and_the_rest_goes_to_the_stash(as_gm, wren, bran, cole):
    as_gm.give(wren, bran, cole, coins="100 silver", items={"torch": 3, "longsword": 1})
    assert [as_gm.purse(each) for each in (wren, bran, cole, None)] == ["33 silver, 3 copper"] * 3 + ["1 copper"]
    assert (as_gm.gear(None), as_gm.gear(wren)) == ({"Torch": 3, "Longsword": 1}, {})


def test_a_given_sword_is_in_play_at_once_and_needs_no_approval(as_gm, editor, desk, wren):
    editor.do("submit")
    desk.approve(1)
    as_gm.give(wren, items={"longsword": 1})
    assert (editor.status.label, editor.sheet.points.spent, editor.sheet.findings) == ("Approved", 0, ())
    assert "Longsword" in [row.name for row in in_play(wren).sheet.rows()]
    sword = as_gm.piece(wren, "Longsword")
    assert (sword.key, sword.price, sword.weapon_group) == ("killing-attack-hth", 45, "swords")
    assert "Longsword" in text_of(desk.get("play"))


def test_treasure_may_use_a_house_rule_that_is_newer_than_the_approval(editor, desk, campaign, wren):
    editor.do("submit")
    desk.approve(1)
    change_rules(campaign, {"house_modifiers": (HouseModifier(key="house-salted", name="Salted", value=-1),)})
    gift = desk.grant("Brine Knife: HKA 1d6; Salted (-1)", equipment="on")
    assert "Salted" in next(row.text for row in in_play(wren).sheet.rows() if row.id == gift)


@pytest.mark.parametrize("equipment", [{}, {"equipment": "on"}])
def test_granting_coins_and_library_items_gives_the_real_things(desk, as_gm, wren, editor, equipment):
    text = "300 silver\nlongsword\n2 Torches\nOwl Eyes: Nightvision"
    assert "300 silver, Longsword, 2 × Torch" in text_of(desk.post("price-gift", text=text))
    for _ in range(2):
        desk.post("grant", text=text, reason="A boon", token="once", **equipment)
    assert as_gm.purse(wren) == "300 silver"
    named = [(each.name, each.key, each.quantity) for each in editor.status.draft.build.abilities if each.name]
    assert sorted(named) == [
        ("Longsword", "killing-attack-hth", 1),
        ("Owl Eyes", "nightvision", 1),
        ("Torch", "custom-power", 2),
    ]


def test_a_gift_can_be_taken_back_from_whoever_has_it_now(as_gm, as_wren, wren, bran, desk):
    as_gm.give(wren, items={"dagger": 1})
    as_wren.pass_piece(wren, "Dagger", bran)
    assert "Passed on or sold" in text_of(desk.get("ledger"))
    assert "no such gift" in text_of(desk.post("take-back", wren.ledger.get().pk))
    desk.character = bran
    desk.post("take-back", bran.ledger.get().pk)
    assert as_gm.gear(bran) == {}


def test_a_form_sent_twice_gives_once_but_another_from_the_same_page_counts(as_gm, wren):
    for coins in ("10", "10", "5"):
        as_gm.give(wren, coins=coins, token="page")
    assert as_gm.purse(wren) == "15 silver"


@pytest.mark.parametrize(
    ("sent", "message"),
    [
        ({"coins": "3 ducats"}, "Enter a sum"),
        ({"coins": "0"}, "Give some coins, or pick an item."),
        ({"items": {"torch": 0}}, "greater than or equal to 1"),
        ({"items": {"no-such-thing": 1}}, "no longer in the library"),
        ({"coins": "999,999,999 gold"}, "at most 1,000,000,000 silver"),
    ],
)
def test_what_cannot_be_given_is_refused_with_its_cause(as_gm, wren, sent, message):
    assert message in as_gm.give(wren, **sent)
    assert not Move.objects.exists()


def test_if_one_purse_is_full_nobody_gets_a_share(as_gm, wren, bran, brans_editor):
    brans_editor.set("", "purse.silver", 999_999_999)
    assert "A purse holds" in as_gm.give(wren, bran, coins="10")
    assert as_gm.purse(wren) == ""


def test_a_saved_parcel_outlives_an_item_that_is_removed_from_the_library(as_gm, campaign, gm):
    parcel = PARCEL.load(PARCEL.dump(Parcel(coins=Purse(gold=3), lots=(Lot(item="mace", name="Mace", count=2),))))
    campaign.library.filter(ref="mace").update(removed=True)
    campaign.library_stamp = "changed"
    drawn = str(ParcelForm(campaign, parcel=parcel))
    assert 'value="3 gold"' in drawn
    assert '<option value="mace" selected>' in drawn.partition("No longer in the library")[2]
    assert give_parcel(campaign, gm, parcel, [], "") == "The GM gave the Stash 3 gold, 2 × Mace."


def test_the_page_makes_as_many_queries_for_six_heroes_as_for_one(as_gm, wren, player, campaign):
    def queries():
        as_gm.page()
        with CaptureQueriesContext(connection) as made:
            as_gm.page()
        return len(made)

    as_gm.give(wren, coins="5", items={"dagger": 1})
    few = queries()
    for number in range(5):
        as_gm.give(hero(player, campaign, f"Hero {number}"), coins="5", items={"dagger": 1})
    assert queries() == few


def test_what_was_taken_back_does_not_return_with_a_revision(as_gm, editor, desk, own, wren):
    as_gm.give(wren, items={"dagger": 1})
    editor.do("submit")
    editor.set_values(STR=12)
    desk.post("take-back", wren.ledger.get().pk)
    assert "except for its equipment" in text_of(own.post("restore", 1))
    assert (as_gm.gear(wren), editor.sheet.points.spent) == ({}, 0)


@pytest.mark.parametrize("page", ["export-hdc", "export-json", "stat-block", "sheet", "review"])
def test_treasure_is_in_every_form_of_the_character(as_gm, own, wren, page):
    as_gm.give(wren, items={"rapier": 2})
    assert b"Rapier" in own.get(page).getvalue().replace(b"\0", b"")


def test_earning_in_the_editor_gives_the_coins_that_were_typed(editor, as_gm, wren):
    editor.do("pay", field="earn", value="3 gp 40 sp")
    editor.do("pay", field="spend", value="2 gold")
    assert as_gm.purse(wren) == "1 gold, 40 silver"


def test_a_companion_takes_no_share(as_gm, editor, wren):
    owl = follower(editor)[1].character
    assert "Owl" not in text_of(as_gm.page())
    assert "has left the campaign" in as_gm.give(wren, owl, coins="10")
    as_gm.give(wren, coins="10")
    assert (as_gm.purse(wren), len(editor.status.draft.build.companions)) == ("10 silver", 1)
