"""The rolls on a Sheet that have a button in play."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace

from rules.catalogue.effects.actions import SkillLevelsEffect
from rules.core.rolling_high import RollKind
from rules.costs.base import skill_characteristic
from rules.effects.placed import Placed, effects_of, placed
from rules.effects.skills import rolled_skills, skill_bonuses
from rules.play.changes import roll_moved
from rules.play.fighter import CHARACTERISTICS, Fighter
from rules.sheet import Row, Sheet
from rules.wording import title

_PERCEPTION = "perception"


@dataclass(frozen=True)
class SkillLevels:
    """Levels, or a tool, that could go to a roll."""

    id: str
    name: str
    amount: int
    assumed: bool  # nobody has picked the Skills that they count with


@dataclass(frozen=True)
class Rollable:
    key: str
    name: str
    kind: RollKind
    roll: int
    levels: tuple[SkillLevels, ...] = ()
    follows: str = ""  # the Characteristic that moves it
    at: int = 0  # that Characteristic's value behind `roll`
    load: int | None = None  # the load's penalty in `roll`; None if it takes none

    def in_play(self, figures: Fighter) -> int:
        """With what is on and what has been done to the character."""
        if self.follows == _PERCEPTION:
            return self.roll + figures.perception - self.at
        roll = self.roll if self.load is None else self.roll - self.load + figures.load.dcv
        if self.follows not in CHARACTERISTICS:
            return roll
        return roll + roll_moved(self.at, figures.characteristic(self.follows))

    def levels_in_play(self, figures: Fighter) -> list[SkillLevels]:
        """Without those that have to be switched on, and are off."""
        return [each for each in self.levels if each.id not in figures.unavailable]

    def with_levels(self, chosen: Collection[str], figures: Fighter) -> "Rollable":
        """`chosen` are ids. Those that do not cover this roll are passed over."""
        if not (added := sum(each.amount for each in self.levels_in_play(figures) if each.id in chosen)):
            return self
        name = f"{self.name} with {added:+} from levels"
        return replace(self, name=name, roll=self.roll + added, levels=())


def _levels_with_roll(everything: list[Placed], on: str) -> Iterator[SkillLevels]:
    """For a Characteristic Roll or a PER Roll."""
    name = f"{'per' if on == _PERCEPTION else on}-roll"
    for item in (place.item for place in everything if place.item.entry.kind == "skill"):
        ability, levels = item.ability, effects_of(item).first(SkillLevelsEffect)
        if not levels or ability.levels <= 0:
            continue
        picked = levels.covers == "picked"
        assumed = picked and not ability.applies_to
        if levels.characteristics or assumed or (picked and name in ability.applies_to.classes):
            yield SkillLevels(ability.id, title(item), ability.levels, assumed)


def _skill_levels(everything: list[Placed]) -> dict[str, tuple[SkillLevels, ...]]:
    """By the Skill's id. A Familiarity takes none, and a tool that is stowed gives none."""
    skills = [
        each for each in rolled_skills(everything) if each.item.ability.training not in ("familiarity", "everyman")
    ]
    return {
        place.item.ability.id: tuple(
            SkillLevels(each.ability, each.name, each.amount, group.assumed)
            for group in groups
            for each in group.addends
        )
        for place, groups in zip(skills, skill_bonuses(everything, skills), strict=True)
    }


def _rolls_on(row: Row) -> str:
    entry, ability = row.priced.entry, row.priced.ability
    if entry.roll == "perception":
        return _PERCEPTION
    return skill_characteristic(entry, ability) if entry.roll == "skill" else entry.rolls_on


def rollables(sheet: Sheet) -> list[Rollable]:
    """The load carried comes off every roll on DEX. A casting roll is made by using its Power."""
    senses = (sheet.combat.perception, *sheet.combat.senses)
    offered = [
        *((row.id, row.name, row.rolls, row.key) for row in sheet.characteristics),
        *((f"sense-{at}", each.name, each.amount, _PERCEPTION) for at, each in enumerate(senses)),
        *((row.id, row.title, row.rolls, _rolls_on(row)) for row in sheet.rows() if row.roll is not None),
    ]
    everything = [place for place in placed(row.priced for row in sheet.rows() if not row.depth) if place.carried]
    levels = _skill_levels(everything)
    own_rolls = {row.id for row in sheet.characteristics}
    levels |= {
        key: tuple(_levels_with_roll(everything, on))
        for key, _, _, on in offered
        if key in own_rolls or on == _PERCEPTION
    }
    values = {row.key: int(row.value.always) for row in sheet.characteristics}
    if perception := sheet.combat.perception.amount:
        values[_PERCEPTION] = int(perception.always)
    fixed = {row.id for row in sheet.rows() if row.priced.ability.training not in ("full", "levels-only")}
    found = []
    for key, name, rolls, on in offered:
        if rolls and rolls.roll_kind:
            load = sheet.load.dcv if on == "dex" else None
            found.append(
                Rollable(
                    key=key,
                    name=name,
                    kind=rolls.roll_kind,
                    roll=int(rolls.always) + (load or 0),
                    levels=levels.get(key, ()),
                    follows="" if key in fixed else on,
                    at=values.get(on, 0),
                    load=load,
                )
            )
    return found
