"""The rolls inside a write-up, for a campaign that rolls high."""

from dataclasses import replace

from rules.core.rolling_high import TARGETS, bonus_for
from rules.costs.modifiers import Valued
from rules.costs.pricing import Priced

_FIXED_ROLLS = {f"{roll}-roll": roll for roll in range(3, 19)}  # by the option of Requires A Roll


def _as_bonus(valued: Valued) -> Valued:
    roll = _FIXED_ROLLS.get(valued.modifier.option)
    if roll is None:
        return valued
    bonus = f"{bonus_for(roll, 'skill'):+} against {TARGETS['skill']}"
    return replace(valued, modifier=replace(valued.modifier, option_text=bonus))


def with_rolls_as_bonuses(item: Priced) -> Priced:
    """Only to be written up."""
    parts = item.members if item.entry.holds == "members" else tuple(map(with_rolls_as_bonuses, item.members))
    return replace(item, modifiers=tuple(map(_as_bonus, item.modifiers)), members=parts)
