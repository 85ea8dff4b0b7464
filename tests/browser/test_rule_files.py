from playwright.sync_api import expect

from tests.browser.test_every_page import faults_of
from tests.rules.house import SEAFARERS


def test_a_gm_imports_a_template_and_starts_another_campaign_from_the_set_up(visit, gm, campaign, character):
    desk = visit(gm, f"/campaigns/{campaign.pk}/rules/house/", phone=True)
    desk.get_by_role("link", name="Import a HERO Designer template").click()
    assert faults_of(desk) == []
    desk.get_by_label("File").set_input_files({"name": "sea.hdt", "mimeType": "text/xml", "buffer": SEAFARERS.encode()})
    desk.get_by_role("button", name="Read the file").click()
    expect(desk.get_by_text("Soulfire: a new Power")).to_be_visible()
    assert faults_of(desk) == []
    desk.get_by_role("button", name="Save these rules").click()
    expect(desk.locator("#house-entries")).to_contain_text("Knots")

    with desk.expect_download() as download:
        desk.get_by_role("link", name="Export the set-up").click()
    desk.goto("/campaigns/new/")
    desk.get_by_label("Name").fill("The Second Voyage")
    desk.get_by_label("Or from a set-up file").set_input_files(download.value.path())
    assert faults_of(desk) == []
    desk.get_by_role("button", name="Create campaign").click()
    expect(desk.get_by_role("heading", name="The Second Voyage")).to_be_visible()
    expect(desk.locator("main")).to_contain_text("Moon-Bound")
