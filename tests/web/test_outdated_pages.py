"""A GM acts from a page that was opened before someone else changed what it shows."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from builder.operations.campaign_rules import change_rules
from builder.operations.campaigns import create_campaign, set_role
from builder.operations.characters import create_character, set_shared
from builder.operations.library import add_items
from builder.queries.libraries import library_file
from rules.build import Build
from rules.campaign import Cap, ExtraCharacteristic
from rules.campaign.presets import NAROSIA
from rules.formats.file import CharacterFile
from rules.library.files import LibraryFile
from rules.library.write_ups import read_items
from tests.cast import text_of
from tests.desk import form_on, rules_of


def test_steps_do_not_replace_another_gms_until_the_gm_has_been_told(desk, campaign):
    url = reverse("quick-start-steps", args=[campaign.pk])
    opened = form_on(desk.client.get(url), url)
    desk.client.post(url, opened | {"starting_silver": 400, "step-0-kinds": "", "step-1-kinds": "", "step-2-kinds": ""})

    mistaken = desk.client.post(url, opened | {"step-5-kinds": "Omen", "step-5-points": "x"})
    told = desk.client.post(url, form_on(mistaken, url) | {"step-5-points": 0})
    assert "The starting silver is now 400." in text_of(told)
    assert rules_of(campaign).starting_silver == 400

    desk.client.post(url, form_on(told, url))
    steps = rules_of(campaign).quick_start_steps
    assert (steps[:-1], steps[-1].kinds) == (NAROSIA.rules.quick_start_steps, ("omen",))


def test_a_typed_characteristic_outlasts_the_rows_that_another_gm_dropped(desk, campaign):
    url = reverse("campaign-rules", args=[campaign.pk])
    change_rules(campaign, {"extra_characteristics": tuple(ExtraCharacteristic(name=each) for each in "AB")})
    opened = form_on(desk.client.get(url), url)
    change_rules(campaign, {"extra_characteristics": ()})
    told = desk.client.post(url, opened | {"extra-2-name": "Faith"})
    desk.client.post(url, form_on(told, url))
    assert [each.name for each in rules_of(campaign).extra_characteristics] == ["A", "B", "Faith"]


@pytest.mark.parametrize(
    ("remove", "bring_back", "named"),
    [("remove-library-item", "bring-back-library-item", True), ("remove-unofficial", "bring-back-unofficial", False)],
)
def test_removing_or_bringing_back_a_second_time_says_that_nothing_changed(desk, campaign, remove, bring_back, named):
    args = [campaign.pk, campaign.library.get(ref="longsword").pk] if named else [campaign.pk]
    for action in (remove, bring_back):
        first, second = (text_of(desk.client.post(reverse(action, args=args), follow=True)) for _ in range(2))
        assert ("nothing was changed" in first, "nothing was changed" in second) == (False, True)


def test_giving_a_role_a_second_time_says_that_they_had_it(desk, campaign, player):
    url = reverse("set-role", args=[campaign.pk, player.memberships.get().pk])
    assert "player is now a GM." in text_of(desk.client.post(url, {"role": "gm"}, follow=True))
    assert "was already a GM" in text_of(desk.client.post(url, {"role": "gm"}, follow=True))


def test_words_for_one_revision_are_not_put_into_the_form_for_the_next(desk, editor):
    editor.do("submit")
    page = desk.get("review")
    editor.set_values(STR=60)
    editor.do("submit")
    refusal = desk.approve(1, page, note="Lovely work", reason="Few troubles are fine")
    form = form_on(refusal, desk.url("return", 2))
    assert (form["note"], form["reason"]) == ("", "")
    assert "Lovely work" in text_of(refusal)


def test_a_refused_decision_gives_back_its_note_as_it_was_typed(desk, editor):
    editor.do("submit")
    page = desk.get("review")
    desk.award(3)
    refusal = desk.approve(1, page, note="Lovely work.\nBuy a rope.", reason="Fine")
    assert refusal.status_code == 409
    assert ">Lovely work.\nBuy a rope.</textarea>" in refusal.content.decode()


def test_a_gm_gets_no_news_of_their_own_import(desk, gm, player, campaign):
    elsewhere = create_campaign(gm, "Elsewhere", NAROSIA.rules)
    change_rules(elsewhere, {"extra_characteristics": (ExtraCharacteristic(name="Faith"),)})
    elsewhere.refresh_from_db()
    add_items(elsewhere, LibraryFile(read_items("Devout: +2 Faith", elsewhere.rules, "")[0]))
    create_character(gm, CharacterFile(build=Build()), campaign)
    upload = SimpleUploadedFile("library.json", library_file(elsewhere))
    desk.client.post(reverse("library-import", args=[campaign.pk]), {"upload": upload})
    assert (gm.notices.count(), player.notices.count()) == (0, 1)


def test_a_player_is_told_when_the_rules_make_or_clear_a_breach_but_not_when_they_ease_it(editor, player, campaign):
    editor.write("Spark: Blast 6d6")
    change_rules(campaign, {"cap_dc": Cap(4)})
    change_rules(campaign, {"cap_dc": Cap(5)})
    assert "now breaks them" in player.notices.get().text
    change_rules(campaign, {"cap_dc": Cap(6)})
    assert "clears a warning on Wren" in player.notices.latest("pk").text


def test_a_former_gm_cannot_read_an_npc_by_its_share_link(desk, gm, player, campaign, signed_in):
    set_role(campaign, player, gm, is_gm=True)
    eel = create_character(gm, CharacterFile(build=Build()), campaign, kind="npc")
    set_shared(eel, shared=True)
    eel.refresh_from_db()
    link = reverse("shared", args=[eel.share_token])
    assert signed_in(player).get(link).status_code == 200
    set_role(campaign, player, gm, is_gm=False)
    assert signed_in(player).get(link).status_code == 404


@pytest.mark.parametrize(
    ("route", "sent", "cause"),
    [
        ("dismiss-update", {"version": "not a slug"}, "valid “slug”"),
        ("buy-suggested", {"cost": "three"}, "Enter a whole number"),
        ("gm-editing", {"gm": "nobody"}, "Enter a whole number"),
    ],
)
def test_a_hidden_field_that_cannot_be_read_is_refused_with_its_cause(editor, route, sent, cause):
    answer = editor.client.post(reverse(route, args=[editor.character.pk]), sent, follow=True)
    assert answer.status_code == 422
    assert cause in text_of(answer)
