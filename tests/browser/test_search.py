"""Enter adds nothing from another section unseen, and Back returns to the section that was on screen."""

from playwright.sync_api import expect

from tests.browser.steps import number, saved, section


def test_enter_shows_a_match_from_another_section_before_it_adds_it(page, editor):
    section(page, "Equipment")
    box, spell = page.locator("#search"), page.locator(".offers button", has_text="Chains of Oath").first
    box.focus()
    page.keyboard.type("chains of oath\n")
    expect(page.locator("#refused")).to_contain_text("Nothing was added for “chains of oath”")
    expect(spell).to_be_visible()
    for _ in range(2):  # the key is held down
        page.keyboard.down("Enter")
    page.keyboard.up("Enter")
    expect(spell).to_be_focused()
    saved(page)
    assert not editor.sheet.part("powers").rows
    page.keyboard.press("Enter")
    expect(page.locator("#list-title")).to_have_text("Powers")
    assert [row.name for row in editor.sheet.part("powers").rows] == ["Chains of Oath"]


def test_back_and_forward_show_the_section_of_the_address(page):
    title = page.locator("#list-title")
    number(page, "STR").fill("60")
    saved(page)
    section(page, "Skills")
    page.locator("#points a").click()
    section(page, "Powers")
    section(page, "Perks")
    for name in ("Powers", "Skills", "Skills", "Characteristics"):
        page.go_back()
        expect(title).to_have_text(name)
    page.evaluate("history.go(4)")
    expect(title).to_have_text("Perks")
    page.get_by_role("link", name="History").click()
    page.go_back()
    expect(title).to_have_text("Perks")
    page.go_back()
    expect(title).to_have_text("Powers")
