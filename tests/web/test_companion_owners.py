"""What becomes of a companion when the library, the treasure, a revision or a second GM changes its owner."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from builder.models import Character, PasteWorkbench
from builder.operations.campaigns import join, set_role
from builder.operations.characters import create_character
from rules.build import Build, Profile
from rules.campaign.fresh_builds import fresh_build
from rules.effects.equipment import silver_in
from rules.formats import native
from rules.formats.file import CharacterFile
from tests.cast import Editor, text_of
from tests.companions import build_sheet, follower
from tests.guided import pick_of, row_named
from tests.party import Treasurer
from tests.web.test_library_changes import take_update

WOLF, BEAR = "Wolf: Summon 50-point wolf", "Bear: Summon 100-point bear"


def paid_by(editor):
    return {each.name: editor.row(each.ability).title for each in editor.sheet.companions}


def silver(editor):
    return silver_in(editor.status.draft.build.profile.purse)


def with_a_sheet(editor, librarian, kind, text, paying):
    librarian.post("new-library-item", name="Calling", kind=kind, text=text)
    editor.do("choose" if kind == "race" else "take", item="calling")
    return build_sheet(editor, row_named(editor, paying).id, "Fang")


def test_giving_up_a_template_keeps_an_ability_that_has_a_sheet(editor, librarian):
    with_a_sheet(editor, librarian, "race", f"{WOLF}\n{BEAR}", "Wolf")
    editor.do("give-up", pick=pick_of(editor, "calling").id)
    assert (paid_by(editor), editor.sheet.points.spent) == ({"Fang": "Wolf"}, 10)


def test_an_update_that_drops_an_ability_with_a_sheet_keeps_it(editor, librarian):
    with_a_sheet(editor, librarian, "race", f"{WOLF}\n{BEAR}", "Wolf")
    librarian.change("calling", text=f"{BEAR}\nStealth")
    assert "Takes away" not in text_of(editor.page())
    take_update(editor, librarian, "calling")
    assert paid_by(editor) == {"Fang": "Wolf"}


def test_a_sheet_follows_its_slot_when_an_update_moves_that(editor, librarian):
    pool = "Beasts: Multipower, 30-point reserve\n1f 1) {}\n2f 2) {}"
    with_a_sheet(editor, librarian, "race", pool.format(WOLF, BEAR), "Wolf")
    librarian.change("calling", text=pool.format(BEAR, WOLF))
    take_update(editor, librarian, "calling")
    assert paid_by(editor) == {"Fang": "Wolf"}
    editor.do("undo")
    assert paid_by(editor) == {"Fang": "Wolf"}


def test_an_update_that_ends_the_summon_says_that_the_sheet_goes(editor, librarian):
    with_a_sheet(editor, librarian, "spell", WOLF, "Wolf")
    librarian.change("calling", text="Wolf: Blast 2d6")
    assert "You would lose the sheet of Fang." in text_of(editor.page())
    take_update(editor, librarian, "calling")
    assert paid_by(editor) == {}
    editor.do("undo")
    assert paid_by(editor) == {"Fang": "Wolf"}


def test_equipment_that_has_a_sheet_does_not_change_hands_without_it(editor, librarian, campaign):
    with_a_sheet(editor, librarian, "equipment", WOLF, "Wolf")
    said = Treasurer(editor.client, campaign).pass_piece(editor.character, "Wolf", None)
    assert "That would lose the sheet of Fang" in said
    assert paid_by(editor) == {"Fang": "Wolf"}


def test_restoring_a_revision_does_not_refund_a_companions_gear_twice(editor, own):
    _, squire = follower(editor)
    editor.do("pay", field="start")
    start = silver(editor)
    squire.do("take", item="dagger")
    editor.do("submit")
    for _ in range(2):
        squire.do("give-up", pick=pick_of(squire, "dagger").id)
        assert silver(editor) == start
        own.post("restore", 1)


def test_a_form_that_starts_from_its_owner_does_not_pay_for_the_owners_owl_again(editor):
    follower(editor)
    editor.write(WOLF)
    form = build_sheet(editor, editor.add("multiform"), start="owner")
    assert (form.sheet.points.spent, row_named(form, "Wolf").cost) == (10, 10)


def test_the_stat_block_of_each_follows_its_owners(editor, own):
    follower(editor)[1].set_values(DEX=15)
    page = text_of(own.get("stat-block"))
    assert page.index("Wren (") < page.index("Owl (10 ") < page.index("DEX 15")


def test_a_paste_on_its_workbench_is_added_to_it_alone(editor):
    perk, owl = follower(editor)
    address, text = reverse("paste", args=[owl.character.pk]), {"text": "Flight 10m"}
    ((_, box),) = owl.client.post(address, text).context["previews"]
    owl.client.post(address, text | {"edit": box.mark})
    assert "Flight" in text_of(Editor(owl.client, PasteWorkbench.objects.get()).page())
    owl.client.post(reverse("close-paste", args=[owl.character.pk]))
    assert (owl.sheet.points.spent, editor.sheet.points.spent) == (10, 10)
    editor.arrange(perk, "remove")
    assert Editor(owl.client, PasteWorkbench.objects.get()).page().status_code == 404


def test_one_gms_undo_never_takes_anothers_work_on_an_npcs_companion(gm, stranger, campaign, signed_in):
    join(campaign, stranger)
    set_role(campaign, stranger, gm, is_gm=True)
    file = CharacterFile(build=Build(profile=Profile(name="Witch")))
    first = Editor(signed_in(gm), create_character(gm, file, campaign, kind=Character.Kind.NPC))
    perk, cat = follower(first, "Cat")
    second = Editor(signed_in(stranger), cat.character)
    second.set_values(DEX=15)
    assert "changed again since" in text_of(first.post("undo"))
    first.arrange(perk, "remove")
    first.do("undo")
    assert cat.characteristic("DEX").own == 15
    second.do("undo")
    assert cat.characteristic("DEX").own == 10


def a_thing(kind, campaign):
    return CharacterFile(build=fresh_build(kind, campaign.rules, "Gull"), rules=campaign.rules)


def imported(client, file, campaign):
    upload = SimpleUploadedFile("gull.json", native.write(file))
    return text_of(client.post(reverse("import"), {"uploads": [upload], "campaign": campaign.pk}, follow=True))


@pytest.mark.parametrize(("kind", "perk"), [("vehicle", "Vehicles & Bases"), ("ai", "Follower")])
def test_a_players_vehicle_or_computer_is_no_hero(editor, player, campaign, kind, perk):
    file, way = a_thing(kind, campaign), f"cannot be a hero of a campaign. Give a hero the {perk} Perk"
    assert way in imported(editor.client, file, campaign)
    lone = create_character(player, file)
    assert way in text_of(
        editor.client.post(reverse("bring-in", args=[campaign.pk]), {"character": lone.pk}, follow=True)
    )
    assert list(campaign.characters.all()) == [editor.character]


def test_a_gms_goes_among_the_npcs_and_an_automaton_can_be_played(editor, desk, campaign):
    assert "As a base, it goes among the NPCs." in imported(desk.client, a_thing("base", campaign), campaign)
    imported(editor.client, a_thing("automaton", campaign), campaign)
    assert [each.kind for each in campaign.characters.filter(name="Gull").order_by("pk")] == ["npc", "player"]
