"""A site in a scratch folder, and a player who asks its server for pages."""

import gzip
import os
import re
from http.client import HTTPConnection
from itertools import count
from urllib.parse import urlencode, urlsplit
from uuid import uuid4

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

    from builder.models import User
    from builder.operations.campaigns import create_campaign, join
    from builder.operations.characters import create_character
    from builder.queries.approval import approval_status
    from builder.transfer.backups import daily
    from rules.campaign.presets import NAROSIA
    from rules.formats.file import CharacterFile

    call_command("migrate", verbosity=0)
    campaign = create_campaign(User.objects.create_user("gm", is_owner=True), "Benchmark", NAROSIA.rules)
    player = User.objects.create_user("player")
    join(campaign, player)
    daily.make_if_due()  # now, or a server would make it while it is being timed

    def make(size, seed=1):
        return approval_status(create_character(player, CharacterFile(build=build_of(size, seed)), campaign))

    return session_of(player), make


def session_of(user):
    from django.test import Client

    client = Client()
    client.force_login(user)
    return client.cookies["sessionid"].value


class Player:
    def __init__(self, site, session):
        self.site, self.window, self.numbers = site, uuid4().hex[:20], count(1)
        self.typed, self.digests = {}, {}  # what its pages hold
        self.connection = HTTPConnection(urlsplit(site).netloc)
        self.headers = {"Cookie": f"sessionid={session}; csrftoken={CSRF}", "X-CSRFToken": CSRF}

    def ask(self, path, form=None, headers=None):
        posting = {"Content-Type": "application/x-www-form-urlencoded", "HX-Request": "true"} if form else {}
        headers = self.headers | posting | (headers or {})
        self.connection.request("POST" if form else "GET", path, form and urlencode(form), headers)
        response = self.connection.getresponse()
        body = response.read()
        if response.status != 200:
            raise SystemExit(f"{path} answered {response.status}")
        return gzip.decompress(body) if response.getheader("Content-Encoding") == "gzip" else body

    def change(self, status, ability, field, value, *, showing="", path=""):
        """As the editor's page sends it. With `path`, to the floor."""
        editor, where = f"/characters/{status.character.pk}/edit/", (status.character.pk, ability, field)
        form = {"ability": ability, "field": field, "value": value}
        form |= {"visit": self.window, "token": f"{self.window}.{next(self.numbers)}"}
        if where in self.typed:
            form["was"] = self.typed[where]
        self.typed[where] = value
        form["digests"] = self.digests.get((editor, showing), "")
        headers = {"HX-Current-URL": f"{self.site}{editor}?{showing}", "Accept-Encoding": "gzip"}
        body = self.ask(path or f"{editor}change/", form, headers)
        self.digests[editor, showing] = b" ".join(re.findall(rb' data-digest="(\w+)"', body)).decode()
        if not path and f'data-was="{value}"'.encode() not in body:
            raise SystemExit("An edit's answer did not show the new value")

    def set_intelligence(self, status, value, path=""):
        """INT, because Skill rolls, Perception and the caps on both follow it."""
        ability = next(each.id for each in status.draft.build.abilities if each.key == "int")
        self.change(status, ability, f"value.{ability}", value, path=path)
