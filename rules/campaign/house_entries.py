"""The Skills, modifiers, Talents and Perks that a campaign adds to the catalogue.

None is ever deleted, since a character, a gift or an undo step may hold its key. The GM retires it.
"""

import secrets
from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated, Any, Literal

from pydantic import Field

from rules.campaign.talent_effects import TalentEffect
from rules.catalogue import Entry
from rules.catalogue.effects.actions import BackgroundSkillEffect, DamageEffect
from rules.catalogue.entry import entry_from
from rules.core.fields import MAX_LEVELS, Count, Key, Line, Number, Positive, strict

MAX_HOUSE_ENTRIES = 300  # retired ones included
MAX_OPTIONS = 50  # of one modifier, retired ones included

# What a Skill Enhancer covers.
SkillGroup = Literal["", "knowledge", "professional", "science", "area"]


def new_house_key() -> str:
    """Unlike any other campaign's, so that an entry is still itself in a file, and after a rename."""
    return f"house-{secrets.token_hex(6)}"


@strict
@dataclass(frozen=True, kw_only=True)
class HouseName:
    key: Key
    name: Line
    retired: bool = False  # removed by the GM: it is no longer offered, and whoever has it keeps it
    hdc: Key = ""  # its id in the HERO Designer template that it came from, if any

    def _entry(self, **fields: Any) -> Entry:
        hdc = self.hdc or self.key.upper().replace("-", "_")
        own = {"key": self.key, "name": self.name, "hdc": hdc, "house": True, "retired": self.retired}
        return entry_from(own | fields)


@strict
@dataclass(frozen=True, kw_only=True)
class HouseSkill(HouseName):
    summary: Line = ""
    characteristic: Key = ""  # empty for a fixed roll
    roll: Count = 11  # the fixed roll
    base: Number = Fraction(3)
    per_level: Number = Fraction(2)
    group: SkillGroup = ""

    def entry(self) -> Entry:
        return self._entry(
            summary=self.summary,
            kind="skill",
            pricing="skill",
            roll="skill",
            rolls={self.characteristic or "general": {"base": self.base, "per_level": self.per_level}},
            general_roll=self.roll,
            levels_name="Bonus to the roll",
            types=(self.group,) if self.group else (),
            effects=(BackgroundSkillEffect(type="background-skill"),) if self.group else (),
        )


@strict
@dataclass(frozen=True, kw_only=True)
class HouseOption(HouseName):
    value: Number

    def entry(self) -> Entry:
        return self._entry(base=self.value)


@strict
@dataclass(frozen=True, kw_only=True)
class HouseModifier(HouseName):
    """An Advantage or a Limitation, by the sign of its value or of its options'."""

    summary: Line = ""
    value: Number = Fraction(0)  # with options, for whoever took it before it had any
    options: Annotated[tuple[HouseOption, ...], Field(max_length=MAX_OPTIONS)] = ()
    raises_dc: bool = False  # an Advantage that counts toward an attack's Damage Classes

    @property
    def offered(self) -> tuple[HouseOption, ...]:
        return tuple(each for each in self.options if not each.retired)

    @property
    def kind(self) -> Literal["advantage", "limitation"]:
        values = [each.value for each in self.offered] or [self.value]
        return "advantage" if max(values) > 0 else "limitation"

    def entry(self) -> Entry:
        return self._entry(
            summary=self.summary,
            kind=self.kind,
            base=self.value,
            options=tuple(each.entry() for each in self.offered),
            retired_options=tuple(each.entry() for each in self.options if each.retired),
            effects=(DamageEffect(type="damage", raises_dc=True),) if self.raises_dc else (),
        )


@strict
@dataclass(frozen=True, kw_only=True)
class HouseTalent(HouseName):
    """A Talent or a Perk."""

    summary: Line = ""
    kind: Literal["talent", "perk"] = "talent"
    base: Number = Fraction(0)
    per_level: Number = Fraction(0)
    most_levels: Positive | None = None
    effect: TalentEffect | None = None  # None: only what its summary says

    def entry(self) -> Entry:
        levels = {"levels_name": "Levels", "start_levels": 1, "min_levels": 1, "printed": "{name}< (x{n})>"}
        return self._entry(
            summary=self.summary,
            kind=self.kind,
            base=self.base,
            per_level=self.per_level,
            max_levels=self.most_levels or MAX_LEVELS,
            effects=(self.effect.declared(),) if self.effect else (),
            **(levels if self.per_level or self.effect else {}),
        )


HouseEntry = HouseSkill | HouseModifier | HouseTalent
