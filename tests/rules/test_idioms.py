"""Each idiom earns its place: its example reads as what it means, and would not without it."""

import pytest

from rules.campaign import CampaignRules
from rules.costs.pricing import price_alone
from rules.formats.write_up import read_write_ups
from rules.formats.write_up.entry import abilities, modifiers
from rules.formats.write_up.entry.idioms import idioms
from tests.rules.making import STANDARD

EVERY = list({id(idiom): idiom for listed in idioms().values() for idiom in listed}.values())


def reading(text):
    abilities._reader(STANDARD).cache_clear()
    modifiers._reader(STANDARD).cache_clear()
    return [each.ability for each in read_write_ups(text)]


def gist(read):
    priced = [price_alone(each, CampaignRules()) for each in read]
    return [(each.ability.key, each.active, each.cost, each.ability.unpriced) for each in priced]


@pytest.mark.parametrize("idiom", EVERY, ids=[idiom.example[0][:40] for idiom in EVERY])
def test_an_idioms_example_reads_as_what_it_means_and_needs_the_idiom(idiom, monkeypatch):
    example, means = idiom.example
    meant, read = gist(reading(means)), reading(example)
    assert [unpriced for *_, unpriced in meant] == [""]
    assert gist(read) == meant
    with monkeypatch.context() as patch:
        for place, listed in list(idioms().items()):
            patch.setitem(idioms(), place, [each for each in listed if each is not idiom])
        without = reading(example)
    assert without != read == reading(example)


def test_every_idiom_is_for_entries_that_there_are():
    assert idioms().keys() - STANDARD.abilities.keys() == {"whole", "ability", "modifier", "retry"}
