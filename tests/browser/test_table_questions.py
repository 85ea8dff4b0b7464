"""What the table asks before it discards anything, and what open screens show when someone goes."""

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from builder.operations.campaign_rules import change_rules
from tests.browser.test_table import press, seat_of
from tests.table import Seat, built, npc


@pytest.fixture
def ayla(player, campaign):
    change_rules(campaign, {"cards": True})
    return built(player, campaign, "Ayla", dex=10)


def test_ending_the_night_asks_first_and_undo_gives_the_hands_back(visit, gm, player, campaign, ayla):
    head = visit(gm, reverse("table", args=[campaign.pk]))
    phone = visit(player, reverse("play", args=[ayla.pk]), phone=True)
    press(head, "Start a game night")
    phone.get_by_text("Or pick one").tap()
    press(phone, "Pick this card")
    hand = phone.locator(".playing-card > summary")
    expect(hand).to_have_count(2)
    cards = hand.all_text_contents()

    head.get_by_text("The game night", exact=True).click()
    head.once("dialog", lambda dialog: dialog.dismiss())
    press(head, "End the night and discard all hands")
    expect(head.locator("#hands")).to_have_text("player holds 2.")
    head.once("dialog", lambda dialog: dialog.accept())
    press(head, "End the night and discard all hands")
    expect(hand).to_have_count(0)
    press(head, "Undo")
    expect(hand).to_have_text(cards)


def test_a_player_who_has_no_undo_is_asked_before_going_back_to_full(visit, signed_in, player, campaign, ayla):
    Seat(signed_in(player), player, campaign).play(ayla, "adjust", how="set", what="stun", amount=7)
    page = visit(player, reverse("play", args=[ayla.pk]))
    page.get_by_text("Rest, or let time pass").click()
    page.once("dialog", lambda dialog: dialog.dismiss())
    page.get_by_role("button", name="Back to full").press("Enter")
    expect(page.locator("#condition")).to_contain_text("7 of 20")
    page.once("dialog", lambda dialog: dialog.accept())
    press(page, "Back to full")
    expect(page.locator("#entries").get_by_text("Ayla is back to full")).to_have_count(1)


def test_the_gms_open_screen_drops_a_character_that_is_deleted(visit, signed_in, gm, player, campaign, ayla):
    npc(gm, campaign, "Orc")
    seat = Seat(signed_in(gm), gm, campaign)
    seat.add_to_fight(Ayla=1, Orc=1)
    seat.run("begin")
    head = visit(gm, reverse("table", args=[campaign.pk]))
    expect(seat_of(head, "Ayla")).to_have_count(1)
    signed_in(player).post(reverse("delete", args=[ayla.pk]))
    expect(seat_of(head, "Ayla")).to_have_count(0)
    press(head, "Next")
    expect(head.locator("#clock")).to_contain_text("Orc’s Phase")
