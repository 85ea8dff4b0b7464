"""Stat blocks in each layout and at any wrapping: every cost is right, and no word of the text is lost.

The costs are worked by hand from the rules.
"""

import re
import textwrap
from collections import Counter
from dataclasses import dataclass, replace

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from rules.campaign import CampaignRules
from rules.costs.pricing import every, price_build
from rules.formats.write_up import read_stat_blocks
from rules.wording.words import normal

# Name: its start, the size of a step, and what a step costs.
CHARACTERISTICS = {
    "STR": (10, 1, 1),
    "DEX": (10, 1, 2),
    "CON": (10, 1, 1),
    "INT": (10, 1, 1),
    "EGO": (10, 1, 1),
    "OCV": (3, 1, 5),
    "SPD": (2, 1, 10),
    "PD": (2, 1, 1),
    "END": (20, 5, 1),
    "BODY": (10, 1, 1),
    "STUN": (20, 2, 1),
}
NOTES = {"STR": "Lift 200 kg; 3d6 HTH damage [1]", "SPD": "Phases: 3, 6, 9, 12", "PD": "Total: 9 PD (2 rPD)"}


@dataclass(frozen=True)
class Bought:
    cost: int
    text: str
    modifiers: str = ""
    end: str = ""


POWERS = [
    Bought(22, "Fire Bolt: Blast 8d6", "Armor Piercing (+¼); OAF (-1), Gestures (-¼)", "5"),
    Bought(13, "Veil: Invisibility to Sight Group", "Requires A Magic Roll (-½)", "2"),
    Bought(20, "Web: Entangle 4d6, 4 PD/4 ED", "4 Charges (-1)", "[4]"),
    Bought(40, "Sunbeam: Blast 12d6", "Only Works Under An Open Sky In Daylight (-½)", "6"),
    Bought(15, "Claws: HKA 1d6 (2d6 with STR)", end="1"),
    Bought(9, "Keen Senses: +3 PER with all Sense Groups", end="0"),
    Bought(5, "Nose: Tracking with Normal Smell", end="0"),
    Bought(5, "Nightvision", end="0"),
    Bought(12, "Hide: Resistant Protection (4 PD/4 ED)", end="0"),
    Bought(20, "Wither: Drain STR 3d6", "No Range (-½)", "3"),
    Bought(20, "Call: Summon one 100-point wolf", end="2"),
    Bought(16, "Knits Shut: Regeneration (1 BODY per Turn)", end="0"),
    Bought(5, "Frenzy: +10 STR", "Increased Endurance Cost (x2 END; -½), Gestures (-¼), Incantations (-¼)", "2"),
    Bought(30, "Steam: RKA 1d6", "Area Of Effect (8m Radius; +½), Reduced Endurance (0 END; +½)", "0"),
    Bought(4, "Old Blood: Life Support (Safe in Intense Cold; Safe in Intense Heat)", end="0"),
    Bought(5, "Thick Skull: Mental Defense (5 points)", end="0"),
]
SKILLS = [
    Bought(1, "Climbing 8-"),
    Bought(2, "KS: The Birds And Beasts Of The Northern Marshes 11-"),
    Bought(2, "PS: Cook 11-"),
    Bought(3, "WF: Common Melee Weapons, Bows"),
    Bought(2, "Language: Elvish (fluent conversation)"),
    Bought(10, "+1 with All Combat"),
    Bought(5, "Cramming"),
]
COMPLICATIONS = [
    Bought(15, "Psychological Complication: Will Not Touch Cold Iron (Common, Strong)"),
    Bought(20, "Hunted: The Salt Guild (Frequently, Mo Pow, Harshly Punish)"),
    Bought(20, "Vulnerability: 2 x STUN from Fire (Common)"),
]
STORY = (
    "It lives on flight and stealth, and keeps 3 or 4 dens. Its powers are few, and the total cost of a hunt is high."
)


@dataclass(frozen=True)
class Creature:
    name: str
    values: list  # name, value and cost
    sections: dict

    def cost(self, *sections):
        return sum(each.cost for section in sections for each in self.sections[section])

    @property
    def own_cost(self):
        return sum(cost for *_, cost in self.values)


@st.composite
def creatures(draw, name):
    values = []
    for characteristic, (start, size, cost) in CHARACTERISTICS.items():
        steps = draw(st.integers(-1, 6))
        values.append((characteristic, start + size * steps, cost * steps))
    pools = {"Powers": POWERS, "Skills": SKILLS, "Complications": COMPLICATIONS}
    picked = {key: draw(st.permutations(pool))[: draw(st.integers(1, 5))] for key, pool in pools.items()}
    return Creature(name, values, picked)


def roll(name, value):
    return f"{9 + round(value / 5)}-" if name in ("STR", "DEX", "CON", "INT", "EGO") else ""


def whole(bought):
    return ", ".join(filter(None, [bought.text, bought.modifiers]))


def book(creature, row=lambda each: f"{each.cost} {each.text} {each.end}\n{each.modifiers}".strip()):
    yield from (creature.name.upper(), "Val Char Cost Roll Notes")
    rows = [f"{value} {name} {cost} {roll(name, value)} {NOTES.get(name, '')}" for name, value, cost in creature.values]
    yield from rows[:-1]
    yield f"{rows[-1].strip()} Total Characteristics Cost: {creature.own_cost}"
    yield from ("", "Movement: Running: 12m", "", "Cost Powers END", *map(row, creature.sections["Powers"]))
    yield from ("", "Skills", *map(row, creature.sections["Skills"]), "")
    yield f"Total Powers & Skills Cost: {creature.cost('Powers', 'Skills')}"
    yield f"Total Cost: {creature.own_cost + creature.cost('Powers', 'Skills')}"
    yield from ("", "175 Matching Complications (50)", *map(row, creature.sections["Complications"]))
    yield f"Total Complications Points: {creature.cost('Complications')}"


def forum(creature):
    return book(creature, lambda each: f"{each.cost} {whole(each)} {each.end}")


def table(creature, heading, row, value_heading, value_row):
    yield from (creature.name, "", value_heading)
    yield from (value_row(*each) for each in creature.values)
    yield f"Characteristics Cost: {creature.own_cost}"
    for section, bought in creature.sections.items():
        yield from ("", heading.format(section), *map(row, bought), f"{section} Cost: {creature.cost(section)}")


def designer(creature):
    return table(
        creature,
        "Cost\t{}\tEND",
        lambda each: f"{each.cost}\t{whole(each)}\t{each.end}",
        "Value\tCharacteristic\tBase\tRoll\tNotes\tCost",
        lambda name, value, cost: (
            f"{value}\t{name}\t{CHARACTERISTICS[name][0]}\t{roll(name, value)}\t{NOTES.get(name, '')}\t{cost}"
        ),
    )


def cost_last(creature):
    return table(
        creature,
        "END {} Cost",
        lambda each: f"{each.end} {whole(each)} {each.cost}".strip(),
        "Char Value Cost",
        lambda name, value, cost: f"{name} {value} {cost}",
    )


def no_costs(creature):
    return table(creature, "{}", whole, "Val Char Roll", lambda name, value, _: f"{value} {name} {roll(name, value)}")


def compact(creature):
    yield from (creature.name, ", ".join(f"{name} {value}" for name, value, _ in creature.values))
    yield from (f"{section}: {'; '.join(map(whole, bought))}" for section, bought in creature.sections.items())
    yield f"Total Cost: {creature.own_cost + creature.cost('Powers', 'Skills')}"


def laid_out(layout, drawn, width, spacing):
    text = "\n".join(line for each in drawn for line in (*layout(each), "", f"Personality: {STORY}", ""))
    wrapper = textwrap.TextWrapper(width, expand_tabs=False, replace_whitespace=False, break_long_words=False)
    return spacing.join(part for line in text.split("\n") for part in wrapper.wrap(line) or [""])


def words(*texts):
    return Counter(re.findall(r"[^\W_]+", normal(" ".join(texts)).lower()))


def accounted_for(blocks):
    texts = []
    for block in blocks:
        texts += [each.text for each in block.entries]
        texts += [*block.headings, block.profile.name, f"Personality {block.profile.personality}"]
    return words(*texts)


LAYOUTS = [book, forum, designer, cost_last, no_costs, compact]
PAGES = (
    st.tuples(creatures("Marsh Hag"), creatures("Old Tom")),
    st.integers(32, 130),
    st.sampled_from(["\n", "\r\n", "\n\n"]),
)


@pytest.mark.parametrize("layout", LAYOUTS)
@settings(max_examples=20, deadline=None, derandomize=True, suppress_health_check=list(HealthCheck))
@given(*PAGES)
def test_a_block_reads_at_its_own_costs_and_loses_no_word(layout, drawn, width, spacing):
    text = laid_out(layout, drawn, width, spacing)
    blocks = read_stat_blocks(text)
    assert [(block.profile.name, block.profile.personality) for block in blocks] == [
        (each.name, STORY) for each in drawn
    ]
    for creature, block in zip(drawn, blocks, strict=True):
        priced = list(every(price_build(block.build, CampaignRules())))
        costs = [cost for *_, cost in creature.values] + [b.cost for each in creature.sections.values() for b in each]
        assert [(each.cost, each.ability.unpriced) for each in priced] == [(cost, "") for cost in costs], text
        assert block.totals
        assert block.differences == (), text
    assert not words(text) - accounted_for(blocks), text


@pytest.mark.parametrize("width", [28, 35, 42, 49])
@pytest.mark.parametrize(
    ("heading", "first_line"),
    [
        ("Cost Powers END", "{0.cost} {1} {0.end}"),
        ("Powers", "{0.cost} {1} {0.end}"),
        ("END Powers Cost", "{0.end} {1} {0.cost}"),
        ("Powers Cost", "{1} {0.cost}"),
        ("Powers\tEND\tCost", "{1}\t{0.end}\t{0.cost}"),
    ],
)
def test_columns_beside_an_entrys_first_line_do_not_get_into_its_words(heading, first_line, width):
    # With no heading, END is known by its size, and that of STR depends on the campaign.
    powers = [each for each in POWERS if heading != "Powers" or "+10 STR" not in each.text]

    def read(wrapped):
        rows = [(each, *wrapped(whole(each))) for each in powers]
        lines = [line for each, first, *rest in rows for line in (first_line.format(each, first), *rest)]
        (block,) = read_stat_blocks("\n".join([heading, *lines]))
        assert [(each.paid, each.is_unpriced) for each in block.entries] == [(each.cost, False) for each in powers]
        assert block.differences == ()
        return [replace(each.ability, id="") for each in block.entries]

    assert read(lambda text: textwrap.wrap(text, width, break_on_hyphens=False)) == read(lambda text: [text])


@pytest.mark.parametrize("layout", [book, forum, designer, cost_last])
@settings(max_examples=10, deadline=None, derandomize=True, suppress_health_check=list(HealthCheck))
@given(*PAGES, st.sampled_from(["Powers", "Skills"]), st.integers(0, 5))
def test_a_line_that_means_nothing_is_flagged_and_harms_no_other(layout, drawn, width, spacing, section, place):
    creature = drawn[0]
    creature.sections[section].insert(place, Bought(7, "Wyrd Of The Seven Ferrymen"))
    text = laid_out(layout, [creature], width, spacing)
    (block,) = read_stat_blocks(text)
    assert [each.ability.label for each in block.entries if each.is_unpriced] == ["Wyrd Of The Seven Ferrymen"], text
    assert block.differences == (), text
    assert any("is not priced" in str(total) for total in block.totals)
