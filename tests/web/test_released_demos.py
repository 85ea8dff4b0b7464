"""The demo opens whole as each release stored it, and shows what that release showed."""

import json

import pytest
from django.core.management import call_command
from django.urls import reverse

from builder.models import Campaign, Character, User
from rules.formats import native
from rules.library.set_up import read_set_up
from rules.sheet import make_sheet
from tests import fixtures
from tests.fixtures.demo import figures_of, shown
from tests.table import Seat

pytestmark = [
    pytest.mark.django_db(transaction=True),
    pytest.mark.parametrize("folder", fixtures.DEMOS, ids=lambda folder: folder.name),
]


def test_its_site_and_its_files(folder, signed_in):
    call_command("restore", folder / "site.narosia")
    expected = json.loads((folder / "shown.json").read_text())
    gm, campaign = User.objects.get(username="demo-gm"), Campaign.objects.get()
    seat = Seat(signed_in(gm), gm, campaign)
    assert shown(seat) == expected
    seat.undo()
    for page in ("campaign", "table", "treasure", "encounters", "library", "npcs", "party"):
        assert seat.client.get(reverse(page, args=[campaign.pk])).status_code == 200

    rules, items = read_set_up((folder / "set-up.json").read_bytes())
    assert (rules.magic_systems, rules.house_skills) == (campaign.rules.magic_systems, campaign.rules.house_skills)
    assert {item.id for item in items} == {row.ref for row in campaign.library.all()}

    for hero in Character.objects.filter(kind=Character.Kind.PLAYER):
        assert signed_in(hero.owner).get(reverse("history", args=[hero.pk])).status_code == 200
        found = native.read((folder / f"hero-{hero.pk}.json").read_bytes())
        assert figures_of(make_sheet(found.build, found.rules)) == expected["sheets"][str(hero.pk)]
        assert found.build.companions
