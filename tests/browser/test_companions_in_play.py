"""A wizard with an owl and a Summon, and a druid with three forms, as their player runs them."""

import pytest
from playwright.sync_api import expect

from tests.riding import keeper, perk, sheet
from tests.rules.choosing import add, mod
from tests.rules.making import buy


@pytest.mark.parametrize("phone", [False, True], ids=["desktop", "phone"])
def test_a_wizard_summons_in_a_fight_and_runs_her_owl(visit, gm, player, campaign, phone):
    wolves = buy("summon", add("number-of-beings", levels=1), mod("amicable", "loyal"), name="The Pack", levels=50)
    wizard = keeper(
        player,
        campaign,
        sheet("Wizard", dex=10, ego=5),
        (perk("follower"), sheet("Owl", dex=5)),
        (perk("vehicles-and-bases"), sheet("Tower", kind="base")),
        (wolves, sheet("Wolf")),
    )
    table = visit(gm, f"/campaigns/{campaign.pk}/table/", phone=phone)
    expect(table.get_by_label("with Owl")).to_be_checked()
    expect(table.get_by_label("with Tower")).not_to_be_checked()
    table.get_by_role("button", name="Add", exact=True).click()
    table.get_by_role("button", name="Begin").click()
    page = visit(player, f"/characters/{wizard.pk}/play/", phone=phone)
    page.get_by_role("button", name="Use The Pack").click()
    expect(page.locator("#chart")).to_contain_text("Wolf 2 Stunned")
    page.get_by_role("button", name="Spend a task").click()
    expect(page.locator("#fight")).to_contain_text("owe 4 tasks")
    page.get_by_role("button", name="End my Phase").click()
    expect(page.locator("#fight")).to_contain_text("Owl has a Full Phase")
    page.locator("#retinue").get_by_role("link", name="Wolf 2").click()
    expect(page.locator("#as-copy")).to_contain_text("Wolf 2")
    other = visit(player, f"/characters/{wizard.pk}/play/", phone=phone)
    other.get_by_role("button", name="Dismiss").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Wizard")


@pytest.mark.parametrize("phone", [False, True], ids=["desktop", "phone"])
def test_a_druid_changes_form_and_back(visit, player, campaign, phone):
    power = buy("multiform", add("number-of-forms", levels=2), levels=50)
    druid = keeper(player, campaign, sheet("Druid"), (power, sheet("Hawk"), sheet("Bear", stun=20), sheet("Otter")))
    page = visit(player, f"/characters/{druid.pk}/play/", phone=phone)
    page.get_by_label("Form to take").select_option(label="Bear")
    page.get_by_role("button", name="Change form").click()
    expect(page.locator("#condition .gauge-stun")).to_contain_text("40 of 40")
    expect(page.get_by_label("Form to take").locator("option")).to_have_text(["Hawk", "Otter"])
    expect(page.get_by_label("Form to take")).to_have_value("hawk")
    page.get_by_role("button", name="Change back").click()
    expect(page.locator("#condition .gauge-stun")).to_contain_text("20 of 20")
