"""A refusal that its view does not catch reaches the person as a sentence."""

import pytest
from django.urls import reverse

from builder.models import Character
from builder.operations import characters
from builder.operations.campaigns import delete_campaign
from rules.build.companions import GONE
from tests.cast import text_of
from tests.companions import follower, remove_at_next_read


@pytest.fixture
def owl(editor, monkeypatch):
    _, owl = follower(editor)
    remove_at_next_read(owl, monkeypatch)
    return owl


@pytest.mark.parametrize("name", ["editor", "sheet", "export-json"])
def test_a_link_gets_a_page(owl, name):
    response = owl.client.get(reverse(name, args=[owl.character.pk]))
    assert (response.status_code, f"That cannot be done {GONE}" in text_of(response)) == (422, True)


def test_a_script_gets_the_sentence_alone(owl):
    response = owl.post("add-written", text="Stealth")
    assert (response.status_code, response.content.decode()) == (422, GONE)


def test_a_form_leads_back_to_its_page_and_its_text_is_not_forgotten(owl, editor):
    page = reverse("editor", args=[editor.character.pk])
    posted = {"text": "Stealth", "add": "", "posted_from": page, "unsent": "k1"}
    response = owl.client.post(reverse("paste", args=[owl.character.pk]), posted)
    assert (response.url, "accepted-k1" in response.cookies) == (page, False)
    assert GONE in text_of(owl.client.get(page))


@pytest.mark.parametrize("page", ["https://elsewhere.example/", "//elsewhere.example/", "javascript:print()"])
def test_it_never_leads_to_another_site(owl, page):
    response = owl.client.post(reverse("paste", args=[owl.character.pk]), {"posted_from": page})
    assert (response.status_code, GONE in text_of(response)) == (422, True)


def test_deleting_for_good_just_as_the_campaign_goes(editor, character, gm, monkeypatch):
    characters.delete_character(character)
    url, delete = reverse("delete-for-good", args=[character.pk]), characters.delete_for_good

    def overtaken(chosen, *more):
        delete_campaign(chosen.campaign, gm)
        return delete(chosen, *more)

    monkeypatch.setattr(characters, "delete_for_good", overtaken)
    posted = {"deleted_at": Character.objects.get().deleted_at.isoformat(), "posted_from": url}
    response = editor.client.post(url, posted, follow=True)
    assert "That campaign has just been deleted." in text_of(response)
    assert Character.objects.filter(pk=character.pk).exists()
