"""A refusal that no view catches is shown where the person is, and what they typed stays."""

from playwright.sync_api import expect

from builder.operations.encounters.preparing import add_npc, create_encounter
from builder.views import paste
from rules.build.companions import GONE
from rules.core.fields import RefusedError
from rules.play.fight import MAX_COMBATANTS
from tests.browser.test_unsent import error_in, press
from tests.companions import follower, remove_at_next_read
from tests.table import npc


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


def test_foes_that_an_encounter_has_no_room_for_stay_in_the_form(visit, gm, campaign):
    encounter = create_encounter(campaign, "The ford")
    page = visit(gm, encounter.get_absolute_url())
    page.get_by_label("NPC or creature").select_option(label="Troll")
    page.get_by_label("How many").fill("7")
    add_npc(encounter, gm, npc(gm, campaign, "Orc"), MAX_COMBATANTS - 6)
    press(page, "Add")
    expect(error_in(page)).to_contain_text("A fight holds at most")
    expect(page.get_by_label("How many")).to_have_value("7")
    expect(page.get_by_label("NPC or creature").locator(":checked")).to_have_text("Troll")
