from playwright.sync_api import expect

from tests.browser.house_rules import fill_in_dearer_flight, fill_in_stronger_dwarves
from tests.browser.steps import add, add_modifier, points, section
from tests.browser.test_every_page import faults_of


def save(desk):
    assert faults_of(desk) == []
    desk.get_by_role("button", name="Save", exact=True).click()
    expect(desk.locator("#house-entries")).to_be_visible()


def test_a_gm_makes_house_rules_on_a_phone_and_a_player_uses_them(visit, gm, player, campaign, character):
    desk = visit(gm, f"/campaigns/{campaign.pk}/rules/", phone=True)
    desk.get_by_role("link", name="Open the house rules").click()
    expect(desk.locator(".tabs [aria-current]")).to_have_text("Rules")

    desk.get_by_role("link", name="Add a Skill").click()
    desk.get_by_label("Name", exact=True).fill("Sea Lore")
    expect(desk.get_by_label("The fixed roll")).to_be_hidden()
    save(desk)

    desk.get_by_role("link", name="Add a Limitation or Advantage").click()
    desk.get_by_label("Name", exact=True).fill("Tide-Bound")
    desk.get_by_label("Value").first.fill("1/2")
    save(desk)

    desk.get_by_role("link", name="Add a Talent or Perk").click()
    desk.get_by_label("Name", exact=True).fill("Old Salt")
    desk.get_by_label("Cost of a level").fill("3")
    expect(desk.get_by_label("To these Skills")).to_be_hidden()
    desk.get_by_label("Each level gives").select_option(label="A bonus to Skills")
    desk.get_by_label("To these Skills").fill("Sea Lore")
    save(desk)

    fill_in_dearer_flight(desk)
    save(desk)

    fill_in_stronger_dwarves(desk)
    save(desk)
    assert faults_of(desk) == []

    page = visit(player, f"/characters/{character.pk}/edit/")
    section(page, "Talents")
    add(page, "Old Salt")
    section(page, "Skills")
    add(page, "Sea Lore")
    expect(page.locator(".ability", has_text="Sea Lore").first).to_contain_text("12-")
    section(page, "Powers")
    add(page, "Flight")
    page.locator(".form input[name=levels]").fill("12")
    add_modifier(page, "Tide")
    expect(points(page)).to_contain_text("22 spent")
