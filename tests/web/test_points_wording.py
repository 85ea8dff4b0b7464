"""Every page gives the campaign's figure, and the Complications still to take."""

from django.urls import reverse

from tests.cast import text_of

TO_TAKE = "50 in Complications still to take"


def test_every_page_gives_the_campaigns_figure(editor):
    editor.set_values(STR=20)
    assert f"10 spent of 150 140 left {TO_TAKE}" in text_of(editor.page())
    assert f"10 spent of 150 140 left {TO_TAKE}" in text_of(editor.page(step="further"))
    assert f"10 of 150 points, {TO_TAKE}" in text_of(editor.client.get("/"))
    for route in ("sheet", "review"):
        page = text_of(editor.client.get(reverse(route, args=[editor.character.pk])))
        assert ("10 of 150" in page, TO_TAKE in page, "of 100" in page) == (True, True, False)


def test_spending_that_waits_on_complications_is_over_for_now(editor):
    editor.write("Blast 21d6")
    page = text_of(editor.page())
    assert f"105 spent of 150 5 over for now {TO_TAKE}" in page
    assert f"150 points to spend. {TO_TAKE}: until then the limit is 100." in page
    editor.write("Blast 10d6")
    assert f"155 spent of 150 55 over {TO_TAKE}" in text_of(editor.page())


def test_the_warning_of_overspending_works_from_the_campaigns_figure(editor):
    editor.write("Blast 21d6")
    warning = next(each for each in editor.sheet.findings if each.what == "Overspent by 5")
    assert warning.working == f"150 points to spend. {TO_TAKE}: until then the limit is 100. 105 spent."
