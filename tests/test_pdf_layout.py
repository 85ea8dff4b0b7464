"""What goes on which printed page."""

import io
from dataclasses import replace

import pytest
from pypdf import PdfReader

from builder.pdf import Printed, party_pdf
from builder.pdf.cells import shortened
from rules.build import Ability, Build, Modifier
from rules.campaign.presets import NAROSIA
from rules.library.files import starter_library
from rules.library.items import library_of
from rules.library.quick_start import begin, choose, surprise
from rules.sheet import make_sheet
from tests.rules.making import armour
from tests.test_pdf import BOLT, blast, has, pages, read, sheet, tight

LIBRARY = library_of(starter_library())
ARCHETYPES = [item.id for item in LIBRARY.values() if item.kind == "archetype"]


def hero(archetype, points):
    rules = replace(NAROSIA.rules, total_points=points)
    begun = choose(begin(Build(), rules), LIBRARY[archetype], rules)
    return make_sheet(surprise(points, begun, LIBRARY, rules), rules)


@pytest.mark.parametrize(("points", "paper"), [(150, "a4"), (175, "letter")])
@pytest.mark.parametrize("archetype", ARCHETYPES)
def test_a_typical_hero_fits_two_pages_with_nothing_left_out(archetype, points, paper):
    made = hero(archetype, points)
    _, build = pages(Printed(made, campaign="Salt Roads"), paper=paper)
    rows = [row for part in made.parts[1:] for row in part.rows]
    has(build, *(row.name for row in rows), *(row.notes for row in rows))
    has(build, *(f"{row.cost} for {row.name}" for row in made.characteristics if row.cost))


@pytest.mark.parametrize("archetype", ["shaper", "holy-servitor"])
def test_page_one_lists_a_casters_spells(archetype):
    made = hero(archetype, 175)
    spells = [row.title for row in made.rows() if row.spell and not row.part]
    assert len(spells) > 3
    has(pages(Printed(made), paper="letter")[0].partition("Spells")[2], *spells)


def test_with_room_to_spare_page_one_says_what_each_power_does():
    first, _ = pages(Printed(sheet(blast(1, name="Spark"))))
    has(first.partition("Whatitdoes")[2], "Spark", "for 2d6 Normal Damage", "1 END")


def test_the_play_edition_has_no_active_points():
    limited = blast(1, modifiers=(Modifier(key="gestures"),))
    compound = Ability(id="both", key="compound-power", section="powers", members=(limited, blast(2)))
    printed = Printed(sheet(BOLT, compound))
    assert "".join(pages(printed)).count("ActivePoints") == 2
    assert "Active" not in "".join(pages(printed, edition="play"))


def test_a_resistant_defense_of_two_digits_stays_on_one_line():
    first = read(Printed(sheet(armour("Plate", 10)))).pages[0].extract_text()
    assert "PD 12 (10 resistant)" in first.splitlines()


def test_a_long_name_is_set_smaller_rather_than_broken():
    party = [Printed(sheet(name=f"{first} Featherstonehaugh")) for first in "ABCDEFG"]
    text = PdfReader(io.BytesIO(party_pdf(party))).pages[0].extract_text()
    assert text.count("Featherstonehaugh") == tight(text).count("Featherstonehaugh") >= 7


@pytest.mark.parametrize(
    ("text", "short"),
    [
        ("Leather Jerkin", "Leather Jerkin"),
        ("Studded Leather Jerkin", "Studded…"),
        ("Cap, Coif, Greathelm", "Cap, Coif…"),
        ("A Donaudampfschiff", "A Donaudampfs…"),
    ],
)
def test_a_name_is_abridged_between_words(text, short):
    assert shortened(text, 14) == short
