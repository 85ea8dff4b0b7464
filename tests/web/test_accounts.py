import pytest
from django.urls import reverse

from builder.models import User
from builder.operations.campaigns import create_campaign
from builder.owner_link import owner_path
from rules.presets import NAROSIA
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


def test_a_name_is_the_same_in_any_case(client, campaign, player):
    assert sign_up(client, campaign.invites.get().get_absolute_url(), "Player").status_code == 200
    assert sign_in(client, "Player ").status_code == 302


def test_guessing_locks_that_name_and_no_other(client, gm, player):
    for attempt in range(8):
        sign_in(client, "Player" if attempt % 2 else "player", "wrong")
    assert sign_in(client, "player").status_code == 429
    assert sign_in(client, "gm").status_code == 302
