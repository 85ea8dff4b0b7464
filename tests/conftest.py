"""The standing cast: a GM, a player in their campaign, and a stranger."""

import pytest
from django.test import Client

from builder.models import User
from builder.operations.campaigns import create_campaign, join, set_role
from builder.operations.characters import create_character
from rules.build import Build, Profile
from rules.campaign.presets import NAROSIA
from rules.formats.file import CharacterFile
from tests.cast import PASSWORD, Editor


def _user(name, **fields):
    return User.objects.create_user(name, password=PASSWORD, **fields)


@pytest.fixture
def gm(db):
    return _user("gm", is_owner=True)


@pytest.fixture
def campaign(gm):
    return create_campaign(gm, "The Salt Road", NAROSIA.rules)


@pytest.fixture
def player(campaign):
    user = _user("player")
    join(campaign, user)
    return user


@pytest.fixture
def stranger(db):
    return _user("stranger")


@pytest.fixture
def second_gm(campaign, gm, stranger):
    join(campaign, stranger)
    set_role(campaign, stranger, gm, is_gm=True)
    return stranger


@pytest.fixture
def character(player, campaign):
    return create_character(player, CharacterFile(build=Build(profile=Profile(name="Wren"))), campaign)


@pytest.fixture
def signed_in():
    def client_of(user):
        client = Client()
        client.force_login(user)
        return client

    return client_of


@pytest.fixture
def editor(signed_in, player, character):
    return Editor(signed_in(player), character)
