"""Searching and paging a long list."""

from dataclasses import replace

from django.urls import reverse
from django.utils import timezone
from playwright.sync_api import expect

from builder.forms.shortlists import MOST_LISTED
from builder.models import Character, Revision
from builder.models.encounters import Encounter
from builder.operations import approval
from builder.operations.encounters.preparing import create_encounter
from builder.operations.library import add_items
from builder.presenters.filing import ON_A_PAGE
from builder.presenters.setting_up import MOST_NPCS
from builder.queries.libraries import campaign_library
from rules.library.files import LibraryFile
from tests.browser.test_table import press, seat_of
from tests.cast import Editor
from tests.rules.choosing import buy
from tests.table import built
from tests.web.test_long_lists import many, weeks_pass


def test_back_returns_to_the_search_and_its_page(visit, player, character):
    many(player, ON_A_PAGE + 1)
    page = visit(player, phone=True)
    search, tiles = page.get_by_label("Search your characters"), page.locator("#found h3")
    search.fill("extra")
    page.wait_for_url("/?q=extra")
    page.get_by_role("link", name="Next").tap()
    expect(tiles).to_have_text(["Extra 00"])
    page.go_back()
    expect(search).to_have_value("extra")
    expect(tiles).to_have_count(ON_A_PAGE)
    search.fill("wren")
    page.wait_for_url("/?q=wren")
    page.get_by_role("link", name="Wren").tap()
    page.wait_for_url("**/edit/")
    page.go_back()
    expect(tiles).to_have_text(["Wren"])


def test_npcs_found_by_two_searches_join_the_fight_together(visit, gm, campaign):
    many(gm, MOST_NPCS + 2, campaign, kind=Character.Kind.NPC)
    page = visit(gm, reverse("table", args=[campaign.pk]))
    search, listed = page.get_by_label("Search the NPCs"), page.locator("#npcs label")
    expect(page.locator("#npcs")).to_contain_text("Search for the other 2.")
    search.fill("extra 00")
    page.get_by_label("Extra 00").fill("2")
    search.fill("extra 01")
    search.press("Enter")
    expect(listed).to_have_text(["Extra 00", "Extra 01"])
    expect(search).to_be_focused()
    page.get_by_label("Extra 01").fill("1")
    press(page, "Add")
    expect(seat_of(page, "Extra 01")).to_have_count(1)
    expect(seat_of(page, "Extra 00").first).to_be_visible()
    expect(search).to_have_value("")
    expect(listed).to_have_count(MOST_NPCS)


def test_older_revisions_stay_in_view_once_the_odds_have_loaded(visit, gm, player, campaign):
    hero = built(player, campaign, "Ayla", *(buy("blast", levels=each) for each in range(1, 13)))
    approval.submit(hero)
    hero.revisions.update(state=Revision.State.APPROVED, decided_at=timezone.now())
    weeks_pass(hero, gm, 12)
    page = visit(gm, reverse("review", args=[hero.pk]), phone=True)
    page.locator("#revisions").get_by_role("link", name="Older").tap()
    page.wait_for_url("**/?revisions=2#revisions")
    expect(page.locator("#odds-body table").first).to_be_visible()
    expect(page.locator("#revisions")).to_be_in_viewport()


def test_an_npc_that_is_not_listed_is_found_for_an_encounter_and_for_the_odds(visit, gm, campaign):
    npcs = many(gm, MOST_LISTED + 2, campaign, kind=Character.Kind.NPC)
    page = visit(gm, create_encounter(campaign, "Ambush").get_absolute_url())
    search, select = page.get_by_label("Search NPCs and creatures"), page.get_by_label("NPC or creature")
    search.fill("extra 00")
    expect(select.locator("option")).to_have_text(["Choose…", "Extra 00"])
    expect(page.get_by_role("status").filter(has_text="1 found.")).to_be_visible()
    search.press("Enter")
    expect(select).to_be_focused()
    select.select_option(label="Extra 00")
    page.get_by_role("button", name="Add", exact=True).click()
    expect(page.get_by_role("button", name="One more Extra 00")).to_be_visible()

    page.goto(reverse("editor", args=[npcs[-1].pk]))
    page.get_by_text("Odds against a foe").click()
    page.get_by_label("Search the characters").fill("extra 00")
    page.get_by_label("Against", exact=True).select_option(label="Extra 00")
    expect(page.locator("#odds-found")).to_contain_text("Extra 00: DCV 3")


def test_treasure_that_was_searched_for_is_kept_over_a_reload(visit, gm, campaign, character):
    mace = campaign_library(campaign)["mace"]
    add_items(campaign, LibraryFile([replace(mace, id=f"extra-{n}", name=f"Extra {n:03}") for n in range(101)]))
    page = visit(gm, reverse("treasure", args=[campaign.pk]), phone=True)
    select = page.locator("#id_parcel-lots-0-item")
    page.get_by_label("Search the equipment").first.fill("extra 000")
    select.select_option(label="Extra 000")
    page.reload()
    expect(select.locator(":checked")).to_have_text("Extra 000")
    page.get_by_label("Search the equipment").first.fill("mace")
    expect(select.locator("[value=mace]")).to_have_count(1)
    expect(select).to_have_value("extra-0")


def test_a_choice_made_while_a_search_is_on_its_way_stays(visit, gm, campaign):
    many(gm, MOST_LISTED + 2, campaign, kind=Character.Kind.NPC)
    page = visit(gm, create_encounter(campaign, "Ambush").get_absolute_url())
    select, held = page.get_by_label("NPC or creature"), []
    page.route("**/*find=*", lambda route: held.append(route))
    with page.expect_request("**/*find=*"):
        page.get_by_label("Search NPCs and creatures").fill("extra 00")
    select.select_option(label="Extra 20")
    held[0].continue_()
    expect(select.locator("option")).to_have_text(["Choose…", "Extra 00", "Extra 20"])
    expect(select.locator(":checked")).to_have_text("Extra 20")


def test_a_sheet_that_was_searched_for_is_in_view_after_a_reload(visit, signed_in, gm, campaign):
    keeper = many(gm, MOST_LISTED + 2, campaign, kind=Character.Kind.NPC)[-1]
    ability = Editor(signed_in(gm), keeper).write("Follower (50 points)")
    page = visit(gm, reverse("new-companion", args=[keeper.pk], query={"ability": ability}), phone=True)
    page.get_by_text("From a sheet that you have already").click()
    page.get_by_label("Search your sheets").fill("extra 00")
    page.locator("#id_sheet").select_option(label="Extra 00")
    page.reload()
    expect(page.locator("#id_sheet :checked")).to_have_text("Extra 00")
    expect(page.locator("#id_sheet")).to_be_visible()


def test_treasure_chosen_for_an_encounter_that_has_since_changed_is_offered_by_name(visit, gm, campaign):
    ambush = create_encounter(campaign, "Ambush")
    page = visit(gm, reverse("encounter-details", args=[campaign.pk, ambush.pk]))
    page.locator("#id_parcel-lots-0-item").select_option("mace")
    Encounter.objects.update(version=ambush.version + 1)
    page.reload()
    expect(page.locator(".unsent dd")).to_have_text(["Mace"])
