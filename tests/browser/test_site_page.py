from playwright.sync_api import expect

from builder.transfer.backups import file
from tests.cast import PASSWORD


def test_the_owner_downloads_a_backup_twice_and_leaves_no_password_behind(visit, gm):
    page = visit(gm)
    page.goto("/")
    page.get_by_role("link", name="Site", exact=True).click()
    page.get_by_label("Your password").fill("guess")
    page.get_by_role("button", name="Download backup").click()
    expect(page.get_by_text("That is not your password")).to_be_visible()
    for _ in range(2):
        page.wait_for_timeout(1000)  # a form takes two presses within a second for a double click
        page.get_by_label("Your password").fill(PASSWORD)
        with page.expect_download() as download:
            page.get_by_role("button", name="Download backup").click()
        assert file.heading_in(download.value.path())["migrations"]
        expect(page.get_by_label("Your password")).to_be_empty()
        expect(page.get_by_text("That is not your password")).to_have_count(0)
