"""A fight on two screens, and what a poll or a second tap must not do."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from django.urls import reverse
from playwright.sync_api import expect

from builder.models.play import LogEntry
from builder.operations.campaign_rules import change_rules
from tests.browser.steps import number, saved
from tests.table import Seat, built, npc


@pytest.fixture
def ayla(player, gm, campaign):
    """She strikes for 6d6 and goes first. Both have SPD 2, and the orc has PD 10 and CON 11."""
    change_rules(campaign, {"cards": True})
    npc(gm, campaign, "Orc", pd=8, con=1, stun=757)
    return built(player, campaign, "Ayla", str_=20, dex=10, ocv=7)


def press(page, name):
    """By keyboard, since two quick clicks in one place are a double tap."""
    page.get_by_role("button", name=name, exact=True).press("Enter")
    expect(page.locator("#at-table")).to_have_attribute("aria-busy", "false")
    expect(page.locator("#refusal")).to_be_empty()


def seat_of(page, name):
    return (
        page.get_by_role("list", name="Speed Chart")
        .get_by_role("listitem")
        .filter(has=page.locator(".own-name", has_text=name))
    )


def clock(page, text):
    expect(page.locator("#clock")).to_contain_text(re.compile(text))


def test_a_full_turn_on_two_screens(visit, gm, player, campaign, ayla):
    head = visit(gm, reverse("table", args=[campaign.pk]))
    phone = visit(player, reverse("play", args=[ayla.pk]), phone=True)
    press(head, "Start a game night")
    phone.get_by_text("Or pick one").tap()
    phone.get_by_label("Its rules effect").select_option("wake-up")
    press(phone, "Pick this card")
    head.get_by_label("Orc", exact=True).fill("1")
    press(head, "Add")
    press(head, "Begin")

    # Segment 12: a Stunning hit, and the orc's Phase goes on recovering from it.
    clock(phone, r"Turn 1, Segment 12\s*Ayla")
    phone.locator("#fight").get_by_label("Real dice").fill("2 3 3")
    phone.get_by_role("button", name="Attack", exact=True).evaluate("button => button.scrollIntoView()")
    press(phone, "Attack")
    expect(phone.locator("#strike")).to_be_in_viewport(ratio=1)
    phone.locator("#strike").get_by_label("Real dice").fill("6 5 4 4 2 1")
    phone.get_by_label("Hit Location", exact=True).fill("10")
    press(phone, "Roll damage: 6d6 Normal")
    expect(seat_of(phone, "Orc")).to_have_text("Orc Stunned")
    expect(seat_of(head, "Orc")).to_contain_text("765 of 777")
    press(phone, "End my Phase")
    press(head, "Recover from being Stunned")
    press(head, "Next")
    expect(seat_of(head, "Orc")).to_contain_text("769 of 777")

    # Segment 6: she holds, is hit, plays a card, and then uses the Held Action.
    clock(phone, r"Turn 2, Segment 6\s*Ayla")
    press(phone, "Hold")
    expect(seat_of(head, "Ayla").locator(".badge")).to_have_text("Holding")
    press(head, "Next")
    head.locator("#actor-2").get_by_label("Real dice").fill("9")
    head.locator("#actor-2").get_by_label("Real dice").press("Enter")
    head.locator("#strike").get_by_label("Real dice").fill("6 6")
    head.get_by_label("Hit Location", exact=True).fill("10")
    press(head, "Roll damage: 2d6 Normal")
    expect(phone.locator("#condition .gauge-stun")).to_contain_text("10 of 20")
    card = phone.locator("#card-cavalrywake-up")
    card.locator("summary").tap()
    card.get_by_label("Rules effect on").select_option(label="Ayla")
    card.get_by_role("button", name="Play “Wake up!”").tap()
    expect(seat_of(head, "Ayla").locator(".gauge-stun")).to_contain_text("14 of 20")
    expect(head.locator("#log")).to_contain_text("player plays “Wake up!” on Ayla.")
    phone.get_by_text("Ayla holds a Full Phase").tap()
    phone.locator("#fight").get_by_label("Real dice").fill("18")
    press(phone, "Attack")
    expect(head.locator("#strike")).to_contain_text("Ayla misses Orc")
    press(head, "Next")

    # Segment 12: a Recovery in her Phase, and the free one after it.
    clock(phone, r"Turn 2, Segment 12\s*Ayla")
    press(phone, "Take a Recovery")
    expect(phone.locator("#condition .gauges")).to_have_text("STUN 18 of 20 END 16 of 20 BODY 8 of 10")
    press(phone, "End my Phase")
    clock(head, r"Segment 12\s*Orc")
    press(head, "Next")
    for page in (head, phone):
        page.reload()
        clock(page, r"Turn 3, Segment 6\s*Ayla")
        expect(seat_of(page, "Ayla").locator(".gauges")).to_have_text("STUN 20 of 20 END 20 of 20 BODY 8 of 10")
    assert not re.search(r"\b(765|769|773|777)\b", phone.locator("body").text_content())


def test_polls_leave_typing_alone_and_rest_while_hidden_and_a_double_tap_rolls_once(visit, signed_in, gm, player, ayla):
    page, head = visit(player, reverse("play", args=[ayla.pk])), Seat(signed_in(gm), gm, ayla.campaign)
    page.get_by_label("Modifier").fill("-2")
    page.get_by_label("Of", exact=True).select_option("body")
    page.get_by_text("Rest, or let time pass").click()
    page.get_by_label("Dice to roll").press_sequentially("12d")
    head.add_to_fight(Orc=1)
    head.run("begin")
    clock(page, "Segment 12")
    page.keyboard.type("6")
    expect(page.get_by_label("Dice to roll")).to_have_value("12d6")
    expect(page.get_by_label("Of", exact=True)).to_have_value("body")
    expect(page.get_by_label("For", exact=True)).to_be_visible()

    page.get_by_role("button", name="DEX 13-").dblclick(delay=60)
    expect(page.locator("#latest")).to_contain_text("against 11-")
    expect(page.get_by_label("Modifier")).to_have_value("")

    asked = []
    page.evaluate("Object.defineProperty(document, 'hidden', {value: true, configurable: true})")
    page.on("request", lambda request: asked.append(request))
    head.do("dice", dice="5d6")
    page.wait_for_timeout(2000)
    assert asked == []
    assert LogEntry.objects.filter(character=ayla).count() == 1
    page.evaluate("delete document.hidden; document.dispatchEvent(new Event('visibilitychange'))")
    expect(page.locator("#latest")).to_contain_text("on 5d6")


def test_a_press_whose_answer_is_lost_counts_once_when_it_is_pressed_again(visit, player, ayla):
    page = visit(player, reverse("play", args=[ayla.pk]))
    page.route("**/do/", lambda route: (route.fetch(), route.abort()), times=1)
    page.get_by_label("Amount").fill("5")
    page.get_by_role("button", name="Lose").click()
    expect(page.locator("#refusal")).to_contain_text("no answer")
    expect(page.locator("#at-table")).to_have_attribute("aria-busy", "false")
    press(page, "Lose")
    expect(page.locator(".gauge-stun")).to_contain_text("15 of 20")


def test_the_editors_odds_load_when_opened_and_follow_each_save(page):
    asked = []
    page.on("request", lambda request: "/odds/" in request.url and asked.append(request))
    number(page, "STR").fill("15")
    expect(page.locator("#at-a-glance")).to_contain_text("3d6")
    saved(page)
    assert asked == []
    page.get_by_text("Odds against a foe").click()
    page.get_by_label("Against").select_option("typed")
    page.locator("#foe-dcv").fill("3")
    expect(page.locator("#odds")).to_contain_text(re.compile(r"Strike 3d6 Normal\s*62\.5%"))
    number(page, "OCV").fill("2")
    expect(page.locator("#odds")).to_contain_text("Strike 3d6 Normal 50%")


def test_a_foe_chosen_on_a_slow_line_is_not_overtaken_by_a_save(page):
    page.get_by_text("Odds against a foe").click()
    expect(page.locator("#odds")).to_contain_text("Strike 2d6")
    expect(page.locator("#foe-dcv")).to_be_hidden()
    page.route("**/odds/?*", lambda route: None, times=1)
    with page.expect_request("**/odds/?*"):
        page.get_by_label("Against").select_option("typed")
    number(page, "STR").fill("15")
    # OCV 3 against the DCV 5 that the typed figures start at is a 9- roll.
    expect(page.locator("#odds")).to_contain_text("Strike 3d6 Normal 37.5%")
    expect(page.locator("#foe-dcv")).to_be_visible()


@pytest.mark.parametrize(("phone", "scheme"), [(True, "dark"), (False, "light")])
def test_the_table_fits_the_screen_and_passes_axe(visit, signed_in, gm, player, campaign, ayla, phone, scheme):
    change_rules(campaign, {"roll_high": phone})
    head = Seat(signed_in(gm), gm, campaign)
    head.run("start-night", present=[player.pk])
    head.do("pick", story="cavalry", rules="wake-up")
    head.add_to_fight(Ayla=1, Orc=2)
    head.run("begin")
    for user, path in ((gm, head.url("table")), (player, head.url("play", ayla))):
        page = visit(user, path, phone=phone, color_scheme=scheme)
        page.evaluate("document.querySelectorAll('details:not(.reference)').forEach(each => each.open = true)")
        assert page.evaluate("document.documentElement.scrollWidth") == page.viewport_size["width"], path
        tags = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]
        found = Axe().run(page, options={"runOnly": tags, "resultTypes": ["violations"]})
        assert found.violations_count == 0, f"{path}: {found.generate_report()}"
