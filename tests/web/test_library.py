import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from builder.models import Character, ItemWorkbench
from builder.operations import library as operations
from builder.operations.campaigns import create_campaign, delete_campaign, join, set_role
from rules.campaign.presets import NAROSIA
from rules.library import starter_library
from rules.library.files import every_starter
from tests.cast import text_of
from tests.guided import Librarian, choose, pick_of, row_named
from tests.rules.making import STANDARD
from tests.web.test_routes import OF_A_CHARACTER, ROUTES

DROTHMAL = """Drothmal
+8 STR
Frostborn: Life Support (Safe in Intense Cold)
Choose 2 points
  KS: Glaciers 11-
  KS: Whales 11-
"""
PREFAB = """<?xml version="1.0" encoding="UTF-16"?><PREFAB version="6.0"><POWERS>
<POWER XMLID="ENERGYBLAST" ID="1" BASECOST="0.0" LEVELS="4" ALIAS="Blast" NAME="Sun Spear" INPUT="ED"/>
</POWERS></PREFAB>"""


def offers(editor, query, **more):
    return text_of(editor.client.get(reverse("search", args=[editor.character.pk]), {"q": query, **more}))


def upload(librarian, name, data, **values):
    return text_of(librarian.post("library-import", upload=SimpleUploadedFile(name, data), **values))


def test_a_new_campaign_has_the_starter_library_which_players_read_but_cannot_change(librarian, editor, campaign):
    assert tuple(librarian.items.values()) == starter_library()
    reader = Librarian(editor.client, campaign)
    assert "Drothmal unofficial 12 points" in text_of(reader.page())
    assert "Longsword unofficial 45 silver, 1.4 kg" in text_of(reader.page(category="Weapons"))
    assert "Longsword" in text_of(reader.page(q="longswrod"))
    assert "Change Drothmal" in text_of(librarian.page())
    assert "Change Drothmal" not in text_of(reader.page())


def test_the_search_finds_library_entries_first_but_not_on_a_doubtful_match(editor):
    assert offers(editor, "luck", section="talents").startswith(("Born Lucky Talents unofficial", "Combat Luck"))
    assert offers(editor, "", section="equipment").startswith("Dagger Weapons unofficial")
    assert "Longsword" in offers(editor, "sword", section="equipment").partition("Swordplay")[0]
    assert offers(editor, "flash").startswith("Flash ")


def test_adding_makes_a_copy_that_remembers_its_origin_and_is_not_paid_for_twice(editor):
    editor.do("take", item="combat-luck")
    row = row_named(editor, "Combat Luck")
    assert (row.cost, row.origin, row.unofficial) == (6, "Combat Luck", False)
    assert "You have Combat Luck already" in text_of(editor.post("take", item="combat-luck"))


def test_a_race_replaced_by_its_write_up_is_offered_as_an_update_and_never_applied(librarian, editor):
    choose(editor, "drothmal")
    before, summary = editor.sheet, librarian.items["drothmal"].summary
    assert "Whoever has it is offered the update" in text_of(librarian.change("drothmal", text=DROTHMAL))
    race = librarian.items["drothmal"]
    assert (race.points(NAROSIA.rules), race.unofficial, race.summary) == (12, False, summary)
    assert editor.sheet == before
    assert "Adds Frostborn" in text_of(editor.page())

    pick = pick_of(editor, "drothmal").id
    assert editor.post("update", pick=pick, version="one seen earlier").status_code == 422
    assert "Take the update" not in text_of(editor.do("update", pick=pick, version=race.version(STANDARD)))
    assert [editor.characteristic(name).own for name in ("STR", "CON")] == [18, 10]
    assert [(trait.value, trait.unofficial) for trait in editor.sheet.traits] == [("Drothmal", False)]


def test_a_write_up_that_cannot_be_read_changes_nothing_and_stays_in_the_form(librarian):
    response = librarian.change("drothmal", text="Suggested")
    assert "Nothing was read" in text_of(response)
    assert response.context["form"]["text"].value() == "Suggested"
    assert tuple(librarian.items.values()) == starter_library()


def test_an_entry_is_built_in_the_editor_and_reaches_players_only_when_saved(librarian, editor):
    librarian.post("new-library-item", name="Orog", kind="race", build="")
    workbench = librarian.open("orog")
    workbench.set_values(STR=15)
    choice = workbench.add("list", "skills", heading="Choose 3 points")
    for skill in ("climbing", "tracking"):
        workbench.add(skill, "skills", into=choice)
    assert "Orog 8 points +5 STR Choose 3 points: Climbing; Tracking" in text_of(workbench.page())
    assert "Orog" not in text_of(editor.page(step="race"))
    librarian.post("close-library-item", "orog")
    assert "Orog 8 points" in text_of(editor.page(step="race"))

    librarian.open("orog").set_values(STR=30)
    librarian.post("close-library-item", "orog", discard="")
    assert librarian.items["orog"].points(NAROSIA.rules) == 8
    assert not ItemWorkbench.objects.exists()


def test_opening_and_saving_an_entry_offers_nobody_an_update(librarian, gm, campaign):
    for row in campaign.library.filter(ref__in=["atlan", "fighter", "shaper", "kite-shield", "magpie", "stronger"]):
        operations.open_workbench(row, gm)
        operations.close_workbench(row, save=True)
    assert [item.version(STANDARD) for item in librarian.items.values()] == [
        item.version(STANDARD) for item in starter_library()
    ]


def test_an_entry_in_the_editor_is_no_character_anywhere(librarian, gm, player, signed_in, campaign):
    workbench = librarian.open("drothmal")
    pk, client = workbench.character.pk, librarian.client
    for url in ("/", campaign.get_absolute_url(), reverse("party", args=[campaign.pk]) + "?show=npcs"):
        assert "Drothmal" not in text_of(client.get(url))
    assert f'href="/characters/{pk}/"' not in workbench.page().content.decode()
    editing = {"editor", "change", "add", "add-modifier", "arrange", "undo", "redo", "take"}
    editing |= {"search", "search-modifiers", "paste", "close-paste", "add-written", "new-spell", "explain"}
    for name in (name for name in OF_A_CHARACTER if ROUTES[name].count("<") == 1):
        url = reverse(name, args=[pk])
        for asker in [signed_in(player)] if name in editing else [client]:
            assert {asker.get(url).status_code, asker.post(url).status_code} - {405} == {404}, name

    set_role(campaign, player, gm, is_gm=True)
    set_role(campaign, gm, gm, is_gm=False)
    assert workbench.page().status_code == 404
    delete_campaign(campaign, player)
    assert not Character.objects.exists()


def test_each_pasted_write_up_becomes_an_entry_and_none_of_the_gms_own_is_lost(librarian):
    def paste(text, **values):
        return text_of(librarian.post("library-paste", text=text, kind="spell", add="", **values))

    assert "1 added, 1 replaced" in paste("GLARE: Sight Group Flash 2d6\n\nSpark: Blast 2d6")
    assert [(librarian.items[ref].kind, librarian.items[ref].unofficial) for ref in ("glare", "spark")] == [
        ("spell", False)
    ] * 2
    assert "1 there already" in paste("Spark: Blast 2d6")
    assert "1 added" in paste("Spark: Blast 3d6")
    assert "1 replaced" in paste("Spark: Blast 4d6", over_own="on")
    assert [librarian.items[ref].points(NAROSIA.rules) for ref in ("spark", "spark-2")] == [20, 15]


def test_a_library_exports_to_one_file_and_imports_into_another_campaign(librarian, gm):
    librarian.change("drothmal", text=DROTHMAL)
    librarian.post("library-paste", text="Spark: Blast 2d6", add="")
    exported = librarian.client.get(librarian.url("library-export")).content
    other = Librarian(librarian.client, create_campaign(gm, "Elsewhere", NAROSIA.rules))
    assert f"1 added, 1 replaced, {len(every_starter()) - 1} there already" in upload(other, "a.json", exported)
    assert [(ref, item.version(STANDARD)) for ref, item in other.items.items()] == [
        (ref, item.version(STANDARD)) for ref, item in librarian.items.items()
    ]


@pytest.mark.parametrize("encoding", ["utf-16", "utf-8-sig"])
def test_a_prefab_is_imported(librarian, encoding):
    assert "1 added" in upload(librarian, "Spells.HDP", PREFAB.encode(encoding))
    assert librarian.items["sun-spear"].points(NAROSIA.rules) == 20


@pytest.mark.parametrize(("data", "cause"), [(b"", "empty"), (b"%PDF-1.7", "a PDF"), (PREFAB[:120].encode(), "cut")])
def test_a_bad_file_is_refused_with_its_cause(librarian, data, cause):
    assert cause in upload(librarian, "x.hdp", data).partition("x.hdp was not imported: ")[2][:120]
    assert tuple(librarian.items.values()) == starter_library()


def test_a_full_library_takes_nothing_more(librarian, monkeypatch):
    monkeypatch.setattr(operations, "MAX_ITEMS", len(every_starter()) + 1)
    assert "holds at most" in text_of(librarian.post("library-paste", text="A: Blast 2d6\nB: Blast 3d6", add=""))
    assert tuple(librarian.items.values()) == starter_library()


def test_a_removed_entry_leaves_its_copies_and_can_be_brought_back(librarian, editor):
    editor.do("take", item="longsword")
    librarian.post("remove-library-item", "longsword")
    assert "Longsword" not in offers(editor, "longsword")
    assert (row_named(editor, "Longsword").origin, editor.sheet.findings) == ("Longsword", ())
    librarian.post("bring-back-library-item", "longsword")
    assert "Longsword" in offers(editor, "longsword")


def test_the_gm_saves_a_players_ability_but_only_to_a_campaign_of_their_own(librarian, editor, gm, stranger, campaign):
    ability = editor.write("<b>Bolt</b>: Blast 4d6")
    url = reverse("save-to-library", args=[editor.character.pk])
    assert url in librarian.client.get(editor.character.get_absolute_url()).content.decode()
    theirs = create_campaign(stranger, "Theirs", NAROSIA.rules)
    join(theirs, gm)
    librarian.client.post(url, {"ability": ability, "campaign": theirs.pk})
    assert theirs.library.count() == len(every_starter())
    page = librarian.client.post(url, {"ability": ability, "campaign": campaign.pk}, follow=True)
    assert "<b>Bolt</b> 20 points" in text_of(page)
    assert "<b>Bolt" not in page.content.decode()


def test_saving_a_copy_of_a_starter_entry_neither_replaces_it_nor_makes_it_official(librarian, editor, campaign):
    editor.do("take", item="longsword")
    sword = row_named(editor, "Longsword").id
    url, saved = reverse("save-to-library", args=[editor.character.pk]), {"ability": sword, "campaign": campaign.pk}
    assert "1 there already" in text_of(librarian.client.post(url, saved, follow=True))
    editor.set(sword, "levels", 2)
    librarian.client.post(url, saved)
    *starter, new = librarian.items.values()
    assert (tuple(starter), new.id, new.unofficial) == (starter_library(), "longsword-2", True)


def test_a_package_deal_becomes_a_template_of_the_kind_chosen(librarian, editor):
    package = PREFAB.replace("PREFAB", "PACKAGE").encode("utf-16")
    assert "1 added" in upload(librarian, "Sunborn.hdpkg", package, kind="race")
    assert "Sunborn 20 points Sun Spear" in text_of(editor.page(step="race"))


def test_a_long_category_is_split_in_quick_start_and_paged_in_the_library(librarian, editor):
    librarian.post("library-paste", text="\n".join(f"Ray {n}: Blast 1d6" for n in range(50)), kind="spell", add="")
    categories = (editor.page(step="further", category=f"Spells {n}").context["offered"] for n in (1, 2, 3))
    assert [len(offered) for offered in categories] == [40, 40, 4]
    assert "Ray 49" in text_of(librarian.page(category="Spells", page=2))
