"""A GM goes from the Bestiary to a filed list of NPCs, and shows a player one creature."""

from django.urls import reverse
from playwright.sync_api import expect

from tests.browser.test_every_page import faults_of


def test_a_gm_makes_files_and_finds_npcs_and_shows_a_familiar(visit, gm, player, campaign):
    bestiary, npcs = (reverse(name, args=[campaign.pk]) for name in ("bestiary", "npcs"))
    page = visit(gm, bestiary)
    for name in ("Troll", "Wolf"):
        page.get_by_role("button", name=f"Make an NPC of {name}").click()
        expect(page.get_by_role("heading", name=name, level=1)).to_be_visible()
        page.goto(bestiary)
    page.get_by_label("Tick Owl").check()
    page.get_by_label("What players may do").select_option("companion")
    page.get_by_role("button", name="Set for the ticked").click()
    expect(page.get_by_text("Players may take it", exact=True)).to_be_visible()

    page.goto(npcs)
    page.get_by_role("button", name="Tick all").click()
    page.get_by_role("button", name="Group or tag").click()
    page.get_by_label("Move them to the group").fill("The wreck")
    page.get_by_role("button", name="Save").click()
    page.get_by_role("link", name="The wreck 2").click()
    page.get_by_role("searchbox").fill("hungry")
    expect(page.get_by_role("heading", level=3)).to_have_text(["Troll"])
    assert faults_of(page) == []

    own = visit(player, bestiary, phone=True)
    expect(own.get_by_role("heading", level=3)).to_have_text(["Owl"])
    assert faults_of(own) == []
    own.get_by_role("link", name="Owl").click()
    expect(own.get_by_text("Talons").first).to_be_visible()
    assert faults_of(own) == []
