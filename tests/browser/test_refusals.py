"""A refusal that no view catches is shown where the person is, and what they typed stays."""

from playwright.sync_api import expect

from builder.views import paste
from rules.build.companions import GONE
from rules.core.fields import RefusedError
from tests.browser.test_unsent import error_in, press
from tests.companions import follower, remove_at_next_read


def test_a_preview_and_its_plain_form_show_the_sentence_and_keep_the_text(page, editor, monkeypatch):
    def refuse(*_):
        raise RefusedError("it isn't <b>possible</b>")

    page.goto(f"/characters/{editor.character.pk}/edit/paste/")
    text = page.locator("textarea[name=text]")
    text.fill("Stealth")
    expect(page.get_by_role("button", name="Add to")).to_be_visible()
    monkeypatch.setattr(paste, "token_for", refuse)
    monkeypatch.setattr(paste, "previews", refuse)
    press(page, f"Add to {editor.character}")
    expect(text).to_have_value("Stealth")
    expect(error_in(page)).to_contain_text(["It isn't <b>possible</b>."] * 2)  # the form's, and the preview's


def test_the_search_of_a_companion_that_has_just_been_removed_says_so(page, editor, monkeypatch):
    _, owl = follower(editor)
    page.goto(f"/characters/{owl.character.pk}/edit/?section=skills")
    remove_at_next_read(owl, monkeypatch)
    page.locator("#search").fill("Stealth")
    expect(error_in(page)).to_have_text(GONE)
