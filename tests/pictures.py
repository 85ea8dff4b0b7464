"""python -m tests.pictures: makes the README's pictures again from the demo. Needs Chromium and pdftoppm."""

import json
import subprocess
import tempfile
from io import BytesIO
from pathlib import Path

from PIL import Image, ImageOps
from playwright.sync_api import sync_playwright

from tests.commands.running import ROOT, narosia, serving
from tests.needs import chromium

PICTURES = ROOT / "docs" / "pictures"


def keep(image, name):
    image.convert("RGB").save(PICTURES / f"{name}.webp", quality=88, method=6)


def signed_in(browser, site, account):
    page = browser.new_page(base_url=site, viewport={"width": 1360, "height": 860})
    page.goto("/")
    page.get_by_label("Username").fill(account["username"])
    page.get_by_label("Password").fill(account["password"])
    page.get_by_role("button", name="Sign in").click()
    return page


def photograph(page, name):
    page.wait_for_load_state("networkidle")
    page.mouse.move(0, 0)
    keep(Image.open(BytesIO(page.screenshot())), name)


def pdf_pages(pdf, folder):
    subprocess.run(["pdftoppm", "-r", "82", "-l", "2", "-png", pdf, folder / "page"], check=True)
    pages = [ImageOps.expand(Image.open(path), 1, "#bbb") for path in sorted(folder.glob("page*.png"))]
    spread = Image.new("RGB", (sum(page.width for page in pages), pages[0].height))
    for number, page in enumerate(pages):
        spread.paste(page, (number * page.width, 0))
    return spread


def main(folder):
    PICTURES.mkdir(exist_ok=True)
    demo = json.loads(narosia(folder, "demo", "--json").stdout)
    with serving(folder) as (site, _), sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium())
        player = signed_in(browser, site, demo["accounts"]["player"])
        player.get_by_role("link", name="Iselle of the Lamp", exact=True).click()
        player.get_by_role("link", name="Powers").click()
        player.locator(".abilities .line a").first.click()
        player.locator(".tally").wait_for()
        player.evaluate("scrollTo(0, 0)")
        photograph(player, "editor")
        with player.expect_download() as download:
            player.get_by_role("link", name="PDF", exact=True).click()
        keep(pdf_pages(download.value.path(), folder), "sheet")

        gm = signed_in(browser, site, demo["accounts"]["gm"])
        gm.get_by_role("link", name="Review Brannoch").click()
        photograph(gm, "review")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
