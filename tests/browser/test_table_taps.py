"""On a phone: real dice from a number pad, quick taps, and the reader's own time."""

from datetime import UTC, datetime

from django.urls import reverse
from playwright.sync_api import expect

from builder.models.play import LogEntry
from tests.table import Seat, built, npc


def test_real_dice_need_only_digits(visit, player, campaign):
    ayla = built(player, campaign, "Ayla", str_=20)
    page = visit(player, reverse("play", args=[ayla.pk]), phone=True)
    page.get_by_label("Dice to roll").fill("2d6")
    page.locator("#dice-real").fill("11")
    page.locator("#free-dice").get_by_role("button", name="Roll").tap()
    page.get_by_role("button", name="The dice show 1 and 1").tap()
    expect(page.locator("#latest")).to_contain_text("2 on 2d6 (1, 1)")
    expect(page.locator("#dice-real")).to_have_value("")
    expect(page.locator("#answers")).to_be_hidden()

    page.locator("#real").fill("9")
    page.get_by_role("button", name="Strike").press("Enter")
    page.locator("#tray").get_by_text("With real dice", exact=True).tap()
    page.get_by_label("Damage dice").fill("22")
    page.get_by_role("button", name="Roll damage").press("Enter")
    page.get_by_role("button", name="6 BODY").tap()
    expect(page.locator("#latest")).to_contain_text("22 STUN and 6 BODY")


def test_an_answer_counts_even_if_the_screen_has_yet_to_refresh(visit, player, campaign):
    ayla = built(player, campaign, "Ayla")
    page, held = visit(player, reverse("play", args=[ayla.pk]), phone=True), []

    def hold_the_refresh(route):
        page.route("**/play/?seen=*", lambda refresh: held.append(refresh), times=1)
        route.continue_()

    page.route("**/do/", hold_the_refresh, times=1)
    page.get_by_label("Dice to roll").fill("2d6")
    page.locator("#dice-real").fill("11")
    with page.expect_request("**/do/"):
        page.locator("#free-dice").get_by_role("button", name="Roll").tap()
    page.get_by_role("button", name="The dice show 1 and 1").tap()
    while not held:
        page.wait_for_timeout(50)
    held[0].continue_()
    expect(page.locator("#latest")).to_contain_text("2 on 2d6 (1, 1)")


def test_each_quick_tap_on_next_counts_for_the_gm_and_a_player_is_told(visit, signed_in, gm, player, campaign):
    ayla = built(player, campaign, "Ayla", dex=10)
    for at, name in enumerate(("Orc", "Imp", "Rat")):
        npc(gm, campaign, name, dex=5 - at)
    head = Seat(signed_in(gm), gm, campaign)
    head.add_to_fight(Ayla=1, Orc=1, Imp=1, Rat=1)
    head.run("begin")
    page, held = visit(gm, reverse("table", args=[campaign.pk]), phone=True), []
    page.route("**/do/", lambda route: held.append(route), times=1)
    for _ in range(4):
        page.get_by_role("button", name="Next").tap()
    held[0].continue_()
    expect(page.locator("#clock")).to_contain_text("Turn 2, Segment 6")
    expect(page.locator("#at-table")).to_have_attribute("aria-busy", "false")
    expect(page.locator("#clock")).to_contain_text("Ayla’s Phase")

    phone = visit(player, reverse("play", args=[ayla.pk]), phone=True)
    phone.get_by_role("button", name="End my Phase").dblclick()
    expect(phone.locator("#too-soon")).to_contain_text("did not count")
    expect(phone.locator("#clock")).to_contain_text("Orc’s Phase")


def test_the_log_is_in_the_readers_own_time(visit, signed_in, player, campaign):
    seat = Seat(signed_in(player), player, campaign)
    seat.do("dice")
    LogEntry.objects.update(at=datetime(2026, 1, 5, 20, 30, tzinfo=UTC))
    page = visit(player, reverse("table", args=[campaign.pk]), timezone_id="Asia/Tokyo", locale="en-GB")
    seat.do("dice")
    expect(page.locator("#log time")).to_have_count(2)
    expect(page.locator("#log time").last).to_have_text("05:30")
    page.goto(reverse("table-log", args=[campaign.pk]))
    expect(page.locator(".log time").last).to_have_text("6 Jan 2026, 05:30")
