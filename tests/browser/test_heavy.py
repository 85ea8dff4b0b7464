"""A page says that its heavy work is waiting, and ends in its result."""

from django.urls import reverse
from playwright.sync_api import expect

from builder.models import Character
from tests.busy import full_queue, holding
from tests.cast import PASSWORD

LONG = " " * 5000


def is_waiting(page):
    expect(page.locator("#heavy")).to_have_text("Waiting its turn…")


def test_a_preview_waits_its_turn_and_shows_the_latest_text(visit, player, character):
    page = visit(player, reverse("paste", args=[character.pk]))
    with holding() as hold:
        hold(player.pk)
        page.get_by_label("Write-ups").fill(f"Stealth{LONG}")
        is_waiting(page)
        expect(page.locator("#heavy-spoken")).to_have_text("Waiting its turn")
    expect(page.get_by_role("checkbox", name="Add Stealth")).to_be_visible()

    with full_queue():
        page.get_by_label("Write-ups").fill(f"Riding{LONG}")
        with page.expect_response(lambda response: response.status == 429):
            is_waiting(page)
        expect(page.get_by_text("The prices cannot be shown")).to_have_count(0)
    expect(page.get_by_role("checkbox", name="Add Riding")).to_be_visible()
    expect(page.locator("#heavy")).to_be_hidden()

    with full_queue(), page.expect_response(lambda response: response.status == 204):
        page.get_by_role("button", name="Add to Wren").click()
    expect(page.get_by_text("The write-ups are added.")).to_be_visible()


def test_files_and_a_link_that_found_no_room_are_sent_again(visit, player):
    page = visit(player, reverse("import"))
    files = [{"name": f"{name}.txt", "mimeType": "text/plain", "buffer": b"Stealth"} for name in ("Ash", "Birch")]
    page.get_by_label("Files").set_input_files(files)
    with full_queue():
        page.get_by_role("button", name="Import").click()
        is_waiting(page)
    expect(page.get_by_text("2 sheets came in")).to_be_visible()
    assert Character.objects.count() == 2

    page.goto(reverse("account"))
    with page.expect_download() as download, full_queue():
        page.get_by_role("link", name="Download all your data").click()
        is_waiting(page)
    assert download.value.suggested_filename == "my-narosia-data.zip"
    expect(page.locator("#heavy")).to_be_hidden()


def test_a_download_after_the_sign_in_has_expired_starts_from_its_own_page(visit, player, character):
    page = visit(player, reverse("editor", args=[character.pk]))
    page.context.clear_cookies(name="sessionid")
    page.get_by_role("link", name="PDF").click()
    page.get_by_label("Password").fill(PASSWORD)
    page.locator("[name=username]").fill(player.username)
    with page.expect_download() as download:
        page.get_by_role("button", name="Sign in").click()
    assert download.value.suggested_filename == "wren.pdf"
    assert page.url.endswith(reverse("sheet", args=[character.pk]))
    expect(page.get_by_text("your download is on its way")).to_be_visible()
