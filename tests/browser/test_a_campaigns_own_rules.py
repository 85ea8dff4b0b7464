"""From a new campaign to a printed wizard, by the names on the pages alone."""

from playwright.sync_api import expect

from builder.models import Campaign
from builder.operations.campaigns import join
from builder.operations.characters import begin_character
from rules.build import Build, Profile
from rules.formats.file import CharacterFile
from tests.browser.house_rules import fill_in_dearer_flight, fill_in_stronger_dwarves, fill_in_wizardry
from tests.browser.steps import add, add_modifier, number, points, saved, section
from tests.browser.test_main_job import pdf_text


def save(desk):
    desk.get_by_role("button", name="Save", exact=True).click()
    expect(desk.locator("#magic-systems")).to_be_visible()


def set_up(desk):
    desk.get_by_role("link", name="Rules", exact=True).click()
    desk.get_by_role("link", name="Open the house rules").click()
    fill_in_wizardry(desk)
    save(desk)

    desk.get_by_role("link", name="Add a Skill").click()
    desk.get_by_label("Name", exact=True).fill("Sea Lore")
    save(desk)
    desk.get_by_role("link", name="Add a Limitation or Advantage").click()
    desk.get_by_label("Name", exact=True).fill("Tide-Bound")
    desk.get_by_label("Value").first.fill("-1/2")
    save(desk)
    fill_in_dearer_flight(desk)
    save(desk)
    fill_in_stronger_dwarves(desk)
    save(desk)


def test_a_gm_sets_up_magic_and_house_rules_and_a_players_wizard_is_approved_and_printed(visit, gm, player):
    desk = visit(gm, "/campaigns/new/")
    desk.get_by_label("Name").fill("The Tides")
    desk.get_by_role("button", name="Create campaign").click()
    set_up(desk)

    campaign = Campaign.objects.get(name="The Tides")
    join(campaign, player)
    wizard = begin_character(player, CharacterFile(build=Build(profile=Profile(name="Maren"))), campaign)
    page = visit(player, campaign.get_absolute_url())
    expect(page.locator("main")).to_contain_text("A spell’s cost is divided by 3.")
    page.goto(f"/characters/{wizard.pk}/edit/")
    number(page, "INT").fill("18")
    saved(page)
    section(page, "Skills")
    add(page, "Sea Lore")
    section(page, "Powers")
    page.get_by_label("New spell", exact=True).select_option(label="Flight")
    page.get_by_role("button", name="New spell of Wizardry").click()
    page.locator(".form input[name=levels]").fill("30")
    add_modifier(page, "Tide")
    page.get_by_role("button", name="Buy Power: Magic").click()
    expect(page.get_by_role("button", name="Make it fit")).to_be_visible()
    page.get_by_role("button", name="Make it fit").click()
    # 3 × 13- allows 39 Active Points, which is 19m. 38 ÷ 2½ is 15, and a third of that is 5.
    expect(page.locator(".form input[name=levels]")).to_have_value("19")
    expect(points(page)).to_contain_text(f"{8 + 3 + 3 + 5} spent")
    expect(page.locator("#findings")).to_have_count(0)
    page.get_by_role("button", name="Submit for approval").click()
    expect(page.get_by_text("Waiting for approval")).to_be_visible()

    desk.goto("/")
    desk.get_by_role("link", name="Review Maren").click()
    desk.get_by_role("button", name="Approve", exact=True).click()
    expect(desk.get_by_text("Maren is approved")).to_be_visible()
    page.reload()
    printed = " ".join(" ".join(pdf_text(page, page.get_by_role("link", name="PDF", exact=True))).split())
    for said in ("Approved", "Sea Lore 13-", "Flight 19m", "Tide-Bound", "9-"):
        assert said in printed
