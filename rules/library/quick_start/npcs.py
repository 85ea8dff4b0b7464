"""A whole NPC from a library, in a role and at a strength that the GM picks."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from fractions import Fraction
from random import Random
from typing import Literal

from rules.build import Build, edits
from rules.build.tags import LONGEST_TAG, tidy_tags
from rules.campaign import CampaignRules, QuickStartStep
from rules.campaign.extra_characteristics import with_extra_characteristics
from rules.catalogue.fresh import with_every_characteristic
from rules.core.rounding import round_benefit
from rules.library.items import Item, Library
from rules.library.quick_start.choosing import begin, choose, picks_of_kind
from rules.library.quick_start.people import unused_name
from rules.library.quick_start.surprises import surprise

Strength = Literal["rabble", "hero", "party"]
STRENGTH_NAMES: dict[Strength, str] = {
    "rabble": "Rabble",
    "hero": "A match for one hero",
    "party": "A match for the party",
}
_ROLE, _RACE = "archetype", "race"
_RABBLE_SHARE = Fraction(2, 5)  # of a hero's points and silver
_USUAL_PARTY = 4
# What one foe needs beyond a hero's own figures, for each further hero that it faces.
_FOR_EACH_HERO = {
    "spd": Fraction(2, 3),
    "ocv": Fraction(2, 3),
    "dcv": Fraction(1, 3),
    "con": Fraction(3),
    "pre": Fraction(2),
    "pd": Fraction(1),
    "ed": Fraction(1),
    "rec": Fraction(2),
    "end": Fraction(15),
    "body": Fraction(5),
    "stun": Fraction(15),
}
_LARGEST_PARTY = 8  # SPD stops at 12


@dataclass(frozen=True)
class Heroes:
    """The party that an NPC is measured against."""

    count: int = 0
    experience: int = 0  # the average


def roles(library: Library) -> list[Item]:
    return [item for item in library.values() if item.kind == _ROLE]


def _rabble_rules(rules: CampaignRules) -> CampaignRules:
    """A race and a role, with none of the Characteristic Sets that make a hero quick and hard to hit."""
    points = int(rules.total_points * _RABBLE_SHARE)
    return replace(
        rules,
        total_points=points,
        matching_complications=0,
        quick_start_steps=(QuickStartStep((_ROLE, _RACE), points),),
        starting_silver=int(rules.starting_silver * _RABBLE_SHARE),
    )


def _against(heroes: Heroes, build: Build) -> Build:
    further = min(max(heroes.count or _USUAL_PARTY, 2), _LARGEST_PARTY) - 1
    abilities = build.abilities
    for key, each in _FOR_EACH_HERO.items():
        abilities = edits.raised(abilities, key, round_benefit(each * further))
    return replace(build, abilities=abilities)


def surprise_npc(
    seed: int, library: Library, rules: CampaignRules, role: Item | None, strength: Strength, heroes: Heroes
) -> Build:
    """It is built under the heroes' own `rules`, caps and all. Only a match for the party then passes them."""
    build = with_extra_characteristics(with_every_characteristic(Build(), rules.ruleset), rules)
    if strength == "rabble":
        rules = _rabble_rules(rules)
    else:
        build = replace(build, experience=max(0, heroes.experience))
    if role:
        build = choose(begin(build, rules), role, rules, Random(seed))
    build = surprise(seed, build, library, rules)
    if strength == "party":
        build = _against(heroes, build)
    tags = [pick.name[:LONGEST_TAG] for pick in picks_of_kind(build, [_ROLE])]
    tags += {"rabble": ["rabble"], "hero": [], "party": ["leader"]}[strength]
    return replace(build, experience=0, profile=replace(build.profile, tags=tidy_tags(tags)))


def with_name(build: Build, name: str, taken: Collection[str], seed: int) -> Build:
    """`name` or, if that is empty, one of its race that is not among the case-folded `taken`."""
    race_id = next((pick.item for pick in picks_of_kind(build, [_RACE])), "")
    return replace(build, profile=replace(build.profile, name=name or unused_name(race_id, taken, Random(seed))))
