"""What a GM typed for a review that has since moved on is offered, and is not put in the form unasked."""

from playwright.sync_api import expect


def test_a_refused_note_is_only_offered_for_the_newer_revision(visit, gm, editor):
    editor.do("submit")
    page = visit(gm, f"/characters/{editor.character.pk}/review/")
    page.get_by_role("textbox", name="Note to the player").fill("Mind the tide")
    editor.set_values(STR=15)
    editor.do("submit")
    page.get_by_role("button", name="Return").click()
    expect(page.get_by_text("Revision 1 is no longer waiting")).to_be_visible()
    expect(page.get_by_role("textbox", name="Note to the player")).to_have_value("")
    page.get_by_role("button", name="Put it in the form").click()
    expect(page.get_by_role("textbox", name="Note to the player")).to_have_value("Mind the tide")


def test_the_reason_for_a_waiver_is_offered_when_its_breach_has_grown(visit, gm, editor):
    editor.set_values(STR=24)
    page = visit(gm, f"/characters/{editor.character.pk}/review/")
    finding = page.locator("#findings li", has_text="STR is")
    finding.get_by_text("Waive…").click()
    finding.get_by_role("textbox").fill("Born strong")
    editor.set_values(STR=25)
    finding.get_by_role("button", name="Waive", exact=True).click()
    finding.get_by_role("button", name="Put it in the form").click()
    expect(finding).to_contain_text("STR is 25")
    expect(finding.get_by_role("textbox")).to_have_value("Born strong")
