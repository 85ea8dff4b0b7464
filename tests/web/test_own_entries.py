"""A campaign's own entries and costs reach every page of that campaign, and no other's."""

from dataclasses import replace

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from builder.operations.campaigns import create_campaign, join
from builder.operations.characters import create_character
from rules.build import Build, Profile
from rules.campaign.presets import NAROSIA
from rules.formats.file import CharacterFile
from tests.cast import Editor, text_of
from tests.desk import import_character
from tests.guided import Librarian
from tests.rules.house import AT_SEA


@pytest.fixture
def sea(gm, player):
    campaign = create_campaign(gm, "The Open Sea", replace(NAROSIA.rules, **AT_SEA))
    join(campaign, player)
    return campaign


@pytest.fixture
def sailor(signed_in, player, sea):
    file = CharacterFile(build=Build(profile=Profile(name="Tern")))
    return Editor(signed_in(player), create_character(player, file, sea))


def page(editor, route, **query):
    response = editor.client.get(reverse(route, args=[editor.character.pk]), query)
    assert response.status_code == 200
    return response


def test_search_offers_them_at_the_campaigns_cost(sailor, editor):
    for who, has_them, flight_cost in ((sailor, True, 2), (editor, False, 1)):
        flight = who.add("flight")
        assert ("Read tides" in text_of(page(who, "search", q="sea lore"))) == has_them
        assert ("Tide-Bound" in text_of(page(who, "search-modifiers", q="tide", ability=flight))) == has_them
        assert f"through the air. {flight_cost} per level" in text_of(page(who, "search", q="flight", section="powers"))


def test_the_editor_gives_them_a_form_and_the_sheet_shows_them(sailor):
    sailor.set_values(INT=18)
    lore, flight = sailor.add("sea-lore", "skills"), sailor.add("flight")
    assert "Bonus to the roll" in text_of(sailor.page(section="skills", open=lore))
    sailor.set(lore, "levels", 1)
    sailor.set(flight, "levels", 12)
    sailor.modify(flight, "tide-bound")
    sailor.do("undo")
    sailor.do("redo")
    assert (sailor.row(lore).cost, sailor.row(flight).cost) == (4 + 2, 16)  # 12 × 2 ÷ 1½
    assert "Tide-Bound" in text_of(sailor.page(section="powers", open=flight))
    sheet = text_of(page(sailor, "sheet"))
    assert "Sea Lore 14-" in sheet
    assert "Tide-Bound" in sheet
    assert "Sea Lore" in text_of(page(sailor, "play"))


def test_another_campaign_cannot_buy_them(sailor, editor):
    sailor.add("sea-lore", "skills")
    assert "cannot be bought" in text_of(editor.post("add", key="sea-lore", section="skills"))
    assert editor.post("add-modifier", ability=editor.add("flight"), key="tide-bound").status_code != 200


def test_a_paste_is_read_and_priced_by_each_campaign(sailor, editor):
    text = "Flight 12m; Tide-Bound (-½)"
    assert [who.row(who.write(text)).cost for who in (sailor, editor)] == [16, 8]
    assert sailor.row(sailor.write("Sea Lore 12-")).key == "sea-lore"


def test_a_library_entry_holds_them_and_its_file_suits_any_campaign(signed_in, gm, sea, campaign, sailor):
    librarian = Librarian(signed_in(gm), sea)
    librarian.change("monster-lore", text="Sea Lore 12-")
    sailor.do("take", item="monster-lore")
    assert [row.cost for row in sailor.sheet.rows() if row.key == "sea-lore"] == [4 + 2]
    data = librarian.client.get(librarian.url("library-export")).getvalue()
    for where, as_custom in ((sea, False), (campaign, True)):
        answer = Librarian(librarian.client, where).post("library-import", upload=SimpleUploadedFile("sea.json", data))
        assert ("Sea Lore is not in this campaign" in text_of(answer)) == as_custom


@pytest.mark.parametrize("suffix", ["json", "hdc"])
def test_an_export_is_imported_into_the_campaign_at_the_same_points(sailor, player, sea, suffix):
    sailor.write("Sea Lore 12-\nFlight 12m; Tide-Bound (-½)")
    report = import_character(player, f"tern.{suffix}", page(sailor, f"export-{suffix}").getvalue(), sea)
    assert (report.refusal, report.sheet.points.spent) == ("", 6 + 16)
