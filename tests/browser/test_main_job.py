from pathlib import Path

from playwright.sync_api import expect
from pypdf import PdfReader

from tests.browser.steps import add, add_modifier, number, points, saved, section


def pdf_text(page, link):
    with page.expect_download() as download:
        link.click()
    with Path(download.value.path()).open("rb") as file:
        return [" ".join(each.extract_text().split()) for each in PdfReader(file).pages]


def test_build_submit_approve_and_download(visit, gm, player):
    page = visit(player)
    page.get_by_role("link", name="New character").click()
    page.get_by_label("Name").fill("Ysolde")
    page.get_by_role("button", name="Create character").click()
    page.evaluate("window.neverReloaded = true")

    number(page, "INT").fill("13")
    expect(points(page)).to_contain_text("3 spent of 150")
    section(page, "Skills")
    add(page, "deduction")
    expect(page.locator(".ability.open .line")).to_contain_text("Deduction 12-")

    section(page, "Powers")
    add(page, "blast")
    page.get_by_label("Name", exact=True).fill("Fire Bolt")
    number(page, "Dice").fill("6")
    for modifier in ("armor piercing", "OAF", "gestures"):
        add_modifier(page, modifier)
    expect(page.locator(".tally")).to_contain_text("37 ÷ (1 + 1¼) = 16.4, so 16")

    section(page, "Complications")
    add(page, "hunted")
    page.get_by_label("Capabilities").select_option("more-powerful")
    expect(points(page)).to_contain_text("22 spent of 150")
    expect(points(page)).to_contain_text("35 in Complications still to take")
    assert all("Draft" in each for each in pdf_text(page, page.get_by_role("link", name="PDF", exact=True)))
    page.get_by_role("button", name="Submit for approval").click()
    expect(page.get_by_text("Waiting for approval")).to_be_visible()
    assert page.evaluate("window.neverReloaded")

    desk = visit(gm)
    desk.get_by_role("link", name="Review Ysolde").click()
    desk.get_by_role("button", name="Approve", exact=True).click()
    expect(desk.get_by_text("Ysolde is approved")).to_be_visible()

    page.reload()
    expect(page.get_by_text("Approved", exact=True)).to_be_visible()
    section(page, "Characteristics")
    number(page, "STR").fill("15")
    saved(page)
    expect(page.get_by_text("Changed since approval")).to_be_visible()
    approved = pdf_text(page, page.get_by_role("link", name="can be printed"))
    assert all("Ysolde" in each and "Approved" in each for each in approved)
    assert "Fire Bolt" in " ".join(approved)
