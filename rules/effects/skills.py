"""A character's Skills, as Skill Levels and Requires A Roll find them."""

from collections.abc import Iterable, Sequence

from rules.build import Scope
from rules.catalogue.effects.actions import BackgroundSkillEffect, SkillClass, SkillLevelsEffect
from rules.core.memo import remembered
from rules.costs.base import skill_characteristic
from rules.costs.pricing import Priced
from rules.effects.placed import Placed, effects_of
from rules.effects.scope import Addend, Coverage, Group, Targets
from rules.wording import title

_CLASSES: dict[str, SkillClass] = {"dex": "agility", "int": "intellect", "pre": "interaction"}


def rolled_skills(everything: Iterable[Placed]) -> list[Placed]:
    """A tool's bonus is no Skill of its own."""
    skills = (place for place in everything if place.item.entry.kind == "skill" and place.item.entry.roll)
    return [place for place in skills if place.item.ability.training != "levels-only"]


def title_with_subject(item: Priced) -> str:
    name, subject = title(item), item.ability.subject
    return name if subject in name else f"{name}: {subject}"


@remembered
def as_target(place: Placed) -> Scope:
    entry, ability = place.item.entry, place.item.ability
    classes = []
    if by_characteristic := _CLASSES.get(skill_characteristic(entry, ability)):
        classes.append(by_characteristic)
    if entry.effect(BackgroundSkillEffect):
        classes.append("background")
    return Scope(
        abilities=(ability.id, *(each.ability.id for each in place.above)),
        entries=(entry.key,),
        subjects=(ability.subject,) if ability.subject else (),
        classes=tuple(classes),
    )


def skill_bonuses(everything: Iterable[Placed], skills: Sequence[Placed]) -> list[tuple[Group, ...]]:
    """For each of these Skills, the Skill Levels and the tools that could go to it."""
    if not skills:
        return []
    return _skill_bonuses(skills[0], skills, [place.item for place in everything if place.item.entry.kind == "skill"])


@remembered
def _skill_bonuses(kept_on: Placed, skills: Sequence[Placed], givers: list[Priced]) -> list[tuple[Group, ...]]:
    coverage, targets = Coverage(), Targets([as_target(place) for place in skills])
    for item in givers:
        ability, levels = item.ability, effects_of(item).first(SkillLevelsEffect)
        if ability.training != "levels-only" and (not levels or levels.covers == "movement"):
            continue
        addend = Addend(ability.levels, title(item), ability.id)
        if ability.training == "levels-only" or not levels:
            same = targets.named(Scope(entries=(ability.key,)))
            coverage.add(addend, same & targets.named(Scope(subjects=(ability.subject,))) or same)
        elif levels.covers == "all":
            coverage.add(addend, targets.everything)
        elif levels.covers != "picked":
            coverage.add(addend, targets.of_classes(levels.covers))
        elif ability.applies_to:
            coverage.add(addend, targets.named(ability.applies_to))
        else:
            coverage.add(addend, targets.everything, assumed=True)
    return coverage.by_target(len(skills))
