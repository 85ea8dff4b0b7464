"""Experience and gifts, and every way in which a player might get points unseen."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection
from django.urls import reverse

from builder.models import Character, LedgerEntry
from builder.operations import approval, ledger
from builder.operations.characters import create_character
from rules.build import Build, Profile
from rules.core.fields import RefusedError
from rules.formats.file import CharacterFile
from rules.sheet.wording import value_text
from tests.cast import Editor, text_of
from tests.desk import Desk, import_into

SWORD = "Sword: Killing Attack - Hand-To-Hand 1d6; OAF (-1)"


def test_experience_is_the_sum_of_awards_and_corrections(desk, own, editor):
    desk.award(5, "The ford", day="2024-03-01")
    desk.award(-2, "Counted twice")
    assert editor.sheet.points.available == 103
    page = text_of(own.get("ledger"))
    assert "+5 The ford 1 Mar 2024, gm · 5 in all" in page
    assert "-2 Counted twice" in page


@pytest.mark.parametrize(
    "values", [{"points": 0}, {"points": "many"}, {"points": 10**9}, {"reason": " "}, {"day": "x"}]
)
def test_a_bad_award_is_refused(desk, values):
    assert desk.award(**{"points": 1} | values).context["award_form"].errors
    assert not LedgerEntry.objects.exists()


def test_a_party_award_reaches_those_chosen_once_however_often_it_is_sent(desk, campaign, fellow, character):
    others = [create_character(fellow, CharacterFile(build=Build(profile=Profile(name=n))), campaign) for n in "AB"]
    form = {"points": 3, "reason": "The ford", "token": "once", "characters": [character.pk, others[0].pk]}
    for _ in range(2):
        desk.client.post(reverse("award-party", args=[campaign.pk]), form)
    assert [Editor(None, each).sheet.points.experience for each in (character, *others)] == [3, 3, 0]


def test_a_party_award_that_one_cannot_take_reaches_nobody(gm, campaign, fellow, character):
    rich = create_character(fellow, CharacterFile(build=Build()), campaign)
    ledger.award([rich], gm, 100_000, "Everything")
    with pytest.raises(RefusedError, match="past 100,000"):
        ledger.award([character, rich], gm, 1, "More")
    assert not character.ledger.exists()


def test_a_player_is_told_of_points_to_spend(desk, editor):
    editor.do("submit")
    desk.approve(1)
    desk.award(4)
    assert editor.status.label == "Approved"
    assert "Wren has 104 points to spend" in text_of(editor.client.get("/"))


def test_a_gift_is_priced_as_it_is_typed_and_then_costs_nothing(desk, editor):
    assert desk.post("price-gift", text="Blast 8d6; OAF (-1)").context["previews"][0].rows[0].cost == 20
    for _ in range(2):
        gift = desk.grant("Blast 8d6; OAF (-1)\n+5 STR", token="once")
    assert (editor.sheet.points.spent, value_text(editor.characteristic("STR"))) == (0, "15")
    assert LedgerEntry.objects.count() == 2
    editor.arrange(gift, "off")
    editor.arrange(gift, "on")
    assert editor.sheet.points.spent == 0


def test_a_granted_enhancer_does_not_make_the_players_skills_free(desk, editor):
    editor.write("KS: Tides 11-")
    desk.grant("Scholar")
    assert editor.sheet.points.spent == 2


def test_a_gift_taken_back_is_paid_for_if_restore_brings_it_back(desk, own, editor):
    desk.grant("Blast 4d6")
    editor.do("submit")
    desk.post("take-back", LedgerEntry.objects.get().pk)
    assert editor.sheet.part("powers").rows == ()
    assert "has been taken back" in text_of(desk.get("review"))
    own.post("restore", 1)
    assert editor.sheet.points.spent == 20


def test_restoring_an_older_revision_keeps_later_gifts_and_experience(desk, own, editor):
    editor.do("submit")
    gift = desk.grant("Blast 4d6")
    desk.award(5)
    own.post("restore", 1)
    assert (editor.row(gift).cost, editor.sheet.points.experience) == (0, 5)


def test_a_gift_is_paid_for_while_a_list_hands_it_an_advantage(desk, editor):
    gift = desk.grant("Blast 4d6")
    editor.arrange(gift, "group")
    assert editor.sheet.points.spent == 0
    editor.modify(editor.sheet.part("powers").rows[0].id, "armor-piercing")
    assert editor.sheet.points.spent == 25


def test_granted_equipment_is_the_gms_own_but_a_duplicate_of_it_is_not(desk, editor):
    sword = desk.grant(SWORD, equipment="on")
    assert editor.sheet.findings == ()
    assert "not from the GM" in text_of(editor.arrange(sword, "duplicate"))
    assert [finding.abilities == (sword,) for finding in editor.sheet.findings] == [False]


def test_a_copy_pays_for_gifts_and_must_ask_for_experience(desk, own):
    desk.grant("Blast 4d6")
    desk.award(5)
    own.post("copy")
    copy = Editor(None, Character.objects.get(name="Wren (copy)"))
    assert (copy.sheet.points.spent, copy.sheet.points.experience) == (20, 0)
    assert "Wren (copy) asks for 5 experience" in text_of(desk.client.get("/"))


def generous_file():
    blast = {"id": "1", "section": "powers", "key": "blast", "levels": 4, "granted": True, "multiplier": "1/2"}
    sword = {"id": "2", "section": "equipment", "key": "killing-attack-hth", "levels": 1, "from_gm": True}
    rules = {"total_points": 400, "matching_complications": 0, "multipliers_allowed": True}
    build = {"experience": 30, "abilities": [blast, sword]}
    return json.dumps({"format": "narosia-character", "version": 1, "rules": rules, "build": build}).encode()


def test_a_file_brings_no_budget_switch_gift_or_experience_of_its_own(signed_in, player, campaign):
    sheet = import_into(signed_in(player), campaign, generous_file()).sheet
    assert (sheet.points.available, sheet.points.spent) == (100, 20)
    assert {finding.key for finding in sheet.findings} == {"multiplier:1", "equipment:2"}


@pytest.mark.parametrize(("answer", "experience"), [("accept-experience", 30), ("decline-experience", 0)])
def test_a_files_experience_counts_once_if_the_gm_accepts_it(signed_in, player, gm, campaign, answer, experience):
    editor = import_into(signed_in(player), campaign, generous_file())
    editor.do("submit")
    desk, entry = Desk(signed_in(gm), editor.character), campaign.ledger.get().pk
    desk.post(answer, entry)
    assert "already been answered" in text_of(desk.post("accept-experience", entry))
    assert (editor.sheet.points.experience, editor.status.waiting.points.experience) == (experience, experience)


def together(*actions):
    def run(action):
        try:
            action()
        except RefusedError:
            return "refused"
        finally:
            connection.close()
        return "done"

    with ThreadPoolExecutor(len(actions)) as pool:
        return list(pool.map(run, actions))


@pytest.mark.django_db(transaction=True)
def test_simultaneous_submissions_awards_and_decisions_each_land_once(gm, character):
    submit, award = (lambda: approval.submit(character)), (lambda: ledger.award([character], gm, 3, "Ford", token="t"))
    assert together(submit, award, submit, award, submit, award) == ["done"] * 6
    assert (character.revisions.count(), character.ledger.count()) == (1, 1)
    outcomes = together(
        lambda: approval.approve(character, 1, gm),
        lambda: approval.send_back(character, 1, gm),
        lambda: approval.withdraw(character),
    )
    assert sorted(outcomes) == ["done", "refused", "refused"]
    assert character.revisions.get().state == ["approved", "returned", "withdrawn"][outcomes.index("done")]
