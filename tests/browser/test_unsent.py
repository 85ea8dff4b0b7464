"""What is typed on ordinary pages outlives other forms, reloads, outages and an expired sign-in."""

import re

import pytest
from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from builder.models import Campaign, Character, Comment, Revision, User
from builder.operations import approval
from builder.operations.characters import create_character
from rules.build import Build
from rules.formats.file import CharacterFile
from tests.browser.test_every_page import faults_of
from tests.cast import PASSWORD
from tests.desk import save_rules

NOTE = "Note to the player"


def press(page, name):
    """A button that leads to another page. Sending a form also rewrites the history, which counts as a navigation."""
    with page.expect_event("load"):
        page.get_by_role("button", name=name, exact=True).click()


def sign_in(page, name):
    page.get_by_label("Username").fill(name)
    page.get_by_label("Password").fill(PASSWORD)
    press(page, "Sign in")


def expire_sign_ins():
    Session.objects.all().delete()


def error_in(part):
    """Every page also has an empty alert, in which the editor's refusals are listed."""
    return part.get_by_role("alert").filter(has_text=re.compile(r"\S"))


def box(page, name):
    return page.get_by_role("textbox", name=name, exact=True)


@pytest.fixture
def review(visit, gm, editor):
    """The GM, reading a submission that breaks a cap."""
    editor.set_values(STR=60)
    editor.write("Desolidification")
    editor.do("submit")
    return visit(gm, f"/characters/{editor.character.pk}/review/")


def test_each_form_of_a_review_keeps_its_text_until_it_is_itself_accepted(review):
    page = review
    box(page, NOTE).fill("Mind the tide")
    page.get_by_label("Reason to waive").fill("Born strong")
    page.get_by_text("Waive…").first.click()
    page.get_by_label("Why you allow it").first.fill("Just this once")
    with page.expect_navigation():
        page.get_by_role("link", name="Comment on").first.click()
    subject = page.get_by_label("About", exact=True).input_value()
    box(page, "Comment").fill("Half a")
    expect(page.get_by_label("Why you allow it").first).to_have_value("Just this once")
    press(page, "Waive")

    expect(page.get_by_label("Reason to waive")).to_have_value("Born strong")
    expect(box(page, "Comment")).to_have_value("Half a")
    press(page, "Add comment")
    assert (Comment.objects.get().ability, bool(subject)) == (subject, True)
    expect(box(page, "Comment")).to_have_value("")

    page.get_by_text("Reply…").click()
    page.get_by_label("Reply about").fill("thought")
    page.reload()
    expect(page.get_by_label("Reply about")).to_be_visible()
    expect(page.get_by_label("Reply about")).to_have_value("thought")
    assert faults_of(page) == []
    press(page, "Return")
    assert Revision.objects.get().note == "Mind the tide"


def test_a_note_sent_after_the_sign_in_expired_is_there_after_signing_in(review):
    box(review, NOTE).fill("Mind the tide")
    expire_sign_ins()
    press(review, "Return")
    expect(error_in(review)).to_contain_text("nothing was done")
    sign_in(review, "gm")
    expect(box(review, NOTE)).to_have_value("Mind the tide")
    assert Revision.objects.get().state == "waiting"


def test_a_note_sent_in_an_outage_is_there_on_going_back(review):
    box(review, NOTE).fill("Mind the tide")
    review.route("**/return/", lambda route: route.fulfill(status=502, content_type="text/html", body="Bad Gateway"))
    press(review, "Return")
    expect(review.get_by_text("Bad Gateway")).to_be_visible()
    review.go_back()
    expect(box(review, NOTE)).to_have_value("Mind the tide")


def test_a_refused_comment_is_kept_and_reloading_does_not_send_it_again(review):
    address = review.url
    box(review, "Comment").fill("long " * 5000)
    press(review, "Add comment")
    expect(error_in(review)).to_contain_text("Shorten it")
    assert (review.reload().request.method, review.url) == ("GET", address)
    expect(box(review, "Comment")).to_have_value("long " * 5000)


def test_a_note_is_not_shown_to_the_next_person_at_that_browser_even_by_back(review, second_gm):
    box(review, NOTE).fill("Between us")
    address = review.url
    expire_sign_ins()
    press(review, "Return")
    sign_in(review, second_gm.username)
    expect(box(review, NOTE)).to_have_value("")
    review.go_back()
    review.go_back()
    expect(review).to_have_url(address)
    expect(box(review, NOTE)).to_have_value("")


def test_signing_out_in_any_tab_forgets_a_note(review):
    box(review, NOTE).fill("Between us")
    other = review.context.new_page()
    other.goto("/")
    press(other, "Sign out")
    sign_in(other, "gm")
    review.reload()
    expect(box(review, NOTE)).to_have_value("")
    assert "Between us" not in review.evaluate("JSON.stringify([sessionStorage, localStorage])")


def test_a_note_stays_out_of_another_character_and_is_only_offered_for_another_revision(review, editor, campaign):
    box(review, NOTE).fill("Too strong")
    address = review.url
    other = create_character(User.objects.get(username="player"), CharacterFile(build=Build()), campaign)
    approval.submit(other)
    review.goto(f"/characters/{other.pk}/review/")
    expect(box(review, NOTE)).to_have_value("")
    expect(review.get_by_text("Too strong")).to_have_count(0)

    editor.set_values(STR=15)
    editor.do("submit")
    review.goto(address)
    expect(box(review, NOTE)).to_have_value("")
    review.get_by_role("button", name="Put it in the form").click()
    expect(box(review, NOTE)).to_have_value("Too strong")


def test_house_rules_are_kept_and_never_silently_replace_what_another_gm_saved(
    visit, gm, campaign, second_gm, signed_in
):
    address = f"/campaigns/{campaign.pk}/rules/"
    page = visit(gm, address, phone=True)
    box(page, "Your rules in your own words").fill("No <b>flying</b>")
    page.reload()
    expect(box(page, "Your rules in your own words")).to_have_value("No <b>flying</b>")

    save_rules(signed_in(second_gm), campaign, house_rules="No swimming", total_points=200)
    page.reload()
    expect(box(page, "Your rules in your own words")).to_have_value("No swimming")
    expect(page.get_by_role("status")).to_contain_text("No <b>flying</b>")
    assert faults_of(page) == []
    page.get_by_role("button", name="Put it in the form").click()
    press(page, "Save rules")
    rules = Campaign.objects.get().rules
    assert (rules.house_rules, rules.total_points) == ("No <b>flying</b>", 200)

    save_rules(signed_in(second_gm), Campaign.objects.get(), house_rules="Anything goes")
    page.goto(address)
    expect(page.get_by_role("status")).to_have_count(0)


def test_keeping_the_old_rules_discards_the_new(visit, gm, campaign, editor):
    editor.set_values(STR=20)
    address = f"/campaigns/{campaign.pk}/rules/"
    page = visit(gm, address)
    page.get_by_label("Total Points").fill("1")
    page.get_by_label("Matching Complications").fill("0")
    press(page, "Save rules")
    page.get_by_role("link", name="Keep the old rules").click()
    page.goto(address)
    expect(page.get_by_label("Total Points")).to_have_value(str(campaign.rules.total_points))


def test_a_library_entry_keeps_its_text_through_remove_and_only_offers_it_once_changed_elsewhere(visit, gm, campaign):
    page = visit(gm, f"/campaigns/{campaign.pk}/library/")
    page.get_by_role("link", name="Change").first.click()
    address = page.url
    box(page, "Write-up").fill("Stealth")
    press(page, "Remove")
    page.goto(address)
    expect(box(page, "Write-up")).to_have_value("Stealth")

    other = visit(gm, address)
    box(other, "Write-up").fill("Climbing")
    press(other, "Save")
    expect(box(other, "Write-up")).to_have_value("")
    page.reload()
    expect(box(page, "Write-up")).to_have_value("")
    page.get_by_role("button", name="Discard it").click()
    page.reload()
    expect(page.get_by_role("status")).to_have_count(0)


@pytest.fixture(params=["paste", "library paste", "gift"])
def priced(request, visit, gm, player, character, campaign):
    """A page that shows the price of Blast 8d6, and its box of write-ups."""
    person, address, label = {
        "paste": (player, f"/characters/{character.pk}/edit/paste/", "Write-ups"),
        "library paste": (gm, f"/campaigns/{campaign.pk}/library/paste/", "Write-ups"),
        "gift": (gm, f"/characters/{character.pk}/experience/", "Write-up"),
    }[request.param]
    page = visit(person, address)
    box(page, label).fill("Bolt: Blast 8d6")
    expect(page.locator("[data-preview]")).to_contain_text("40")
    return page, box(page, label), person.username


def test_prices_give_way_to_the_reason_in_an_outage_and_come_back_by_themselves(priced):
    page, text, _ = priced
    page.context.set_offline(True)
    text.fill("Bolt: Blast 9d6")
    expect(error_in(page)).to_contain_text("not answering")
    expect(page.locator("[data-preview]")).to_be_hidden()
    page.context.set_offline(False)
    expect(page.locator("[data-preview]")).to_contain_text("45")
    expect(page.locator("[data-preview]")).to_be_visible()
    expect(error_in(page)).to_have_count(0)

    text.fill("")
    expect(page.locator("[data-preview]")).not_to_contain_text("45")


def test_write_ups_and_their_prices_are_there_after_signing_in_again(priced):
    page, text, name = priced
    expire_sign_ins()
    text.fill("Bolt: Blast 9d6")
    expect(error_in(page)).to_contain_text("sign-in has expired")
    page.get_by_role("link", name="Sign in again").click()
    sign_in(page, name)
    expect(text).to_have_value("Bolt: Blast 9d6")
    expect(page.locator("[data-preview]")).to_contain_text("45")
    press(page, "Discard it")
    expect(text).to_have_value("")


def test_prices_come_back_after_signing_in_in_another_tab_and_an_added_paste_is_forgotten(visit, player, character):
    address = f"/characters/{character.pk}/edit/paste/"
    page = visit(player, address)
    expire_sign_ins()
    box(page, "Write-ups").fill("Blast 9d6")
    expect(error_in(page)).to_contain_text("sign-in has expired")
    other = page.context.new_page()
    other.goto("/")
    sign_in(other, "player")
    press(page, "Add to Wren")
    expect(page.get_by_role("heading", level=1)).to_have_text("That page had gone stale")
    page.reload()
    press(page, "Add to Wren")
    expect(page.get_by_text("The write-ups are added.")).to_be_visible()
    page.go_back()
    expect(box(page, "Write-ups")).to_have_value("")


def test_the_librarys_search_says_when_it_fails_and_recovers(visit, player, campaign):
    page = visit(player, f"/campaigns/{campaign.pk}/library/")
    page.context.set_offline(True)
    page.get_by_label("Search the library").fill("zzz")
    expect(error_in(page)).to_contain_text("cannot be searched")
    page.context.set_offline(False)
    expect(page.get_by_text("Nothing in the library matches “zzz”.")).to_be_visible()


def test_the_odds_say_when_they_fail_and_recover(page):
    page.context.set_offline(True)
    page.get_by_text("Odds against a foe").click()
    odds = page.locator("#odds")
    expect(error_in(odds)).to_contain_text("not answering")
    page.context.set_offline(False)
    expect(odds.get_by_role("table").first).to_be_visible()

    page.context.set_offline(True)
    page.get_by_label("Against", exact=True).select_option("typed")
    expect(error_in(odds)).to_contain_text("not answering")
    expect(odds.get_by_role("table")).to_have_count(0)
    page.context.set_offline(False)
    expect(odds.get_by_role("table").first).to_contain_text("Wren")
    expect(error_in(odds)).to_have_count(0)


def test_reloading_or_going_back_to_the_import_report_imports_nothing(visit, stranger):
    page = visit(stranger, "/characters/import/")
    page.get_by_label("Files").set_input_files({"name": "moth.txt", "mimeType": "text/plain", "buffer": b"Stealth"})
    press(page, "Import")
    page.reload()
    page.get_by_role("link", name="moth").click()
    page.go_back()
    expect(page.get_by_text("moth.txt came in, with 3 of 150 points spent")).to_be_visible()
    assert Character.objects.count() == 1
