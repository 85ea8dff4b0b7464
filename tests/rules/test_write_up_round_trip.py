"""Whatever is written out reads back at the same cost."""

from dataclasses import replace
from fractions import Fraction

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from rules import catalogue
from rules.build import Adder, Build, Modifier
from rules.campaign import CampaignRules
from rules.catalogue.fresh import new_ability, new_adder, new_modifier
from tests.rules.making import STANDARD, buy, mod
from tests.rules.test_stat_block import assert_reads_back, pasted_back

ENTRIES = STANDARD.named
SINGLES = [key for key, entry in ENTRIES.items() if entry.pricing != "heading"]
NAMES = st.sampled_from(
    ["", "", "Fire Bolt", "Armor", "Boots, Gloves", "Blast", "No. 9", "Salt plus Iron", "Eye (left)"]
)
WORDS = st.sampled_from(
    ["", "Herbs", "the Old Kings", "Salt, Iron and Ash", "19th Century", "a 2d6 fall", "Tam (a spy)", "4 guards"]
)


@st.composite
def choices(draw, entry):
    option = draw(st.sampled_from(entry.options)) if entry.options and not entry.banded else None
    least = max(entry.min_levels, 0)
    most = min(entry.max_levels, least + (5 if entry.scale else 40))
    offered = [
        each for each in catalogue.nested((*(option.adders if option else ()), *entry.adders)) if not each.heading
    ]
    picked = {each.key: each for each in offered if each.required}
    for each in draw(st.lists(st.sampled_from(offered), max_size=4)) if offered else ():
        if not {*each.excludes} & picked.keys() and not any(each.key in other.excludes for other in picked.values()):
            picked[each.key] = each
    picked = {key: each for key, each in picked.items() if {*each.requires} <= picked.keys() or entry.key != "charges"}
    return {
        "key": entry.key,
        "option": option.key if option else "",
        "levels": draw(st.integers(least, most)) if entry.takes_levels else 0,
        "subject": draw(WORDS) if entry.subject else "",
        "option_text": draw(WORDS) if entry.describe_option else "",
        "adders": tuple(
            Adder(**draw(choices(each) if not each.adders else st.just({"key": each.key}))) for each in picked.values()
        ),
        "modifiers": tuple(
            Modifier(**draw(choices(each)))
            for each in entry.modifiers
            if each.required or (each.multiplies and draw(st.booleans()))
        ),
    }


@st.composite
def modifiers(draw, owner):
    own = [each for each in owner.modifiers if not each.multiplies and not each.required]
    entry = draw(st.sampled_from(own * 10 + [STANDARD.modifier_entry(owner, key) for key in STANDARD.modifiers]))
    fields = draw(choices(entry)) | {"comment": draw(WORDS)}
    if entry.custom:
        fields |= {"label": draw(NAMES), "base": Fraction(draw(st.integers(-8, 8)), 4)}
    return Modifier(**fields, value=draw(st.sampled_from([None, None, None, Fraction(-3, 4), Fraction(5, 4)])))


@st.composite
def abilities(draw, keys=SINGLES, section=None):
    entry = ENTRIES[draw(st.sampled_from(keys))]
    home = section or ("powers" if entry.kind == "characteristic" else catalogue.home_section(entry))
    fields = draw(choices(entry)) | {"name": draw(NAMES)}
    fields["amounts"] = {each.key: draw(st.integers(max(0, each.least), 12)) for each in entry.amounts}
    if entry.kind != "complication":
        more = draw(st.lists(modifiers(entry), max_size=4, unique_by=lambda each: each.key))
        fields["modifiers"] += tuple(more)
    if entry.rolls:
        fields["characteristic"] = draw(st.sampled_from(list(entry.rolls)))
        fields["training"] = draw(st.sampled_from(["full", "proficiency", "familiarity", "everyman", "levels-only"]))
    if entry.adjustable:
        fields["base"] = Fraction(draw(st.integers(1, 15)))
    return replace(new_ability(entry.key, STANDARD, home), **fields, quantity=draw(st.sampled_from([1, 1, 1, 4])))


@st.composite
def containers(draw):
    key = draw(st.sampled_from(["multipower", "variable-power-pool", "list", "compound-power"]))
    keys = [key for key in SINGLES if ENTRIES[key].kind in ("power", "characteristic") and not ENTRIES[key].holds]
    members = draw(st.lists(abilities(keys, "powers"), min_size=2, max_size=3))
    shared = draw(st.lists(modifiers(ENTRIES[key]), max_size=2, unique_by=lambda each: each.key))
    # Charges have another value on each member, so one that is set by hand may print just as the catalogue's does.
    shared = [replace(each, value=None) if each.key == "charges" else each for each in shared]
    return replace(
        new_ability(key, STANDARD),
        name=draw(NAMES),
        members=tuple(replace(member, fixed_slot=draw(st.booleans())) for member in members),
        modifiers=tuple(replace(each, private=draw(st.booleans())) for each in shared),
    )


KINDS = sorted({entry.kind for entry in ENTRIES.values()})


@pytest.mark.parametrize("kind", KINDS)
def test_every_entry_reads_back_as_itself(kind):
    keys = [key for key, entry in ENTRIES.items() if entry.kind == kind and key != "custom-characteristic"]
    build = Build(
        abilities=tuple(new_ability(key, STANDARD, "powers" if kind == "characteristic" else None) for key in keys)
    )
    assert sorted(each.ability.key for each in assert_reads_back(build, CampaignRules())) == sorted(keys)


def each_way(entry):
    """The entry with each of its options, and with each adder in each of its own."""
    first = new_adder(entry)
    for option in entry.options if not entry.banded else ():
        yield {"option": option.key}
    for option in (None, *entry.options):
        for kind in catalogue.nested(option.adders if option else entry.adders):
            for chosen in [each.key for each in kind.options] or [""] * (not kind.heading):
                others = [adder for adder in first.adders if adder.key != kind.key]
                adders = (*others, replace(new_adder(kind), option=chosen))
                yield {"option": option.key if option else first.option, "adders": adders}


def in_batches(abilities):
    return (Build(abilities=tuple(abilities[at : at + 300])) for at in range(0, len(abilities), 300))


@pytest.mark.parametrize("kind", [kind for kind in KINDS if kind != "characteristic"])
def test_every_option_and_adder_reads_back_at_the_same_cost(kind):
    keys = [key for key in SINGLES if ENTRIES[key].kind == kind]
    for build in in_batches(
        [replace(new_ability(key, STANDARD), **way) for key in keys for way in ({}, *each_way(ENTRIES[key]))]
    ):
        assert_reads_back(build, CampaignRules())


def test_every_modifier_reads_back_by_its_choices_and_not_by_its_printed_value():
    owned = [(key, each) for key, entry in ENTRIES.items() for each in entry.modifiers if not each.multiplies]
    powers = [
        replace(new_ability(key, STANDARD, "powers"), modifiers=(replace(new_modifier(entry), **way),))
        for key, entry in [*owned, *(("blast", each) for each in STANDARD.modifiers.values() if not each.custom)]
        for way in ({}, *each_way(entry))
    ]
    for build in in_batches(powers):
        for power, pasted in zip(build.abilities, pasted_back(build), strict=True):
            assert [(m.key, m.value) for m in pasted.ability.modifiers] == [(power.modifiers[0].key, None)], pasted.text
            assert pasted.remarks == () or not ENTRIES[power.key].takes_levels, pasted.text


@pytest.mark.parametrize("words", ["Apollo 13", "(2) Twins", "Edge 12-, keen", "Ring: fire, ice"])
def test_a_name_or_a_subject_that_looks_like_figures_reads_back(words):
    abilities = (
        replace(new_ability("blast", STANDARD), name=words),
        replace(new_ability("knowledge-skill", STANDARD), subject=words),
    )
    skill, blast = (each.ability for each in pasted_back(Build(abilities=abilities)))
    assert (blast.name, blast.unpriced, skill.subject, skill.levels) == (words, "", words, 0)


@settings(max_examples=100, deadline=None, derandomize=True, suppress_health_check=list(HealthCheck))
@given(abilities() | containers())
def test_any_ability_reads_back_at_the_same_cost(ability):
    assert_reads_back(Build(abilities=(ability,)), CampaignRules())


def test_a_named_compound_power_whose_part_has_a_comma_in_its_name_reads_back():
    parts = (replace(new_ability("blast", STANDARD), name="Boots, Gloves"), new_ability("flight", STANDARD))
    whole = replace(new_ability("compound-power", STANDARD), name="Fire Bolt", members=parts)
    (read,) = assert_reads_back(Build(abilities=(whole,)), CampaignRules())
    assert (read.ability.name, read.ability.members[0].name) == ("Fire Bolt", "Boots, Gloves")


def test_a_pools_slot_with_charges_reads_back():
    slot = buy("blast", levels=2, modifiers=(mod("charges", levels=1),))
    assert_reads_back(Build(abilities=(buy("variable-power-pool", slot, levels=20),)), CampaignRules())
