"""The number to roll at or under on 3d6, for whatever has one."""

from collections.abc import Callable
from functools import lru_cache

from rules.build import Ability
from rules.catalogue import Entry
from rules.catalogue.effects.figures import FixedRollEffect, PerceptionEffect
from rules.core.frozen import dataclass
from rules.core.numbers import signed
from rules.costs.base import skill_characteristic
from rules.costs.chosen_effects import Effects
from rules.costs.maxima import characteristic_target


@dataclass(frozen=True)
class Roll:
    target: int
    working: str
    on: str = ""  # the key of the Characteristic that moves it
    name: str = ""  # of the Skill, where one was chosen among several

    def plus(self, bonus: int, why: str) -> "Roll":
        if not bonus:
            return self
        target = self.target + bonus
        return Roll(target, f"{self.working}; {signed(bonus)} {why} = {target}-", self.on, self.name)


@lru_cache(maxsize=512)
def characteristic_roll(value: int, name: str = "", on: str = "") -> Roll:
    target = characteristic_target(value)
    return Roll(target, f"9 + {f'{name} {value}'.strip()} ÷ 5 = {target}-", on=on)


def _on(entry: Entry, characteristic: str, values: dict[str, int]) -> Roll:
    if characteristic in values:
        return characteristic_roll(
            values[characteristic], entry.rolls_on_name or characteristic.upper(), characteristic
        )
    return Roll(entry.general_roll, f"{entry.general_roll}- on no Characteristic")


def _skill(entry: Entry, ability: Ability, values: dict[str, int]) -> Roll:
    fixed = {"everyman": entry.everyman_roll, "familiarity": 8, "proficiency": 10}.get(ability.training)
    if fixed:
        return Roll(fixed, f"{fixed}- for {ability.training.title()}")
    return _on(entry, skill_characteristic(entry, ability), values).plus(ability.levels, "bought")


def _characteristic(entry: Entry, ability: Ability, values: dict[str, int]) -> Roll:
    return _on(entry, entry.rolls_on, values).plus(ability.levels, "bought")


def _perception(entry: Entry, ability: Ability, values: dict[str, int]) -> Roll:
    declared = Effects(entry, ability).declared(PerceptionEffect)
    sharper = sum(each.choice.levels for each in declared if each.choice is not ability)
    return (
        _on(entry, "int", values)
        .plus(ability.levels + sharper, "bought")
        .plus(values.get("per", 0), "Enhanced Perception")
    )


def _contact(entry: Entry, ability: Ability, values: dict[str, int]) -> Roll:
    if ability.levels < 2:
        return Roll(8, "8- for one level")
    return Roll(11, "11- for two levels").plus(ability.levels - 2, "bought")


def _reputation(entry: Entry, ability: Ability, values: dict[str, int]) -> Roll | None:
    known = Effects(entry, ability).first(FixedRollEffect)
    return Roll(known.target, f"{known.target}-, as chosen") if known else None


def _stated(entry: Entry, ability: Ability, values: dict[str, int]) -> Roll | None:
    target = ability.amounts.get("roll", 0)
    return Roll(target, f"{target}-, as entered") if target > 0 else None


_ROLLS: dict[str, Callable[[Entry, Ability, dict[str, int]], Roll | None]] = {
    "skill": _skill,
    "characteristic": _characteristic,
    "perception": _perception,
    "contact": _contact,
    "reputation": _reputation,
    "stated": _stated,
}


def roll_of(entry: Entry, ability: Ability, values: dict[str, int]) -> Roll | None:
    """`values` holds the Characteristics and, under `per`, any bonus to all Perception."""
    return _ROLLS[entry.roll](entry, ability, values) if entry.roll else None
