from playwright.sync_api import expect

from tests.browser.house_rules import fill_in_wizardry
from tests.browser.steps import points, saved, section
from tests.browser.test_every_page import faults_of


def test_a_gm_sets_up_wizardry_and_a_player_builds_a_legal_wizard(visit, gm, player, campaign, character):
    desk = visit(gm, f"/campaigns/{campaign.pk}/rules/house/")
    fill_in_wizardry(desk)
    assert faults_of(desk) == []
    desk.get_by_role("button", name="Save").click()
    expect(desk.locator("#magic-systems")).to_contain_text("36 at 12-")

    page = visit(player, f"/characters/{character.pk}/edit/", phone=True)
    section(page, "Powers")
    page.get_by_role("button", name="New spell of Wizardry").click()
    expect(page.locator("#new-spell-message")).to_contain_text("First choose the Power")
    page.get_by_label("New spell", exact=True).select_option(label="Blast")
    page.get_by_role("button", name="New spell of Wizardry").click()
    expect(page.get_by_label("Magic system")).to_contain_text("Wizardry")
    page.locator(".form input[name=levels]").fill("6")
    expect(points(page)).to_contain_text("5 spent")
    assert faults_of(page) == []
    page.get_by_role("button", name="Buy Power: Magic").click()
    expect(points(page)).to_contain_text("8 spent")
    saved(page)
    expect(page.locator("#findings")).to_have_count(0)
    expect(page.locator(".ability.open .line")).to_contain_text("(8-)")
