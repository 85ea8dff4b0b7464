import pytest
from playwright.sync_api import expect

from builder.models import User
from builder.operations.campaigns import join
from builder.operations.treasure import give_parcel, throw_away
from builder.queries.treasure import stash_of
from rules.build import Purse
from rules.treasure import Lot, Parcel
from tests.browser.test_every_page import faults_of
from tests.cast import PASSWORD
from tests.party import hero


@pytest.mark.parametrize("phone", [False, True])
def test_a_hoard_is_given_shared_out_passed_on_and_sold(visit, gm, player, character, campaign, phone):
    fellow = User.objects.create_user("fellow", password=PASSWORD)
    join(campaign, fellow)
    hero(fellow, campaign, "Bran")
    gms, wrens, brans = (visit(each, campaign.get_absolute_url(), phone=phone) for each in (gm, player, fellow))

    gms.get_by_role("link", name="Treasure").click()
    give = gms.locator("#give")
    expect(give.get_by_role("combobox")).to_have_count(1)
    give.get_by_label("Coins").fill("30 gp 5 sp 1 cp")
    give.get_by_role("combobox").last.select_option(label="Longsword")
    give.get_by_role("combobox").last.select_option(label="Torch")
    give.get_by_role("spinbutton").nth(1).fill("6")
    give.get_by_label("Wren").check()
    give.get_by_label("Bran").check()
    give.get_by_role("button", name="Give").click()
    expect(gms.get_by_role("heading", name="Wren 15 gold, 2 silver, 5 copper")).to_be_visible()

    for page in (wrens, brans):
        page.get_by_role("link", name="Treasure").click()
        page.locator("summary", has_text="Longsword").click()
    brans.route("**/*seen=*", lambda route: route.fulfill(status=204))  # so that his page falls behind
    wrens.get_by_role("button", name="Take Longsword").click()
    brans.get_by_role("button", name="Take Longsword").click()
    expect(brans.get_by_text("Someone may have just taken it")).to_be_visible()

    brans.locator("summary", has_text="Torch").click()
    brans.get_by_role("spinbutton").fill("2")
    brans.get_by_text("Pass coins").click()
    brans.get_by_role("button", name="Take Torch").click()
    expect(brans.get_by_role("region", name="Bran")).to_contain_text("Torch × 2")

    wrens.locator("summary", has_text="Longsword").click()
    wrens.get_by_role("button", name="Sell Longsword for 22 silver, 5 copper").click()
    own = wrens.get_by_role("region", name="Wren")
    own.get_by_text("Pass coins").click()
    own.get_by_label("Coins").fill("5 gold")
    own.get_by_label("Bran").check()
    own.get_by_role("button", name="Pass the coins").click()
    expect(wrens.get_by_role("heading", name="Wren 10 gold, 25 silver")).to_be_visible()
    brans.get_by_role("region", name="Bran").locator("summary", has_text="Torch").click()
    assert faults_of(brans) == []


def test_the_page_follows_others_and_keeps_what_was_begun(visit, gm, player, character, campaign):
    hero(player, campaign, "Bran")
    lots = (Lot(item="longsword", name="Longsword"), Lot(item="torch", name="Torch", count=6))
    give_parcel(campaign, gm, Parcel(lots=lots), [], "")
    page = visit(gm, f"/campaigns/{campaign.pk}/treasure/")
    give, stash = page.locator("#give"), page.get_by_role("region", name="The Stash")
    give.get_by_label("Coins").fill("7 gold")
    give.get_by_role("combobox").last.select_option(label="Dagger")
    give.get_by_label("Wren").check()
    stash.locator("summary", has_text="Torch").click()
    stash.get_by_role("spinbutton").fill("4")

    throw_away(campaign, gm, stash_of(campaign).holding.build.abilities[0].id, 1)
    expect(stash).not_to_contain_text("Longsword", timeout=10_000)
    give_parcel(campaign, gm, Parcel(coins=Purse(silver=9)), [], "")
    expect(stash.get_by_text("Take or share out coins")).to_be_visible(timeout=10_000)
    expect(stash.get_by_role("spinbutton")).to_have_value("4")
    expect(stash.get_by_role("spinbutton")).to_be_focused()
    expect(give.get_by_label("Coins")).to_have_value("7 gold")

    page.reload()
    expect(give.get_by_label("Wren")).to_be_checked()
    expect(give.get_by_label("Bran")).not_to_be_checked()
    give.get_by_role("button", name="Give", exact=True).click()
    expect(page.locator(".success")).to_have_text("The GM gave Wren 7 gold, Dagger.")
    expect(give.get_by_label("Coins")).to_have_value("")
