"""The rules a character is built under: a campaign's, a file's, or a lone player's own."""

from dataclasses import dataclass, field
from fractions import Fraction

from rules.build import strict
from rules.fields import Count, Key, Line, Number, Positive


@strict
@dataclass(frozen=True, kw_only=True)
class ExtraCharacteristic:
    name: Line
    start: Count = 0
    cost: Number = Fraction(1)  # of each point
    has_roll: bool = False


@strict
@dataclass(frozen=True, kw_only=True)
class CampaignRules:
    total_points: Count = 150
    matching_complications: Count = 50
    maxima: dict[Key, Count] = field(default_factory=dict)  # by Characteristic; points above one cost double
    str_per_end: Positive = 5
    active_points_per_end: Positive = 10
    literacy_free: bool = False
    native_literacy_free: bool = True
    multipliers_allowed: bool = False
    spell_divisor: Positive = 1
    extra_characteristics: tuple[ExtraCharacteristic, ...] = ()
