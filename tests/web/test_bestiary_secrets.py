"""Whatever a GM keeps in the Bestiary or among the NPCs, a player is sent the same bytes until it is shown."""

import re
from io import BytesIO
from zipfile import ZipFile

import pytest
from django.urls import reverse

from builder.models import Campaign
from builder.operations.campaigns import set_role
from builder.transfer.takeout import archive
from tests.cast import Editor, text_of
from tests.rules.making import buy
from tests.table import npc
from tests.web.test_bestiary import Keeper

_TOKEN = re.compile(r'name="csrfmiddlewaretoken" value="\w+"')


@pytest.fixture
def keeper(signed_in, gm, campaign):
    return Keeper(signed_in(gm), campaign)


def downloaded(user):
    with ZipFile(BytesIO(archive(user).read())) as packed:
        return {name: packed.read(name) for name in packed.namelist()}


def all_that_is_sent(editor, campaign, rows):
    urls = ["/", *(reverse(name, args=[campaign.pk]) for name in ("campaign", "table", "npcs", "library-export"))]
    for query in (
        {},
        {"q": "kraken"},
        {"q": "troll"},
        {"tag": "traitor"},
        {"group": "Act 3"},
        {"category": "Creatures"},
    ):
        urls += [reverse(name, args=[campaign.pk], query=query) for name in ("library", "bestiary")]
        urls += [reverse("search", args=[editor.character.pk], query=query | {"section": "powers"})]
    urls += [reverse(name, args=[campaign.pk, row]) for name in ("creature", "library-item") for row in rows]
    urls += [reverse("editor", args=[editor.character.pk], query={"step": step}) for step in ("race", "further")]
    answers = {url: editor.client.get(url) for url in urls}
    pages = {url: (each.status_code, _TOKEN.sub("", each.content.decode())) for url, each in answers.items()}
    return pages | downloaded(editor.character.owner)


def add_the_kraken(keeper, gm, campaign):
    kraken = npc(gm, campaign, "Kraken", buy("blast", name="Kraken ink", levels=9))
    for field in ("group", "tags", "tactics", "background", "campaign_use", "notes.0", "other_names", "quote"):
        Editor(keeper.client, kraken).set("", field, {"group": "Act 3"}.get(field, "traitor"))
    keeper.post("npcs-to-bestiary", query={"npc": kraken.pk})


def test_a_hidden_creature_changes_nothing_that_a_player_is_sent(keeper, gm, campaign, editor):
    keeper.show("seen", "owl")
    rows = [keeper.row("troll"), keeper.row("owl"), campaign.library.latest("pk").pk + 1]
    all_that_is_sent(editor, campaign, rows)  # a first visit makes the table
    before = all_that_is_sent(editor, campaign, rows)
    add_the_kraken(keeper, gm, campaign)
    keeper.post("remove-library-item", "troll")
    keeper.open("owl").set("", "name", "Kraken's owl")
    assert all_that_is_sent(editor, campaign, rows) == before
    assert not re.search("Troll|Bandit", str(before))


def test_a_shown_one_keeps_its_story_and_is_gone_once_hidden_or_removed(keeper, gm, campaign, editor):
    add_the_kraken(keeper, gm, campaign)
    rows = [keeper.row("kraken")]
    url = reverse("creature", args=[campaign.pk, *rows])
    keeper.show("seen", "kraken")
    assert "Kraken ink" in text_of(editor.client.get(url))
    unasked = {url: page for url, page in all_that_is_sent(editor, campaign, rows).items() if "=" not in url}
    assert not re.search("traitor|Act 3", str(unasked))
    assert editor.client.get(reverse("bestiary", args=[campaign.pk]), {"q": "traitor"}).context["cards"] == []
    keeper.post("remove-library-item", "kraken")
    assert editor.client.get(url).status_code == 404
    keeper.post("bring-back-library-item", "kraken")
    keeper.show("hidden", "kraken")
    assert editor.client.get(url).status_code == 404


def test_a_player_cannot_take_a_creature_as_they_would_a_template(keeper, editor):
    keeper.show("companion", "owl")
    for action in ("take", "choose"):
        assert [editor.post(action, item=ref).status_code for ref in ("creature-owl", "creature-troll")] == [422, 422]


def test_a_gm_who_steps_down_keeps_nothing_of_a_creature_that_they_had_open(signed_in, gm, player, campaign):
    set_role(campaign, player, gm, is_gm=True)
    editor = Keeper(signed_in(player), campaign).open("troll")
    assert "Troll" in str(downloaded(player))
    set_role(Campaign.objects.get(), player, gm, is_gm=False)
    assert editor.page().status_code == 404
    assert "Troll" not in str(downloaded(player))
