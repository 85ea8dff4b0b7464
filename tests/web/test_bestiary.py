"""A campaign's Bestiary, as its GMs fill and use it."""

from importlib import import_module
from pathlib import Path
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.urls import reverse

from builder.models import Campaign, Character, ItemWorkbench
from builder.operations.campaign_rules import change_rules
from builder.operations.campaigns import create_campaign
from builder.operations.characters import as_file
from builder.queries.approval import approval_status
from builder.queries.bestiary import bestiary, creatures_to_take
from builder.queries.libraries import campaign_library, library_file
from rules.campaign.house_entries import HouseSkill
from rules.campaign.presets import NAROSIA
from rules.formats import hdc, native
from rules.library.creatures import build_of, creature_sheet
from rules.library.set_up import read_set_up
from tests.cast import Editor, text_of
from tests.companions import follower
from tests.rules.making import buy
from tests.table import Seat, npc

EEL = "STR 15, DEX 14\nShock: Blast 4d6\n"  # 5 + 8 + 20 points


class Keeper:
    """Sends what the Bestiary's pages send."""

    def __init__(self, client, campaign):
        self.client, self.pk = client, campaign.pk

    @property
    def campaign(self):
        return Campaign.objects.get(pk=self.pk)

    def item(self, ref):
        return bestiary(self.campaign)[f"creature-{ref}"]

    def row(self, ref):
        return self.campaign.library.get(ref=f"creature-{ref}").pk

    def points(self, ref):
        return creature_sheet(self.item(ref), self.campaign.rules).points.spent

    def post(self, route, ref=None, query=None, **values):
        args = [self.pk, self.row(ref)] if ref else [self.pk]
        return self.client.post(reverse(route, args=args, query=query), values, follow=True)

    def show(self, access, *refs):
        return self.post("creature-access", creature=list(map(self.row, refs)), access=access)

    def open(self, ref):
        self.post("edit-creature", ref)
        return Editor(self.client, ItemWorkbench.objects.get(item=self.row(ref)))

    def upload(self, **files):
        return self.post(
            "add-creatures", uploads=[SimpleUploadedFile(n.replace("_", "."), d) for n, d in files.items()]
        )

    def import_library(self, data, **values):
        return self.post("library-import", upload=SimpleUploadedFile("library.json", data), **values)


@pytest.fixture
def keeper(signed_in, gm, campaign):
    return Keeper(signed_in(gm), campaign)


@pytest.fixture
def other(keeper, gm):
    return Keeper(keeper.client, create_campaign(gm, "Another", NAROSIA.rules))


def test_a_new_campaign_has_the_starter_creatures_apart_from_what_characters_can_buy(keeper):
    assert len(bestiary(keeper.campaign)) == 24
    assert not any(item.creature for item in campaign_library(keeper.campaign).values())
    found = keeper.client.get(reverse("bestiary", args=[keeper.pk]), {"tag": "familiar"}).context["cards"]
    assert [item.name for _, item, _ in found] == ["Cat", "Hawk", "Owl"]


def test_an_npc_made_from_a_creature_is_a_copy_that_can_fight(keeper, gm, campaign):
    keeper.post("npc-from-creature", "wolf")
    keeper.post("npc-from-creature", "wolf")
    first, second = campaign.characters.order_by("pk")
    assert (first.name, second.name, second.kind) == ("Wolf", "Wolf 2", Character.Kind.NPC)
    sheet, points = approval_status(first).sheet, keeper.points("wolf")
    assert (sheet.points.spent, sheet.findings, sheet.profile.tags) == (points, (), ("beast", "pack"))
    Editor(keeper.client, first).set_values(STR=30)
    assert keeper.points("wolf") == points
    seat = Seat(keeper.client, gm, campaign)
    seat.add_to_fight(**{"Wolf 2": 1})
    assert "Bite" in [attack.name for attack in seat.fighter("Wolf 2").fighter.attacks]


def test_a_creature_is_changed_in_the_editor_with_no_limits_and_only_once_it_is_saved(keeper):
    before, editor = keeper.points("wolf"), keeper.open("wolf")
    editor.set_values(STR=50)
    for field, value in {"name": "Dire Wolf", "description": "Huge.", "tactics": "Leaps.", "tags": "Boss"}.items():
        editor.set("", field, value)
    assert editor.sheet.findings == ()
    assert "At a glance" in text_of(editor.page(section="about"))
    assert (keeper.item("wolf").name, keeper.points("wolf")) == ("Wolf", before)
    keeper.show("seen", "wolf")  # which must lose neither change
    assert "Dire Wolf is saved" in text_of(keeper.post("close-library-item", "wolf"))
    item = keeper.item("wolf")
    profile = build_of(item, keeper.campaign.rules).profile
    assert (profile.name, item.summary, profile.tactics, profile.tags) == ("Dire Wolf", "Huge.", "Leaps.", ("boss",))
    assert (keeper.points("wolf"), item.creature.access) == (before + 40, "seen")


def test_it_stays_free_of_limits_while_the_rules_change_and_is_in_no_list_of_characters(keeper, campaign):
    editor = keeper.open("sea-serpent")
    change_rules(campaign, {"maxima": {"str": 20}})
    assert (editor.sheet.points.spent, editor.sheet.findings) == (keeper.points("sea-serpent"), ())
    assert "Sea Serpent" not in text_of(keeper.client.get("/"))
    assert keeper.client.get(reverse("sheet", args=[editor.character.pk])).status_code == 404


def test_saving_it_unchanged_leaves_it_as_it_was(keeper):
    for ref in ("knight", "troll", "skeleton"):
        before = keeper.item(ref)
        keeper.open(ref)
        keeper.post("close-library-item", ref)
        assert keeper.item(ref) == before


def test_one_is_built_from_nothing(keeper):
    assert "Give the creature a name" in text_of(keeper.post("new-creature", name=" "))
    assert "Save to the Bestiary" in text_of(keeper.post("new-creature", name="Rat"))
    assert keeper.points("rat") == 0


def test_an_npc_is_added_once_and_replaces_its_namesake_only_when_asked(keeper, gm, campaign):
    eel = npc(gm, campaign, "Eel", buy("blast", levels=4), str=5)
    ticked = {"npc": eel.pk}
    assert "1 added" in text_of(keeper.post("npcs-to-bestiary", query=ticked))
    assert "1 there already" in text_of(keeper.post("npcs-to-bestiary", query=ticked))
    keeper.show("companion", "eel")
    Editor(keeper.client, eel).set_values(STR=20)
    keeper.post("npcs-to-bestiary", query=ticked, over_own="on")
    assert (keeper.points("eel"), keeper.item("eel").creature.access) == (30, "hidden")
    Editor(keeper.client, eel).set_values(STR=21)
    keeper.post("npcs-to-bestiary", query=ticked)
    assert (keeper.points("eel"), keeper.points("eel-2")) == (30, 31)


def test_the_gm_is_told_that_its_companions_sheets_stay_behind(keeper, gm, campaign):
    witch = npc(gm, campaign, "Witch")
    follower(Editor(keeper.client, witch), "Toad")
    assert "no sheets for its companions" in text_of(keeper.post("npcs-to-bestiary", query={"npc": witch.pk}))
    assert keeper.points("witch") == approval_status(witch).sheet.points.spent


def test_a_players_character_cannot_be_added_that_way(keeper, character):
    assert "Tick at least one NPC" in text_of(keeper.post("npcs-to-bestiary", query={"npc": character.pk}))


def test_files_of_each_kind_are_added_and_one_bad_file_adds_none(keeper, gm, campaign):
    files = [as_file(npc(gm, campaign, name, str=7)) for name in ("Ann", "Bob")]
    response = keeper.upload(a_json=native.write(files[0]), b_hdc=b"<CHARACTER")
    assert "Nothing was added, as b.hdc cannot be read" in text_of(response)
    assert len(bestiary(keeper.campaign)) == 24
    keeper.upload(a_json=native.write(files[0]), b_hdc=hdc.write(files[1]), eel_txt=EEL.encode("utf-16"))
    assert [keeper.points(ref) for ref in ("ann", "bob", "eel")] == [7, 7, 33]


def test_a_pasted_stat_block_becomes_a_creature_and_opens(keeper):
    row, item = (keeper.post("add-creatures", text=EEL.replace("\n", "\r\n")).context[name] for name in ("row", "item"))
    assert (row.ref, creature_sheet(item, keeper.campaign.rules).points.spent) == (item.id, 33)
    assert len(bestiary(keeper.campaign)) == 25  # though it was sent twice


def test_an_empty_form_says_what_it_needs(keeper):
    assert "Paste a stat block, or choose a file" in text_of(keeper.post("add-creatures", text=" "))


def test_a_file_replaces_an_unchanged_starter_creature_even_a_shown_one_but_not_a_changed_one(keeper):
    keeper.show("seen", "wolf")
    keeper.open("bear").set_values(STR=26)
    keeper.post("close-library-item", "bear")
    keeper.upload(Wolf_txt=EEL.encode(), Bear_txt=EEL.encode())
    wolf = keeper.item("wolf")
    assert (keeper.points("wolf"), wolf.unofficial, wolf.creature.access) == (33, False, "hidden")
    assert keeper.points("bear") > 100
    assert keeper.points("bear-2") == 33


def test_creatures_travel_in_a_library_file_with_their_house_entries_and_arrive_hidden(keeper, other, gm, campaign):
    change_rules(campaign, {"house_skills": (HouseSkill(key="house-lurking", name="Lurking"),)})
    campaign.refresh_from_db()
    eel = npc(gm, campaign, "Eel")
    Editor(keeper.client, eel).add("house-lurking", "skills")
    keeper.post("npcs-to-bestiary", query={"npc": eel.pk})
    keeper.show("companion", "eel", "owl")
    keeper.post("remove-library-item", "bear")
    response = other.import_library(library_file(keeper.campaign))
    assert "Lurking is not in this campaign" in text_of(response)
    assert other.points("eel") == keeper.points("eel") == 3
    assert "creature-bear" not in bestiary(other.campaign)
    assert {item.creature.access for item in bestiary(other.campaign).values()} == {"hidden"}
    assert (
        "added"
        not in text_of(keeper.import_library(library_file(keeper.campaign))).partition("Library entries")[2][:40]
    )
    assert keeper.item("eel").creature.access == "companion"


def test_a_set_up_file_keeps_what_is_shown(keeper, gm):
    keeper.show("companion", "owl")
    rules, items = read_set_up(library_file(keeper.campaign, with_rules=True))
    assert bestiary(create_campaign(gm, "Again", rules, items)) == bestiary(keeper.campaign)


def test_renaming_a_creature_does_not_touch_what_goes_well_with_a_template_of_its_name(keeper):
    keeper.post("new-creature", name="Ranger")
    before = dict(campaign_library(keeper.campaign))
    keeper.open("ranger").set("", "name", "Traitor")
    keeper.post("close-library-item", "ranger")
    assert campaign_library(keeper.campaign) == before


def test_who_may_take_which_as_a_companion(keeper, gm, player):
    keeper.show("companion", "owl", "cat")
    keeper.show("seen", "wolf")
    keeper.post("remove-library-item", "cat")
    [owl] = creatures_to_take(keeper.campaign, player).values()
    assert (owl.name, owl.abilities, owl.creature.profile.tactics) == ("Owl", keeper.item("owl").abilities, "")
    assert (len(creatures_to_take(keeper.campaign, gm)), len(creatures_to_take(None, player))) == (23, 24)
    keeper.post("bring-back-library-item", "cat")
    assert len(creatures_to_take(keeper.campaign, player)) == 2


def test_older_campaigns_get_the_creatures_once_and_as_removed_if_they_wanted_nothing_unofficial(keeper, other):
    other.post("remove-unofficial")
    for each in (keeper, other):
        each.campaign.library.filter(ref__startswith="creature-").delete()
    [name] = (path.stem for path in Path(apps.get_app_config("builder").path).glob("migrations/*_bestiary.py"))
    for _ in range(2):
        import_module(f"builder.migrations.{name}").add_creatures(apps, SimpleNamespace(connection=connection))
    assert (len(bestiary(keeper.campaign)), len(bestiary(other.campaign))) == (24, 0)
    other.post("bring-back-library-item", "owl")
    assert list(bestiary(other.campaign)) == ["creature-owl"]
