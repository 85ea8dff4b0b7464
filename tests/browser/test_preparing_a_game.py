"""From three pasted stat blocks to two checked and printed encounters, one run, and its treasure shared out."""

from playwright.sync_api import expect
from pypdf import PdfReader

from rules.encounters import results
from tests.rules.making import armour, knows, weapon
from tests.rules.test_whole_stat_blocks import sample
from tests.table import built


def prepare(page, name, foes):
    """It returns the text of the printout."""
    page.get_by_role("link", name="Encounters", exact=True).click()
    page.get_by_label("Name of a new encounter").fill(name)
    page.get_by_role("button", name="Create encounter").click()
    for foe, count in foes.items():
        page.get_by_label("NPC or creature").select_option(label=foe)
        page.get_by_label("How many").fill(str(count))
        page.get_by_role("button", name="Add", exact=True).click()
    page.get_by_role("button", name="Try it").click()
    expect(page.get_by_role("status")).to_contain_text("Of 20 fights", timeout=60_000)
    with page.expect_download() as printing:
        page.get_by_role("link", name="Print on A4").click()
    (only,) = PdfReader(printing.value.path()).pages
    return only.extract_text()


def test_a_gm_prepares_two_encounters_and_runs_one(visit, gm, player, campaign, monkeypatch):
    monkeypatch.setattr(results, "MOST_TRIALS", 20)
    for name in ("Knight", "Squire"):
        gear = knows(), weapon("Sword", 1), armour("Mail", 4)
        built(player, campaign, name, *gear, str_=8, dex=10, con=8, ocv=3, dcv=2, spd=1, pd=4, end=20, stun=15)
    page = visit(gm, f"/campaigns/{campaign.pk}/npcs/")
    page.get_by_role("link", name="paste stat blocks").click()
    page.get_by_label("Stat blocks").fill(f"{sample('compact')}\n{sample('book')}")
    page.get_by_role("button", name="Make 3 NPCs").click()

    assert "Scalding Steam" in prepare(page, "The lair", {"Fen Drake": 1, "Bog Hound": 2})
    assert "Sickle" in prepare(page, "The reeds", {"Reed Cutter": 3, "Bog Hound": 1})
    page.get_by_role("link", name="Edit notes and rewards").click()
    page.get_by_label("Coins").fill("300 silver")
    page.get_by_role("combobox").last.select_option(label="Longsword")
    page.get_by_label("Experience for each hero").fill("2")
    page.get_by_role("button", name="Save").click()

    page.get_by_role("button", name="Start the fight").click()
    page.get_by_label("Target", exact=True).first.select_option(label="Bog Hound")
    page.get_by_label("Real dice").first.fill("9")
    page.get_by_role("button", name="Attack", exact=True).click()
    page.get_by_role("button", name="Roll damage").click()
    expect(page.get_by_role("button", name="Roll damage")).to_have_count(0)
    page.get_by_text("End the fight, or change its options").click()
    page.get_by_role("button", name="End the fight").click()
    page.get_by_role("link", name="Give treasure and experience").click()
    page.get_by_role("button", name="Give", exact=True).click()
    expect(page.get_by_text("+2 experience for Knight, Squire")).to_be_visible()

    theirs = visit(player, campaign.get_absolute_url(), phone=True)
    theirs.get_by_role("link", name="Treasure").click()
    for name in ("Knight", "Squire"):
        expect(theirs.get_by_role("heading", name=f"{name} 150 silver")).to_be_visible()
    expect(theirs.get_by_role("region", name="The Stash")).to_contain_text("Longsword")
