"""The value of each Characteristic and defense, with what Powers, Talents and equipment add."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property

from rules.campaign import standard_ruleset
from rules.catalogue.sheet_kinds import stand_in
from rules.core.frozen import dataclass
from rules.core.quantity import Quantity, Unit
from rules.effects.bonuses import Bonus, bonuses_of, is_resistant, sum_of, together
from rules.effects.frameworks import Slot
from rules.effects.sources import Source

__all__ = ["Bonus", "Values", "utmost_values", "values_of"]


@dataclass(frozen=True)
class Values:
    own: dict[str, int]  # each Characteristic before Powers
    bonuses: list[Bonus]
    conditional: list[Bonus]  # those that work only against some attacks, and are in no total
    in_use: Slot | None = None  # a slot that is on at full power
    lacking: frozenset[str] = frozenset()  # those that the sheet lacks, for which `own` has a stand-in

    @cached_property
    def _by_figure(self) -> dict[str, list[Bonus]]:
        found: dict[str, list[Bonus]] = {}
        for bonus in self.bonuses:
            found.setdefault(bonus.to, []).append(bonus)
        return found

    def offered(self, to: str, *, always: bool = False) -> list[Bonus]:
        """Every bonus to a figure, whether or not they add up."""
        return [bonus for bonus in self._by_figure.get(to, ()) if bonus.giver.always or not always]

    def stacked(self, to: str, *, always: bool = False) -> list[Bonus]:
        """Those that add up."""
        offered = self.offered(to, always=always)
        return together(offered, in_use=self.in_use) if offered else offered

    def while_using(self, sources: Sequence[Source]) -> dict[str, "Values"]:
        """By id, for each of these that shares a framework with a bonus: the values while its slot is in use."""
        frameworks = {bonus.giver.slot.framework for bonus in self.bonuses if bonus.giver.slot}
        return {
            source.id: replace(self, in_use=source.slot)
            for source in sources
            if source.slot and source.slot.framework in frameworks
        }

    @cached_property
    def always(self) -> dict[str, int]:
        """Each Characteristic at all times: the 15 of 15/25."""
        return {key: own + sum_of(self.stacked(key, always=True)) for key, own in self.own.items()}

    @cached_property
    def most(self) -> dict[str, int]:
        """The most that each can be at one moment."""
        return {key: own + sum_of(self.stacked(key)) for key, own in self.own.items()}

    @cached_property
    def perception(self) -> int:
        """The bonus to every sense."""
        return sum_of(self.stacked("perception"))

    def had(self, values: dict[str, int]) -> dict[str, int]:
        """`always` or `most` without the stand-ins, on which nothing is rolled."""
        return {key: value for key, value in values.items() if key not in self.lacking} if self.lacking else values

    def quantity(self, key: str, unit: Unit = "points") -> Quantity:
        return Quantity(self.always[key], self.most[key], unit)


def values_of(bought: Mapping[str, int], sources: Sequence[Source]) -> Values:
    """`bought` is from `own_values`, and `sources` are the abilities that count."""
    own = dict(bought)
    bonuses: list[Bonus] = []
    conditional: list[Bonus] = []
    for source in sources:
        ability = source.item.ability
        if not source.only_against:
            bonuses += bonuses_of(source)
        elif ability.section == "characteristics" and ability.key in own and ability.levels > 0:
            own[ability.key] -= ability.levels
            conditional.append(Bonus(ability.key, ability.levels, source, resistant=is_resistant(source.item)))
        else:
            conditional += bonuses_of(source)
    lacking = frozenset(standard_ruleset().characteristics.keys() - own.keys())
    return Values(own | {key: stand_in(key) for key in lacking}, bonuses, conditional, lacking=lacking)


def utmost_values(bought: Mapping[str, int], sources: Sequence[Source]) -> Values:
    """What a cap sees: no penalty, and even a bonus against only some attacks, unless it is to PD or ED."""
    values = values_of(bought, sources)
    bonuses = [*values.bonuses, *(bonus for bonus in values.conditional if bonus.to not in ("pd", "ed"))]
    return Values(values.own, [bonus for bonus in bonuses if bonus.amount > 0], [], lacking=values.lacking)
