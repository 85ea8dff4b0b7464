"""A select lists the latest NPCs, creatures and equipment, and its search box finds the rest."""

import re
from dataclasses import replace

import pytest
from django.urls import reverse

from builder.forms.shortlists import MOST_LISTED
from builder.models import Character
from builder.operations.library import add_items
from builder.queries.libraries import campaign_library
from rules.library.files import LibraryFile
from tests.cast import Editor, text_of
from tests.encounters import Prepared
from tests.table import npc
from tests.web.test_long_lists import many, rows_read

LATEST = [f"Extra {number:02}" for number in range(2, MOST_LISTED + 2)]


@pytest.fixture
def npcs(gm, campaign):
    return many(gm, MOST_LISTED + 2, campaign, kind=Character.Kind.NPC)


def listed(response, name, called="Extra"):
    select = re.search(rf'<select name="{name}".*?</select>', response.content.decode(), re.DOTALL)[0]
    return re.findall(rf">({called}[^<]*)</option>", select)


def test_an_encounter_lists_the_latest_npcs_and_takes_any(signed_in, gm, campaign, npcs):
    ambush = Prepared(signed_in(gm), campaign)

    def page(**query):
        return ambush.client.get(ambush.url(), query)

    assert listed(page(), "npc") == LATEST
    assert "Search for the other 2." in text_of(page())
    assert listed(page(find=" 01 EXTRA"), "npc") == ["Extra 01"]
    assert "None found." in text_of(page(find="nobody"))

    refused = ambush.client.post(ambush.url("encounter-add"), {"npc": f"npc:{npcs[0].pk}", "count": 0})
    assert " selected>Extra 00<" in refused.content.decode()
    ambush.add(npcs[0])
    assert ambush.stored.npcs.get().character == npcs[0]


def test_an_old_npc_is_found_by_a_name_that_is_part_of_many_others(signed_in, gm, campaign, npcs):
    Character.objects.filter(pk=npcs[0].pk).update(name="Extra")
    ambush = Prepared(signed_in(gm), campaign)
    assert "Extra" in listed(ambush.client.get(ambush.url(), {"find": "extra"}), "npc")


def test_a_short_list_has_no_search_and_keeps_a_name_as_text(signed_in, gm, campaign):
    npc(gm, campaign, "Extra <b>")
    ambush = Prepared(signed_in(gm), campaign)
    page = ambush.client.get(ambush.url())
    assert listed(page, "npc") == ["Extra &lt;b&gt;"]
    assert b'name="find"' not in page.content


def test_an_encounter_reads_only_the_names_of_npcs_that_are_not_in_it(signed_in, gm, campaign):
    ambush = Prepared(signed_in(gm), campaign)

    def count():
        ambush.sees()
        with rows_read() as read:
            ambush.sees()
        return sum(read)

    before = count()
    many(gm, 3, campaign, kind=Character.Kind.NPC)
    assert count() == before + 3


def test_the_odds_list_the_heroes_and_the_latest_npcs_to_a_gm_alone(signed_in, gm, player, character, npcs):
    gms, url = signed_in(gm), reverse("odds", args=[npcs[-1].pk])
    assert listed(gms.get(url), "foe", "(?:Extra|Wren)") == [*LATEST[:-1], "Wren"]
    assert listed(gms.get(url, {"find": "extra 00"}), "foe") == ["Extra 00"]
    asked = {"find": "extra", "foe": npcs[0].pk}
    assert b"Extra" not in signed_in(player).get(reverse("odds", args=[character.pk]), asked).content


def test_a_companion_starts_from_a_sheet_that_is_searched_for(signed_in, gm, campaign, npcs):
    client, keeper = signed_in(gm), npc(gm, campaign, "Witch")
    url, query = (
        reverse("new-companion", args=[keeper.pk]),
        {"ability": Editor(client, keeper).write("Follower (50 points)")},
    )
    assert listed(client.get(url, query), "sheet") == LATEST
    found = client.get(url, query | {"find": "extra 00"})
    assert (listed(found, "sheet"), listed(found, "creature", "Wolf")) == (["Extra 00"], [])
    assert "Wolf" in listed(client.get(url, query | {"find": "wolf"}), "creature", "Wolf")


def test_treasure_lists_the_whole_starter_library_and_searches_a_longer_one(signed_in, gm, campaign):
    ambush = Prepared(signed_in(gm), campaign)
    urls = reverse("treasure", args=[campaign.pk]), ambush.url("encounter-details")
    assert b'name="find"' not in ambush.client.get(urls[0]).content
    mace = campaign_library(campaign)["mace"]
    add_items(campaign, LibraryFile([replace(mace, id=f"extra-{n}", name=f"Extra {n:03}") for n in range(101)]))
    for url in urls:
        assert listed(ambush.client.get(url), "parcel-lots-0-item") == [f"Extra {n:03}" for n in range(1, 101)]
        assert listed(ambush.client.get(url, {"find": "extra 000"}), "parcel-lots-0-item") == ["Extra 000"]
