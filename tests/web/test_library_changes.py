"""A change to a library entry keeps whatever it does not state."""

from fractions import Fraction

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from rules.library import starter_library
from tests.cast import text_of
from tests.desk import form_on
from tests.guided import choose, pick_of, row_named
from tests.rules.making import STANDARD

STARTER = {item.id: item for item in starter_library()}
LONGSWORD = "Longsword: HKA 1d6+1; OAF (-1)"
PREFAB = """<?xml version="1.0"?><PREFAB version="6.0"><EQUIPMENT>
<LIST XMLID="GENERIC_OBJECT" ID="9" ALIAS="Swords"/>
<POWER XMLID="HKA" ID="1" PARENTID="9" BASECOST="0.0" LEVELS="2" NAME="Longsword" INPUT="PD" {}/>
<POWER XMLID="HKA" ID="2" PARENTID="9" BASECOST="0.0" LEVELS="1" NAME="Sabre" INPUT="PD"/>
</EQUIPMENT></PREFAB>"""


def import_prefab(librarian, stated=""):
    librarian.post("library-import", upload=SimpleUploadedFile("a.hdp", PREFAB.format(stated).encode()))


def take_update(editor, librarian, ref):
    editor.do("update", pick=pick_of(editor, ref).id, version=librarian.items[ref].version(STANDARD))


def gear(editor):
    return [(each.name, each.quantity) for each in editor.status.draft.build.abilities if each.section == "equipment"]


def opened(librarian, ref):
    url = librarian.url("library-item", ref)
    return form_on(librarian.client.get(url), url) | {"kind": librarian.items[ref].kind}


@pytest.mark.parametrize(
    "replace_it",
    [
        lambda librarian: librarian.change("longsword", text=LONGSWORD),
        lambda librarian: librarian.change("longsword", text="HKA 1d6+1"),
        lambda librarian: librarian.post("library-paste", text=LONGSWORD, kind="equipment", add=""),
        lambda librarian: librarian.post("new-library-item", name="Longsword", kind="equipment", text=LONGSWORD),
        import_prefab,
    ],
    ids=["change", "nameless", "paste", "new entry", "prefab"],
)
def test_a_weapon_that_is_replaced_keeps_its_price_weight_and_words(librarian, replace_it):
    replace_it(librarian)
    new, old = librarian.items["longsword"], STARTER["longsword"]
    [sword] = new.abilities
    assert (new.unofficial, new.version(STANDARD) == old.version(STANDARD)) == (False, False)
    assert (sword.name, sword.price, sword.weight_kg) == ("Longsword", 45, Fraction("1.4"))
    assert (new.summary, new.suits) == (old.summary, old.suits)


def test_what_is_stated_stands_and_a_prefabs_heading_describes_only_a_new_entry(librarian):
    import_prefab(librarian, 'PRICE="70"')
    assert (librarian.items["longsword"].price(STANDARD), librarian.items["sabre"].summary) == (70, "Swords")
    librarian.change("longsword", text=LONGSWORD, price="")
    assert librarian.items["longsword"].price(STANDARD) == 0


def test_pasting_the_same_weapon_again_adds_nothing(librarian):
    librarian.post("library-paste", text=LONGSWORD, kind="equipment", add="")
    assert "1 there already" in text_of(librarian.post("library-paste", text=LONGSWORD, kind="equipment", add=""))


def test_each_piece_of_a_kit_keeps_its_price_and_its_holders_quantity(librarian, editor):
    librarian.post("new-library-item", name="Kit", kind="equipment", text="Knife: HKA 1d6\nClub: HA 2d6")
    workbench = librarian.open("kit")
    workbench.set(row_named(workbench, "Knife").id, "price", 7)
    librarian.post("close-library-item", "kit")
    librarian.change("kit", text="Club: HA 3d6\nKnife: HKA 2d6")
    assert [(each.name, each.price) for each in librarian.items["kit"].abilities] == [("Club", 0), ("Knife", 7)]

    editor.do("take", item="kit")
    editor.set(row_named(editor, "Knife").id, "quantity", 3)
    workbench = librarian.open("kit")
    workbench.set(row_named(workbench, "Knife").id, "name", "Dirk")
    librarian.post("close-library-item", "kit")
    take_update(editor, librarian, "kit")
    assert gear(editor) == [("Club", 1), ("Dirk", 3)]


@pytest.mark.parametrize("ref", ["longsword", "rapier", "essence-dart", "combat-luck", "melee-master-1"])
def test_a_renamed_entry_is_bought_under_its_new_name(librarian, editor, ref):
    librarian.change(ref, name="Widow’s Gift")
    editor.do("take", item=ref)
    row = row_named(editor, "Widow’s Gift")
    assert row.cost == STARTER[ref].points(editor.status.draft.rules)


def test_an_entry_that_gives_something_of_another_name_gives_the_same_after_a_rename(librarian):
    librarian.change("monster-lore", name="Beast Lore")
    assert librarian.items["monster-lore"].version(STANDARD) == STARTER["monster-lore"].version(STANDARD)


def test_holders_keep_their_quantity_through_renames_and_a_new_write_up(librarian, editor):
    editor.do("take", item="dagger")
    editor.set(row_named(editor, "Dagger").id, "quantity", 3)
    librarian.change("dagger", name="Dirk")
    assert "Whoever has it is offered the update" in text_of(librarian.change("dagger", name="Poniard"))
    assert gear(editor) == [("Dagger", 3)]
    take_update(editor, librarian, "dagger")
    assert gear(editor) == [("Poniard", 3)]
    librarian.change("dagger", text="Dart: RKA 1d6")
    take_update(editor, librarian, "dagger")
    assert (gear(editor), librarian.items["dagger"].name) == ([("Dart", 3)], "Dart")


def test_renaming_back_offers_no_update(librarian):
    librarian.change("dagger", name="Dirk")
    librarian.change("dagger", name="Dagger")
    assert librarian.items["dagger"] == STARTER["dagger"]


def test_what_suits_a_renamed_archetype_still_suits_whoever_took_it(librarian, editor):
    choose(editor, "shaper")
    librarian.change("shaper", name="Mage")
    assert librarian.items["essence-dart"].suits == ("Mage",)
    offered = editor.page(step="further", category="Spells").context["offered"]
    assert next(each.card.suited for each in offered if each.card.item.id == "essence-dart") == ("Mage",)
    assert "1 replaced" in text_of(
        librarian.post("library-paste", text="Essence Dart: Blast 2d6", kind="spell", add="")
    )


def test_two_gms_who_change_different_fields_both_keep_their_change(librarian):
    second = opened(librarian, "longsword")
    librarian.change("longsword", name="Arming Sword", price="60 silver")
    librarian.post("library-item", "longsword", **second | {"summary": "Knightly.", "weight_kg": "2"})
    item = librarian.items["longsword"]
    assert (item.name, item.price(STANDARD), item.summary, item.abilities[0].weight_kg) == (
        "Arming Sword",
        60,
        "Knightly.",
        2,
    )


@pytest.mark.parametrize(
    ("first", "second", "told"),
    [
        ({"price": "60 silver"}, {"price": "70 silver"}, "it was changed to “60 silver”"),
        ({"text": "HKA 2d6"}, {"text": "HKA 3d6"}, "what the entry gives was changed"),
    ],
)
def test_a_gm_is_told_before_undoing_anothers_change(librarian, first, second, told):
    form, url = opened(librarian, "longsword"), librarian.url("library-item", "longsword")
    librarian.change("longsword", **first, summary="Knightly.")
    theirs = librarian.items["longsword"]
    warned = librarian.client.post(url, form | second)
    assert (told in text_of(warned), librarian.items["longsword"]) == (True, theirs)
    librarian.client.post(url, form_on(warned, url) | {"kind": "equipment"})
    item = librarian.items["longsword"]
    assert (item.version(STANDARD) == theirs.version(STANDARD), item.summary) == (False, "Knightly.")


def test_work_in_the_editor_is_not_discarded_by_a_form_or_a_paste_that_did_not_know_of_it(librarian):
    form = opened(librarian, "longsword")
    workbench = librarian.open("longsword")
    workbench.set(row_named(workbench, "Longsword").id, "levels", 3)
    assert "worked on in the editor" in text_of(librarian.post("library-item", "longsword", **form | {"name": "Brand"}))
    assert "1 added" in text_of(librarian.post("library-paste", text=LONGSWORD, kind="equipment", add=""))
    librarian.post("close-library-item", "longsword")
    assert librarian.items["longsword"].abilities[0].levels == 3
