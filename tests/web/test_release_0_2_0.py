"""A full site that release 0.2.0 stored opens whole. expected.json holds what that release showed of it."""

import json
from itertools import takewhile
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.urls import reverse

from builder.models import Campaign, Character, Revision, User
from builder.models.library import LibraryItem
from builder.queries.libraries import item_in
from builder.storage.rows import load_drafts
from rules.build import walk
from rules.formats.guessing import with_guesses
from rules.sheet.wording import purse_text
from tests import fixtures
from tests.cast import Editor, text_of
from tests.desk import Desk, form_on
from tests.guided import Librarian, row_named
from tests.rules.making import STANDARD
from tests.table import Seat

FOLDER = Path(fixtures.__file__).with_name("full-0.2.0")
EXPECTED = json.loads((FOLDER / "expected.json").read_text(encoding="utf-8"))
CHARACTERS, TABLE = EXPECTED["characters"], EXPECTED["table"]
LIVE = [name for name, each in CHARACTERS.items() if not each["deleted"]]
GM_OF = {"The Salt Road": "gm", "The Plain Table": "second-gm"}

pytestmark = pytest.mark.django_db


@pytest.fixture(scope="module", autouse=True)
def _restored(django_db_setup, django_db_blocker):
    """Once, as it is slow. What each test changes is rolled back."""
    with django_db_blocker.unblock():
        call_command("restore", FOLDER / "site.narosia")
    yield
    with django_db_blocker.unblock():
        call_command("flush", interactive=False)


@pytest.fixture
def client_of(signed_in):
    return lambda username: signed_in(User.objects.get(username=username))


@pytest.fixture
def editor_of(client_of):
    return lambda name: Editor(client_of(CHARACTERS[name]["owner"]), stored(name))


@pytest.fixture
def salt_road():
    return Campaign.objects.get(name="The Salt Road")


@pytest.fixture
def seat_of(client_of, salt_road):
    return lambda username: Seat(client_of(username), User.objects.get(username=username), salt_road)


def stored(name):
    return Character.objects.get(pk=CHARACTERS[name]["id"])


def assert_figures(sheet, expected):
    points = sheet.points
    spent, available, *others = expected["points"]
    assert [points.spent, points.complications, points.experience] == [spent, *others]
    assert points.available == (spent if expected.get("status") == "NPC" else available)  # an NPC had a budget then
    assert purse_text(sheet) == expected["purse"]
    costs = [(row.id, row.active, row.cost) for row in sheet.rows() if row.id in expected["costs"]]
    assert costs == [(ref, active, cost) for ref, (_, active, cost) in expected["costs"].items()]


def assert_all_open(client, urls):
    assert {url: client.get(url).status_code for url in urls} == dict.fromkeys(urls, 200)


@pytest.mark.parametrize("name", CHARACTERS)
def test_a_character_and_its_revisions_have_the_same_points_costs_and_status(editor_of, name):
    editor, expected = editor_of(name), CHARACTERS[name]
    assert editor.status.label == expected["status"]
    assert_figures(editor.sheet, expected)
    revisions = editor.character.revisions.order_by("number")
    for revision, shown in zip(revisions, expected["revisions"], strict=True):
        assert (revision.number, revision.state) == (shown["number"], shown["state"])
        assert_figures(revision.sheet, shown)
    ledger = [[each.points, each.reason, each.write_up, each.state] for each in editor.character.ledger.all()]
    assert ledger == expected["ledger"]
    assert [each.text for each in editor.character.comments.all()] == expected["comments"]


@pytest.mark.parametrize("name", LIVE)
def test_every_page_of_a_character_opens_for_its_player_and_its_gm(client_of, name):
    expected = CHARACTERS[name]
    pk = expected["id"]
    pages = ("sheet", "review", "ledger", "compare", "stat-block", "play", "odds")
    urls = [reverse(page, args=[pk]) for page in (*pages, "export-json", "export-hdc")]
    for revision in expected["revisions"]:
        urls.append(reverse("revision", args=[pk, revision["number"]]))
        urls.append(f"{reverse('compare', args=[pk])}?from={revision['number']}")
    owners = [reverse(page, args=[pk]) for page in ("editor", "history")]
    assert_all_open(client_of(expected["owner"]), [*urls, *owners])
    if expected["campaign"]:
        assert_all_open(client_of(GM_OF[expected["campaign"]]), urls)


@pytest.mark.parametrize("name", ["Brannoch Bellfounder", "Iselle of the Lamp"])
def test_every_ability_of_the_richest_characters_opens_in_the_editor(editor_of, name):
    editor = editor_of(name)
    url = reverse("editor", args=[editor.character.pk])
    urls = [f"{url}?open={ref}" for ref in (*CHARACTERS[name]["costs"], *CHARACTERS[name]["switched off"])]
    assert_all_open(editor.client, [*urls, f"{url}?section=about"])


@pytest.mark.parametrize("name", GM_OF)
def test_every_page_of_a_campaign_opens_for_its_gm_and_a_player(client_of, name):
    pk = EXPECTED["campaigns"][name]["id"]
    urls = ["/", *(reverse(page, args=[pk]) for page in ("campaign", "library", "table", "table-log"))]
    gms = [reverse(page, args=[pk]) for page in ("campaign-rules", "party", "award-party", "quick-start-steps")]
    assert_all_open(client_of("player"), [*urls, reverse("download-data")])
    assert_all_open(client_of(GM_OF[name]), [*urls, *gms])


def test_the_rules_are_as_the_gms_set_them_even_where_nothing_was_stored(client_of):
    def assert_rules(name, **expected):
        url = reverse("campaign-rules", args=[EXPECTED["campaigns"][name]["id"]])
        form = form_on(client_of(GM_OF[name]).get(url), url)
        assert {field: form.get(field, "").strip() for field in expected} == expected

    usual = {"total_points": "150", "matching_complications": "50", "str_per_end": "5", "armour_counts": "on"}
    assert_rules("The Plain Table", **usual, cap_dc_limit="", most_per_complication="", roll_high="", cards="")
    assert_rules(
        "The Salt Road",
        **usual,
        cap_dc_limit="8",
        cap_dc_rise="1",
        cap_dc_every="25",
        banned="Teleportation, Duplication",
        house_rules="Nobody swims in mail.\nA natural 3 earns a card — even the GM’s.",
        roll_high="on",
        cards="on",
    )


def test_the_sheets_print(client_of, salt_road):
    gm, brannoch, iselle = client_of("gm"), stored("Brannoch Bellfounder").pk, stored("Iselle of the Lamp").pk
    responses = [
        gm.get(reverse("party-pdf", args=[salt_road.pk])),
        gm.get(reverse("gm-sheet-pdf", args=[salt_road.pk])),
        gm.get(reverse("revision-pdf", args=[brannoch, 3]), {"edition": "gm"}),
        gm.get(reverse("revision-pdf", args=[iselle, 1]), {"cards": "on"}),
        client_of("loner").get(reverse("pdf", args=[stored("Sable").pk])),
    ]
    assert [response.content[:5] for response in responses] == [b"%PDF-"] * len(responses)


def test_the_share_link_shows_the_sheet_and_the_portrait(client):
    token = stored("Brannoch Bellfounder").share_token
    assert "Then he carried a sword <for pay> & hated it." in text_of(client.get(reverse("shared", args=[token])))
    assert client.get(reverse("shared-portrait", args=[token])).content[:2] == b"\xff\xd8"


def test_unread_news_is_still_on_the_home_page(client_of):
    assert "second-gm commented on Iselle of the Lamp" in text_of(client_of("second-player").get("/"))


def test_a_deleted_character_can_be_brought_back(editor_of):
    fenn = editor_of("Fenn the Forgotten")
    fenn.post("bring-back")
    assert "Acting" in text_of(fenn.client.get(reverse("sheet", args=[fenn.character.pk])))


def test_a_revision_that_waited_under_older_rules_can_be_priced_again_and_approved(client_of, editor_of):
    maren = editor_of("Maren")
    desk = Desk(client_of("gm"), maren.character)
    assert "Since this was submitted" in text_of(desk.get("review"))
    desk.post("price-again", 2)
    desk.approve(3)
    assert maren.status.label == "Approved"
    assert_figures(maren.status.approved.sheet, CHARACTERS["Maren"])


def test_restoring_the_approved_revision_makes_a_changed_character_approved_again(editor_of):
    tamsin = editor_of("Tamsin Reedwalker")
    Desk(tamsin.client, tamsin.character).post("restore", 1)
    assert tamsin.status.label == "Approved"


def test_experience_that_was_asked_for_can_be_accepted(client_of, editor_of):
    hob = editor_of("Hob")
    Desk(client_of("second-gm"), hob.character).post("accept-experience", hob.character.ledger.get().pk)
    assert hob.sheet.points.experience == 9


@pytest.mark.parametrize("name", [name for name in LIVE if CHARACTERS[name]["history"]["undo"]])
def test_the_history_winds_back_and_forward_again(editor_of, name):
    editor, expected = editor_of(name), CHARACTERS[name]

    def press(button):
        editor.do(button)
        sheet = editor.sheet
        return [
            sheet.points.spent,
            sheet.points.available,
            purse_text(sheet),
            sheet.profile.name,
            len(sheet.profile.picks),
        ]

    before = editor.status.draft
    redo = expected["history"]["redo"]

    def shown(step):
        spent, available, *others = step[2:]
        return [spent, spent if expected["status"] == "NPC" else available, *others]

    def is_the_owners(step):
        """Not a GM's step, nor experience set before a campaign took that over."""
        return step[1] == expected["owner"] and not (expected["campaign"] and step[0].startswith("Experience:"))

    undo = list(takewhile(is_the_owners, expected["history"]["undo"]))
    assert [press("redo") for _ in redo] == list(map(shown, redo))
    assert [press("undo") for _ in undo] == list(map(shown, undo))
    for _ in range(len(undo) - len(redo)):
        editor.do("redo")
    assert editor.status.draft == before
    assert editor.status.label == expected["status"]


def test_a_half_finished_quick_start_can_be_finished(editor_of):
    linnet = editor_of("Linnet")
    assert "Resume Quick Start" in text_of(linnet.client.get("/"))
    assert "Stealth, which you have already: 3 points back" in text_of(linnet.page(step="archetype"))
    linnet.do("surprise")
    sheet = linnet.sheet
    assert {"Loriya", "Elori", "Rogue"} < {trait.value for trait in sheet.traits}
    assert [row.origin for row in sheet.rows() if row.key == "stealth"] == ["Loriya"]
    assert (sheet.points.spent, sheet.points.complications) == (150, 50)
    assert "Waiting for approval" in text_of(linnet.do("submit", showing="step=finish"))


def test_an_update_from_the_library_is_still_on_offer_and_can_be_taken(client_of, editor_of, salt_road):
    corin, valiant = editor_of("Corin"), Librarian(client_of("gm"), salt_road).items["valiant"]
    assert "Take the update" in text_of(corin.page())
    pick = next(pick for pick in corin.sheet.profile.picks if pick.item == "valiant")
    assert "Take the update" not in text_of(corin.do("update", pick=pick.id, version=valiant.version(STANDARD)))
    assert {"oratory", "teamwork"} < {row.key for row in corin.sheet.rows()}


def assert_library(librarian):
    items, rules = librarian.items.values(), librarian.campaign.rules
    held = [[item.name, item.kind, item.points(rules), str(item.price(STANDARD))] for item in items]
    assert [each for each in EXPECTED["library"]["own and changed"].values() if each not in held] == []
    assert len(held) == EXPECTED["library"]["entries"]


def test_the_library_has_its_own_changed_renamed_and_removed_entries(client_of, salt_road):
    librarian = Librarian(client_of("gm"), salt_road)
    assert_library(librarian)
    assert not librarian.items.keys() & set(EXPECTED["library"]["removed"])
    librarian.post("bring-back-library-item", "minstrel")
    assert librarian.items["minstrel"].name == "Minstrel"


def test_the_open_library_workbench_can_be_saved(client_of, salt_road):
    librarian, expected = Librarian(client_of("second-gm"), salt_road), EXPECTED["workbenches"]["library"]
    assert "Stealth" in text_of(librarian.client.get(reverse("editor", args=[expected["id"]])))
    librarian.post("close-library-item", "marsh-born")
    assert librarian.items["marsh-born"].points(salt_road.rules) == expected["points"][0]


def test_the_pasted_write_ups_can_be_added_as_they_were_edited(editor_of):
    iselle, expected = editor_of("Iselle of the Lamp"), EXPECTED["workbenches"]["paste"]
    assert "Tide Lash" in text_of(iselle.client.get(reverse("editor", args=[expected["id"]])))
    iselle.client.post(reverse("close-paste", args=[iselle.character.pk]))
    assert row_named(iselle, "Tide Lash").active == 30
    assert iselle.sheet.points.spent == CHARACTERS["Iselle of the Lamp"]["points"][0] + expected["points"][0]


def phase_of(fight):
    return fight[fight.current].name if fight.current else None


def test_the_fight_stands_where_it_stood(seat_of):
    fight, expected = seat_of("gm").scene.fight, TABLE["fight"]
    assert (fight.turn, fight.segment, phase_of(fight)) == (expected["turn"], expected["segment"], expected["phase of"])
    assert [
        [who.name, who.status.stun, who.status.body, who.status.end, who.holding, sorted(who.status.supplies.values())]
        for who in fight.in_order()
    ] == expected["combatants"]


def test_the_logs_read_as_they_did(seat_of, editor_of):
    head, sable = seat_of("gm"), editor_of("Sable")
    log = text_of(head.client.get(head.url("table-log")))
    assert [line for line in TABLE["log"] if line not in log] == []
    page = text_of(sable.client.get(reverse("play", args=[sable.character.pk])))
    assert [line for line in EXPECTED["lone table"] if line not in page] == []
    assert "STUN 16 of 20" in page


def test_the_fight_goes_on_from_a_hit_that_awaited_its_damage(seat_of):
    """8 BODY and 24 STUN to the chest, against 5 PD of which 1 is Resistant."""
    head, player = seat_of("gm"), seat_of("player")
    player.do("damage", real="4 2 1", location="10")
    wrecker = head.fighter("Wrecker 3").status
    assert (wrecker.stun, wrecker.body) == (30 - 19, 10 - 7)
    player.attack("Tamsin Reedwalker", "Wrecker 1", "3")
    assert "Tamsin Reedwalker attacks Wrecker 1" in head.last.lines[0]
    head.do("drop")
    head.do("next")
    assert phase_of(head.scene.fight) == "Iselle of the Lamp"


def test_each_attack_in_the_fight_still_leaves_the_dcv_that_it_listed(seat_of):
    attacks = [(who, each) for who in seat_of("gm").scene.fight.combatants for each in who.fighter.attacks]
    assert any(each.dcv != who.fighter.dcv for who, each in attacks)
    assert all(each.stance.dcv_from(who.fighter.dcv) == each.dcv for who, each in attacks)


def test_the_fight_can_be_undone_step_by_step_to_before_it_began(seat_of):
    head = seat_of("gm")

    def undo():
        head.undo()
        fight = head.scene.fight
        everyone = [who.status for who in fight.combatants]
        return [phase_of(fight), *(sum(getattr(each, what) for each in everyone) for what in ("stun", "body", "end"))]

    assert [undo() for _ in TABLE["undo"]] == TABLE["undo"]
    assert head.scene.last_step() is None


def test_the_hands_are_as_dealt_and_a_renamed_card_can_be_played(seat_of):
    head = seat_of("gm")

    def hands():
        night = head.scene.night
        return {User.objects.get(pk=pk).username: [card.key for card in hand.cards] for pk, hand in night.hands.items()}

    assert hands() == TABLE["hands"]
    head.do("play-story", card="cavalry.success")
    assert "gm plays “The tide turns”" in seat_of("player").sees()
    drawn = TABLE["hands"]["third-player"]
    seat_of("third-player").do("discard", card=drawn[:2])
    assert (hands()["gm"], hands()["third-player"]) == (["a-clue.wake-up", "getaway.wake-up"], drawn[2:])


@pytest.mark.parametrize("name", EXPECTED["files"])
def test_a_native_file_imports_with_the_same_costs(client_of, name):
    client = client_of("loner")
    client.post(reverse("import"), {"uploads": [SimpleUploadedFile(name, (FOLDER / name).read_bytes())]}, follow=True)
    imported = Character.objects.latest("pk")
    assert imported.pk not in [each["id"] for each in CHARACTERS.values()]
    assert_figures(Editor(client, imported).sheet, EXPECTED["files"][name])


def test_the_library_file_imports_into_another_campaign(client_of):
    librarian = Librarian(client_of("second-gm"), Campaign.objects.get(name="The Plain Table"))
    librarian.post("remove-unofficial")
    librarian.post("library-import", upload=SimpleUploadedFile("library.json", (FOLDER / "library.json").read_bytes()))
    assert_library(librarian)


@pytest.mark.parametrize("name", ["Iselle of the Lamp", "Tamsin Reedwalker", "Garrick", "Sable from HERO Designer"])
def test_what_was_waived_is_still_waived(editor_of, name):
    assert [each.what for each in editor_of(name).status.findings.waived] == CHARACTERS[name]["waived"]


def test_a_waiver_of_the_best_attack_goes_to_that_attack_alone(editor_of, client_of):
    findings = editor_of("Oswin").status.findings
    assert [each.what for each in findings.waived] == ["Holy Fire can reach 10 DC, over the cap of 8"]
    assert [each.what for each in findings.open] == ["Gut Ripper can reach 10 DC, over the cap of 8"]
    assert "1 open, 1 waived" in text_of(Desk(client_of("gm"), stored("Oswin")).get("review"))


def test_the_waivers_of_a_swordsman_go_to_his_sword_and_his_dodge(editor_of):
    waived = [each.what for each in editor_of("Brannoch Bellfounder").status.findings.waived]
    assert [what for what in waived if "OCV" in what and "Longsword" not in what] == []
    for words in ("STR is 23", "PD is 13", "(Longsword", "DCV can reach", "Longsword with Martial Strike can reach"):
        assert any(words in what for what in waived), words


@pytest.mark.parametrize(("name", "bought"), [("Maren", "Death Ray: Blast 9d6"), ("Tamsin Reedwalker", "Flight 20m")])
def test_a_waiver_whose_breach_had_gone_covers_no_other(editor_of, name, bought):
    editor = editor_of(name)
    before = editor.status.findings
    editor.write(bought)
    after = editor.status.findings
    assert (after.waived, len(after.open) > len(before.open)) == (before.waived, True)


def test_the_upgrade_leaves_nothing_to_guess():
    builds = [draft.build for draft in load_drafts(Character.objects.all()).values()]
    builds += [revision.build for revision in Revision.objects.all()]
    kept = [each.abilities for each in (*builds, *map(item_in, LibraryItem.objects.all()))]
    for field in ("weapon_group", "locations", "silver_source", "adjusts", "damage_kinds"):
        assert any(getattr(each, field) for abilities in kept for each in walk(abilities)), field
    assert [abilities for abilities in kept if with_guesses(abilities, STANDARD) != abilities] == []
