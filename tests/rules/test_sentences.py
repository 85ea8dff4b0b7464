"""What a Power does, in plain sentences. The figures are worked out by hand from the rules."""

from dataclasses import replace

import pytest

from rules.build import Adder, Scope
from rules.catalogue.fresh import new_ability, new_modifier
from rules.library.files import every_starter
from rules.sentences import explanations
from tests.rules.making import STANDARD, buy, mod, sheet_of

AREA = mod("area-of-effect", option="radius", levels=8)
ROLL = mod("requires-a-roll", option="skill-roll", applies_to=Scope(subjects=("Wizardry",)))
STAFF = mod("focus", option="oaf", comment="staff")


def told(power, *others, high=False):
    return explanations(replace(sheet_of(power, *others), rolls_high=high))[power.id]


def fireball(**choices):
    """25 base points with +½ are 37 Active Points: -4 to the roll, 4 END and 250m."""
    return buy(
        "blast", levels=5, defense="ed", spell=True, modifiers=(AREA, ROLL, STAFF, mod("incantations")), **choices
    )


def wizardry():
    return buy("power-skill", subject="Wizardry", levels=5)  # 16-


def test_a_spell_is_told_from_its_roll_to_its_end():
    explanation = told(fireball(), wizardry())
    assert explanation.text == (
        "Roll 12- (Wizardry) to cast. Hits everyone within 8m of a spot for 5d6 Normal Damage, against ED. "
        "Reaches 250m. Needs your staff and your voice. 4 END."
    )
    assert dict(explanation.facts) == {"Range": "250m", "Area": "8m radius", "Time": "An attack", "Duration": "Instant"}


def test_its_name_changes_nothing():
    assert told(fireball(name="Cure Wounds"), wizardry()) == told(fireball(), wizardry())


def test_rolling_high_and_lacking_the_skill():
    assert told(fireball(), wizardry(), high=True).text.startswith("Roll 3d6+6 against 15 (Wizardry) to cast.")
    assert told(fireball()).text.startswith("Needs Wizardry, which you lack, rolled at -4.")


def test_a_slot_has_its_frameworks_limitations_and_shares_its_charges():
    slot = buy("blast", levels=4)
    book = buy("multipower", slot, name="Book", modifiers=(STAFF, mod("charges", levels=4)))
    explanation = explanations(sheet_of(book))[slot.id]
    for words in ("Needs your staff.", "Takes 20 of the 30 points in Book.", "4 uses a day, shared", "No END."):
        assert words in explanation.text
    assert explanation.limitations == ("Focus", "Charges")


def test_a_compound_power_has_one_roll_at_the_penalty_for_the_whole():
    parts = buy("blast", levels=4, modifiers=(ROLL,)), buy("flash", levels=4, modifiers=(ROLL,))
    text = told(buy("compound-power", *parts), wizardry()).text
    assert text.startswith("Roll 12- (Wizardry) to use it. Hits one target for 4d6")
    assert "Also: Takes sight from one target" in text
    assert (text.count("Roll 12-"), text.endswith(" 4 END.")) == (1, True)


@pytest.mark.parametrize(
    ("key", "choices", "words"),
    [
        ("healing", {"levels": 2, "adjusts": ("body",)}, "back half of 2d6 Character Points’ worth of BODY"),
        ("drain", {"levels": 2, "adjusts": ("str",)}, "Takes 2d6 Character Points’ worth of STR from one target"),
        ("entangle", {"levels": 3}, "the BODY rolled on 3d6, and 3 PD and 3 ED"),
        ("killing-attack-hth", {"levels": 1}, "1½d6 Killing Damage (with your STR)"),
        ("flight", {"levels": 20}, "Lasts while you pay for it. 2 END a Phase."),
        ("blast", {"modifiers": (mod("no-range"),)}, "You must be within reach."),
        ("blast", {"modifiers": (mod("extra-time", option="1-minute"),)}, "Takes 1 minute."),
        ("blast", {"modifiers": (mod("custom", label="Not on holy ground", base=-1),)}, "“Not on holy ground”"),
        ("blast", {"modifiers": (replace(AREA, adders=(Adder(key="selective"),)),)}, "anyone you choose within 8m"),
        ("custom-power", {"name": "Fireball"}, "The GM says what it does."),
    ],
)
def test_each_kind_of_effect(key, choices, words):
    assert words in told(buy(key, **choices)).text


def test_every_power_and_modifier_of_the_catalogue_has_a_sentence():
    powers = [buy(key, "powers") for key, entry in STANDARD.abilities.items() if entry.kind == "power"]
    powers = [each for each in powers if each.key not in ("compound-power", "list")]
    for key in ("blast", "flight"):
        powers += [buy(key, modifiers=(new_modifier(entry),)) for entry in STANDARD.modifiers.values()]
    found = explanations(sheet_of(*powers))
    assert [each.key for each in powers if not found[each.id].text.endswith(".") or "{" in found[each.id].text] == []


def test_every_starter_spell_says_what_it_costs_to_cast():
    spells = [replace(item.abilities[0], id=item.id) for item in every_starter() if item.kind == "spell"]
    found = explanations(sheet_of(*spells))
    assert len(found) == len(spells) > 30
    assert all("END" in each.text and "your voice" in each.text for each in found.values())


def test_a_sense_and_its_levels_are_told_within_the_sentence():
    keen = buy("enhanced-perception", option="sight-group", levels=4)
    assert told(keen).text == "Gives +4 to Perception Rolls with Sight Group."
    assert told(buy("rapid", option="normal-hearing", levels=2)).text == (
        "Your Normal Hearing takes things in 100 times as fast."
    )


@pytest.mark.parametrize("more", [0, 3])
def test_no_power_leaves_its_levels_to_a_label_in_brackets(more):
    entries = {key: each for key, each in STANDARD.abilities.items() if each.kind == "power" and each.levels_name}
    for key, entry in entries.items():
        power = new_ability(key, STANDARD, "powers")
        assert f"{entry.levels_name}: " not in told(replace(power, levels=power.levels + more)).text
