"""Who a character is, its purse, and what it has taken from a library."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Annotated, Literal

from pydantic import Field

from rules.build.abilities import Ability
from rules.core.fields import MAX_ABILITIES, Key, Levels, Line, Number, Positive, Prose, strict

SheetKindKey = Literal["character", "vehicle", "base", "computer", "ai", "automaton"]

MAX_TAGS = 20
MAX_COINS = 10**9
Coins = Annotated[int, Field(ge=0, le=MAX_COINS)]

# The kinds of library item that are not templates. Any other kind, such as `race`, is one.
PLAIN_KINDS = {
    "characteristic": "Characteristic",
    "skill": "Skill",
    "perk": "Perk",
    "talent": "Talent",
    "martial-art": "Martial Art",
    "spell": "Spell",
    "power": "Power",
    "complication": "Complication",
    "equipment": "Equipment",
}


@strict
@dataclass(frozen=True, kw_only=True)
class Purse:
    gold: Coins = 0
    silver: Coins = 0
    copper: Coins = 0
    bits: Coins = 0
    advanced: Number = Fraction(0)  # the starting silver paid in so far, so that none is paid twice

    def __str__(self) -> str:
        bits = "bit" if self.bits == 1 else "bits"
        coins = {"gold": self.gold, "silver": self.silver, "copper": self.copper, bits: self.bits}
        return ", ".join(f"{count:,} {coin}" for coin, count in coins.items() if count)


@strict
@dataclass(frozen=True, kw_only=True)
class Overlap:
    """An entry of a library item that the character has from elsewhere, and so does not pay for again."""

    entry: Key
    title: Line
    points: Levels = 0
    in_part: bool = False  # some of a Familiarity's categories
    ability: Ability | None = None  # the entry as it was taken; version 0.2.0 did not keep it


@strict
@dataclass(frozen=True, kw_only=True)
class Receipt:
    """What was paid for a piece of equipment."""

    ability: Key  # its id
    quantity: Positive = 1  # how many came in one purchase
    silver: Number = Fraction(0)  # for one purchase
    times: Positive = 1  # how many such purchases there were


@strict
@dataclass(frozen=True, kw_only=True)
class Pick:
    """One library item that the character has taken."""

    id: Key
    item: Key
    kind: Key
    name: Line
    version: Key = ""
    dismissed: Key = ""  # a later version that the player chose not to take
    unofficial: bool = False
    points: Levels = 0  # what it cost when taken, without its suggestions
    entries: dict[Key, Key] = field(default_factory=dict)  # those taken, each with its digest in the library
    suggestions: tuple[Key, ...] = ()  # those of `entries` that were only suggested
    raised: dict[Key, int] = field(default_factory=dict)  # what it added to each Characteristic
    overlaps: tuple[Overlap, ...] = ()
    receipts: tuple[Receipt, ...] | None = None  # version 0.2.0 kept none

    @property
    def template(self) -> bool:
        return self.kind not in PLAIN_KINDS

    def __str__(self) -> str:
        return f"{kind_name(self.kind)}: {self.name}" if self.template else ""


@strict
@dataclass(frozen=True, kw_only=True)
class Profile:
    name: Line = ""
    other_names: Line = ""
    player: Line = ""
    height_cm: Number = Fraction(200)
    weight_kg: Number = Fraction(100)
    hair: Line = ""
    eyes: Line = ""
    description: Prose = ""
    background: Prose = ""
    personality: Prose = ""
    quote: Prose = ""
    tactics: Prose = ""
    campaign_use: Prose = ""
    notes: tuple[Prose, ...] = ()
    patron: Line = ""
    emblem: Key = ""  # the key of a picture; empty for whatever suits it
    # A GM files NPCs and creatures by these two.
    group: Key = ""
    tags: Annotated[tuple[Key, ...], Field(max_length=MAX_TAGS)] = ()
    purse: Purse = Purse()
    picks: Annotated[tuple[Pick, ...], Field(max_length=MAX_ABILITIES)] = ()
    sheet_kind: SheetKindKey = "character"  # set when the sheet is made, and never changed


def with_held_back(pick: Pick, change: Callable[[Ability], Ability]) -> Pick:
    """With each ability that the pick holds back changed."""
    overlaps = (replace(each, ability=change(each.ability)) if each.ability else each for each in pick.overlaps)
    return replace(pick, overlaps=tuple(overlaps))


def kind_name(kind: str) -> str:
    return PLAIN_KINDS.get(kind) or kind.replace("-", " ").title()


def kind_plural(kind: str) -> str:
    """A GM names the kinds of template, so any English ending can come: Classes, Ancestries, Species."""
    name = kind_name(kind)
    if name.endswith(("ss", "sh", "ch", "x")):
        return f"{name}es"
    if name.endswith("s"):
        return name
    if name.endswith("y") and not name.endswith(("ay", "ey", "oy", "uy")):
        return f"{name[:-1]}ies"
    return f"{name}s"
