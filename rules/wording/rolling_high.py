"""The rolls inside a write-up, for a campaign that rolls high."""

from dataclasses import replace

from rules.catalogue.effects.actions import RequiredRollEffect
from rules.core.rolling_high import TARGETS, bonus_for
from rules.costs.chosen_effects import chosen_effect
from rules.costs.modifiers import Valued
from rules.costs.pricing import Priced


def _as_bonus(valued: Valued) -> Valued:
    roll = chosen_effect(valued.entry, valued.modifier, RequiredRollEffect)
    if roll is None or roll.on != "fixed" or not valued.modifier.option:
        return valued
    bonus = f"{bonus_for(roll.target, 'skill'):+} against {TARGETS['skill']}"
    return replace(valued, modifier=replace(valued.modifier, option_text=bonus))


def with_rolls_as_bonuses(item: Priced) -> Priced:
    """Only to be written up."""
    parts = item.members if item.entry.holds == "members" else tuple(map(with_rolls_as_bonuses, item.members))
    return replace(item, modifiers=tuple(map(_as_bonus, item.modifiers)), members=parts)
