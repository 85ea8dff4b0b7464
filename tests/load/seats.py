"""Run in the site's own shell: a campaign, and the sessions of its GM and players."""

import json

from django.test import Client

from builder.models import User
from builder.operations.campaigns import create_campaign, join
from builder.operations.characters import create_character
from builder.queries.approval import approval_status
from rules.build import Build
from rules.campaign.presets import NAROSIA
from rules.formats.file import CharacterFile
from tests.benchmark.characters import build_of


def session_of(user):
    client = Client()
    client.force_login(user)
    return client.cookies["sessionid"].value


def print_seats(players, abilities):
    gm = User.objects.create_user("gm", is_owner=True)
    campaign = create_campaign(gm, "Under load", NAROSIA.rules)
    seats = [{"session": session_of(gm), "campaign": campaign.pk}]
    for number in range(players):
        player = User.objects.create_user(f"player{number}")
        join(campaign, player)
        build = build_of(abilities, number) if abilities else Build()
        character = create_character(player, CharacterFile(build=build), campaign)
        ego = next(row.id for row in approval_status(character).sheet.characteristics if row.key == "ego")
        seats.append({"session": session_of(player), "campaign": campaign.pk, "character": character.pk, "ego": ego})
    print(json.dumps(seats))
