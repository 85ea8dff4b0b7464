"""A lone player builds a boat on a phone."""

from django.urls import reverse
from playwright.sync_api import expect

from tests.browser.steps import number, points, saved
from tests.browser.test_every_page import faults_of


def test_a_boat_is_built_read_and_played(visit, stranger):
    page = visit(stranger, reverse("new-character"), phone=True)
    page.get_by_text("Something else").click()
    page.get_by_role("link", name="Vehicle").click()
    assert faults_of(page) == []
    page.get_by_label("Name").fill("Gull")
    page.get_by_role("button", name="Create vehicle").click()
    number(page, "Size").fill("7")
    number(page, "Size").blur()
    expect(number(page, "STR")).to_have_value("45")
    expect(points(page)).to_contain_text("35 spent")
    saved(page)
    for tab in ("Build", "Sheet", "Play"):
        page.get_by_role("link", name=tab, exact=True).click()
        expect(page.get_by_role("link", name=tab, exact=True)).to_have_attribute("aria-current", "page")
        assert faults_of(page) == [], tab
    expect(page.get_by_role("meter")).to_have_count(1)
    expect(page.get_by_role("meter", name="BODY")).to_have_attribute("value", "17")
