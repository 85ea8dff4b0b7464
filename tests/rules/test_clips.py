"""Each count is the one that HERO Designer wrote in a corpus file, for those Charges and levels of clips."""

import pytest

from rules.campaign import CampaignRules
from rules.costs.pricing import price_alone
from rules.formats.write_up import read_write_ups
from rules.wording import write_up
from tests.rules.choosing import add, buy, mod

COUNTS = [(1, 4, (), 16), (8, 5, (), 256), (12, 2, (), 8), (125, 5, (), 1024)]
COUNTS += [(8, 2, ("boostable",), 8), (12, 2, ("boostable",), 16)]


@pytest.mark.parametrize(("charges", "levels", "others", "count"), COUNTS)
def test_clips_are_written_and_read_at_their_count(charges, levels, others, count):
    adders = (add("clips", levels=levels), *map(add, others))
    assert f"{count} clips of" in write_up(
        price_alone(buy("blast", mod("charges", None, *adders, levels=charges)), CampaignRules())
    )
    (pasted,) = read_write_ups(f"Blast 4d6, {count} clips of {charges} {' '.join(others)} Charges")
    assert next(each.levels for each in pasted.ability.modifiers[0].adders if each.key == "clips") == levels


def test_a_count_between_two_levels_pays_for_the_higher_and_keeps_its_count():
    priced = price_alone(read_write_ups("Blast 4d6, 4 clips of 12 Charges")[0].ability, CampaignRules())
    assert "4 clips of 12 Charges (+¼)" in write_up(priced)
