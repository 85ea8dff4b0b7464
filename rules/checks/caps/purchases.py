"""Caps that apply to each thing bought: Active Points, Skill rolls and Complications."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from rules.build import Scope
from rules.catalogue.effects.actions import SkillLevelsEffect
from rules.checks.caps.measure import Tally
from rules.costs.pricing import Priced
from rules.effects.placed import Placed, effects_of, is_list
from rules.effects.rolls import roll_of
from rules.effects.scope import Addend, Coverage, Targets, addends_of
from rules.effects.skills import as_target, rolled_skills, title_with_subject
from rules.wording import title


def _power_class(item: Priced) -> str:
    entry = item.entry
    if entry.kind not in ("power", "characteristic") and "defense" not in entry.types:
        return ""
    if item.ability.section == "characteristics" or entry.pricing == "heading":
        return ""
    if "defense" in entry.types:
        return "defense"
    return "attack" if entry.is_attack else "other"


def active_points(everything: Sequence[Placed], *, armour_counts: bool) -> dict[str, list[Tally]]:
    """By `attack`, `defense` and `other`. The like parts of a compound Power are added together."""
    wholes: dict[tuple[str, str], tuple[Priced, list[Priced]]] = {}
    for place in everything:
        item = place.item
        kind = _power_class(item)
        if kind and (kind != "defense" or item.ability.section != "equipment" or armour_counts):
            whole = place.whole or item
            wholes.setdefault((kind, whole.ability.id), (whole, []))[1].append(item)
    found: dict[str, list[Tally]] = {"attack": [], "defense": [], "other": []}
    for (kind, _), (whole, parts) in wholes.items():
        found[kind].append(_active_tally(whole, parts))
    return found


def _active_tally(whole: Priced, parts: list[Priced]) -> Tally:
    addends = [Addend(item.active_without_parts, title(item), item.ability.id) for item in parts]
    return Tally(addends, title(whole), whole.ability.id)


def _skill_bonuses(everything: Sequence[Placed], targets: Targets) -> Coverage:
    coverage = Coverage()
    for item in (place.item for place in everything if place.item.entry.kind == "skill"):
        ability, levels = item.ability, effects_of(item).first(SkillLevelsEffect)
        addend = Addend(ability.levels, title(item), ability.id)
        if ability.training == "levels-only":
            same = targets.named(Scope(entries=(ability.key,)))
            coverage.add(addend, same & targets.named(Scope(subjects=(ability.subject,))) or same)
        elif not levels or levels.covers == "movement":
            continue
        elif levels.covers == "all":
            coverage.add(addend, targets.everything)
        elif levels.covers != "picked":
            coverage.add(addend, targets.of_classes(levels.covers))
        elif ability.applies_to:
            coverage.add(addend, targets.named(ability.applies_to))
        else:
            coverage.add(addend, targets.everything, assumed=True)
    return coverage


def skill_rolls(everything: Sequence[Placed], values: dict[str, int]) -> Iterator[Tally]:
    """Each Skill with the Skill Levels and the tools that could go to it."""
    skills = rolled_skills(everything)
    bonuses = _skill_bonuses(everything, Targets([as_target(place) for place in skills]))
    for place, groups in zip(skills, bonuses.by_target(len(skills)), strict=True):
        item, name = place.item, title_with_subject(place.item)
        if roll := roll_of(item.entry, item.ability, values):
            yield Tally([Addend(roll.target, name, item.ability.id), *addends_of(groups)], name, item.ability.id)


def complications(everything: Sequence[Placed]) -> tuple[list[Tally], list[Tally]]:
    """Each Complication, and each category of them."""
    each: list[Tally] = []
    categories: dict[tuple[str, str], list[Addend]] = defaultdict(list)
    for item in (place.item for place in everything):
        if item.ability.section == "complications" and not is_list(item.entry):
            addend = Addend(item.cost, title_with_subject(item), item.ability.id)
            each.append(Tally([addend], addend.name, item.ability.id))
            categories[item.entry.key, item.entry.name].append(addend)
    return each, [Tally(addends, name, key) for (key, name), addends in categories.items()]
