"""Quick Start and the library, as a newcomer on a phone and a GM use them."""

import pytest
from playwright.sync_api import expect

from builder.queries.approval import approval_status
from tests.browser.steps import points, saved, section
from tests.browser.test_every_page import faults_of
from tests.guided import Librarian, begin, choose

FIGHTER = {
    "Race": ["Drothmal"],
    "Culture": ["Icewalker"],
    "Archetype": ["Fighter"],
    "Disposition": ["Valiant"],
    "Background": ["Soldier"],
    "Characteristic Sets": ["Quick", "Battle-Trained", "Tough", "Athletic", "Commanding"],
    "Further abilities": ["Hard-Headed"],
    "Complications": ["Word Is Iron", "Protects the Weak", "Overconfident"],
    "Equipment": ["Longsword"],
}


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def test_a_newcomer_on_a_phone_submits_a_legal_character_without_a_page_load(visit, player):
    page = visit(player, phone=True)
    page.get_by_role("link", name="Quick Start", exact=True).tap()
    button(page, "Begin").tap()
    page.wait_for_url("**/?step=race")
    page.evaluate("window.sameDocument = true")
    for step, names in FIGHTER.items():
        expect(page.locator("#list-title")).to_have_text(step)
        take, give = ("Buy", "Give back") if step == "Equipment" else ("Choose", "Give up")
        for name in names:
            button(page, f"{take} {name}").tap()
            expect(button(page, f"{give} {name}")).to_be_visible()
        if step == "Further abilities":
            button(page, "Pick this step for me").tap()
        expect(page.locator("#onward")).to_contain_text("This step is done")
        expect(points(page)).to_be_in_viewport()
        assert page.evaluate("document.documentElement.scrollWidth <= 390")
        page.get_by_role("link", name="Next", exact=True).tap()
    page.get_by_label("Name", exact=True).fill("Kethra")
    page.get_by_label("Patron", exact=True).select_option("Droth")
    page.get_by_role("link", name="Next", exact=True).tap()
    expect(page.get_by_text("Kethra is ready")).to_be_visible()
    button(page, "Submit for approval").tap()
    expect(page.get_by_text("Waiting for approval")).to_be_visible()

    assert page.evaluate("window.sameDocument")
    sheet = approval_status(player.characters.get()).waiting.sheet
    assert (sheet.points.spent, sheet.points.complications, sheet.findings) == (150, 50, ())
    assert (sheet.profile.name, sheet.profile.patron) == ("Kethra", "Droth")


def test_a_double_tap_chooses_once_and_back_goes_back_a_step(visit, signed_in, player, campaign):
    guided = begin(signed_in(player), campaign)
    page = visit(player, f"/characters/{guided.character.pk}/edit/?step=characteristic-set", phone=True)
    box = button(page, "Choose Quick").bounding_box()
    for _ in range(2):
        page.touchscreen.tap(box["x"] + 9, box["y"] + 9)
    expect(points(page)).to_contain_text("10 spent")
    saved(page)
    assert guided.characteristic("SPD").own == 3
    page.get_by_role("link", name="Next", exact=True).tap()
    expect(page.locator("#list-title")).to_have_text("Further abilities")
    page.go_back()
    expect(page.locator("#list-title")).to_have_text("Characteristic Sets")


def test_a_gm_replaces_a_race_by_pasting_and_the_player_takes_the_update(visit, gm, player, editor, campaign):
    choose(editor, "drothmal")
    desk = visit(gm, campaign.get_absolute_url())
    desk.get_by_role("link", name="Library", exact=True).click()
    desk.get_by_role("link", name="Change Drothmal").click()
    desk.get_by_label("Write-up").fill("Drothmal\n+7 STR\nNightvision\nTotal cost: 12")
    button(desk, "Save").click()
    expect(desk.get_by_role("region", name="What it gives")).to_contain_text("Nightvision")

    page = visit(player, f"/characters/{editor.character.pk}/edit/")
    page.get_by_text("The GM has changed Drothmal").click()
    strength = page.get_by_role("spinbutton", name="STR", exact=True)
    expect(strength).to_have_value("15")
    page.get_by_role("button", name="Take the update").click()
    expect(strength).to_have_value("17")

    section(page, "Equipment")
    page.locator("#search").fill("mail shirt")
    page.locator("#search").press("Enter")
    expect(page.locator("#purse")).to_contain_text("160 silver")
    button(page, "Stowed").click()
    expect(page.locator("#load summary")).to_contain_text("0 kg")
    page.locator("#coins summary").click()
    page.get_by_label("A sum").fill("1 gold")
    button(page, "Spend").click()
    expect(page.locator("#purse")).to_contain_text("150 silver")


@pytest.mark.parametrize(("scheme", "steps"), [("light", ["race", "about"]), ("dark", ["archetype", "equipment"])])
def test_steps_and_the_editor_of_an_entry_meet_wcag(visit, signed_in, gm, campaign, scheme, steps):
    guided = begin(signed_in(gm), campaign)
    choose(guided, "atlan", "rogue", "greatsword")
    workbench = Librarian(guided.client, campaign).open("fighter").character
    page = visit(gm, f"/characters/{workbench.pk}/edit/?section=skills", phone=scheme == "dark", color_scheme=scheme)
    assert faults_of(page) == []
    for step in steps:
        page.goto(f"/characters/{guided.character.pk}/edit/?step={step}")
        assert faults_of(page) == [], step
