"""Lines that the server leaves out of its answer stay on the page."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import number, points, saved


def test_the_list_stays_whole_through_a_move_and_a_change_from_elsewhere(page, editor):
    blast, _, flight = (editor.add(key) for key in ("blast", "flash", "flight"))
    page.goto(f"{page.url}?section=powers&open={blast}")
    lines = page.locator(".ability > .line > a")
    page.get_by_role("button", name="Move down").click()
    saved(page)
    expect(lines).to_contain_text(["Sight Group Flash", "Blast", "Flight 10m"])

    editor.set(flight, "levels", 37)
    page.get_by_role("button", name="Move down").click()
    saved(page)
    expect(lines).to_contain_text(["Sight Group Flash", "Flight 37m", "Blast"])


def test_a_modifier_can_be_changed_after_answers_that_left_it_out(page, editor):
    blast = editor.add("blast")
    editor.modify(blast, "charges")
    page.goto(f"{page.url}?section=powers&open={blast}")
    number(page, "Dice").fill("7")
    expect(page.locator(".ability > .line > a")).to_contain_text("Blast 7d6")
    page.locator(".modifiers summary.part-title").click()
    page.locator(".modifiers input[type=number]").first.fill("6")
    expect(page.locator(".modifiers summary.part-title")).to_contain_text("6 Charges")
    expect(page.locator(".ability > .line > a")).to_contain_text("6 Charges")


def test_characteristics_and_attacks_follow_a_change_from_elsewhere_and_its_undo(page, editor):
    glance = page.locator("#at-a-glance")
    number(page, "DEX").fill("12")
    saved(page)
    editor.set_values(STR=20)
    number(page, "CON").fill("13")
    expect(number(page, "STR")).to_have_value("20")
    expect(glance.locator("summary", has_text="Strike")).to_contain_text("4d6")

    for _ in range(3):
        page.get_by_role("button", name="Undo").click()
        saved(page)
    for name in ("STR", "DEX", "CON"):
        expect(number(page, name)).to_have_value("10")
    expect(glance.locator("summary", has_text="Strike")).to_contain_text("2d6")
    expect(glance.locator(".rolls summary")).to_contain_text(
        ["STR 10", "DEX 10", "CON 10", "INT 10", "EGO 10", "PRE 10"]
    )


@pytest.mark.parametrize("leaves_at_once", [False, True])
def test_a_value_changed_elsewhere_while_its_answer_was_lost_shows_after_the_next_change(page, editor, leaves_at_once):
    held = []
    page.route("**/edit/change/", lambda route: held.append(route), times=1)
    with page.expect_request("**/edit/change/"):
        number(page, "STR").fill("15")
    if leaves_at_once:
        number(page, "DEX").focus()
    expect(page.locator("#saved")).to_have_text("Saving…")
    held[0].fetch()
    editor.set_values(STR=18)
    held[0].abort()
    expect(points(page)).to_contain_text("8 spent")

    number(page, "DEX").fill("12")
    expect(points(page)).to_contain_text("12 spent")
    expect(number(page, "STR")).to_have_value("18")
    number(page, "STR").fill("19")
    expect(points(page)).to_contain_text("13 spent")
