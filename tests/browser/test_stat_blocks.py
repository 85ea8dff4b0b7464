"""Whole stat blocks, pasted by a lone player and by a GM."""

import pytest
from playwright.sync_api import expect

from tests.browser.test_every_page import faults_of
from tests.rules.test_whole_stat_blocks import sample


@pytest.mark.parametrize("phone", [False, True])
def test_a_lone_player_pastes_a_creature_from_the_home_page(visit, stranger, phone):
    page = visit(stranger, "/", phone=phone)
    page.get_by_role("link", name="Paste stat blocks").click()
    page.get_by_label("Stat blocks").fill(sample("book"))
    expect(page.get_by_text("192 of 192: matches the text")).to_be_visible()
    assert faults_of(page) == []
    page.get_by_role("button", name="Make 1 character").click()
    expect(page.get_by_role("heading", name="Fen Drake", level=1)).to_be_visible()


@pytest.mark.parametrize("phone", [False, True])
def test_a_gm_pastes_two_npcs(visit, gm, campaign, phone):
    page = visit(gm, f"/campaigns/{campaign.pk}/npcs/", phone=phone)
    page.get_by_role("link", name="paste stat blocks").click()
    page.get_by_label("Stat blocks").fill(sample("compact").replace("Tracking", "Sniffing"))
    expect(page.get_by_text("“Sniffing 10-” is not priced")).to_be_visible()
    assert faults_of(page) == []
    page.get_by_role("button", name="Make 2 NPCs").click()
    expect(page.get_by_role("link", name="Bog Hound", exact=True)).to_be_visible()
