"""Each idiom earns its place: its example reads as what it means, and would not without it."""

import pytest

from rules.campaign import CampaignRules
from rules.costs.pricing import price_alone
from rules.formats.write_up import read_write_ups
from rules.formats.write_up.entry import modifiers
from rules.formats.write_up.entry.idioms import idioms
from tests.rules.making import STANDARD

EVERY = [(place, idiom) for place, listed in idioms().items() for idiom in listed]


def reading(text):
    modifiers._reader_of_modifiers(STANDARD).cache_clear()
    return [each.ability for each in read_write_ups(text)]


def gist(abilities):
    priced = [price_alone(each, CampaignRules()) for each in abilities]
    return [(each.ability.key, each.active, each.cost, each.ability.unpriced) for each in priced]


@pytest.mark.parametrize(("place", "idiom"), EVERY, ids=[idiom.example[:40] for _, idiom in EVERY])
def test_an_idioms_example_reads_as_what_it_means_and_needs_the_idiom(place, idiom, monkeypatch):
    meant, read = gist(reading(idiom.means)), reading(idiom.example)
    assert [unpriced for *_, unpriced in meant] == [""]
    assert gist(read) == meant
    with monkeypatch.context() as patch:
        patch.setitem(idioms(), place, [each for each in idioms()[place] if each is not idiom])
        without = reading(idiom.example)
    assert without != read == reading(idiom.example)


def test_every_idiom_is_for_entries_that_there_are():
    assert {key for _, idiom in EVERY for key in idiom.entries} <= STANDARD.abilities.keys()
