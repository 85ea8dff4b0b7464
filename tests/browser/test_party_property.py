"""The party's ship, as a GM and two players make it."""

import pytest
from playwright.sync_api import expect

from builder.models import User
from builder.operations.campaigns import join
from tests.browser.steps import add, number, points, saved, section
from tests.browser.test_every_page import faults_of
from tests.cast import PASSWORD
from tests.party_property import let_edit, new_ship
from tests.table import built


@pytest.mark.parametrize("phone", [False, True], ids=["desktop", "phone"])
def test_two_heroes_pay_for_a_ship_and_one_player_builds_it(visit, gm, player, character, campaign, phone):
    ann = User.objects.create_user("ann", password=PASSWORD)
    join(campaign, ann)
    bram = built(ann, campaign, "Bram")
    desk = visit(gm, campaign.get_absolute_url(), phone=phone)
    desk.get_by_role("link", name="New ship or keep").click()
    desk.get_by_label("Name", exact=True).fill("Gull")
    desk.get_by_label("Points from the GM").fill("20")
    assert faults_of(desk) == []
    desk.get_by_role("button", name="Start a vehicle").click()
    desk.get_by_role("button", name="Let player edit").click()

    helm = visit(player, campaign.get_absolute_url(), phone=phone)
    assert faults_of(helm) == []
    helm.get_by_role("link", name="Shares in Gull").click()
    helm.get_by_label("Character points").fill("10")
    helm.get_by_role("button", name="Add, and submit for approval").click()
    expect(helm.locator("#shares")).to_contain_text("Waiting for approval")

    deck = visit(ann, f"/characters/{bram.pk}/edit/", phone=phone)
    section(deck, "Perks")
    add(deck, "Vehicles & Bases")
    deck.get_by_label("Pays for").select_option(label="The party’s Gull")
    expect(deck.get_by_label("Points put in")).to_have_value("25")

    desk.reload()
    assert faults_of(desk) == []
    desk.get_by_role("link", name="Review Wren").click()
    desk.get_by_role("button", name="Approve", exact=True).click()
    helm.reload()
    assert faults_of(helm) == []
    helm.get_by_role("link", name="Build", exact=True).click()
    number(helm, "Size").fill("6")
    expect(points(helm)).to_contain_text("30 spent of 70")
    helm.get_by_role("link", name="Play", exact=True).click()
    deck.goto(campaign.get_absolute_url())
    deck.get_by_role("link", name="Gull", exact=True).click()
    expect(deck.get_by_role("link", name="Build", exact=True)).to_have_count(0)


def test_an_edit_is_kept_while_the_right_to_edit_is_withdrawn(visit, signed_in, gm, player, campaign):
    ship = new_ship(signed_in(gm), campaign)
    let_edit(ship, player)
    page = visit(player, f"/characters/{ship.character.pk}/edit/")
    let_edit(ship, player, may=False)
    number(page, "Size").fill("3")
    expect(page.locator("#unsaved")).to_contain_text("no longer yours to edit")
    assert ship.sheet.points.spent == 0
    let_edit(ship, player)
    saved(page)
    assert ship.sheet.points.spent == 15
