"""The number to roll for a Power that Requires A Skill Roll."""

from collections.abc import Iterable
from fractions import Fraction
from functools import cached_property

from rules.build import Modifier, Scope
from rules.campaign.magic import MagicSystem
from rules.catalogue.effects.actions import RequiredRollEffect
from rules.core.rounding import round_cost
from rules.costs.pricing import Priced
from rules.effects.placed import effects_of, placed
from rules.effects.rolls import Roll, roll_of
from rules.effects.scope import Targets
from rules.effects.skills import as_target, rolled_skills
from rules.effects.standing_bonuses import StandingBonuses, with_bonuses
from rules.wording import title


def skill_rolls_needed(item: Priced) -> list[tuple[Modifier, RequiredRollEffect]]:
    declared = effects_of(item).declared(RequiredRollEffect) if item.modifiers else []
    return [
        (each.choice, each.effect)
        for each in declared
        if each.effect.on == "skill" and isinstance(each.choice, Modifier)
    ]


class CastingRolls:
    def __init__(
        self, priced: Iterable[Priced], values: dict[str, int], bonuses: StandingBonuses | None = None
    ) -> None:
        self._skills = rolled_skills(placed(item for item in priced if item.ability.section == "skills"))
        self._values, self._bonuses = values, bonuses or {}
        self._best: dict[Scope | MagicSystem, Roll | None] = {}

    @cached_property
    def _targets(self) -> Targets:
        return Targets([as_target(place) for place in self._skills])

    def best_skill(self, scope: Scope) -> Roll | None:
        if scope not in self._best:
            self._best[scope] = self._best_of(self._skills[index].item for index in sorted(self._targets.named(scope)))
        return self._best[scope]

    def skill_of(self, system: MagicSystem) -> Roll | None:
        """The character's roll with the system's casting Skill."""
        if system not in self._best:
            skills = (place.item for place in self._skills)
            own = (each for each in skills if system.is_casting_skill(each.entry.key, each.ability.subject))
            self._best[system] = self._best_of(own)
        return self._best[system]

    def _best_of(self, skills: Iterable[Priced]) -> Roll | None:
        rolls = []
        for item in skills:
            if roll := roll_of(item.entry, item.ability, self._values):
                roll = with_bonuses(roll, self._bonuses.get(item.ability.id, ()))
                name = item.ability.subject or title(item)
                rolls.append(Roll(roll.target, f"{name} {roll.target}-", roll.on, name))
        return max(rolls, key=lambda roll: roll.target, default=None)

    def skill_rolled(self, item: Priced, modifier: Modifier) -> Roll | None:
        """A spell finds its system's Skill under any name that the Skill has had."""
        if item.magic and item.magic.is_rolled_by(modifier.applies_to):
            return self.skill_of(item.magic)
        return self.best_skill(modifier.applies_to)

    def roll(self, item: Priced) -> Roll | None:
        """None unless the character has the Skill. Skill Levels are left for the player to add."""
        for modifier, needed in _rolls_to_cast(item):
            if item.active and (skill := self.skill_rolled(item, modifier)):
                penalty = round_cost(Fraction(item.active, needed.points_per_penalty))
                return skill.plus(-penalty, f"for {item.active} Active Points")
        return None


def _rolls_to_cast(item: Priced) -> list[tuple[Modifier, RequiredRollEffect]]:
    """A compound spell whose parts each roll is cast with one roll, at the penalty for the whole."""
    if own := skill_rolls_needed(item):
        return own
    of_parts = [skill_rolls_needed(part) for part in item.members] if item.magic and item.entry.holds == "parts" else []
    return of_parts[0] if of_parts and all(of_parts) else []


def unrolled_skill(item: Priced) -> Modifier | None:
    """For a Power that `Casting.roll` gives no roll: the modifier that asks for one, if any does."""
    needed = _rolls_to_cast(item) if item.active and item.ability.section == "powers" else []
    return needed[0][0] if needed else None
