"""The Skills, modifiers, Talents and Perks that a campaign adds to the catalogue."""

import secrets
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from rules.catalogue import Entry
from rules.core.fields import Count, Key, Line, Number, strict


def new_house_key() -> str:
    """Unlike any other campaign's, so that an entry is still itself in a file, and after a rename."""
    return f"house-{secrets.token_hex(6)}"


@strict
@dataclass(frozen=True, kw_only=True)
class HouseEntry:
    key: Key
    name: Line
    summary: Line = ""
    retired: bool = False  # removed by the GM: nobody can take it, and whoever has it keeps it


@strict
@dataclass(frozen=True, kw_only=True)
class HouseSkill(HouseEntry):
    characteristic: Key = ""  # empty for a fixed roll
    roll: Count = 11  # the fixed roll
    base: Number = Fraction(3)
    per_level: Number = Fraction(2)

    def entry(self) -> Entry:
        rate = {"base": self.base, "per_level": self.per_level}
        return Entry.model_validate(
            {
                "key": self.key,
                "name": self.name,
                "summary": self.summary,
                "kind": "skill",
                "pricing": "skill",
                "roll": "skill",
                "rolls": {self.characteristic or "general": rate},
                "levels_name": "Bonus to the roll",
            }
        )


@strict
@dataclass(frozen=True, kw_only=True)
class HouseOption:
    key: Key
    name: Line
    value: Number


@strict
@dataclass(frozen=True, kw_only=True)
class HouseModifier(HouseEntry):
    """An Advantage or a Limitation, by the sign of its value or of its options'."""

    value: Number = Fraction(0)
    options: tuple[HouseOption, ...] = ()

    def entry(self) -> Entry:
        options = tuple(Entry(key=each.key, name=each.name, base=each.value) for each in self.options)
        value = self.options[0].value if self.options else self.value
        return Entry(
            key=self.key,
            name=self.name,
            summary=self.summary,
            kind="advantage" if value > 0 else "limitation",
            base=value,
            options=options,
        )


@strict
@dataclass(frozen=True, kw_only=True)
class HouseTalent(HouseEntry):
    """A Talent or a Perk."""

    kind: Literal["talent", "perk"] = "talent"
    base: Number = Fraction(0)
    per_level: Number = Fraction(0)

    def entry(self) -> Entry:
        return Entry(
            key=self.key,
            name=self.name,
            summary=self.summary,
            kind=self.kind,
            base=self.base,
            per_level=self.per_level,
        )
