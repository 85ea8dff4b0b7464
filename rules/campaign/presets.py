"""Rules for a new campaign to start from. The GM can change every figure."""

from dataclasses import dataclass, replace
from typing import Any

from rules.campaign.campaign_rules import CAP_NAMES, NAROSIA_STEPS, CampaignRules, Cap, QuickStartStep
from rules.campaign.magic import MagicSystem, Requirement
from rules.campaign.ruleset import standard_ruleset

EVERYMAN_SKILLS = (
    "acting",
    "area-knowledge",
    "climbing",
    "concealment",
    "conversation",
    "deduction",
    "paramedics",
    "persuasion",
    "professional-skill",
    "shadowing",
    "stealth",
    "transport-familiarity",
)

# Ours, not Narosia's own: they describe the starter spells, which belong to them by the Skill that they roll.
NAROSIA_MAGIC = (
    MagicSystem(
        key="shaping",
        name="Shaping",
        unofficial=True,
        skill="power-skill",
        subject="Essence Shaping",
        characteristic="int",
        needs_roll=True,
        required=(Requirement(("spell",)), Requirement(("gestures",)), Requirement(("incantations",))),
    ),
    MagicSystem(
        key="channeling",
        name="Channeling",
        unofficial=True,
        skill="power-skill",
        subject="Channeling",
        characteristic="ego",
        needs_roll=True,
        required=(Requirement(("focus",)), Requirement(("incantations",))),
    ),
)

# The rules that differ from one preset to another. Taking up a preset leaves a campaign's others alone.
PRESET_FIELDS = (
    "total_points",
    "matching_complications",
    "most_per_complication",
    *CAP_NAMES,
    "maxima",
    "str_per_end",
)


@dataclass(frozen=True)
class Preset:
    key: str
    name: str
    summary: str
    rules: CampaignRules


def standard_maxima() -> dict[str, int]:
    """The usual Characteristic Maxima, for a campaign that turns them on."""
    return {key: entry.maximum for key, entry in standard_ruleset().characteristics.items() if entry.maximum}


def steps_within(total: int) -> tuple[QuickStartStep, ...]:
    """As many of Narosia's steps as leave a fifth of the points for further abilities, as its own 150 do."""
    people, archetype, disposition, background, sets = NAROSIA_STEPS
    one_set = replace(sets, points=sets.points // sets.picks, picks=1)
    room, taken = total * 4 // 5, []
    for step in (people, background, one_set, archetype, disposition, *[one_set] * (sets.picks - 1)):
        if step.points <= room:
            room -= step.points
            taken.append(step)
    picks = taken.count(one_set)
    last = [replace(sets, points=picks * one_set.points, picks=picks)] if picks else []
    return (*(step for step in NAROSIA_STEPS[:-1] if step in taken), *last)


def with_changes(rules: CampaignRules, **changes: Any) -> CampaignRules:
    """Quick Start's steps follow the Total Points, unless they are the GM's own."""
    if rules.quick_start_steps == steps_within(rules.total_points):
        rules = replace(rules, quick_start_steps=steps_within(changes.get("total_points", rules.total_points)))
    return replace(rules, **changes)


def without_limits(rules: CampaignRules) -> CampaignRules:
    """For a character in no campaign: what it costs stays, and what only a GM could lift goes."""
    lifted = (*CAP_NAMES, "most_per_complication", "most_per_category", "banned", "ask_first", "house_rules")
    rules = replace(rules, characteristic_caps={})
    return replace(rules, in_campaign=False, **{name: getattr(CampaignRules, name) for name in lifted})


def _budget(total: int, matching: int, most: int) -> CampaignRules:
    return CampaignRules(
        in_campaign=True,
        total_points=total,
        matching_complications=matching,
        most_per_complication=most,
        everyman_skills=EVERYMAN_SKILLS,
        quick_start_steps=steps_within(total),
    )


def _level(name: str, total: int, matching: int, most: int, *, str_per_end: int = 5) -> Preset:
    rules = replace(_budget(total, matching, most), str_per_end=str_per_end)
    summary = f"{total} points, {matching} of them from Complications. It sets no caps on abilities."
    return Preset(name.lower().replace(" ", "-"), name, summary, rules)


NAROSIA = Preset(
    "narosia",
    "Narosia Quick Start",
    "150 points, 50 of them from Complications. The caps are suggestions, not Narosia's own table.",
    replace(
        _budget(150, 50, 25),
        cap_primary=Cap(23, 1, 10),
        cap_spd=Cap(4, 1, 50),
        cap_ocv=Cap(8, 1, 25),
        cap_dcv=Cap(8, 1, 25),
        cap_mental_cv=Cap(6, 1, 25),
        cap_dc=Cap(8, 1, 25),
        cap_attack_points=Cap(60),
        cap_defense_points=Cap(24),
        cap_defense=Cap(12, 2, 25),
        cap_resistant=Cap(8, 1, 25),
        cap_skill_roll=Cap(14, 1, 25),
        magic_systems=NAROSIA_MAGIC,
    ),
)

_STANDARD_HEROIC = Preset(
    "standard-heroic",
    "Standard Heroic",
    "175 points, 50 of them from Complications, with Characteristic Maxima. The caps are suggestions.",
    replace(
        _budget(175, 50, 25),
        maxima=standard_maxima(),
        cap_primary=Cap(20),
        cap_spd=Cap(4),
        cap_ocv=Cap(7),
        cap_dcv=Cap(7),
        cap_mental_cv=Cap(7),
        cap_dc=Cap(8),
        cap_attack_points=Cap(50),
        cap_defense_points=Cap(50),
        cap_other_points=Cap(50),
        cap_defense=Cap(10),
        cap_resistant=Cap(5),
        cap_skill_roll=Cap(13),
    ),
)

PRESETS = {
    preset.key: preset
    for preset in (
        NAROSIA,
        _level("Standard Normal", 25, 15, 15),
        _level("Skilled Normal", 50, 25, 20),
        _level("Competent Normal", 100, 30, 20),
        _STANDARD_HEROIC,
        _level("Powerful Heroic", 225, 50, 25),
        _level("Very Powerful Heroic", 275, 50, 30),
        _level("Low-Powered Superheroic", 300, 60, 35, str_per_end=10),
        _level("Standard Superheroic", 400, 75, 40, str_per_end=10),
        _level("High-Powered Superheroic", 500, 75, 40, str_per_end=10),
        _level("Very High-Powered Superheroic", 650, 100, 40, str_per_end=10),
        _level("Cosmically Powerful Superheroic", 750, 100, 40, str_per_end=10),
    )
}


def with_preset(rules: CampaignRules, preset: Preset) -> CampaignRules:
    return with_changes(rules, **{name: getattr(preset.rules, name) for name in PRESET_FIELDS})


def has_suggested_caps(rules: CampaignRules) -> bool:
    """Whether the caps are still our suggestions for Narosia, which a page must not pass off as its own."""
    return all(getattr(rules, name) == getattr(NAROSIA.rules, name) for name in CAP_NAMES)
