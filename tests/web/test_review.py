"""Submitting, commenting, waiving, approving and going back."""

import json
import re
from io import BytesIO

import pytest
from django.urls import reverse
from pypdf import PdfReader

from builder.models import Comment, Waiver
from builder.operations.campaign_rules import change_rules
from builder.operations.campaigns import set_role
from builder.operations.characters import create_character
from rules.build import Build, Profile
from rules.formats.file import CharacterFile
from tests.cast import Editor, text_of
from tests.desk import Desk, import_into, save_rules


def open_findings(editor):
    return [finding.key for finding in editor.status.findings.open]


def test_the_review_shows_the_draft_until_it_is_submitted_and_only_a_gm_is_offered_approve(desk, own, editor):
    editor.write("Danger Sense")
    assert "think hard before allowing Danger Sense" in text_of(desk.get("review"))
    assert b">Approve<" not in desk.get("review").content
    editor.do("submit")
    assert b">Approve<" in desk.get("review").content
    assert b">Approve<" not in own.get("review").content + editor.page().content
    desk.approve(1)
    assert editor.status.label == "Approved"


def test_the_gm_judges_what_was_submitted_and_not_later_edits(desk, editor):
    editor.do("submit")
    editor.set_values(STR=30)
    assert "over the cap" not in text_of(desk.get("review"))
    desk.approve(1)
    assert (editor.status.label, editor.status.approved.sheet.points.spent) == ("Changed since approval", 0)


def test_a_resubmission_cannot_be_approved_unseen_and_the_note_is_kept(desk, editor):
    editor.do("submit")
    page = desk.get("review")
    editor.set_values(STR=15)
    editor.do("submit")
    refusal = text_of(desk.approve(1, page, note="Lovely work"))
    assert "no longer waiting" in refusal
    assert "Lovely work" in refusal
    assert editor.status.approved is None


def test_a_withdrawn_submission_cannot_be_approved(desk, own, editor):
    editor.do("submit")
    page = desk.get("review")
    own.post("withdraw")
    assert desk.approve(1, page).status_code == 409
    assert editor.status.label == "Draft"


def test_a_returned_character_awaits_its_player_with_the_note(desk, editor):
    editor.do("submit")
    assert "Review Wren" in text_of(desk.client.get("/"))
    desk.post("return", 1, note="Too few troubles")
    assert "Review Wren" not in text_of(desk.client.get("/"))
    assert "The GM returned Wren Too few troubles" in text_of(editor.client.get("/"))


def test_nobody_approves_their_own_character_but_another_gm_can(signed_in, gm, campaign, fellow):
    character = create_character(gm, CharacterFile(build=Build(profile=Profile(name="Own"))), campaign)
    editor, desk = Editor(signed_in(gm), character), Desk(signed_in(gm), character)
    editor.do("submit")
    assert "Nobody approves their own" in text_of(desk.get("review"))
    assert desk.post("approve", 1).status_code == 403
    set_role(campaign, fellow, gm, is_gm=True)
    Desk(signed_in(fellow), character).approve(1)
    assert editor.status.label == "Approved"


def test_approving_an_overspent_character_needs_a_reason(desk, editor):
    editor.write("Luck 21d6")  # 105 points, of the 100 that it has without Complications
    editor.do("submit")
    assert "give a reason" in text_of(desk.approve(1))
    assert editor.status.approved is None
    desk.approve(1, reason="She starts in debt")
    assert (editor.status.label, open_findings(editor)) == ("Approved", [])
    assert (Waiver.objects.get().key, Waiver.objects.get().finding.by) == ("budget", 5)


def test_a_waiver_lapses_when_the_breach_grows_and_not_when_it_shrinks(desk, editor):
    editor.set_values(STR=25)
    desk.waive("Half giant")
    editor.set_values(STR=24)
    assert open_findings(editor) == []
    editor.set_values(STR=26)
    assert open_findings(editor) == ["cap:str"]
    assert "Waiver no longer applies" in text_of(desk.get("review"))
    assert "Wholly giant" in text_of(desk.waive("Wholly giant"))
    assert open_findings(editor) == []


def test_a_finding_that_grew_while_the_gm_read_is_not_waived(desk, editor):
    editor.set_values(STR=24)
    page = desk.get("review")
    editor.set_values(STR=30)
    assert "changed since you read" in text_of(desk.waive("Only one over", page))
    assert not Waiver.objects.exists()


def test_approval_does_not_waive_a_finding_that_another_gm_has_just_reopened(desk, editor):
    editor.set_values(STR=24, DEX=24)
    editor.do("submit")
    desk.waive("Strong")
    page = desk.get("review")
    desk.post("end-waiver", Waiver.objects.get().pk)
    assert desk.approve(1, page, reason="Quick").status_code == 409
    assert open_findings(editor) == ["cap:str", "cap:dex"]


def test_a_waiver_ends_once_a_revision_without_its_breach_is_approved(desk, editor):
    editor.set_values(STR=25)
    desk.waive("For now")
    editor.set_values(STR=20)
    editor.do("submit")
    desk.approve(1)
    editor.set_values(STR=25)
    assert open_findings(editor) == ["cap:str"]


def test_the_gm_is_told_of_rules_changed_since_and_can_price_the_same_choices_again(desk, editor, campaign):
    editor.set_values(STR=20)
    editor.do("submit")
    editor.set_values(DEX=15)
    assert "Since this was submitted" not in text_of(desk.get("review"))
    save_rules(desk.client, campaign, cap_primary_limit=18)
    page = text_of(desk.get("review"))
    assert "rules have changed" in page
    assert "STR is 20, over the cap of 18" in page
    desk.post("price-again", 1)
    waiting = editor.status.waiting
    assert (waiting.number, waiting.points.spent, [each.key for each in waiting.sheet.findings]) == (2, 10, ["cap:str"])


def test_an_approved_character_that_new_rules_reprice_can_be_submitted_again(desk, editor, campaign):
    editor.set_values(STR=22)
    editor.do("submit")
    desk.approve(1)
    save_rules(desk.client, campaign, use_maxima="on")
    assert (editor.sheet.points.spent, editor.status.can_submit) == (14, True)


def test_an_advancement_shows_only_what_changed_with_before_after_and_points(desk, editor):
    editor.write("Danger Sense")
    blast = editor.write("Bolt: Blast 4d6")
    editor.do("submit")
    desk.approve(1)
    editor.set(blast, "levels", 6)
    editor.do("submit")
    page = text_of(desk.get("review")).partition("Comments")[0]
    assert "Before Bolt: Blast 4d6 After Bolt: Blast 6d6" in page
    assert "+10 points" in page
    assert "Danger Sense" not in page


def test_a_comment_on_an_ability_is_answered_and_outlives_it(desk, own, editor):
    blast = editor.write("Bolt: Blast 4d6")
    desk.post("comment", ability=blast, text="Why <b>fire</b>?")
    assert "gm commented on Wren" in text_of(editor.client.get("/"))
    editor.arrange(blast, "remove")
    for _ in range(2):
        page = own.post("comment", ability=blast, text="Gone now")
    assert "Bolt Removed" in text_of(page)
    assert b"<b>fire</b>" not in page.content
    assert [each.text for each in Comment.objects.all()] == ["Why <b>fire</b>?", "Gone now"]
    assert "commented" not in text_of(editor.client.get("/"))
    assert "player commented on Wren" in text_of(desk.client.get("/"))


@pytest.mark.parametrize(
    ("values", "cause"),
    [
        ({"text": " \0"}, "empty"),
        ({"text": "x" * 10_001}, "longer than"),
        ({"text": "Hm", "ability": "9"}, "no longer"),
    ],
)
def test_a_bad_comment_is_refused_with_its_cause(desk, values, cause):
    assert cause in text_of(desk.post("comment", **values))
    assert not Comment.objects.exists()


def test_any_revision_is_viewed_compared_printed_and_restored_and_the_restore_undone(desk, own, editor):
    for strength in (12, 18):
        editor.set_values(STR=strength)
        editor.do("submit")
    editor.write("Stealth")
    assert "STR 12 → STR 18" in text_of(desk.get("compare", **{"from": 1, "to": 2}))
    assert "Added Stealth" in text_of(desk.get("compare", **{"from": 2}))
    assert desk.get("compare", **{"from": "x"}).status_code == 404
    assert "replaced by a later one" in text_of(desk.get("revision", 1))
    assert "Draft" in PdfReader(BytesIO(desk.get("revision-pdf", 1).content)).pages[0].extract_text()
    assert desk.post("restore", 1).status_code == 403
    own.post("restore", 1)
    assert editor.sheet.points.spent == 2
    editor.do("undo")
    assert editor.sheet.points.spent == 11


def test_after_a_decision_the_gm_is_led_to_the_next_character(desk, editor, signed_in, fellow, campaign):
    other = create_character(fellow, CharacterFile(build=Build(profile=Profile(name="Ash"))), campaign)
    Editor(signed_in(fellow), other).do("submit")
    editor.do("submit")
    assert re.search(rf'{reverse("review", args=[other.pk])}"\s*>\s*Next:\s+Ash', desk.approve(1).content.decode())


def test_a_cost_that_a_file_set_is_shown_beside_the_catalogues(signed_in, gm, player, campaign):
    blast = {"id": "1", "section": "powers", "key": "blast", "levels": 4, "per_level": 1}
    file = {"format": "narosia-character", "version": 1, "build": {"abilities": [blast]}}
    character = import_into(signed_in(player), campaign, json.dumps(file).encode()).character
    assert "Base Cost 4, where the catalogue gives 20" in text_of(Desk(signed_in(gm), character).get("review"))


def test_users_text_stays_text_on_every_page_of_the_desk(desk, editor, campaign):
    text = '"><i>x</i>'
    save_rules(desk.client, campaign, name=text, house_rules=text, extra_0_name=text)
    editor.do("submit")
    desk.approve(1, note=text)
    editor.set("", "name", text)
    blast = editor.write("Blast 20d6")
    editor.set(blast, "name", text)
    desk.post("grant", text=f"{text}: Nightvision", reason=text)
    desk.award(1, text)
    desk.waive(text)
    desk.post("comment", ability=blast, text=text)
    editor.do("submit")
    pages = [desk.get(name) for name in ("review", "ledger", "compare")] + [desk.get("revision", 2)]
    pages += [desk.client.get(reverse(name, args=[campaign.pk])) for name in ("campaign", "party", "award-party")]
    pages += [editor.client.get("/"), save_rules(desk.client, campaign, confirm=False, total_points=1)]
    for page in pages:
        assert (b"<i>x" in page.content, text in text_of(page)) == (False, True), page.request["PATH_INFO"]


def test_a_change_to_how_dice_are_rolled_does_not_unsettle_a_waiting_revision(editor, signed_in, gm, campaign):
    editor.write("Stealth 11-")
    editor.do("submit")
    change_rules(campaign, {"roll_high": True, "cards": True})
    desk = signed_in(gm)
    assert "rules have changed" not in text_of(desk.get(reverse("review", args=[editor.character.pk])))
    assert "Stealth Wren +5" in text_of(desk.get(reverse("party", args=[campaign.pk])))


def test_putting_abilities_in_another_order_needs_no_approval(desk, editor):
    editor.write("Stealth")
    climbing = editor.write("Climbing")
    editor.do("submit")
    desk.approve(1, reason="Complications can wait")
    editor.arrange(climbing, "up")
    assert (editor.sheet.part("skills").rows[0].id, editor.status.label) == (climbing, "Approved")
