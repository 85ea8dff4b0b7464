"""What was typed and not saved is kept, through outages, reloads and other pages, until the user resolves it."""

import pytest
from playwright.sync_api import expect

from tests.browser.conftest import PHONE
from tests.browser.steps import add, number, points, saved, section

CONFLICT = "changed elsewhere to Calm, and you entered Rash"


def not_saved(page):
    expect(page.locator("#saved")).to_have_text("Not saved")


def asks_before_closing(page):
    """By a reload, which asks as closing does. Chromium has crashed on being shut just after a close was called off."""
    with page.expect_event("dialog") as asked:
        page.evaluate("setTimeout(() => location.reload())")
    asked.value.dismiss()
    return asked.value.type == "beforeunload"


@pytest.fixture
def conflict(page, editor):
    section(page, "Name and story")
    editor.set("", "personality", "Calm")
    page.get_by_label("Personality").fill("Rash")
    expect(page.get_by_text(CONFLICT)).to_be_visible()


def test_a_conflict_outlives_a_move_to_another_section_made_in_an_outage(page, visit, player, editor):
    section(page, "Name and story")
    other = visit(player, page.url)
    for tab, words in ((other, "Calm"), (page, "Rash")):
        tab.context.set_offline(True)
        tab.get_by_label("Personality").fill(words)
        tab.locator("#to-skills").click()
        not_saved(tab)
    other.context.set_offline(False)
    saved(other)
    page.context.set_offline(False)
    expect(page.locator("#list-title")).to_have_text("Skills")
    not_saved(page)
    page.get_by_role("link", name="Personality, for Wren").click()
    expect(page.get_by_text(CONFLICT)).to_be_visible()
    page.get_by_role("button", name="Keep mine").click()
    saved(page)
    assert editor.sheet.profile.personality == "Rash"


def test_a_conflict_outlives_the_sheet_a_reload_and_adding_a_skill(page, conflict, editor):
    page.reload()
    expect(page.get_by_label("Personality")).to_have_value("Rash")
    page.locator("#search").fill("stealth")
    page.locator("#search").press("Enter")
    expect(points(page)).to_contain_text("3 spent")
    not_saved(page)
    page.get_by_role("link", name="Sheet", exact=True).click()
    page.get_by_role("link", name="Build", exact=True).click()
    not_saved(page)
    section(page, "Name and story")
    expect(page.get_by_text(CONFLICT)).to_be_visible()
    page.get_by_role("button", name="Use the other").click()
    expect(page.get_by_label("Personality")).to_have_value("Calm")
    saved(page)
    assert editor.sheet.profile.personality == "Calm"


def test_typing_on_after_a_reload_does_not_settle_a_conflict(page, conflict, editor):
    page.reload()
    expect(page.get_by_text(CONFLICT)).to_be_visible()
    page.get_by_label("Personality").fill("Rash and loud")
    expect(page.get_by_text("you entered Rash and loud")).to_be_visible()
    assert editor.sheet.profile.personality == "Calm"


def test_a_conflict_outlives_a_look_at_another_tab(page, conflict, editor):
    editor.set_values(STR=15)
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(points(page)).to_contain_text("5 spent")
    expect(page.get_by_label("Personality")).to_have_value("Rash")
    expect(page.get_by_text(CONFLICT)).to_be_visible()
    assert asks_before_closing(page)


def test_refused_words_are_kept_until_they_are_mended(page, editor):
    section(page, "Name and story")
    page.get_by_label("Hair").fill("long " * 500)
    section(page, "Skills")
    not_saved(page)
    page.get_by_role("link", name="Hair, for Wren").click()
    expect(page.get_by_label("Hair")).to_have_value("long " * 500)
    page.get_by_label("Hair").fill("long")
    saved(page)
    assert editor.sheet.profile.hair == "long"


def test_words_for_an_ability_removed_elsewhere_can_be_copied_until_discarded(page, editor):
    add(page, "blast")
    editor.arrange(editor.sheet.part("powers").rows[0].id, "remove")
    page.get_by_label("Name", exact=True).fill("Fire Bolt")
    section(page, "Skills")
    page.get_by_text("What you entered").click()
    expect(page.get_by_label("What you entered")).to_have_value("Fire Bolt")
    page.get_by_role("button", name="Discard it").click()
    saved(page)


def test_closing_a_tab_while_the_server_hangs_asks_first(page):
    held = []
    page.route("**/edit/change/", lambda route: held.append(route))
    number(page, "STR").click()
    with page.expect_request("**/edit/change/"):
        number(page, "STR").fill("15")
    expect(page.locator("#saved")).to_have_text("Saving…")
    assert asks_before_closing(page)
    held[0].continue_()
    saved(page)


def test_an_undo_made_in_an_outage_stands_after_a_reload(page, editor):
    page.route(
        "**/edit/change/", lambda route: route.abort() if route.request.resource_type == "xhr" else route.continue_()
    )
    number(page, "STR").fill("15")
    page.keyboard.press("Control+z")
    number(page, "DEX").fill("12")
    not_saved(page)
    page.reload()
    expect(number(page, "DEX")).to_have_value("12")
    page.unroute("**/edit/change/")
    saved(page)
    assert (editor.characteristic("STR").own, editor.characteristic("DEX").own) == (10, 12)
    assert [entry.what for entry in editor.character.journal.all()[:3]] == ["DEX", "Undid “STR: 10 → 15”", "STR"]


def test_other_pages_show_an_open_conflict_and_ask_before_closing(page, conflict):
    page.get_by_role("link", name="Sheet", exact=True).click()
    expect(page.get_by_role("heading", name="Attacks")).to_be_visible()
    page.get_by_text("What you entered").click()
    expect(page.get_by_label("What you entered")).to_have_value("Rash")
    assert asks_before_closing(page)


def test_the_link_from_another_page_leads_to_the_conflict_itself(page, conflict):
    page.set_viewport_size(PHONE)
    page.get_by_role("link", name="Sheet", exact=True).click()
    page.get_by_role("link", name="Personality, for Wren").click()
    expect(page.get_by_role("button", name="Keep mine")).to_be_in_viewport()
