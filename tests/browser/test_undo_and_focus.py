"""Undo, Escape and the focus, at the keyboard."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import add, add_modifier, number, points, saved, section


def type_slowly(page, name, *keys):
    """Each key is answered before the next."""
    number(page, name).select_text()
    for key in keys:
        with page.expect_response("**/edit/change/"):
            page.keyboard.press(key)


def test_an_undo_in_a_stale_window_says_why_not_and_shows_how_things_stand(page, editor):
    number(page, "STR").fill("15")
    saved(page)
    editor.set_values(DEX=12)
    page.get_by_role("button", name="Undo").click()
    expect(page.get_by_text("Nothing was undone")).to_be_visible()
    expect(points(page)).to_contain_text("9 spent")
    page.get_by_role("button", name="Undo").click()
    expect(page.get_by_text("Undone: DEX: 10 → 12")).to_be_visible()
    expect(page.get_by_text("Nothing was undone")).to_be_hidden()


def test_an_undo_waiting_behind_a_conflict_takes_back_nothing_else(page, editor):
    editor.set_values(STR=18)
    page.context.set_offline(True)
    number(page, "STR").fill("15")
    page.keyboard.press("Control+z")
    page.context.set_offline(False)
    page.get_by_role("button", name="Use the other").click()
    saved(page)
    assert editor.characteristic("STR").own == 18


def test_typing_1500_leaves_nothing_saved_and_escape_puts_back_the_first_value(page, editor):
    type_slowly(page, "STR", "1", "5")
    expect(points(page)).to_contain_text("5 spent")
    page.keyboard.type("00", delay=200)
    expect(number(page, "STR")).to_have_accessible_description("Enter a whole number from 0 to 999.")
    expect(page.locator("#points b").first).to_have_text("0")
    expect(number(page, "STR")).to_have_value("1500")
    assert editor.characteristic("STR").own == 10
    page.keyboard.press("Escape")
    expect(number(page, "STR")).to_have_value("10")
    saved(page)
    expect(page.get_by_role("button", name="Undo")).to_be_disabled()


def test_a_refused_number_can_be_mended_in_the_same_visit(page, editor):
    type_slowly(page, "STR", "1", "5", "0", "0", "Backspace", "Backspace")
    saved(page)
    assert editor.characteristic("STR").own == 15


def test_escape_also_puts_back_a_value_that_was_accepted(page, editor):
    type_slowly(page, "STR", "1", "8")
    page.keyboard.press("Escape")
    expect(number(page, "STR")).to_have_value("10")
    saved(page)
    assert editor.characteristic("STR").own == 10


def test_escape_in_a_conflict_shows_the_other_value(page, editor):
    editor.set_values(STR=18)
    number(page, "STR").fill("15")
    expect(page.get_by_role("button", name="Keep mine")).to_be_visible()
    page.keyboard.press("Escape")
    expect(number(page, "STR")).to_have_value("18")


def test_each_visit_to_a_field_is_one_step(page):
    type_slowly(page, "STR", "1", "2")
    number(page, "DEX").focus()
    for _ in range(3):
        page.locator(".characteristic [data-step='1']").first.click()
        saved(page)
    expect(number(page, "STR")).to_have_value("15")
    for value in ("12", "10"):
        page.get_by_role("button", name="Undo").click()
        expect(number(page, "STR")).to_have_value(value)


def test_ctrl_z_works_from_the_empty_search_box(page):
    add(page, "stealth")
    expect(page.locator("#search")).to_be_focused()
    page.keyboard.press("Control+z")
    expect(page.get_by_text("Undone: Added Stealth")).to_be_visible()


@pytest.mark.parametrize("phone", [False, True])
def test_the_modifier_search_keeps_the_focus_and_stays_in_view(visit, player, character, phone):
    page = visit(player, f"/characters/{character.pk}/edit/", phone=phone)
    add(page, "blast")
    box = page.get_by_role("searchbox", name="Add an Advantage or Limitation")
    for modifier in ("armor piercing", "charges", "area of effect", "focus", "gestures", "requires a roll"):
        add_modifier(page, modifier)
        saved(page)
        expect(box).to_be_focused()
        expect(box).to_be_in_viewport(ratio=0.99)


def test_a_refused_sum_is_left_in_its_box_to_be_corrected(page):
    section(page, "Equipment")
    page.locator("#coins summary").click()
    page.get_by_label("A sum").fill("3 gould 5 copper")
    page.get_by_role("button", name="Earn").click()
    expect(page.locator("#sum-message")).not_to_be_empty()
    expect(page.get_by_label("A sum")).to_have_value("3 gould 5 copper")


def test_what_was_undone_is_said_in_one_notice(page):
    add(page, "stealth")
    page.get_by_role("button", name="Undo").click()
    saved(page)
    expect(page.locator("#undone")).to_have_text(["Undone: Added Stealth"], timeout=1000)
