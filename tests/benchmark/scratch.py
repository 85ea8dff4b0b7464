"""A site in a scratch folder, and a player who asks its server for pages."""

import os
from http.client import HTTPConnection
from itertools import count
from urllib.parse import urlencode, urlsplit

import django

from narosia_site import data_folder
from tests.benchmark.characters import build_of

SETTINGS = "tests.benchmark.settings"
CSRF = "b" * 32


def scratch_site(folder):
    """A player's session, and a function that makes them a character in a campaign with caps."""
    os.environ.pop("DATABASE_URL", None)
    os.environ.pop("NAROSIA_SECRET_KEY", None)
    os.environ.update(NAROSIA_DATA_DIR=str(folder / "data"), DJANGO_SETTINGS_MODULE=SETTINGS)
    data_folder.prepare()
    django.setup()
    from django.core.management import call_command
    from django.test import Client

    from builder.models import User
    from builder.operations.campaigns import create_campaign, join
    from builder.operations.characters import create_character
    from builder.queries.approval import approval_status
    from rules.campaign.presets import NAROSIA
    from rules.formats.file import CharacterFile

    call_command("migrate", verbosity=0)
    campaign = create_campaign(User.objects.create_user("gm", is_owner=True), "Benchmark", NAROSIA.rules)
    player = User.objects.create_user("player")
    join(campaign, player)
    client = Client()
    client.force_login(player)

    def make(size, seed=1):
        return approval_status(create_character(player, CharacterFile(build=build_of(size, seed)), campaign))

    return client.cookies["sessionid"].value, make


class Player:
    def __init__(self, site, session):
        self.numbers = count(1)
        self.connection = HTTPConnection(urlsplit(site).netloc)
        self.headers = {"Cookie": f"sessionid={session}; csrftoken={CSRF}", "X-CSRFToken": CSRF}

    def ask(self, path, form=None):
        headers = {"Content-Type": "application/x-www-form-urlencoded", "HX-Request": "true"} if form else {}
        self.connection.request("POST" if form else "GET", path, form and urlencode(form), self.headers | headers)
        response = self.connection.getresponse()
        body = response.read()
        if response.status != 200:
            raise SystemExit(f"{path} answered {response.status}")
        return body

    def set_intelligence(self, status, value, path=""):
        """INT, because Skill rolls, Perception and the caps on both follow it."""
        ability = next(row.id for row in status.sheet.characteristics if row.key == "int")
        form = {"ability": ability, "field": f"value.{ability}", "value": value}
        form |= {"visit": "benchmark", "token": f"benchmark.{next(self.numbers)}"}
        body = self.ask(path or f"/characters/{status.character.pk}/edit/change/", form)
        if not path and f'value="{value}"'.encode() not in body:
            raise SystemExit("An edit's answer did not show the new value")
