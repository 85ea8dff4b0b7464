"""A character's attacks together with the levels and Talents that cover each."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from rules.core.memo import remembered
from rules.core.rounding import increments, round_cost
from rules.costs.pricing import Priced
from rules.effects.attacks.damage import POINTS_PER_DC
from rules.effects.attacks.reach import Reach
from rules.effects.attacks.strikes import Placed, Strike, damage_advantages, strikes_of
from rules.effects.attacks.weapons import Familiarities, familiarities
from rules.effects.characteristics import Bonus, Values
from rules.effects.scope import Addend, Coverage, Group, phrases, total_of
from rules.wording import title

_DC_PER_KILLING_DIE = 3
_STATED_DC = re.compile(r"\+ ?(\d{1,3}) ?(?:DCs?\b|damage class)|melee master\W{0,4}(\d{1,3})", re.IGNORECASE)
_EXTRA_DC = {"extra-hth-damage-classes": False, "extra-ranged-damage-classes": True}


@dataclass(frozen=True)
class Armed:
    strike: Strike
    levels: list[Group]
    talents: list[Group]  # in Damage Classes
    occasional: list[Group]  # the same, from Talents that need their moment
    accuracy: list[Group]  # OCV built into the weapon
    # The rest count only toward the cap.
    linked: list[Group]  # in Damage Classes
    advantage_points: list[Group]  # the most Active Points that Advantages on STR and naked ones add
    advantage_percent: list[Group]  # the value of those Advantages


@dataclass(frozen=True)
class Arsenal:
    attacks: list[Armed]
    extra_dc: dict[bool, list[Group]]  # for maneuvers, by whether they are ranged
    built_in: frozenset[str]  # the ids of OCV bonuses that serve one weapon only
    idle_mental_levels: list[Addend]  # with no mental attack to serve, they still raise DMCV
    familiarities: Familiarities

    def general(self, values: Values, key: str) -> list[Bonus]:
        """The bonuses to a Characteristic that serve every attack."""
        return [bonus for bonus in values.stacked(key) if bonus.source.id not in self.built_in]


def added_dc(item: Priced) -> int:
    """The Damage Classes that a Talent adds. A custom one states them in its own field, or failing that in its name."""
    ability = item.ability
    if ability.key in ("weapon-master", "deadly-blow"):
        return _DC_PER_KILLING_DIE * ability.levels
    if ability.key != "custom-talent":
        return 0
    stated = _STATED_DC.search(f"{ability.name} {ability.label}")
    return ability.amounts.get("dc", 0) or (int(stated[1] or stated[2]) if stated else 0)


def strength_dc(strike: Strike, strength: int) -> int:
    """The Damage Classes that STR adds, or that too little of it takes away."""
    spare = max(0, strength) - (strike.str_minimum or 0)
    if spare < 0:
        return 0 if strike.fixed_damage else -shortfall(strike, strength)
    return spare // POINTS_PER_DC if strike.adds_str else 0


def odd_strength(strike: Strike, strength: int) -> int:
    """STR that no minimum holds back keeps its odd points, which may make half a die."""
    return max(0, strength) % POINTS_PER_DC if strike.adds_str and strike.str_minimum is None else 0


def shortfall(strike: Strike, strength: int) -> int:
    """The OCV lost to a STR Minimum."""
    return max(0, increments((strike.str_minimum or 0) - max(0, strength), POINTS_PER_DC))


def advantage_dc(armed: Armed, strength: int) -> int:
    """The Damage Classes from Advantages bought apart from the attack, which cover no more than it has."""
    strike = armed.strike
    odd = odd_strength(strike, strength)
    points = Fraction(POINTS_PER_DC * strike.dc) / (1 + strike.advantages)
    points += POINTS_PER_DC * strength_dc(strike, strength) + odd
    most = max(0, round_cost(points * total_of(armed.advantage_percent) / 100))
    return (odd + min(most, total_of(armed.advantage_points))) // POINTS_PER_DC


def _advantages_apart(reach: Reach, strength: Placed, others: list[Placed]) -> tuple[Coverage, Coverage]:
    """Advantages on STR and naked ones: the Active Points that they add, and their value in hundredths."""
    points, percent = Coverage(), Coverage()
    own = strength.item.entry.start + strength.item.ability.levels
    for place in (strength, *others):
        item, ability = place.item, place.item.ability
        if ability.key == "str":
            covered = (own if place is strength else own + ability.levels) if ability.covers_base else ability.levels
            value, (targets, assumed) = damage_advantages(item.modifiers), (reach.bare_handed, False)
        elif ability.key == "naked-advantage":
            bare = (each for each in item.modifiers if not each.inherited and not each.modifier.private)
            covered = ability.levels
            value, (targets, assumed) = damage_advantages(bare), reach.meant(place, phrases(ability))
        else:
            continue
        if value and covered > 0:
            points.add(Addend(round_cost(covered * value), title(item), ability.id), targets, assumed=assumed)
            percent.add(Addend(int(100 * value), ""), targets)
    return points, percent


def _linked(reach: Reach, strikes: Sequence[Strike], others: list[Placed]) -> Coverage:
    """A Linked attack lands with its partner. Of a framework's slots, only the strongest is counted."""
    places = {place.item.ability.id: place for place in others if "linked" in place.item.has}
    strongest: dict[tuple[str, int, bool], Strike] = {}
    for strike in sorted((each for each in strikes if each.harms and each.id in places), key=lambda each: each.dc):
        place = places[strike.id]
        link = place.item.has["linked"].modifier
        partner = link.hdc.attributes.get("LINKED_ID") if link.hdc else None
        targets, assumed = reach.meant(place, (link.subject, link.option_text, link.comment))
        if partner and partner in reach.by_id and not link.subject:
            targets, assumed = reach.by_id[partner], False
        targets &= ~reach.by_id[strike.id] & ~reach.by_blow[strike.blow]
        if not strike.thrown:
            strongest[(place.framework or place.item).ability.id, targets, assumed] = strike
    linked = Coverage()
    for (_, targets, assumed), strike in strongest.items():
        linked.add(Addend(strike.dc, f"{strike.name}, Linked", strike.id), targets, assumed=assumed)
    return linked


def arsenal_of(everything: Sequence[Placed]) -> Arsenal:
    own = (each for each in everything if each.item.ability.section == "characteristics")
    strength = next(each for each in own if each.item.ability.key == "str" and not each.above)
    # No other Characteristic comes into it, so it outlasts a change to one.
    return _arsenal(strength, [each for each in everything if each.item.ability.section != "characteristics"])


@remembered
def _arsenal(strength: Placed, others: list[Placed]) -> Arsenal:
    strikes = strikes_of(others, strength.item.ability.id)
    reach = Reach(strikes, others)
    levels, talents, occasional, accuracy, extra = (Coverage() for _ in range(5))
    built_in, idle = set(), []
    for place in others:
        item = place.item
        ability = item.ability
        if ability.key == "mental-combat-skill-levels" and not reach.mental:
            idle.append(Addend(ability.levels, title(item), ability.id))
        elif ability.key in ("combat-skill-levels", "mental-combat-skill-levels"):
            reach.level(levels, place)
        elif (ability.key, ability.option) == ("skill-levels", "overall"):
            reach.level(levels, place)
            if not reach.mental:
                idle.append(Addend(ability.levels, title(item), ability.id))
        elif amount := added_dc(item):
            reach.talent(occasional if ability.key == "deadly-blow" else talents, place, amount)
        elif ability.key in _EXTRA_DC:
            extra.add(Addend(ability.levels, title(item), ability.id), 1 << _EXTRA_DC[ability.key])
        elif ability.key == "ocv" and (weapon := reach.siblings(place) & ~reach.mental):
            built_in.add(ability.id)
            accuracy.add(Addend(ability.levels, "the weapon's own OCV", ability.id), weapon)
    apart = _linked(reach, strikes, others), *_advantages_apart(reach, strength, others)
    covering = (coverage.by_target(len(strikes)) for coverage in (levels, talents, occasional, accuracy, *apart))
    return Arsenal(
        attacks=[Armed(strike, *groups) for strike, *groups in zip(strikes, *covering, strict=True)],
        extra_dc=dict(zip((False, True), extra.by_target(2), strict=True)),
        built_in=frozenset(built_in),
        idle_mental_levels=idle,
        familiarities=familiarities(place.item for place in others),
    )
