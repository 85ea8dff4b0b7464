"""Attacks on a phone: the sums before the roll, and how many taps it takes."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from django.urls import reverse
from playwright.sync_api import expect

from tests import adventurers
from tests.browser.test_table import clock, press
from tests.rules.choosing import buy, mod
from tests.table import Seat, built, npc


@pytest.fixture
def head(signed_in, gm, campaign, monkeypatch):
    """Every die of the server's falls 2."""
    monkeypatch.setattr("builder.operations.play.performing._random.randint", lambda low, high: 2)
    adventurers.troll(gm, campaign)
    adventurers.goblin(gm, campaign)
    return Seat(signed_in(gm), gm, campaign)


def begin(visit, head, player, character):
    head.add_to_fight(**{character.name: 1}, Troll=1, Goblin=3)
    head.run("begin")
    phone = visit(player, reverse("play", args=[character.pk]), phone=True)
    phone.evaluate("window.taps = 0; addEventListener('click', () => taps++)")
    return phone


def check_page(page):
    assert [each["id"] for each in Axe().run(page).response["violations"]] == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_a_repeated_sword_blow_is_three_taps(visit, head, player, campaign):
    phone = begin(visit, head, player, adventurers.knight(player, campaign))
    fight = phone.locator("#fight")
    sums = fight.get_by_role("status", name="The sums")
    expect(sums).to_contain_text("OCV 8")
    fight.get_by_label("Levels").select_option(label="+2 DCV")
    expect(sums).to_contain_text("OCV 6 DCV 7")
    fight.get_by_label("Target", exact=True).select_option(label="Troll")
    fight.get_by_text("More options").tap()
    check_page(phone)
    press(phone, "Attack")
    fight.get_by_role("button", name="Roll damage").press("Enter")
    expect(phone.locator("#strike")).to_have_count(0)
    head.run("go-to", turn=2, segment=4)
    clock(phone, r"Segment 4\s*Knight")
    expect(sums).to_contain_text("OCV 6 DCV 7")

    phone.evaluate("taps = 0")
    hurt = head.fighter("Troll").condition.body_lost
    press(phone, "Attack")
    fight.get_by_role("button", name="Roll damage").press("Enter")
    expect(phone.locator("#strike")).to_have_count(0)
    expect(phone.locator("#at-table")).to_have_attribute("aria-busy", "false")
    press(phone, "End my Phase")
    assert (phone.evaluate("taps"), head.fighter("Troll").condition.body_lost) == (3, 2 * hurt)
    assert hurt
    phone.get_by_text("Abort to a defense").tap()
    phone.get_by_text("Presence Attack", exact=True).tap()
    check_page(phone)


def test_a_fireball_on_three_foes_is_seven_taps(visit, head, player, campaign, gm):
    phone = begin(visit, head, player, adventurers.wizard(player, campaign))
    fight = phone.locator("#fight")
    fight.get_by_label("With", exact=True).select_option(label="Bare hands")
    expect(fight.get_by_role("button", name="Attack", exact=True)).to_be_visible()

    fight.get_by_role("button", name="Cast Fireball").tap()
    for number in "123":
        fight.get_by_role("group", name="Who is in the area").get_by_role("checkbox", name=f"Goblin {number}").tap()
    check_page(phone)
    press(phone, "Cast Fireball")
    expect(phone.locator("#strike")).to_contain_text("Wizard hits Goblin 1, Goblin 2, Goblin 3.")
    desk = visit(gm, reverse("table", args=[campaign.pk]))
    desk.get_by_text("Dive For Cover, before").click()
    desk.get_by_text("Correct who").click()
    check_page(desk)
    press(phone, "Roll damage: 6d6 Normal")
    press(phone, "End my Phase")
    assert phone.evaluate("taps") == 7
    assert [who.condition.stun_lost for who in head.scene.fight.combatants if who.npc] == [10, 10, 10, 0]


def test_the_end_of_the_phase_is_on_the_screen_after_a_spell_fails(visit, head, player, campaign):
    phone = begin(visit, head, player, adventurers.wizard(player, campaign))
    phone.get_by_role("group", name="Who is in the area").get_by_role("checkbox", name="Troll").tap()
    phone.locator("#fight").get_by_text("More options").tap()
    phone.locator("#attack-options-" + head.fighter("Wizard").id).get_by_label("Its roll, 3d6").fill("6 6 6")
    phone.evaluate("scrollTo(0, 500)")
    press(phone, "Cast Fireball")
    expect(phone.get_by_role("button", name="End my Phase")).to_be_in_viewport()


def test_a_spray_waits_for_the_gms_ruling_and_then_the_player_rolls_each_hit(visit, head, player, campaign, gm):
    darts = buy("blast", mod("autofire", "5-shots"), name="Darts", levels=2)
    npc(gm, campaign, "Wolf", buy("vulnerability", name="Insults"))
    head.add_to_fight(Wolf=2)
    phone = begin(visit, head, player, built(player, campaign, "Hero", darts, dex=10))
    fight = phone.locator("#fight")
    fight.get_by_label("Shots").fill("2")
    fight.get_by_text("More options").tap()
    fight.get_by_label("Spray across").fill("2")
    for number in "12":
        fight.get_by_role("group", name="spray").get_by_role("checkbox", name=f"Wolf {number}").tap()
    check_page(phone)
    press(phone, "Use Darts")
    expect(fight).to_contain_text("The GM has to rule")
    expect(fight.get_by_role("button", name="End my Phase")).to_have_count(0)
    desk = visit(gm, reverse("table", args=[campaign.pk]))
    desk.get_by_label("Insults").check()
    press(desk, "Let the player roll")
    for _ in range(2):
        press(phone, "Roll damage: 2d6 Normal")
    # 4 STUN × 1½, less 2 ED, halved for the Hands.
    assert [head.fighter(f"Wolf {number}").condition.stun_lost for number in "12"] == [2, 2]


def test_begin_takes_the_gms_rulings_with_it(visit, head, player, campaign, gm):
    adventurers.knight(player, campaign)
    npc(gm, campaign, "Wolf", buy("vulnerability", name="Insults"))
    head.add_to_fight(Knight=1, Wolf=2)
    desk = visit(gm, reverse("table", args=[campaign.pk]), phone=True)
    sword = desk.get_by_role("group", name="Insults").get_by_label("Knight's Longsword")
    sword.check()
    check_page(desk)
    press(desk, "Begin")
    assert sorted(head.scene.fight.rulings.values()) == [False, True]
    expect(sword).to_be_hidden()
    desk.get_by_text("Which attacks meet these?").tap()
    sword.uncheck()
    press(desk, "Keep these rulings")
    assert sorted(head.scene.fight.rulings.values()) == [False, False]
