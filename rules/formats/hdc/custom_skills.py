"""A Skill that other programs lack is written as a Custom Skill, at the same cost and roll."""

from dataclasses import replace

from rules.build import Ability, Build
from rules.build.edits import each_changed
from rules.core.fields import MAX_LEVELS
from rules.costs.terms import adder_terms
from rules.costs.working import total
from rules.sheet import Row, Sheet

AS_CUSTOM_SKILLS = {"POISONING"}


def _as_custom(skill: Ability, row: Row) -> Ability:
    cost = row.priced.base - total(adder_terms(row.priced.entry.adders, skill.adders))
    in_levels = cost.denominator == 1 and 0 <= cost <= MAX_LEVELS
    label = skill.label or row.priced.entry.name
    only_levels = skill.training == "levels-only"
    return replace(
        skill,
        key="custom-skill",
        label=f"{skill.levels:+} with {label}" if only_levels else label,
        levels=int(cost) if in_levels else 0,
        base=None if in_levels else cost,
        per_level=None,
        level_size=None,
        characteristic="",
        training="full",
        amounts={"roll": 0 if only_levels else min(max(0, row.roll or 0), MAX_LEVELS)},
        hdc=None,
    )


def with_custom_skills(build: Build, sheet: Sheet) -> Build:
    rows = {row.id: row for row in sheet.rows() if row.priced.entry.hdc in AS_CUSTOM_SKILLS}
    return each_changed(build, lambda each: _as_custom(each, rows[each.id]) if each.id in rows else each)
