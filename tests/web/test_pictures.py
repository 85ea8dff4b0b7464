import json
import re
from io import BytesIO

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from PIL import Image

from builder.models import Campaign
from builder.models.library import LibraryItem
from builder.operations.characters import set_portrait
from builder.operations.emblems import set_emblem
from builder.presenters.pictures import STATE_PICTURES, effect_picture
from builder.queries.libraries import item_in
from rules.library.pictures.table import pictures
from rules.library.placing import untouched_starters
from rules.play.lasting.effect import LastingEffect
from tests.cast import text_of
from tests.desk import Desk
from tests.guided import Librarian, choose
from tests.migrating import migrated_back_to
from tests.table import Seat, built, npc


def drawn(response):
    return re.findall(r'game-icons\.svg#([\w-]+)"', response.content.decode())


def portraits_on(response):
    return [int(pk) for pk in re.findall(r"/characters/(\d+)/portrait\.jpg\?small", response.content.decode())]


def jpeg():
    file = BytesIO()
    Image.new("RGB", (600, 900), "teal").save(file, "JPEG")
    return file.getvalue()


def pick(editor, key):
    return editor.client.post(reverse("emblem", args=[editor.character.pk]), {"emblem": key}, follow=True)


def test_a_picked_emblem_is_on_the_tile_and_the_sheet_and_can_be_undone(editor):
    choose(editor, "shaper")
    assert "wizard" in drawn(editor.client.get("/"))
    pick(editor, "owl")
    assert "owl" in drawn(editor.client.get("/"))
    assert "owl" in drawn(editor.client.get(editor.character.get_absolute_url()))
    editor.do("undo")
    assert "wizard" in drawn(editor.client.get("/"))


def test_an_emblem_that_does_not_exist_is_refused(editor):
    pick(editor, "owl")
    assert "There is no such emblem." in text_of(pick(editor, '"><b>'))
    assert editor.sheet.profile.emblem == "owl"


def test_an_emblem_needs_no_approval(editor, signed_in, gm):
    editor.do("submit")
    Desk(signed_in(gm), editor.character).approve(1)
    pick(editor, "owl")
    assert (editor.status.state, editor.status.shown.profile.emblem) == ("approved", "owl")


def test_the_editor_opens_and_answers_without_the_sprite(editor):
    pick(editor, "owl")
    assert drawn(editor.page()) == drawn(editor.try_value("STR", 15)) == []


def test_tiles_show_small_portraits_with_no_query_for_each(signed_in, player, campaign):
    client = signed_in(player)

    def home_with_another():
        set_portrait(built(player, campaign, "Wren"), jpeg())
        client.get("/")
        with CaptureQueriesContext(connection) as queries:
            page = client.get("/")
        return portraits_on(page), len(queries)

    (_, few), _, (shown, many) = (home_with_another() for _ in range(3))
    assert (len(shown), many) == (3, few)
    small = client.get(reverse("portrait", args=[shown[0]]), {"small": 1})
    assert Image.open(BytesIO(small.content)).size == (160, 160)


@pytest.mark.parametrize("shared", [True, False])
def test_a_fight_shows_a_player_no_more_than_the_sheets_would(signed_in, gm, player, campaign, shared):
    Campaign.objects.update(sheets_shared=shared)
    stranger, beggar, fellow = npc(gm, campaign, "Stranger"), npc(gm, campaign, "Beggar"), built(gm, campaign, "Fellow")
    set_emblem(stranger, gm, "troll")
    set_emblem(fellow, gm, "harp")
    for each in (beggar, fellow):
        set_portrait(each, jpeg())
    table = Seat(signed_in(gm), gm, campaign)
    table.add_to_fight(Stranger=1, Beggar=1, Fellow=1)
    table.run("begin")
    assert (drawn(table.page()), set(portraits_on(table.page()))) == (["troll"], {beggar.pk, fellow.pk})
    seen = Seat(signed_in(player), player, campaign).page()
    assert drawn(seen) == ["harp"] * (not shared) + ["swords", "swords"]
    assert portraits_on(seen) == [fellow.pk] * shared


def test_every_condition_has_a_picture_that_exists():
    effects = {effect_picture(object.__new__(kind)) for kind in LastingEffect.__subclasses__()}
    assert effects | set(STATE_PICTURES.values()) <= set(pictures())


def test_a_gm_picks_an_items_picture_and_it_outlasts_a_new_write_up(signed_in, gm, campaign):
    librarian = Librarian(signed_in(gm), campaign)
    before = librarian.items["longsword"].version(campaign.rules.ruleset)
    librarian.change("longsword", picture="dragon")
    assert librarian.items["longsword"].version(campaign.rules.ruleset) == before
    librarian.post("library-paste", text="Longsword: HKA 2d6", kind="equipment", over_own="on", add="")
    assert librarian.items["longsword"].version(campaign.rules.ruleset) != before
    assert librarian.items["longsword"].picture == "dragon"


@pytest.mark.django_db(transaction=True)
def test_an_older_library_gets_the_starter_pictures(campaign):
    with migrated_back_to("0019_brought_into_encounters") as apps:
        for row in apps.get_model("builder", "LibraryItem").objects.filter(ref__in=["rogue", "creature-wolf"]):
            row.stored = json.dumps({key: value for key, value in json.loads(row.stored).items() if key != "picture"})
            row.save()
    items = {row.ref: item_in(row) for row in LibraryItem.objects.all()}
    assert (items["rogue"].picture, items["creature-wolf"].picture) == ("hood", "wolf")
    assert untouched_starters(list(items.values())) == set(items)
