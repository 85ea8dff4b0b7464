"""What nobody approves is not printed as a draft."""

import io

from django.urls import reverse
from pypdf import PdfReader

from builder.models import Character
from tests.party_property import new_ship
from tests.riding import keeper, perk, row, sheet


def pages_of(client, character):
    pdf = client.get(reverse("pdf", args=[character.pk]), {"edition": "gm"}).content
    return [page.extract_text() for page in PdfReader(io.BytesIO(pdf)).pages]


def test_the_partys_ship(signed_in, gm, campaign):
    client = signed_in(gm)
    pages = pages_of(client, new_ship(client, campaign).character)
    assert {("Party property" in each, "Draft" in each) for each in pages} == {(True, False)}


def test_an_npcs_companion_with_its_owner_or_alone(signed_in, gm, campaign):
    owner = keeper(gm, campaign, sheet("Huntsman"), (perk("follower"), sheet("Hound")), kind=Character.Kind.NPC)
    pages = [page for each in (owner, row(owner, "Hound")) for page in pages_of(signed_in(gm), each)]
    assert {("NPC" in each, "Draft" in each) for each in pages} == {(True, False)}
