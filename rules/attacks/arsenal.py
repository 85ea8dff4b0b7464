"""A character's attacks together with the levels and Talents that cover each."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from operator import or_

from rules.attacks.damage import POINTS_PER_DC
from rules.attacks.strikes import Placed, Strike, strikes_of
from rules.attacks.weapons import FAMILY_WORDS, Familiarities, familiarities, family_of
from rules.characteristics import Bonus, Values
from rules.costs.pricing import Priced
from rules.formats.write_up import title
from rules.memo import remembered
from rules.rounding import increments
from rules.scope import Addend, Coverage, Group, Targets, phrases, words

_DC_PER_KILLING_DIE = 3
_STATED_DC = re.compile(r"\+ ?(\d{1,3}) ?(?:DCs?\b|damage class)|melee master\W{0,4}(\d{1,3})", re.IGNORECASE)
_EXTRA_DC = {"extra-hth-damage-classes": False, "extra-ranged-damage-classes": True}
_WHOLE_CLASS = ("with-hth-combat", "with-ranged-combat", "with-all-attacks", "with-all-mental-powers", "overall")


@dataclass(frozen=True)
class Armed:
    strike: Strike
    levels: list[Group]
    talents: list[Group]  # in Damage Classes
    occasional: list[Group]  # the same, from Talents that need their moment
    accuracy: list[Group]  # OCV built into the weapon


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


def shortfall(strike: Strike, strength: int) -> int:
    """The OCV lost to a STR Minimum."""
    return max(0, increments((strike.str_minimum or 0) - max(0, strength), POINTS_PER_DC))


class _Reach:
    """Works out which attacks each level or Talent covers."""

    def __init__(self, strikes: Sequence[Strike]) -> None:
        self.targets = Targets([strike.words for strike in strikes])
        self.by_whole: dict[str, int] = defaultdict(int)
        self.mental = self.harmful = self.weapons = self.nameless = 0
        for index, strike in enumerate(strikes):
            bit = 1 << index
            self.by_whole[strike.whole] |= bit
            self.mental |= bit * strike.uses_omcv
            self.harmful |= bit * strike.harms
            wounds = strike.damage is not None and strike.damage.kind != "effect" and not strike.uses_omcv
            self.weapons |= bit * (wounds and strike.source in ("weapon", "power"))
            self.nameless |= bit * (strike.source == "weapon" and strike.family is None)
        self.hth, self.ranged = self.targets.having(words("HTH")), self.targets.having(words("ranged"))

    def siblings(self, place: Placed) -> int:
        return self.by_whole.get(place.whole.ability.id, 0) if place.whole else 0

    def _named(self, phrase: str) -> int:
        """By its words or, as with Sword Training or Battleaxe, by the kind of weapon in it."""
        family = family_of(phrase)
        return self.targets.named([phrase]) or self.targets.named([family.group_words] if family else [])

    def cover(self, coverage: Coverage, place: Placed, amount: int, within: int, *, whole_class: bool = False) -> None:
        """`within` is what it could cover at most; its text may narrow that."""
        ability = place.item.ability
        addend = Addend(amount, title(place.item), ability.id)
        if whole_class:
            coverage.add(addend, within)
            return
        said = phrases(ability)
        named = within & (reduce(or_, map(self._named, said), 0) or self.siblings(place))
        coverage.add(addend, named or within, assumed=not named)
        if named and any(words(phrase) <= words(FAMILY_WORDS) for phrase in said):
            # Levels with Swords may well cover a weapon called Doombringer.
            alike = (self.hth if named & self.hth else 0) | (self.ranged if named & ~self.hth else 0)
            coverage.add(addend, within & self.nameless & alike & ~named, assumed=True)

    def level(self, coverage: Coverage, place: Placed) -> None:
        ability = place.item.ability
        within = self.targets.everything
        if ability.key != "skill-levels":
            within &= self.mental if ability.key == "mental-combat-skill-levels" else ~self.mental
        within &= {"with-hth-combat": self.hth, "with-ranged-combat": self.ranged}.get(ability.option, within)
        self.cover(coverage, place, ability.levels, within, whole_class=ability.option in _WHOLE_CLASS)

    def talent(self, coverage: Coverage, place: Placed, amount: int) -> None:
        ability = place.item.ability
        if ability.key == "custom-talent":
            said = words(f"{ability.name} {ability.label}")
            reach = (self.hth if said & words("melee HTH") else 0) | (
                self.ranged if said & words("ranged missile") else 0
            )
            stated = bool(said & words("melee HTH ranged missile"))
            self.cover(coverage, place, amount, self.harmful & reach if stated else self.harmful, whole_class=stated)
        elif ability.option.startswith("all-"):
            kind = "normal" if "normal" in ability.option_text.casefold() else "killing"
            reach = self.ranged if ability.option.startswith("all-ranged") else self.hth
            self.cover(
                coverage, place, amount, self.weapons & reach & self.targets.having(words(kind)), whole_class=True
            )
        else:
            # Deadly Blow's text says when it works, not with what.
            self.cover(coverage, place, amount, self.weapons, whole_class=ability.key == "deadly-blow")


def arsenal_of(everything: Sequence[Placed]) -> Arsenal:
    own = (each.item.ability for each in everything if each.item.ability.section == "characteristics")
    strength_id = next((ability.id for ability in own if ability.key == "str"), "")
    # No Characteristic's value comes into it, so it outlasts a change to one.
    others = [each for each in everything if each.item.ability.section != "characteristics"]
    return _arsenal(everything[-1], others, strength_id)


@remembered
def _arsenal(kept_on: Placed, everything: list[Placed], strength_id: str) -> Arsenal:
    strikes = strikes_of(everything, strength_id)
    reach = _Reach(strikes)
    levels, talents, occasional, accuracy, extra = (Coverage() for _ in range(5))
    built_in, idle = set(), []
    for place in everything:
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
    covering = (coverage.by_target(len(strikes)) for coverage in (levels, talents, occasional, accuracy))
    return Arsenal(
        attacks=[Armed(strike, *groups) for strike, *groups in zip(strikes, *covering, strict=True)],
        extra_dc=dict(zip((False, True), extra.by_target(2), strict=True)),
        built_in=frozenset(built_in),
        idle_mental_levels=idle,
        familiarities=familiarities(place.item for place in everything),
    )
