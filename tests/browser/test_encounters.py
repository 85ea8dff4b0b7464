"""A GM prepares an encounter, tries it, runs it and gives its rewards."""

import pytest
from playwright.sync_api import expect

from builder.presenters.encounters import trials
from rules.encounters import results
from tests.browser.test_every_page import faults_of
from tests.table import built


@pytest.mark.parametrize("phone", [False, True])
def test_from_a_name_to_shared_treasure(visit, gm, player, campaign, monkeypatch, phone):
    monkeypatch.setattr(results, "MOST_TRIALS", 60)
    monkeypatch.setattr(trials, "_EFFORT_IN_A_REQUEST", 20)
    for name in ("Knight", "Wizard"):
        built(player, campaign, name, str_=15, ocv=3, spd=1, pd=10, end=40, stun=30)
    page = visit(gm, campaign.get_absolute_url(), phone=phone)
    page.get_by_role("link", name="Encounters").click()
    page.get_by_label("Name of a new encounter").fill("The ford")
    page.get_by_role("button", name="Create encounter").click()
    for creature, count in (("Troll", "1"), ("Goblin", "2")):
        page.get_by_label("NPC or creature").select_option(label=creature)
        page.get_by_label("How many").fill(count)
        page.get_by_role("button", name="Add", exact=True).click()
    page.get_by_role("button", name="One more Goblin").click()
    expect(page.get_by_role("region", name="The heroes attack")).to_contain_text("Goblin × 3")

    page.get_by_role("link", name="Edit notes and rewards").click()
    page.get_by_label("Notes").fill("They wait in the reeds.")
    page.get_by_label("Coins").fill("300 silver")
    page.get_by_label("Experience for each hero").fill("2")
    page.reload()
    expect(page.get_by_label("Notes")).to_have_value("They wait in the reeds.")
    page.get_by_role("button", name="Save").click()

    page.get_by_role("button", name="Try it").click()
    expect(page.get_by_role("progressbar")).to_be_visible()
    expect(page.get_by_role("status")).to_contain_text("Of 60 fights", timeout=60_000)
    assert faults_of(page) == []

    page.get_by_role("button", name="Start the fight").click()
    expect(page.get_by_role("heading", name="Turn 1, Segment 12")).to_be_visible()
    page.get_by_text("End the fight, or change its options").click()
    page.get_by_role("button", name="End the fight").click()
    page.get_by_role("link", name="Give treasure and experience").click()
    assert faults_of(page) == []
    page.get_by_role("button", name="Give", exact=True).click()
    expect(page.get_by_text("+2 experience for Knight, Wizard")).to_be_visible()
    expect(page.get_by_text("The ford is over")).to_have_count(0)
