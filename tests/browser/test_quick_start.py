"""Quick Start and the library, as a newcomer on a phone and a GM use them."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from builder.queries import standing
from tests.browser.steps import points, saved, section
from tests.guided import begin, choose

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
WCAG = {"runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]}


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def test_a_newcomer_on_a_phone_submits_a_legal_character_without_a_page_load(visit, player):
    page = visit(player, phone=True)
    page.get_by_role("link", name="Quick Start", exact=True).tap()
    with page.expect_navigation():
        button(page, "Begin").tap()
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
    sheet = standing(player.characters.get()).waiting.sheet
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


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_pages_meet_wcag(visit, signed_in, gm, campaign, scheme):
    guided = begin(signed_in(gm), campaign)
    choose(guided, "atlan", "rogue", "greatsword", "mail-shirt")
    row, own = campaign.library.get(ref="fighter"), guided.character.get_absolute_url()
    library = f"{campaign.get_absolute_url()}library/"
    paths = ["/quick-start/", own, f"{own}to-library/", f"{own}edit/?section=equipment", row.get_absolute_url()]
    paths += [f"{own}edit/?step={step}" for step in ("race", "equipment", "about", "finish")]
    paths += [library + each for each in ("", "quick-start/")]
    page = visit(gm, phone=scheme == "dark", color_scheme=scheme)
    found = {}
    for path in paths:
        page.goto(path)
        violations = Axe().run(page, options=WCAG).response["violations"]
        found |= {(path, each["id"]): each["nodes"][0]["html"] for each in violations}
    assert found == {}
