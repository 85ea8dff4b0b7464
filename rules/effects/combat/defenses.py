"""What stops damage: as lines for the sheet, as numbers for play, and by Hit Location."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import get_args

from rules.catalogue.effects.figures import DamageReductionEffect, DamageSort, HardenedEffect, ImpenetrableEffect
from rules.catalogue.tables import tables
from rules.core.quantity import Quantity, Unit
from rules.costs.declared import modifier_effects, own_effect
from rules.effects.bonuses import Bonus, sum_of, together
from rules.effects.characteristics import Values
from rules.effects.combat.figure import Figure, added_up
from rules.effects.combat.resistance import PHYSICAL, Resistance
from rules.effects.sources import Source

_DAMAGE_SORTS: tuple[DamageSort, ...] = get_args(DamageSort)
# The figures that are not Characteristics. `{}` stands for the Sense Group or the kind of damage.
_RARER: dict[str, tuple[str, Unit]] = {
    "mental": ("Mental Defense", "points"),
    "power": ("Power Defense", "points"),
    "flash": ("Flash Defense ({})", "points"),
    "negation": ("{} Damage Negation", "fewer_dc"),
    "knockback": ("Knockback Resistance", "fewer_metres"),
}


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
    """Every defense at its best. PD and ED count the best piece of armour, wherever it is worn.

    Where slots of a framework compete, PD and ED are as they stand when the most of each is Resistant.
    """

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
    def __init__(self, sources: Sequence[Source], values: Values) -> None:
        self._sources, self._values = sources, values
        self._resistance = Resistance(sources, values.own)
        self._hardened = _levels_of(sources, HardenedEffect)
        self._impenetrable = _levels_of(sources, ImpenetrableEffect)

    def physical(self, values: Values) -> tuple[Defense, Defense]:
        on, resisting = self._resistance.at_best({key: values.offered(key) for key in PHYSICAL})
        return self._defense("pd", on["pd"], resisting["pd"]), self._defense("ed", on["ed"], resisting["ed"])

    def _defense(self, key: str, bonuses: list[Bonus], resisting: list[Bonus]) -> Defense:
        """Hardened counts for all of the Resistant part, or all of the rest, wherever in it it was bought."""
        total, resistant = self._values.own.get(key, 0) + sum_of(bonuses), sum_of(resisting)
        if not self._hardened and not self._impenetrable:
            return Defense(total, resistant)
        hard = {bonus.giver.id for bonus in resisting}
        itself = {each.id for each in self._sources if each.item.entry.key == key and not each.slot}
        soft = itself | {bonus.giver.id for bonus in bonuses} - hard

        def most(levels: dict[str, int], ids: set[str]) -> int:
            return max((levels.get(each, 0) for each in ids), default=0)

        hardened = most(self._hardened, soft), most(self._hardened, hard)
        return Defense(total, resistant, *hardened, most(self._impenetrable, soft | hard))

    def _by_sort(self, key: str) -> dict[str, list[Bonus]]:
        sorts: dict[str, list[Bonus]] = {}
        for bonus in self._values.offered(key):
            sorts.setdefault(bonus.sort, []).append(bonus)
        return {sort: together(bonuses) for sort, bonuses in sorts.items()}

    def _reductions(self) -> Iterator[tuple[Reduction, Source]]:
        for source in self._sources:
            if effect := own_effect(source.item, DamageReductionEffect):
                chosen = source.item.ability.defense
                against = effect.against or (chosen if chosen in _DAMAGE_SORTS else "")
                yield Reduction(against, effect.percent, effect.resistant), source

    def protection(self) -> Protection:
        stacked = self._values.stacked
        pd, ed = self.physical(self._values)
        return Protection(
            pd=pd,
            ed=ed,
            mental=sum_of(stacked("mental")),
            power=sum_of(stacked("power")),
            exotic={key: self._defense(key, stacked(key), []) for key in ("mental", "power")},
            flash={group: sum_of(bonuses) for group, bonuses in self._by_sort("flash").items()},
            negation={sort: sum_of(each) for sort, each in self._by_sort("negation").items() if sum_of(each) > 0},
            reduction=tuple(reduction for reduction, source in self._reductions() if not source.only_against),
            knockback=sum_of(stacked("knockback")),
        )

    def figures(self) -> Iterator[Figure]:
        values = self._values
        _, resisting = self._resistance.at_best({key: values.offered(key) for key in PHYSICAL})
        _, at_all_times = self._resistance.at_best({key: values.offered(key, always=True) for key in PHYSICAL})
        for key in (each for each in PHYSICAL if each not in values.lacking or values.offered(each)):
            yield Figure(key, key.upper(), values.quantity(key), added_up(values.own[key], values.stacked(key)))
            always = sum_of(bonus for bonus in at_all_times[key] if bonus.giver.always)
            amount = Quantity(always, sum_of(resisting[key]))
            yield Figure(f"resistant_{key}", f"Resistant {key.upper()}", amount, added_up(0, resisting[key]))
        for key in ("mental", "power", "flash", "negation"):
            yield from self._rarer(key)
        for reduction, source in self._reductions():
            name = f"{reduction.against.title()} Damage Reduction{', Resistant' if reduction.resistant else ''}".strip()
            percent = Quantity.fixed(reduction.percent, "percent")
            yield Figure("reduction", name, percent, f"From {source.name}", only_against=source.only_against)
        yield from self._rarer("knockback")
        yield from self._conditional()

    def _rarer(self, key: str) -> Iterator[Figure]:
        for sort, bonuses in self._by_sort(key).items():
            if (total := sum_of(bonuses)) > 0:
                yield Figure(key, _name(key, sort), Quantity.fixed(total, _RARER[key][1]), added_up(0, bonuses))

    def _conditional(self) -> Iterator[Figure]:
        """A line for each ability, since only the table can say whether two conditions are the same."""
        for bonus in self._values.conditional:
            name = _name(bonus.to, bonus.sort)
            if bonus.resistant and bonus.to in PHYSICAL:
                name = f"Resistant {name}"
            unit = _RARER[bonus.to][1] if bonus.to in _RARER else "points"
            if unit == "points" and bonus.amount > 0:
                unit = "extra_points"
            working = f"{added_up(0, [bonus])}, which is in no other figure"
            amount = Quantity.fixed(bonus.amount, unit)
            yield Figure(bonus.to, name, amount, working, only_against=bonus.giver.only_against)

    def locations(self) -> Iterator[Location]:
        bonuses = [bonus for bonus in self._values.bonuses if bonus.to in PHYSICAL]
        known: dict[tuple[bool, ...], tuple[Defense, Defense, tuple[str, ...]]] = {}

        def at(roll: int) -> tuple[Defense, Defense, tuple[str, ...]]:
            reach = tuple(roll in bonus.giver.locations for bonus in bonuses)
            if reach not in known:
                here = replace(self._values, bonuses=[bonus for bonus, on in zip(bonuses, reach, strict=True) if on])
                worn = (bonus for key in PHYSICAL for bonus in here.stacked(key) if bonus.worn)
                known[reach] = *self.physical(here), tuple(dict.fromkeys(bonus.giver.name for bonus in worn))
            return known[reach]

        for row in tables().hit_locations:
            for (pd, ed, armour), same in groupby(range(row.low, row.high + 1), at):
                rolls = list(same)
                yield Location(name=row.name, low=rolls[0], high=rolls[-1], pd=pd, ed=ed, armour=armour)


def _name(key: str, sort: str) -> str:
    return _RARER[key][0].format(sort.replace("-", "/").title()) if key in _RARER else key.upper()


def _levels_of(sources: Iterable[Source], kind: type[HardenedEffect | ImpenetrableEffect]) -> dict[str, int]:
    """By the id of each ability that has the Advantage."""
    return {
        source.id: max(1, valued.modifier.levels)
        for source in sources
        if not source.only_against
        for valued, _ in modifier_effects(source.item, kind)
    }
