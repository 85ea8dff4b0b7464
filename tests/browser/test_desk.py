"""A GM and a player, each in their own browser."""

from django.urls import reverse
from playwright.sync_api import expect

from builder.demo import make_demo
from tests.browser.steps import number, points, saved
from tests.browser.test_every_page import faults_of
from tests.cast import PASSWORD


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()
    page.wait_for_load_state()


def follow(page, name):
    page.get_by_role("link", name=name, exact=True).click()
    page.wait_for_load_state()


def submit(page):
    saved(page)
    press(page, "Submit for approval")
    expect(page.get_by_text("Waiting for approval")).to_be_visible()


def test_from_invitation_to_a_second_approval(visit, gm):
    desk = visit(gm)
    follow(desk, "New campaign")
    desk.get_by_label("Name").fill("The Ford")
    press(desk, "Create campaign")

    page = visit(path=desk.get_by_role("textbox", name="Invite link").input_value(), phone=True)
    page.get_by_label("Username").fill("ysolde")
    for field in page.locator("[type=password]").all():
        field.fill(PASSWORD)
    press(page, "Create account and join")
    follow(page, "New character")
    page.get_by_label("Name").fill("Ysolde")
    press(page, "Create character")
    number(page, "STR").fill("26")
    expect(page.get_by_text("STR is 26, over the cap of 23")).to_be_visible()
    submit(page)

    desk.reload()
    follow(desk, "Review Ysolde")
    expect(desk.locator("#findings")).to_contain_text("26 (STR)")
    desk.get_by_label("About", exact=True).select_option(label="STR")
    desk.get_by_label("Comment", exact=True).fill("Why so strong?")
    press(desk, "Add comment")
    desk.get_by_label("Note to the player").fill("Bring it down a little")
    press(desk, "Return")
    expect(desk.get_by_text("Ysolde is returned")).to_be_visible()

    page.goto("/")
    follow(page, "The GM returned Ysolde")
    expect(page.locator("#comments")).to_contain_text("Why so strong?")
    page.get_by_text("Reply…").click()
    page.get_by_label("Reply about STR").fill("Her mother was a giant")
    press(page, "Send reply")
    follow(page, "Build")
    number(page, "STR").fill("24")
    expect(points(page)).to_contain_text("14 spent")
    submit(page)

    desk.reload()
    expect(desk.locator("#comments")).to_contain_text("Her mother was a giant")
    press(desk, "Approve")
    expect(desk.get_by_label("Reason to waive")).to_be_focused()
    desk.get_by_text("Waive…").click()
    desk.get_by_label("Why you allow it").fill("Half giant")
    press(desk, "Waive")
    expect(desk.locator("#findings")).to_contain_text("1 waived")
    press(desk, "Approve")
    expect(desk.get_by_text("Ysolde is approved")).to_be_visible()

    follow(desk, "The Ford")
    follow(desk, "Experience")
    number(desk, "Experience").fill("4")
    desk.get_by_label("Reason").fill("Held the ford")
    desk.get_by_role("button", name="Award").dblclick()
    expect(desk.get_by_text("Ysolde: Held the ford")).to_have_count(1)

    page.reload()
    expect(page.get_by_text("Approved", exact=True)).to_be_visible()
    number(page, "DEX").fill("12")
    expect(points(page)).to_contain_text("18 spent of 154")
    submit(page)

    desk.goto("/")
    follow(desk, "Review Ysolde")
    expect(desk.locator(".changes > li")).to_have_count(1)
    expect(desk.locator(".changes > li")).to_contain_text("DEX 10 → DEX 12")
    expect(desk.locator(".changes .amount")).to_contain_text("+4")
    press(desk, "Approve")
    expect(desk.get_by_text("Ysolde is approved")).to_be_visible()
    page.reload()
    expect(page.get_by_text("Approved", exact=True)).to_be_visible()


def test_a_gift_is_priced_as_the_gm_types_it(visit, gm, character):
    desk = visit(gm, reverse("ledger", args=[character.pk]))
    desk.get_by_label("Write-up").fill("Sun Lance: Blast 8d6; OAF (-1)")
    expect(desk.locator("#price .cost")).to_have_text("20")
    desk.get_by_label("Why it is granted").fill("A boon")
    press(desk, "Grant")
    expect(desk.locator("#gifts")).to_contain_text("Sun Lance")


def test_the_maxima_are_there_to_edit_once_they_are_switched_on(visit, gm, campaign):
    desk = visit(gm, reverse("campaign-rules", args=[campaign.pk]))
    desk.get_by_text("Maxima, END and other costs").click()
    expect(number(desk, "STR")).to_be_hidden()
    desk.get_by_label("Characteristic Maxima").check()
    number(desk, "STR").fill("18")
    press(desk, "Save rules")
    expect(desk.get_by_text("STR 18, DEX 20")).to_be_visible()


def test_the_invite_link_is_copied_even_where_plain_http_has_no_clipboard(visit, gm, campaign):
    desk = visit(gm, campaign.get_absolute_url())
    desk.evaluate("delete Navigator.prototype.clipboard")
    press(desk, "Copy link")
    desk.get_by_label("Name of a new NPC").press("ControlOrMeta+V")
    assert desk.get_by_label("Name of a new NPC").input_value().endswith(campaign.invites.get().get_absolute_url())


def test_the_gms_pages_fit_a_phone_and_meet_wcag_in_the_dark(visit):
    """The crawl of every page sees them on a wide screen, in the light."""
    demo = make_demo()
    gm = demo.campaign.memberships.get(is_gm=True).user
    gm.set_password(PASSWORD)
    gm.save()
    page = visit(gm, phone=True, color_scheme="dark")
    paths = [reverse(name, args=[demo.campaign.pk]) for name in ("campaign", "party", "campaign-rules", "treasure")]
    paths += [reverse(name, args=[demo.characters[1].pk]) for name in ("review", "ledger")]
    for path in paths:
        page.goto(path)
        assert faults_of(page) == [], path
