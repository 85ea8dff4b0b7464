from playwright.sync_api import expect

from builder.operations.campaigns import create_campaign
from rules.campaign.presets import NAROSIA
from tests.browser.steps import number, saved


def test_two_windows_on_one_entry_keep_both_changes_and_the_export_carries_them(visit, gm, campaign):
    address = campaign.library.get(ref="longsword").get_absolute_url()
    first, second = visit(gm, address), visit(gm, address)
    first.get_by_label("Name").fill("Arming Sword")
    first.get_by_label("Price").fill("60 silver")
    first.get_by_role("button", name="Save", exact=True).click()
    expect(first.get_by_text("Arming Sword is saved.")).to_be_visible()

    second.get_by_label("Price").fill("70 silver")
    second.get_by_role("button", name="Save", exact=True).click()
    expect(second.get_by_text("it was changed to “60 silver”")).to_be_visible()
    second.get_by_role("button", name="Save", exact=True).click()
    expect(second.get_by_text("Arming Sword is saved.")).to_be_visible()

    second.get_by_role("link", name="Library", exact=True).click()
    with second.expect_download() as download:
        second.get_by_role("link", name="Export").click()
    first.goto(f"/campaigns/{create_campaign(gm, 'Elsewhere', NAROSIA.rules).pk}/library/import/")
    first.get_by_label("File", exact=True).set_input_files(download.value.path())
    first.get_by_role("button", name="Import").click()
    expect(first.get_by_text("Replaced: Longsword (now Arming Sword).")).to_be_visible()
    expect(first.get_by_text("70 silver, 1.4 kg")).to_be_visible()


def test_an_editor_left_open_through_a_rename_goes_on_saving_to_the_same_characteristic(visit, gm, campaign, page):
    address = f"/campaigns/{campaign.pk}/rules/"
    rules = visit(gm, address)

    def name_it(name):
        rules.goto(address)
        rules.get_by_role("heading", name="Extra Characteristics").click()
        rules.get_by_label("Characteristic", exact=True).first.fill(name)
        rules.get_by_role("button", name="Save rules").click()
        expect(rules.get_by_text("Before you save")).to_be_visible()
        rules.get_by_role("button", name="Save these rules").click()
        expect(rules.get_by_text("The rules are saved.")).to_be_visible()

    name_it("Faith")
    page.reload()
    name_it("Piety")
    number(page, "Faith").fill("3")
    page.keyboard.press("Tab")
    expect(number(page, "Piety")).to_have_value("3")
    saved(page)
    page.reload()
    expect(number(page, "Piety")).to_have_value("3")
