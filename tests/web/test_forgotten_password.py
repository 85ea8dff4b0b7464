import re
from datetime import timedelta

import pytest
from django.db.models import F
from django.test import Client
from django.urls import reverse

from builder import models
from tests.cast import PASSWORD, text_of
from tests.web.test_accounts import choose_password, sign_in
from tests.web.test_mail import delivered

WREN = "wren@table.example"


@pytest.fixture
def ask(settings, player, django_capture_on_commit_callbacks):
    settings.EMAIL_HOST, settings.SITE_URL = "in-memory", "https://table.example"
    models.User.objects.filter(pk=player.pk).update(email=WREN)

    def ask_for(email=WREN):
        with django_capture_on_commit_callbacks(execute=True):
            page = Client().post(reverse("forgotten"), {"email": email}, follow=True, HTTP_HOST="localhost")
        delivered()
        return text_of(page)

    return ask_for


def link_in(letter):
    return re.search(r"https://table.example(\S+)", letter.body)[1]


def test_someone_who_has_used_a_link_gets_another(ask, client, mailoutbox):
    ask()
    choose_password(link_in(mailoutbox[0]))
    ask()
    choose_password(link_in(mailoutbox[1]), "a-second-helping")
    assert sign_in(client, "player", "a-second-helping").status_code == 302


def test_someone_who_has_outdated_a_link_by_signing_in_gets_another(ask, client, mailoutbox):
    ask()
    sign_in(client, "player", PASSWORD)
    ask()
    assert "has lapsed" in text_of(choose_password(link_in(mailoutbox[0])))
    assert "It is for player" in text_of(choose_password(link_in(mailoutbox[1])))


def test_a_mailbox_gets_three_links_however_it_is_spelt_and_then_the_page_says_that_none_was_sent(ask, mailoutbox):
    pages = [ask(email) for email in (WREN, " Wren@Table.example", WREN.upper(), WREN, WREN.title())]
    assert [letter.to for letter in mailoutbox] == [[WREN]] * 3
    assert ["is being mailed" in page for page in pages] == [True] * 3 + [False] * 2
    assert ["No link was sent" in page for page in pages] == [False] * 3 + [True] * 2


def test_an_address_without_an_account_gets_the_same_answers_and_is_not_stored(ask):
    assert [ask("nobody@table.example") for _ in range(4)] == [ask() for _ in range(4)]
    assert "nobody" not in str(list(models.ResetRequest.objects.values())).lower()


def test_links_are_mailed_again_after_half_an_hour(ask, mailoutbox):
    for _ in range(3):
        ask()
    models.ResetRequest.objects.update(first_at=F("first_at") - timedelta(minutes=29))
    assert "No link was sent" in ask()
    models.ResetRequest.objects.update(first_at=F("first_at") - timedelta(minutes=2))
    ask()
    assert len(mailoutbox) == 4
