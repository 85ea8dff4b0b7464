"""What people came for is on the first screen, and nothing is cut off."""

import pytest
from playwright.sync_api import expect

from builder.models import Character
from tests.browser.steps import number
from tests.browser.test_every_page import cast  # noqa: F401

# What is left of an iPhone's screen between Safari's bars.
FIRST_SCREEN = {"width": 390, "height": 664}
CUT_OFF = """(links) => links.filter((link) => {
    const words = document.createRange();
    words.selectNodeContents(link.firstChild);
    const broken = link.firstChild.data.trim() && words.getClientRects().length > 1;
    return broken || link.scrollWidth > link.clientWidth || link.getBoundingClientRect().right > innerWidth;
}).map((link) => link.textContent)"""

BROKEN_WORDS = r"""(elements) => elements.flatMap(({ firstChild: text }) =>
  [...text.data.matchAll(/\w+/g)].filter((word) => {
    const range = document.createRange();
    range.setStart(text, word.index);
    range.setEnd(text, word.index + word[0].length);
    return range.getClientRects().length > 1;
}).map(String))"""


@pytest.fixture
def caster(cast):  # noqa: F811
    return next(each for each in Character.objects.all() if str(each) == "Iselle of the Lamp")


def test_a_phones_first_screen_has_characteristics_and_rolls(visit, caster):
    page = visit(caster.owner, f"/characters/{caster.pk}/edit/", phone=True)
    page.set_viewport_size(FIRST_SCREEN)
    for name in ("STR", "DEX", "CON"):
        expect(number(page, name)).to_be_in_viewport(ratio=1)

    page.get_by_role("link", name="Sheet", exact=True).click()
    expect(page.get_by_role("button", name="Download PDF")).to_be_in_viewport(ratio=1)
    expect(page.locator(".sheet summary", has_text="PRE").first.locator(".roll")).to_be_in_viewport(ratio=1)

    page.get_by_role("link", name="Play", exact=True).click()
    expect(page.get_by_role("meter", name="STUN")).to_be_in_viewport()
    expect(page.locator("#rolls").get_by_role("button", name="DEX")).to_be_in_viewport(ratio=1)
    page.get_by_role("link", name="Spells and Powers").click()
    expect(page.locator("#powers button").first).to_be_in_viewport()


def test_no_tab_or_section_button_is_cut_off_at_any_size_of_text(visit, cast, caster):  # noqa: F811
    for person, address in (
        (caster.owner, f"/characters/{caster.pk}/edit/"),
        (cast["gm"], caster.campaign.get_absolute_url()),
    ):
        page = visit(person, address, phone=True)
        for size in ("106.25%", "150%", "212.5%"):
            page.evaluate("(size) => document.documentElement.style.fontSize = size", size)
            assert page.locator(".tabs a, #sections a").evaluate_all(CUT_OFF) == [], (address, size)


def test_no_word_is_broken_in_the_lists_of_npcs_and_foes(visit, cast, caster):  # noqa: F811
    page = visit(cast["gm"], phone=True)
    for address, words in (
        (caster.campaign.get_absolute_url(), ".foe dt, .foe h3 a"),
        (caster.campaign.encounters.first().get_absolute_url(), ".attendance li > span > a"),
    ):
        page.goto(address)
        expect(page.locator(words).first).to_be_visible()
        for size in ("106.25%", "160%"):
            page.evaluate("(size) => document.documentElement.style.fontSize = size", size)
            assert page.locator(words).evaluate_all(BROKEN_WORDS) == [], (address, size)


def test_the_party_table_says_when_there_is_more_of_it_at_any_width(visit, cast, caster):  # noqa: F811
    page = visit(cast["gm"], f"{caster.campaign.get_absolute_url()}party/")
    hint = page.get_by_text("scroll sideways")
    expect(hint).to_be_hidden()
    page.evaluate("document.documentElement.style.fontSize = '400%'")
    expect(hint).to_be_visible()


def test_a_characteristics_working_opens_beneath_its_row_and_moves_no_neighbour(page):
    before = [number(page, name).bounding_box() for name in ("STR", "DEX", "CON")]
    tile = page.locator(".characteristic", has=number(page, "DEX"))
    tile.locator(".why").click()
    assert [number(page, name).bounding_box() for name in ("STR", "DEX", "CON")] == before
    working = tile.locator(".told").bounding_box()
    assert working["y"] > before[0]["y"]
    assert working["x"] <= before[0]["x"]
