"""What stops damage: as lines for the sheet, as numbers for play, and by Hit Location."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import groupby

from rules.build import Choice, bought
from rules.catalogue import Catalogue
from rules.catalogue.tables import tables
from rules.costs.pricing import Priced
from rules.effects.characteristics import Bonus, Values
from rules.effects.combat.coverage import EVERYWHERE, locations_named
from rules.effects.combat.figure import Figure, added_up, both, named
from rules.effects.combat.resistance import PHYSICAL, Resistance

_KINDS = ("physical", "energy", "mental")
_KNOCKBACK_PER_LEVEL = {"knockback-resistance": 1, "density-increase": 2}


@dataclass(frozen=True)
class Defense:
    total: int = 0
    resistant: int = 0  # the part of the total that also stops Killing Damage
    hardened: int = 0  # levels, on the part that is not Resistant
    resistant_hardened: int = 0
    impenetrable: int = 0


@dataclass(frozen=True)
class Reduction:
    against: str  # physical, energy or mental; empty where the Power does not say
    percent: int
    resistant: bool


@dataclass(frozen=True, kw_only=True)
class Protection:
    """Every defense with all Powers on. PD and ED count the best piece of armour, wherever it is worn."""

    pd: Defense
    ed: Defense
    mental: int
    power: int
    exotic: dict[str, Defense]  # those two again, by name, with what toughens them
    flash: dict[str, int]  # by Sense Group, such as `sight`
    negation: dict[str, int]  # DCs, by physical, energy or mental
    reduction: tuple[Reduction, ...]
    knockback: int  # metres


@dataclass(frozen=True, kw_only=True)
class Location:
    """A Hit Location, or the part of one that has the same armour throughout."""

    name: str
    low: int
    high: int
    pd: Defense
    ed: Defense
    armour: tuple[str, ...]  # the names of what is worn there


class Defenses:
    def __init__(self, items: list[Priced], values: Values, catalogue: Catalogue) -> None:
        self.items, self.values, self.catalogue = items, values, catalogue
        self.resistance = Resistance(items, values.own)
        self.toughened = [
            (item.ability.id, key, max(1, item.has[key].modifier.levels))
            for item in items
            for key in ("hardened", "impenetrable")
            if key in item.has
        ]

    def _of(self, *keys: str) -> list[Priced]:
        return [item for item in self.items if item.entry.key in keys]

    def _physical(self, values: Values) -> tuple[Defense, Defense]:
        bonuses = {key: values.stacked(key) for key in PHYSICAL}
        resisting = self.resistance.parts(bonuses)
        return self._defense("pd", bonuses["pd"], resisting["pd"]), self._defense("ed", bonuses["ed"], resisting["ed"])

    def _defense(self, key: str, bonuses: list[Bonus], resisting: list[Bonus]) -> Defense:
        """Hardened counts for all of the Resistant part, or all of the rest, wherever in it it was bought."""
        total, resistant = self.values.own.get(key, 0) + _sum(bonuses), _sum(resisting)
        if not self.toughened:
            return Defense(total, resistant)
        hard = {bonus.source.id for bonus in resisting}
        soft = {item.ability.id for item in self._of(key)} | {bonus.source.id for bonus in bonuses} - hard

        def levels(advantage: str, sources: set[str]) -> int:
            return max((n for source, kind, n in self.toughened if kind == advantage and source in sources), default=0)

        return Defense(
            total, resistant, levels("hardened", soft), levels("hardened", hard), levels("impenetrable", soft | hard)
        )

    def _flash(self) -> dict[str, list[Bonus]]:
        """Each Sense Group has a Flash Defense of its own."""
        groups: dict[str, list[Bonus]] = {}
        for bonus in (bonus for bonus in self.values.bonuses if bonus.to == "flash"):
            adders: list[Choice] = [adder for adder in bought(bonus.source.adders) if adder.key == "flash-defense"]
            for choice in adders or [bonus.source]:
                group = choice.option.removesuffix("-group") or "sight"
                groups.setdefault(group, []).append(replace(bonus, amount=choice.levels))
        return {group: replace(self.values, bonuses=found).stacked("flash") for group, found in groups.items()}

    def _negation(self) -> dict[str, int]:
        classes: Counter[str] = Counter()
        for item in self._of("damage-negation"):
            for adder in bought(item.ability.adders):
                classes[adder.key.removesuffix("-dcs")] += adder.levels
        return {kind: classes[kind] for kind in _KINDS if classes[kind] > 0}

    def _reductions(self) -> Iterator[tuple[Reduction, str]]:
        for ability in (item.ability for item in self._of("damage-reduction")):
            percent = ability.option.rpartition("-")[2]
            words = f"{ability.option} {ability.subject} {ability.option_text}".lower()
            against = "mental" if "mental" in words else next((kind for kind in _KINDS if kind in words), "")
            if percent.isdecimal():
                yield Reduction(against, int(percent), "resistant" in ability.option), named(ability, self.catalogue)

    def _knockback(self) -> list[Bonus]:
        return [
            Bonus("knockback", item.ability.levels * _KNOCKBACK_PER_LEVEL[item.entry.key], item.ability, always=False)
            for item in self._of(*_KNOCKBACK_PER_LEVEL)
        ]

    def protection(self) -> Protection:
        stacked = self.values.stacked
        pd, ed = self._physical(self.values)
        return Protection(
            pd=pd,
            ed=ed,
            mental=_sum(stacked("mental")),
            power=_sum(stacked("power")),
            exotic={key: self._defense(key, stacked(key), []) for key in ("mental", "power")},
            flash={group: _sum(bonuses) for group, bonuses in self._flash().items()},
            negation=self._negation(),
            reduction=tuple(reduction for reduction, _ in self._reductions()),
            knockback=_sum(self._knockback()),
        )

    def figures(self) -> Iterator[Figure]:
        values = self.values
        bonuses = {key: values.stacked(key) for key in PHYSICAL}
        for key, resisting in self.resistance.parts(bonuses).items():
            working = added_up(values.own[key], bonuses[key], self.catalogue)
            yield Figure(key.upper(), both(values.first[key], values.second[key]), working)
            value = both(_sum(bonus for bonus in resisting if bonus.always), _sum(resisting))
            yield Figure(f"Resistant {key.upper()}", value, added_up(0, resisting, self.catalogue))
        others = {"Mental Defense": values.stacked("mental"), "Power Defense": values.stacked("power")}
        for group, flash in self._flash().items():
            others[f"Flash Defense ({group.replace('-', '/').title()})"] = flash
        yield from (
            Figure(name, str(_sum(found)), added_up(0, found, self.catalogue))
            for name, found in others.items()
            if found
        )
        for kind, classes in self._negation().items():
            sources = ", ".join(named(item.ability, self.catalogue) for item in self._of("damage-negation"))
            yield Figure(f"{kind.title()} Damage Negation", f"-{classes} DC", f"From {sources}")
        for reduction, source in self._reductions():
            name = f"{reduction.against.title()} Damage Reduction{', Resistant' if reduction.resistant else ''}"
            yield Figure(name.strip(), f"{reduction.percent}%", f"From {source}")
        if metres := _sum(self._knockback()):
            yield Figure("Knockback Resistance", f"-{metres}m", added_up(0, self._knockback(), self.catalogue))

    def locations(self) -> Iterator[Location]:
        bonuses = [bonus for bonus in self.values.bonuses if bonus.to in PHYSICAL]
        covered = self._coverage({bonus.source.id for bonus in bonuses})
        known: dict[tuple[bool, ...], tuple[Defense, Defense, tuple[str, ...]]] = {}

        def at(roll: int) -> tuple[Defense, Defense, tuple[str, ...]]:
            reach = tuple(roll in covered.get(bonus.source.id, EVERYWHERE) for bonus in bonuses)
            if reach not in known:
                here = replace(self.values, bonuses=[bonus for bonus, on in zip(bonuses, reach, strict=True) if on])
                worn = (bonus for key in PHYSICAL for bonus in here.stacked(key) if bonus.worn)
                known[reach] = (
                    *self._physical(here),
                    tuple(dict.fromkeys(named(bonus.source, self.catalogue) for bonus in worn)),
                )
            return known[reach]

        for row in tables().hit_locations:
            for (pd, ed, armour), same in groupby(range(row.low, row.high + 1), at):
                rolls = list(same)
                yield Location(name=row.name, low=rolls[0], high=rolls[-1], pd=pd, ed=ed, armour=armour)

    def _coverage(self, ids: set[str]) -> dict[str, frozenset[int]]:
        """A part that names no locations covers those that its container names."""
        covered: dict[str, frozenset[int]] = {}
        for item in self.items:
            if item.ability.id in ids or item.members:
                rolls = locations_named(item.ability) or covered.get(item.ability.id, EVERYWHERE)
                covered |= {each.ability.id: rolls for each in (item, *item.members)}
        return covered


def _sum(bonuses: Iterable[Bonus]) -> int:
    return sum(bonus.amount for bonus in bonuses)
