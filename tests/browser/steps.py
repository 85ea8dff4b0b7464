"""What a user does in the editor, by the names on the page."""

from playwright.sync_api import expect


def points(page):
    return page.get_by_role("status", name="Points")


def number(page, name):
    return page.get_by_role("spinbutton", name=name, exact=True)


def saved(page):
    expect(page.locator("#saved")).to_have_text("Saved")


def section(page, name):
    page.get_by_role("navigation", name="Sections").get_by_role("link", name=name).click()
    expect(page.locator("#list-title")).to_have_text(name)


def add(page, query):
    before = page.url
    page.locator("#search").fill(query)
    first = page.locator(f".offers [data-query='{query}'] button").first
    is_elsewhere = first.get_attribute("data-elsewhere") is not None
    page.keyboard.press("Enter")
    if is_elsewhere:
        page.keyboard.press("Enter")
    expect(page).not_to_have_url(before)
    saved(page)


def add_modifier(page, query):
    parts = page.locator(".modifiers > .part")
    had = parts.count()
    box = page.get_by_role("searchbox", name="Add an Advantage or Limitation")
    box.fill(query)
    box.press("Enter")
    expect(parts).to_have_count(had + 1)
