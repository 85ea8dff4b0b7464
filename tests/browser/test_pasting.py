"""A write-up from a book, edited before it is added."""

from django.urls import reverse
from playwright.sync_api import expect

from builder.models import Power
from tests.browser.steps import add_modifier, number, points, saved
from tests.browser.test_every_page import faults_of


def test_a_paste_is_edited_in_its_form_survives_a_reload_and_is_then_added(visit, player, character):
    page = visit(player, f"/characters/{character.pk}/edit/", phone=True)
    page.get_by_role("link", name="Paste write-ups").click()
    page.get_by_label("Write-ups").fill("Fire Bolt: Blast 8d6; OAF (-1)\nStealth\nClimbing")
    page.get_by_role("checkbox", name="Add Climbing").uncheck()
    assert faults_of(page) == []
    page.get_by_role("button", name="Edit Fire Bolt").click()

    expect(points(page)).to_contain_text("23 spent")
    number(page, "Dice").fill("9")
    add_modifier(page, "Gestures")
    saved(page)
    page.reload()
    expect(points(page)).to_contain_text("23 spent")  # 45 ÷ 2¼, and Stealth
    assert faults_of(page) == []
    assert not Power.objects.filter(character=character).exists()

    page.go_back()
    expect(page.get_by_role("checkbox", name="Add Climbing")).not_to_be_checked()
    page.get_by_role("button", name="Edit Fire Bolt").click()
    expect(number(page, "Dice")).to_have_value("9")

    number(page, "Dice").fill("18")
    page.get_by_role("button", name="Add to Wren").last.click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Wren")
    expect(points(page)).to_contain_text("43 spent")


def test_a_box_stays_as_it_was_left_through_a_reload(visit, player, character):
    page = visit(player, reverse("paste", args=[character.pk]))
    page.get_by_label("Write-ups").fill("Fire Bolt: Blast 8d6\nStealth\nClimbing")
    page.get_by_role("checkbox", name="Add Fire Bolt").uncheck()
    page.get_by_role("checkbox", name="Add Stealth").uncheck()
    page.get_by_role("checkbox", name="Add Stealth").check()
    for _ in range(2):
        page.reload()
        expect(page.get_by_role("checkbox", name="Add Fire Bolt")).not_to_be_checked()
    page.get_by_role("button", name="Add to Wren").click()
    expect(points(page)).to_contain_text("6 spent")
