"""Plain sentences, suggestions and a GM's help, as they behave in a browser."""

from playwright.sync_api import expect

from builder.operations.gm_editing import let_gm_edit
from tests.browser.steps import number, saved
from tests.desk import Desk


def test_an_open_sentence_follows_the_edits_and_a_suggestion_is_one_tap(visit, editor, signed_in, gm, player):
    bolt = editor.write("Bolt: Blast 6d6")
    Desk(signed_in(gm), editor.character).award(5)
    page = visit(player, f"/characters/{editor.character.pk}/edit/?section=powers", phone=True)
    page.get_by_text("What it does").click()
    expect(page.locator(f"#said-{bolt}")).to_contain_text("for 6d6 Normal Damage")
    page.get_by_text("Ideas for your").click()
    page.get_by_role("button", name="Buy +1d6 to Bolt").click()
    expect(page.locator(f"#said-{bolt}")).to_contain_text("for 7d6 Normal Damage")


def test_a_gm_who_is_stopped_is_told_why_an_edit_is_not_saved(visit, gm, character):
    let_gm_edit(character, gm.memberships.get().pk)
    page = visit(gm, f"/characters/{character.pk}/edit/")
    number(page, "STR").fill("12")
    saved(page)
    let_gm_edit(character, None)
    number(page, "STR").fill("13")
    expect(page.locator("#unsaved")).to_contain_text("no longer yours to edit")
    expect(page.get_by_role("link", name="Sign in again")).to_be_hidden()
