"""The number to roll for a Power that Requires A Skill Roll."""

from collections.abc import Iterable
from fractions import Fraction

from rules.build import Modifier, Scope
from rules.catalogue.effects.actions import RequiredRollEffect
from rules.core.rounding import round_cost
from rules.costs.pricing import Priced
from rules.effects.placed import effects_of, placed
from rules.effects.rolls import Roll, roll_of
from rules.effects.scope import Targets
from rules.effects.skills import as_target, rolled_skills
from rules.wording import title


def skill_rolls_needed(item: Priced) -> list[tuple[Modifier, RequiredRollEffect]]:
    declared = effects_of(item).declared(RequiredRollEffect) if item.modifiers else []
    return [
        (each.choice, each.effect)
        for each in declared
        if each.effect.on == "skill" and isinstance(each.choice, Modifier)
    ]


class Casting:
    def __init__(self, priced: Iterable[Priced], values: dict[str, int]) -> None:
        self._skills = rolled_skills(placed(item for item in priced if item.ability.section == "skills"))
        self._targets = Targets([as_target(place) for place in self._skills])
        self._values = values
        self._best: dict[Scope, Roll | None] = {}

    def best_skill(self, scope: Scope) -> Roll | None:
        if scope not in self._best:
            rolls = []
            for item in (self._skills[index].item for index in sorted(self._targets.named(scope))):
                if roll := roll_of(item.entry, item.ability, self._values):
                    rolls.append(Roll(roll.target, f"{item.ability.subject or title(item)} {roll.target}-"))
            self._best[scope] = max(rolls, key=lambda roll: roll.target, default=None)
        return self._best[scope]

    def roll(self, item: Priced) -> Roll | None:
        """None unless the character has the Skill. Skill Levels are left for the player to add."""
        for modifier, needed in skill_rolls_needed(item):
            if item.active and (skill := self.best_skill(modifier.applies_to)):
                penalty = round_cost(Fraction(item.active, needed.points_per_penalty))
                return skill.plus(-penalty, f"for {item.active} Active Points")
        return None
