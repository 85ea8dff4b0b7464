import pytest
from playwright.sync_api import expect

from builder.models import User
from builder.operations.campaigns import join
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
