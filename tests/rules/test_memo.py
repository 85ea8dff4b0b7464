"""Whatever is remembered between edits, a Sheet is the one that a cold start would give."""

from dataclasses import dataclass, replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import TypeAdapter

from rules.build import Build, edits, walk
from rules.campaign import CampaignRules
from rules.campaign.presets import NAROSIA, standard_maxima
from rules.catalogue.fresh import with_every_characteristic
from rules.core.memo import WhenRead
from rules.costs.own_values import own_values
from rules.effects.own_figures import OwnFigures
from rules.formats.write_up import read_write_ups
from rules.sheet import make_sheet
from tests.rules.making import STANDARD

BUILD = TypeAdapter(Build)
# Each of these is priced, rolled or held to a cap by something outside itself.
ENTANGLED = """
Riding 11-
TF: Equines
Stealth 11-
Power: Magic 11-
+2 with All Attacks
+1 Overall
Martial Strike
+1 HTH Damage Class
Sword: HKA 1d6; OAF (-1), STR Minimum 12 (-1/2)
Bolt: Blast 6d6; Spell (-1/2), Requires A Roll (Skill roll; Magic; -1/2)
+10 STR, Penetrating (+1/2); OIF (-1/2)
Sight Group Flash 2d6; Linked (Sword; -1/2)
+3 PD, Resistant (+1/2)
Resistant Protection (3 PD/3 ED)
Automaton (Takes No STUN)
Detect A Class Of Things 11-
+2 PER with all Sense Groups
"""
RULES = [
    NAROSIA.rules,
    CampaignRules(maxima=standard_maxima(), spell_divisor=3, str_per_end=10),
    replace(NAROSIA.rules, banned=("blast",), armour_counts=False),
]
CHANGES = {
    "raise": lambda ability: [replace(ability, levels=ability.levels + 6)],
    "remove": lambda ability: [],
    "switch": lambda ability: [replace(ability, off=not ability.off)],
    "cover": lambda ability: [replace(ability, covers_base=ability.key in ("pd", "str"))],
}


@pytest.fixture(scope="module")
def entangled():
    abilities = tuple(each.ability for each in read_write_ups(ENTANGLED))
    assert [ability.id for ability in walk(abilities) if ability.unpriced] == []
    return with_every_characteristic(Build(abilities=abilities), STANDARD)


@settings(max_examples=40, deadline=None)
@given(st.lists(st.tuples(st.integers(0, 99), st.sampled_from(sorted(CHANGES)), st.sampled_from(RULES)), max_size=8))
def test_a_sheet_after_edits_equals_one_worked_out_afresh(entangled, steps):
    build = entangled
    for place, change, rules in steps:
        ability = build.abilities[place % len(build.abilities)]
        build = replace(build, abilities=edits.swapped(build.abilities, ability.id, *CHANGES[change](ability)))
        assert make_sheet(build, rules) == make_sheet(BUILD.validate_json(BUILD.dump_json(build)), replace(rules))


def test_a_field_that_is_given_a_function_calls_it_once_and_only_when_read():
    @dataclass(frozen=True)
    class Page:
        text: WhenRead[str] = WhenRead()

    calls = []
    page = Page(lambda: calls.append(1) or "words")
    assert calls == []
    assert (page.text, page, calls) == ("words", Page("words"), [1])


@settings(max_examples=20, deadline=None)
@given(st.sets(st.integers(0, 99)))
def test_own_figures_leave_out_only_abilities_that_change_none(entangled, dropped):
    kept = (each for at, each in enumerate(entangled.abilities) if at not in dropped)
    build = with_every_characteristic(Build(abilities=tuple(kept)), STANDARD)
    sheet = make_sheet(build, NAROSIA.rules)
    of_all = OwnFigures(sheet.priced, own_values(build, STANDARD))
    assert (sheet.combat, sheet.at_rest) == (of_all.combat, of_all.at_rest)
