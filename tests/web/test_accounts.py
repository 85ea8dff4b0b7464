import re
from datetime import datetime, timedelta
from ipaddress import ip_network

import pytest
from django.contrib.auth.tokens import default_token_generator
from django.test import Client
from django.urls import reverse

from builder.accounts.owner_link import owner_path
from builder.models import User
from builder.operations.campaigns import create_campaign, join
from rules.campaign.presets import NAROSIA
from tests.cast import PASSWORD, text_of


def sign_up(client, url, name):
    return client.post(url, {"username": name, "password1": PASSWORD, "password2": PASSWORD})


def sign_in(client, name, password=PASSWORD):
    return client.post("/accounts/login/", {"username": name, "password": password})


@pytest.mark.django_db
def test_the_owner_link_works_once(client):
    link = owner_path()
    assert client.get(reverse("create-owner", args=["guess"])).status_code == 404
    assert sign_up(client, link, "first").status_code == 302
    assert sign_up(client, link, "second").status_code == 404
    assert list(User.objects.values_list("username", "is_owner")) == [("first", True)]
    assert owner_path() is None


def test_the_owners_invite_creates_an_account_in_the_campaign(client, campaign):
    sign_up(client, campaign.invites.get().get_absolute_url(), "newcomer")
    assert not campaign.memberships.get(user__username="newcomer").is_gm
    assert client.get(campaign.get_absolute_url()).status_code == 200


def test_anothers_invite_creates_accounts_only_once_the_owner_allows(client, signed_in, gm, stranger):
    link = create_campaign(stranger, "Elsewhere", NAROSIA.rules).invites.get().get_absolute_url()
    assert "already have an account" in text_of(sign_up(client, link, "newcomer"))
    assert signed_in(stranger).post(reverse("people"), {"username": "stranger", "allow": "1"}).status_code == 404
    assert not User.objects.filter(username="newcomer").exists()
    signed_in(gm).post(reverse("people"), {"username": "stranger", "allow": "1"})
    assert sign_up(client, link, "newcomer").status_code == 302


def test_looking_at_an_invite_does_not_join(signed_in, campaign, stranger):
    link = campaign.invites.get().get_absolute_url()
    signed_in(stranger).get(link)
    assert not stranger.memberships.exists()
    signed_in(stranger).post(link)
    assert stranger.memberships.get().campaign == campaign


@pytest.mark.parametrize("name", ["wren", "élise", "ярослав", "a.b+c"])
def test_a_name_is_the_same_in_any_case(client, campaign, name):
    link = campaign.invites.get().get_absolute_url()
    sign_up(Client(), link, name)
    assert "already has that name" in text_of(sign_up(client, link, name.title()))
    assert sign_in(client, "." * len(name)).status_code == 200
    assert sign_in(client, f"{name.title()} ").status_code == 302


def test_guessing_locks_that_name_and_no_other(client, gm, player):
    for attempt in range(8):
        sign_in(client, "Player" if attempt % 2 else "player", "wrong")
    assert sign_in(client, "player").status_code == 429
    assert sign_in(client, "gm").status_code == 302


def guess(client, times, **request):
    return [
        client.post("/accounts/login/", {"username": "player", "password": "wrong"}, **request) for _ in range(times)
    ]


def test_a_forged_forwarding_header_does_not_dodge_the_throttle(client, player):
    for attempt in range(8):
        guess(client, 1, HTTP_X_FORWARDED_FOR=f"127.0.1.{attempt}")
    assert sign_in(client, "player").status_code == 429


def test_behind_a_proxy_the_guesser_is_locked_out_and_the_player_is_not(client, settings, player):
    settings.PROXIES = [ip_network("127.0.0.1")]
    for attempt in range(8):
        (last,) = guess(client, 1, HTTP_X_FORWARDED_FOR=f"127.0.1.{attempt}, 127.0.0.66")
    assert last.status_code == 429
    client.defaults["HTTP_X_FORWARDED_FOR"] = "127.0.0.7"
    assert sign_in(client, "player").status_code == 302


def choose_password(link, password="a-wholly-new-phrase"):
    client = Client()
    page = client.get(link, follow=True)
    client.post(page.request["PATH_INFO"], {"new_password1": password, "new_password2": password})
    return page


def reset_link(client, name):
    page = client.post(reverse("password-link", args=[User.objects.get(username=name).pk]), follow=True)
    return re.search(r'value="http://testserver(/accounts/reset/[^"]+)', page.content.decode())[1]


def test_the_owners_password_link_works_once_and_ends_old_sessions_and_a_lockout(client, signed_in, gm, player):
    stolen = signed_in(player)
    guess(client, 8)
    link = reset_link(signed_in(gm), "player")
    choose_password(link)
    assert "has been used" in text_of(choose_password(link, "a-second-helping"))
    assert sign_in(client, "player", "a-wholly-new-phrase").status_code == 302
    assert stolen.get("/")["Location"].startswith(reverse("login"))


def test_a_password_link_lapses_after_a_day(signed_in, gm, player, monkeypatch):
    link = reset_link(signed_in(gm), "player")
    monkeypatch.setattr(default_token_generator, "_now", lambda: datetime.now() + timedelta(hours=25))
    assert "has lapsed" in text_of(choose_password(link))


def test_a_gm_who_does_not_own_the_site_makes_no_password_link(signed_in, player, stranger):
    join(create_campaign(stranger, "Elsewhere", NAROSIA.rules), player)
    assert signed_in(stranger).post(reverse("password-link", args=[player.pk])).status_code == 404


def test_without_mail_the_page_sends_people_to_the_owner(client, db):
    text = text_of(client.get(reverse("forgotten")))
    assert ("Ask this site’s owner" in text, "Email me" in text) == (True, False)


def test_the_email_address_changes_only_with_the_password_and_guesses_are_throttled(signed_in, player):
    client = signed_in(player)
    client.post(reverse("account"), {"email": "wren@table.example", "password": PASSWORD})
    for _ in range(8):
        last = client.post(reverse("account"), {"email": "thief@table.example", "password": "wrong"})
    assert (last.status_code, User.objects.get(pk=player.pk).email) == (429, "wren@table.example")


def test_the_password_changes_with_the_old_one_and_guesses_are_throttled(signed_in, player):
    client, new = signed_in(player), dict.fromkeys(("new_password1", "new_password2"), "a-wholly-new-phrase")
    assert "is saved" in text_of(client.post(reverse("password"), new | {"old_password": PASSWORD}, follow=True))
    assert User.objects.get(pk=player.pk).check_password("a-wholly-new-phrase")
    statuses = [client.post(reverse("password"), new | {"old_password": "wrong"}).status_code for _ in range(8)]
    assert statuses == [200] * 7 + [429]


@pytest.mark.parametrize(
    ("wanted", "page", "downloads"),
    [
        ("/accounts/my-data.zip?paper=letter", "/accounts/", True),
        ("/accounts/?next=my-data.zip", "/accounts/?next=my-data.zip", False),
        ("/no-such/file.pdf", "/no-such/file.pdf", False),
        ("https://example.org/accounts/my-data.zip", "/", False),
    ],
)
def test_signing_in_for_a_file_leads_to_its_page_which_starts_it_once(client, stranger, wanted, page, downloads):
    form = {"username": stranger.username, "password": PASSWORD, "next": wanted}
    assert client.post(reverse("login"), form)["Location"] == page
    first, again = (client.get("/accounts/").content.decode() for _ in range(2))
    assert (f'<a href="{wanted}" data-download-now>' in first) == downloads
    assert "data-download-now" not in again
