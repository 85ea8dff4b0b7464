"""The number to roll for a Power that Requires A Skill Roll."""

import re
from collections.abc import Iterable
from fractions import Fraction

from rules.core.memo import remembered
from rules.core.rounding import round_cost
from rules.costs.pricing import Priced, every
from rules.effects.rolls import Roll, roll_of
from rules.effects.scope import words

SKILL_ROLLS = ("skill-roll", "ks-roll", "ps-roll", "ss-roll")
_POINTS_PER_PENALTY = 10


@remembered
def _known_by(skill: Priced) -> frozenset[str]:
    ability = skill.ability
    return words(f"{skill.entry.name} {ability.name} {ability.label} {ability.subject}")


class Casting:
    def __init__(self, priced: Iterable[Priced], values: dict[str, int]) -> None:
        skills = every(item for item in priced if item.ability.section == "skills")
        self._skills = [(_known_by(item), item) for item in skills if item.ability.training != "levels-only"]
        self._values = values
        self._found: dict[str, Roll | None] = {}

    def _skill(self, name: str) -> Roll | None:
        if name not in self._found:
            wanted = words(name)
            rolls = (roll_of(item.entry, item.ability, self._values) for known, item in self._skills if wanted <= known)
            self._found[name] = max(filter(None, rolls), key=lambda roll: roll.target, default=None) if wanted else None
        return self._found[name]

    def roll(self, item: Priced) -> Roll | None:
        """None unless it names a Skill that the character has. Skill Levels are left for the player to add."""
        if "requires-a-roll" not in item.has:
            return None
        for modifier in (each.modifier for each in item.modifiers if each.entry.key == "requires-a-roll"):
            if item.active and modifier.option.startswith(SKILL_ROLLS) and (skill := self._skill(modifier.comment)):
                stated = re.search(r"per-(\d+)", modifier.option)
                per = int(stated[1]) if stated and int(stated[1]) else _POINTS_PER_PENALTY
                own = Roll(skill.target, f"{modifier.comment} {skill.target}-")
                return own.plus(-round_cost(Fraction(item.active, per)), f"for {item.active} Active Points")
        return None
