"""Characters of a given size, no two of whose abilities are alike."""

from dataclasses import replace
from itertools import cycle, islice
from random import Random

from rules.build import Build, Profile
from rules.catalogue.fresh import new_ability, new_modifier
from tests.rules.making import STANDARD

# Of every twenty: ten Powers, six Skills, and a Perk, a Talent, a Complication and a weapon.
POWERS = [
    "blast",
    "killing-attack-ranged",
    "aid",
    "resistant-protection",
    "flight",
    "healing",
    "entangle",
    "mind-control",
    "flash",
    "telekinesis",
]
OTHERS = [
    "stealth",
    "knowledge-skill",
    "persuasion",
    "language",
    "riding",
    "skill-levels",
    "contact",
    "lightsleep",
    "hunted",
]
MODIFIERS = [
    "gestures",
    "incantations",
    "focus",
    "requires-a-roll",
    "extra-time",
    "concentration",
    "charges",
    "area-of-effect",
    "reduced-endurance",
]


def build_of(size, seed=1):
    chance = Random(seed)
    abilities = []
    for number, key in enumerate(islice(cycle([*POWERS, *OTHERS, "killing-attack-hth"]), size)):
        ability = new_ability(key, STANDARD, "equipment" if key == "killing-attack-hth" else None)
        entry = STANDARD.abilities[key]
        if entry.kind == "power":
            modifiers = tuple(new_modifier(STANDARD.modifiers[each]) for each in chance.sample(MODIFIERS, 3))
            levels = ability.levels + chance.randrange(2) if entry.takes_levels else 0
            ability = replace(ability, name=f"Working {seed}.{number}", levels=levels, modifiers=modifiers)
        elif entry.subject:
            ability = replace(ability, subject=f"Matter {seed}.{number}")
        else:
            ability = replace(ability, name=f"Knack {seed}.{number}")
        abilities.append(ability)
    return Build(profile=Profile(name=f"Hero {seed}"), abilities=tuple(abilities))
