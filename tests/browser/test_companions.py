"""A wizard with an owl, as its player builds it."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import add, number, points, saved, section
from tests.companions import follower


@pytest.mark.parametrize("phone", [False, True], ids=["desktop", "phone"])
def test_an_owl_is_built_raised_in_one_tap_and_submitted_with_its_owner(visit, player, character, phone):
    page = visit(player, f"/characters/{character.pk}/edit/", phone=phone)
    section(page, "Perks")
    add(page, "Follower")
    page.get_by_role("link", name="Build its sheet").click()
    page.get_by_label("Name", exact=True).fill("Hoot")
    page.get_by_label("Name", exact=True).press("Enter")
    expect(page.get_by_role("heading", level=1)).to_have_text("Hoot")
    number(page, "DEX").fill("25")
    expect(points(page)).to_contain_text("30 spent of 25")
    page.get_by_role("button", name="Raise Follower to 30 points, for 1 more point").click()
    expect(points(page)).to_contain_text("30 spent of 30")
    page.get_by_role("link", name="Back to Wren").click()
    expect(points(page)).to_contain_text("6 spent")
    expect(page.get_by_role("link", name="Hoot 30 of 30 points")).to_be_visible()
    expect(page.get_by_role("button", name="Remove, with the sheet of Hoot")).to_be_visible()
    page.get_by_role("button", name="Submit for approval").click()
    saved(page)
    page.get_by_role("link", name="Review", exact=True).click()
    expect(page.get_by_role("list", name="Companions")).to_contain_text("30 of 30 points")


def test_undoing_its_beginning_leads_back_to_its_owner(visit, player, editor):
    _, owl = follower(editor)
    page = visit(player, f"/characters/{owl.character.pk}/edit/")
    page.get_by_role("button", name="Undo").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Wren")
    expect(page.get_by_text("The sheet of Owl has been removed")).to_be_visible()


def test_an_edit_in_a_second_window_waits_while_the_sheet_is_removed(visit, player, editor):
    perk, owl = follower(editor)
    page = visit(player, f"/characters/{owl.character.pk}/edit/")
    editor.arrange(perk, "remove")
    number(page, "STR").fill("5")
    expect(page.locator("#saved")).to_have_text("Not saved")
    editor.do("undo")
    saved(page)
    assert owl.characteristic("STR").own == 5
