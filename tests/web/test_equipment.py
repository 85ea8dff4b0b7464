from fractions import Fraction
from operator import is_

import pytest
from django.urls import reverse

from builder.operations.campaign_rules import change_rules
from builder.queries.drafts import drafts_in_force
from rules.campaign import Cap
from rules.core.fields import RefusedError
from rules.effects.equipment.coins import read_coins, silver_in
from rules.sheet.wording import load_text, purse_text
from tests.cast import text_of
from tests.guided import Librarian, row_named
from tests.rules.making import STANDARD


def buy(editor, *items):
    for item in items:
        editor.do("take", item=item)


def test_buying_spends_the_starting_silver_once(editor):
    assert "Take 250 silver to start" in text_of(editor.page(section="equipment"))
    buy(editor, "longsword", "torch", "torch")
    assert (purse_text(editor.sheet), editor.sheet.points.spent, editor.sheet.findings) == (
        "204 silver, 8 copper",
        0,
        (),
    )
    assert "silver to start" not in text_of(editor.page(section="equipment"))
    editor.set("", "purse.silver", 0)
    editor.set("", "purse.copper", 0)
    assert "the purse holds 0 silver" in text_of(editor.post("take", item="torch"))


@pytest.mark.parametrize(
    ("typed", "silver"),
    [
        ("12", 12),
        (" 2½ ", Fraction(5, 2)),
        ("3 Gold, 5 copper", Fraction(61, 2)),
        ("1gp and 2sp", 12),
        ("1,200 silver", 1200),
        ("5 iron bits", Fraction(1, 20)),
    ],
)
def test_a_sum_is_read_as_people_write_it(typed, silver):
    assert silver_in(read_coins(typed)) == silver


@pytest.mark.parametrize("typed", ["", "-3", "gold", "3 ducats", "3 goats", "1/0", "9" * 200])
def test_what_is_no_sum_is_refused(typed):
    with pytest.raises(RefusedError):
        read_coins(typed)


def test_coins_quantities_keeping_and_plain_gear_need_no_approval_but_a_weapon_does(editor, desk):
    buy(editor, "mail-shirt", "throwing-knife", "torch")
    editor.do("submit")
    desk.approve(1)
    editor.set("", "purse.gold", 3)
    editor.do("pay", field="spend", value="2 silver")
    editor.do("keep", ability=row_named(editor, "Mail Shirt").id, keeping="stowed")
    editor.do("count", ability=row_named(editor, "Throwing Knife").id, by=1)
    editor.do("count", ability=row_named(editor, "Torch").id, by=-1)
    buy(editor, "backpack")
    assert (editor.status.label, load_text(editor.sheet.load)) == ("Approved", "1 kg")
    buy(editor, "dagger")
    assert editor.status.label == "Changed since approval"


def test_the_pages_show_the_load_the_armour_and_a_weapon_in_these_hands(editor):
    buy(editor, "mail-shirt", "longsword")
    editor.set("", "patron", "Droth")
    sheet = text_of(editor.client.get(editor.character.get_absolute_url()))
    for page in (sheet, text_of(editor.page(section="equipment"))):
        assert "Purse 115 silver" in page
        assert "Load 10.4 kg -1 DCV and DEX rolls" in page
        assert "Patron Droth" in page
        assert "Weapon Familiarity" in page
    assert "Armour by Hit Location" in sheet
    assert "on 3d6 7 (5 resistant) 7 (5 resistant)" in sheet


def test_the_gms_equipment_is_vouched_for_in_every_version_until_the_player_edits_it(editor, signed_in, gm, campaign):
    librarian = Librarian(signed_in(gm), campaign)
    buy(editor, "dagger")
    librarian.change("dagger", text="HKA 1d6; OAF (-1)", price="1 gold")
    assert (librarian.items["dagger"].price(STANDARD), librarian.items["dagger"].abilities[0].weight_kg) == (
        10,
        Fraction(2, 5),
    )
    buy(editor, "dagger")
    old, new = editor.sheet.part("equipment").rows
    assert (new.name, editor.sheet.findings) == ("Dagger", ())
    editor.set(old.id, "levels", 2)
    assert {finding.abilities for finding in editor.sheet.findings} == {(old.id,)}


def test_an_edit_leaves_the_equipment_the_same_objects_and_reads_no_library(editor, django_assert_num_queries):
    buy(editor, "longsword", "kite-shield")
    editor.write("Stick: HA 2d6", "equipment")
    before = editor.status.draft.build.abilities[-3:]
    editor.set_values(STR=12)
    character = editor.status.character
    with django_assert_num_queries(2):  # the abilities and the ledger
        after = drafts_in_force([character])[character.pk].build.abilities[-3:]
    assert all(map(is_, before, after))


def test_a_gift_can_be_used_up_but_not_multiplied(editor, desk):
    gift = desk.grant("Draught: Healing BODY 2d6", equipment="on")
    assert editor.post("count", ability=gift, by=1).status_code == 422
    editor.do("keep", ability=gift, keeping="stowed")
    assert editor.status.draft.build.abilities[-1].granted


def test_what_an_attack_works_against_is_a_choice(editor):
    blast = editor.add("blast")
    editor.set(blast, "defense", "pd")
    assert '<option value="pd" selected>' in editor.page(open=blast).content.decode()
    assert editor.post("change", ability=blast, field="defense", value="cheese").status_code == 422


def test_a_character_that_leaves_keeps_its_costs_and_loses_the_caps(editor, campaign):
    change_rules(campaign, {"maxima": {"str": 20}, "banned": ("blast",)})
    editor.set_values(STR=25)
    editor.add("blast")
    assert len(editor.sheet.findings) == 2
    editor.client.post(reverse("take-out", args=[editor.character.pk]))
    assert (editor.characteristic("STR").cost, editor.sheet.findings) == (20, ())
    assert editor.status.draft.rules.cap_primary == Cap()
