"""The fixtures of the tests of play."""

import pytest

from tests.encounters import Prepared
from tests.table import Seat, built, npc


@pytest.fixture
def head(signed_in, gm, campaign):
    """The GM's seat."""
    return Seat(signed_in(gm), gm, campaign)


@pytest.fixture
def seat(signed_in, player, campaign):
    return Seat(signed_in(player), player, campaign)


@pytest.fixture
def ayla(player, campaign):
    """STR 30 for a 6d6 Strike at 6 END, DEX 20, OCV 10, and otherwise as everyone starts."""
    return built(player, campaign, "Ayla", str_=20, dex=10, ocv=7)


@pytest.fixture
def orc(gm, campaign):
    """PD 10, CON 11, and a STUN that no other figure on a page is."""
    return npc(gm, campaign, "Orc", pd=8, con=1, stun=757)


@pytest.fixture
def fight(head, ayla, orc):
    head.add_to_fight(Ayla=1, Orc=1)
    head.run("begin")


@pytest.fixture
def ambush(head, campaign):
    return Prepared(head.client, campaign)
