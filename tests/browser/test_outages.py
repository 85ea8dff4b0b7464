"""The editor while the server is away, and once it is back."""

from playwright.sync_api import expect

from tests.browser.steps import number, saved, section


def test_an_undo_in_an_outage_does_not_let_later_typing_overwrite_another_window(page, editor):
    section(page, "Name and story")
    page.context.set_offline(True)
    page.get_by_label("Hair").fill("Red")
    page.get_by_role("button", name="Undo").click(force=True)
    page.get_by_label("Personality").fill("Rash")
    editor.set("", "personality", "Calm")
    page.context.set_offline(False)
    expect(page.get_by_text("changed elsewhere to Calm, and you entered Rash")).to_be_visible()
    assert (editor.sheet.profile.hair, editor.sheet.profile.personality) == ("", "Calm")


def test_typing_after_an_undo_of_the_same_field_is_no_conflict(page, editor):
    page.context.set_offline(True)
    number(page, "STR").fill("15")
    page.keyboard.press("Control+z")
    number(page, "STR").fill("12")
    page.context.set_offline(False)
    saved(page)
    assert editor.characteristic("STR").own == 12


def test_a_search_that_fails_says_so_in_place_of_its_old_offers_and_enter_still_adds(page, editor):
    page.locator("#search").fill("blast")
    expect(page.locator(".offers button").first).to_contain_text("Blast")
    page.context.set_offline(True)
    page.locator("#search").fill("stealth")
    expect(page.locator(".offers")).to_contain_text("The server is not answering")
    expect(page.locator(".offers button")).to_have_count(0)
    page.keyboard.press("Enter")
    page.context.set_offline(False)
    expect(page.locator("#list-title")).to_have_text("Skills")
    assert [row.key for row in editor.sheet.part("skills").rows] == ["stealth"]


def test_a_search_says_that_the_sign_in_has_expired(page):
    page.context.clear_cookies(name="sessionid")
    page.locator("#search").fill("stealth")
    expect(page.locator(".offers")).to_contain_text("Your sign-in has expired")


def test_a_full_disk_is_named_and_the_edit_is_saved_once_there_is_room(page, editor):
    page.route("**/edit/change/", lambda route: route.fulfill(status=507))
    number(page, "STR").fill("15")
    expect(page.locator("#unsaved")).to_contain_text("The server’s disk is full")
    page.unroute("**/edit/change/")
    saved(page)
    assert editor.characteristic("STR").own == 15
