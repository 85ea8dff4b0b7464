"""The sample campaign's own rules."""

from dataclasses import replace
from fractions import Fraction
from typing import Any

from rules.campaign import CampaignRules, ChangedCost
from rules.campaign.house_entries import HouseModifier, HouseSkill
from rules.campaign.magic import MagicSystem, Requirement
from rules.campaign.presets import NAROSIA

_LAMPLIGHT = MagicSystem(
    key="lamplight",
    name="Lamplight",
    skill="power-skill",
    subject="Lamp Shaping",
    needs_roll=True,
    required=(Requirement(("focus",)), Requirement(("incantations", "gestures"))),
    forbidden=("charges",),
    ceiling=3,
    ceiling_follows_skill=True,
)
_SEA_LORE = HouseSkill(
    key="house-sea-lore", name="Sea Lore", summary="Read tides, currents and weather.", characteristic="int"
)
_TIDE_BOUND = HouseModifier(
    key="house-tide-bound", name="Tide-Bound", summary="Works only within sight of the sea.", value=Fraction(-1, 2)
)


def demo_rules(table: dict[str, Any]) -> CampaignRules:
    """`table` is the campaign's part of cast.toml."""
    return replace(
        NAROSIA.rules,
        magic_systems=(*NAROSIA.rules.magic_systems, _LAMPLIGHT),
        house_skills=(_SEA_LORE,),
        house_modifiers=(_TIDE_BOUND,),
        changed_costs=(ChangedCost("flight", per_level=Fraction(2)),),
        house_rules=table["house_rules"],
        banned=tuple(table["banned"]),
        ask_first=tuple(table["ask_first"]),
    )
