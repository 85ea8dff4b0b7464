"""Chromium against the real site on loopback."""

import os

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.cast import PASSWORD
from tests.needs import chromium

DESKTOP = {"width": 1360, "height": 900}
PHONE = {"width": 390, "height": 800}

expect.set_options(timeout=10_000)


@pytest.fixture(scope="package")
def browser():
    path = chromium()
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        # Playwright runs an event loop in this thread, which Django takes for asynchronous code.
        patch.setitem(os.environ, "DJANGO_ALLOW_ASYNC_UNSAFE", "true")
        launched = playwright.chromium.launch(executable_path=path)
        yield launched
        launched.close()


@pytest.fixture
def visit(browser, live_server, transactional_db):
    """Opens a browser of its own, signed in as `user` if one is given. A script error or CSP breach fails the test."""
    contexts, faults = [], []

    def open_page(user=None, path="/", *, phone=False, **options):
        size = {"viewport": PHONE, "has_touch": True, "is_mobile": True} if phone else {"viewport": DESKTOP}
        context = browser.new_context(base_url=live_server.url, **size, **options)
        contexts.append(context)
        context.set_default_timeout(10_000)
        context.on("weberror", lambda error: faults.append(str(error.error)))
        context.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
        page = context.new_page()
        if user:
            context.request.get("/accounts/login/")
            token = next(cookie["value"] for cookie in context.cookies() if cookie["name"] == "csrftoken")
            form = {"username": user.username, "password": PASSWORD, "csrfmiddlewaretoken": token}
            context.request.post("/accounts/login/", form=form)
        page.goto(path)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def page(visit, player, character):
    """The player, in the editor."""
    return visit(player, f"/characters/{character.pk}/edit/")
