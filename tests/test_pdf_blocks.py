"""Compact stat blocks and the Speed Chart."""

import io

from pypdf import PdfReader

from builder.pdf import OnChart, foes_pdf
from builder.pdf.blocks import stat_block
from builder.pdf.foes import foes
from rules.build import Profile
from rules.campaign.fresh_builds import fresh_build
from rules.core.fields import MAX_LINE, MAX_PROSE
from rules.sheet import make_sheet
from tests.rules.making import CAMPAIGN, armour, build_of, buy, knows, stat, weapon
from tests.test_pdf import has, tight


def sheet(name, *abilities, **profile):
    return make_sheet(build_of(*abilities, profile=Profile(name=name, **profile)), CAMPAIGN)


def raider(name="Raider"):
    stats = (stat("dex", 4), stat("ocv", 2), stat("spd", 1), stat("stun", 7))
    traits = (buy("stealth"), buy("nightvision"), buy("blast", name="Spit", levels=4, defense="ed"))
    return sheet(name, *stats, *traits, knows(), weapon("Axe", 1), armour("Hide", 3), tactics="Goes for the horses.")


def pages(*everyone, title="Ambush", **options):
    return [tight(page.extract_text()) for page in PdfReader(io.BytesIO(foes_pdf(title, everyone, **options))).pages]


def test_a_block_has_attacks_defenses_phases_and_traits():
    (page,) = pages(OnChart(raider()), notes=[("Notes", "In the reeds.\n\nAt dusk."), ("Treasure", " ")])
    has(page, "DEX 14 12-", "Phases 4, 8, 12, at DEX 14", "(3 resistant), ED", "Axe 5 3 1½d6 Killing")
    has(page, "Spit 5 3 4d6 Normal", "against ED", "Stealth 12-", "Nightvision", "Goes for the horses.")
    has(page, "Notes In the reeds. At dusk.")
    assert "Treasure" not in page


def test_each_copy_has_boxes_of_its_own():
    (page,) = pages(OnChart(raider(), copies=3))
    has(page, "Raider × 3", "STUN BODY END 1 27 10 20 2 27 10 20 3 27 10 20")


def test_twelve_foes_take_no_more_than_three_pages():
    assert len(pages(*(OnChart(raider(f"Raider {number}")) for number in range(12)))) <= 3


def test_the_speed_chart_has_everyone_by_dex_and_heroes_have_no_block():
    everyone = [OnChart(sheet("Ogre")), OnChart(raider(), 2), OnChart(sheet("Wren", stat("dex", 2)), hero=True)]
    data = foes("Ambush", (), (), everyone)
    rows = [(row["name"], row["dex"], row["phases"]) for row in data["chart"]]
    assert rows == [("Raider × 2", "14", (4, 8, 12)), ("Wren", "12", (6, 12)), ("Ogre", "10", (6, 12))]
    assert [block["name"] for block in data["blocks"]] == ["Ogre", "Raider"]


def test_a_base_has_a_block_and_no_place_on_the_speed_chart():
    data = foes("Siege", (), (), [OnChart(make_sheet(fresh_build("base", CAMPAIGN, "Keep"), CAMPAIGN))])
    assert (data["chart"], [block["name"] for block in data["blocks"]]) == ([], ["Keep"])


def test_armour_on_part_of_the_body_is_given_by_location():
    facts = dict(stat_block(sheet("Guard", armour("Helm", 5, locations=(3, 4, 5))))["facts"])
    assert facts["By location"] == "PD 7 (5 resistant), ED 7 (5 resistant) on 3–5; PD 2, ED 2 on 6–18"
    assert "By location" not in dict(stat_block(raider())["facts"])


def test_text_stays_text_and_a_huge_block_runs_on_and_says_what_it_left_out():
    blasts = (buy("blast", name=f"Bolt {number}", levels=2) for number in range(30))
    huge = sheet("#panic() *" + "W" * (MAX_LINE - 10), *blasts, tactics="x" * MAX_PROSE)
    text = "".join(pages(OnChart(huge, copies=100), title="$a_b$ #x", notes=[("Notes", "word " * 2000 + "last")]))
    has(text, "$a_b$ #x", "#panic() *", "And 19 more attacks.", "last", "100 20 10 20")
