"""Bonuses that are always in a Skill's roll, unlike Skill Levels, which the player assigns."""

from collections.abc import Iterable, Sequence

from rules.build import Scope
from rules.catalogue.effects.actions import SkillBonusEffect
from rules.effects.placed import Placed
from rules.effects.rolls import Roll
from rules.effects.scope import Addend, Coverage, Targets, addends_of
from rules.effects.skills import as_target, rolled_skills
from rules.wording import title

StandingBonuses = dict[str, list[Addend]]  # by the Skill's id


def standing_bonuses(everything: Sequence[Placed], *, left_behind_too: bool = False) -> StandingBonuses:
    givers = [(place, effect) for place in everything if (effect := place.item.entry.effect(SkillBonusEffect))]
    if not givers:
        return {}
    skills = rolled_skills(everything)
    targets, coverage = Targets([as_target(place) for place in skills]), Coverage()
    for place, effect in givers:
        ability = place.item.ability
        if left_behind_too or place.carried:
            scope = Scope(entries=effect.skills) if effect.skills else ability.applies_to
            coverage.add(Addend(effect.per_level * ability.levels, title(place.item), ability.id), targets.named(scope))
    covering = zip(skills, coverage.by_target(len(skills)), strict=True)
    return {place.item.ability.id: list(addends_of(groups)) for place, groups in covering if groups}


def with_bonuses(roll: Roll, bonuses: Iterable[Addend]) -> Roll:
    for bonus in bonuses:
        roll = roll.plus(bonus.amount, bonus.name)
    return roll
