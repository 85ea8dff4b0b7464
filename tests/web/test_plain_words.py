"""The pages say what a Power does, and what has happened, in a newcomer's words."""

from django.test import Client
from django.urls import reverse

from tests import guided
from tests.cast import text_of

BLAST = "Hits one target for 8d6 Normal Damage"


def explained(editor, ability):
    return text_of(editor.client.get(reverse("explain", args=[editor.character.pk]), {"ability": ability}))


def a_blast(editor):
    editor.write("Bolt: Blast 8d6")
    return guided.row_named(editor, "Bolt").id


def test_the_editor_tells_a_power_only_on_request_even_one_that_is_off(editor):
    bolt = a_blast(editor)
    page = text_of(editor.page(section="powers"))
    assert "What it does" in page
    assert BLAST not in page
    assert BLAST in explained(editor, bolt)
    editor.arrange(bolt, "off")
    assert BLAST in explained(editor, bolt)
    assert "nothing to tell" in explained(editor, "gone")


def test_the_sheet_and_play_tell_it(editor):
    a_blast(editor)
    for name in ("sheet", "play"):
        assert BLAST in text_of(editor.client.get(reverse(name, args=[editor.character.pk])))


def test_quick_starts_cards_tell_spells_and_show_no_write_up_of_a_complication(editor):
    assert "Hits everyone within 4m of a spot for 4d6" in text_of(editor.page(step="further", category="Spells"))
    guided.choose(editor, "shaper")
    assert "Rival is As Powerful" not in text_of(editor.page(step="archetype"))


def test_quick_start_does_not_present_an_unfinished_character_as_ready(editor):
    page = text_of(editor.page(step="finish"))
    assert "Nearly there" in page
    assert "Send it to the GM unfinished" in page
    assert "no rule is broken" not in page


def test_an_update_shows_both_figures_and_can_be_dismissed_and_taken_later(editor, signed_in, gm, campaign):
    guided.choose(editor, "essence-dart")
    librarian = guided.Librarian(signed_in(gm), campaign)

    def change_to(dice):
        bench = librarian.open("essence-dart")
        bench.set(guided.row_named(bench, "Essence Dart").id, "levels", dice)
        librarian.post("close-library-item", "essence-dart")
        return editor.page()

    page = change_to(6)
    assert "Now: Blast 5d6" in text_of(page)
    assert "Updated: Blast 6d6" in text_of(page)
    [update] = page.context["updates"]
    editor.do("dismiss-update", pick=update.pick.id, version=update.version)
    assert editor.page().context["updates"] == []
    assert "Updated: Blast 6d6" in text_of(editor.page(section="about"))
    assert "Updated: Blast 7d6" in text_of(change_to(7))


def test_an_update_says_that_a_templates_own_copy_would_come_back(editor, signed_in, gm, campaign):
    guided.choose(editor, "essence-dart")
    guided.choose(editor, "shaper")
    librarian = guided.Librarian(signed_in(gm), campaign)
    bench = librarian.open("essence-dart")
    bench.set(guided.row_named(bench, "Essence Dart").id, "levels", 6)
    librarian.post("close-library-item", "essence-dart")
    assert "Adds Essence Dart (from Shaper)." in text_of(editor.page())


def test_a_revoked_link_says_that_sharing_has_stopped(editor, character):
    editor.client.post(reverse("share", args=[character.pk]), {"shared": "1"})
    character.refresh_from_db()
    editor.client.post(reverse("share", args=[character.pk]))
    for name in ("shared", "shared-pdf"):
        answer = Client().get(reverse(name, args=[character.share_token]))
        assert (answer.status_code, "Sharing has stopped" in text_of(answer)) == (404, True)


def test_the_lock_out_page_offers_a_forgotten_password(player, settings):
    for _ in range(settings.AXES_FAILURE_LIMIT):
        answer = Client().post(reverse("login"), {"username": player.username, "password": "wrong"})
    assert "Too many attempts" in text_of(answer)
    assert reverse("forgotten") in answer.text
