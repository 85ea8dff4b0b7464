"""The one shape of everything in the catalogue: abilities, their options, adders and modifiers."""

from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from fractions import Fraction
from functools import cached_property
from typing import Any, Literal, TypeVar

from pydantic import TypeAdapter

from rules.build import Section
from rules.catalogue.effects import Effect
from rules.catalogue.effects.actions import AttackEffect, EndEffect, ManeuverEffect
from rules.catalogue.effects.figures import FrameworkEffect
from rules.catalogue.model import Data, by_kind
from rules.core.fields import MAX_LEVELS, MAX_MULTIPLYING_LEVELS, strict
from rules.core.frozen import shrink

E = TypeVar("E")
EntryKind = Literal[
    "characteristic",
    "skill",
    "enhancer",
    "perk",
    "talent",
    "maneuver",
    "power",
    "framework",
    "complication",
    "advantage",
    "limitation",
    "part",
]


class Rate(Data):
    base: Fraction
    per_level: Fraction


class Amount(Data):
    """A number that an entry takes beside its levels."""

    key: str
    name: str
    hdc: str
    hdc_unit: Fraction = Fraction(1)
    start: int = 0
    least: int = 0
    per_level: Fraction = Fraction(0)
    printed_from: int = 0  # a write-up shows (number + printed_from) × hdc_unit


@strict
@dataclass(frozen=True, kw_only=True)
class Entry:
    key: str
    name: str
    kind: EntryKind = "part"
    summary: str = ""
    plain: str | None = None  # a template for what it does in play, in place of the summary; empty says nothing
    gloss: str = ""  # a word or two to set under an abbreviation
    also: tuple[str, ...] = ()  # short and older names
    wording: str = ""  # the name with {n} for the size bought
    section: Section | None = None
    custom: bool = False
    caution: Literal["", "caution", "stop"] = ""

    # Set by a campaign's rules, never in the catalogue's files.
    house: bool = False  # the campaign's own
    retired: bool = False  # no longer offered, though whoever has it keeps it
    rolls_on_name: str = ""  # of the Extra Characteristic that it rolls on
    retired_options: "tuple[Entry, ...]" = ()
    standard: "Entry | None" = None  # the entry as it was before the campaign changed its figures

    # In a write-up. Most entries need none of these; docs/write-ups.md has the slots of a template.
    printed: str | None = None  # a template; an empty one prints nothing
    printed_from: int = 0  # {n} is (size + printed_from) × printed_step
    printed_step: Fraction = Fraction(1)
    adder_separator: str = ", "  # in {adders}
    read_as: tuple[str, ...] = ()  # other ways that books and HERO Designer print it
    implies: dict[str, str] = field(default_factory=dict)  # names that also make choices, as NND does

    hdc: str = ""
    hdc_tag: str = ""
    hdc_alias: str = ""
    hdc_match: dict[str, str] = field(default_factory=dict)  # attributes that tell it from others of the same id
    hdc_attributes: dict[str, str] = field(default_factory=dict)

    # Cost. An option's figures replace its parent's, and it inherits those it leaves out.
    pricing: str = "standard"
    base: Fraction = Fraction(0)
    per_level: Fraction = Fraction(0)
    level_size: int = 1
    at_least: Fraction | None = None
    at_most: Fraction | None = None
    may_be_free: bool = False  # exempt from the least cost of 1
    adjustable: bool = False  # the player sets the flat figure, usually between `least` and `most`
    least: Fraction | None = None
    most: Fraction | None = None
    rolls: dict[str, Rate] = field(default_factory=dict)
    multiplies: bool = False
    up_to: int = 0  # an option that follows from the levels: the most it covers
    steps: int = 0
    steps_per_level: int = 0
    metres_per_step: int = 0
    lifts_cap: bool = False  # Charges with this adder can be worth more than +1
    free_familiarity: str = ""  # it gives one Familiarity of this type
    takes_free_familiarity: bool = False

    # What the player chooses.
    levels_name: str = ""
    start_levels: int = 0
    min_levels: int = 0
    max_levels: int = MAX_LEVELS
    scale: int = 0  # the size is scale_base × scale^levels
    scale_base: int = 1
    subject: str = ""
    subject_choices: tuple[str, ...] = ()  # the form offers only these
    subject_suggestions: tuple[str, ...] = ()  # the form suggests these, and takes other words too
    describe_option: str = ""  # asks for the option in the player's own words
    open_options: bool = False  # an option that is not listed costs what the entry itself says
    amounts: tuple[Amount, ...] = ()
    options: "tuple[Entry, ...]" = ()
    adders: "tuple[Entry, ...]" = ()
    modifiers: "tuple[Entry, ...]" = ()
    holds: Literal["", "members", "parts"] = ""  # members pay their own way; parts are summed
    comes_with: str = ""
    heading: bool = False  # only a folder for its adders
    required: bool = False
    repeatable: bool = False
    in_base: bool = False
    excludes: tuple[str, ...] = ()
    requires: tuple[str, ...] = ()
    requires_all: bool = False
    types: tuple[str, ...] = ()
    needs: Literal["", "ranged", "not-ranged", "costs-end", "costs-no-end", "instant", "lasting", "affects-others"] = ""

    # In play.
    effects: tuple[Effect, ...] = ()
    start: int = 0
    maximum: int = 0
    has_roll: bool = False
    roll: Literal["", "skill", "characteristic", "perception", "contact", "reputation", "stated"] = ""
    rolls_on: str = ""
    everyman_roll: int = 8
    general_roll: int = 11  # of a Skill on no Characteristic
    uses_end: bool = False
    duration: Literal["", "instant", "constant", "persistent", "inherent"] = ""
    range: Literal["", "self", "none", "standard", "sight", "special"] = ""
    target: Literal["", "self", "dcv", "dmcv", "ocv", "area"] = ""
    sense_group: str = ""
    any_sense_group: bool = False
    provides: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        shrink(self)  # there are thousands, and each sets a few of its fields

    @property
    def is_modifier(self) -> bool:
        return self.kind in ("advantage", "limitation")

    @cached_property
    def is_list(self) -> bool:
        return self.pricing == "heading" and self.holds == "members"

    @cached_property
    def is_compound(self) -> bool:
        """Whether it is nothing but its parts."""
        return self.pricing == "heading" and self.holds == "parts"

    @cached_property
    def has_reserve(self) -> bool:
        """Whether its slots share a reserve, as a Multipower's do."""
        framework = self.effect(FrameworkEffect)
        return framework is not None and framework.shares == "reserve"

    @cached_property
    def changes_end(self) -> bool:
        """Whether it or any of its options can. Pricing passes over the modifiers that cannot."""
        return any(each.effect(EndEffect) for each in (self, *self.options))

    @cached_property
    def options_by_key(self) -> "dict[str, Entry]":
        return {option.key: option for option in (*self.options, *self.retired_options)}

    @cached_property
    def banded(self) -> bool:
        """Whether the levels choose the option, as the number of Charges does."""
        return bool(self.options and self.options[0].up_to)

    @cached_property
    def takes_levels(self) -> bool:
        if self.standard and self.standard.takes_levels:
            return True
        if self.pricing == "protection":
            return False
        return bool(self.levels_name or self.per_level or self.scale or any(o.per_level for o in self.options))

    @cached_property
    def level_limit(self) -> int:
        return MAX_MULTIPLYING_LEVELS if self.scale else MAX_LEVELS

    @cached_property
    def maneuver(self) -> ManeuverEffect | None:
        return self.effect(ManeuverEffect)

    @cached_property
    def is_attack(self) -> bool:
        return bool(self.effect(AttackEffect) or self.maneuver)

    @cached_property
    def effects_by_kind(self) -> dict[type, Any]:
        return by_kind(self.effects)

    def effect(self, kind: type[E]) -> E | None:
        effect: E | None = self.effects_by_kind.get(kind)
        return effect

    def but(self, **changes: object) -> "Entry":
        return entry_from({each.name: getattr(self, each.name) for each in fields(self)} | changes)

    def size(self, levels: int) -> int:
        """What `{n}` in the wording stands for."""
        return int(self.scale_base * self.scale ** max(0, levels)) if self.scale else levels


_ENTRY = TypeAdapter(Entry)


def entry_from(given: Mapping[str, object]) -> Entry:
    """Checks each field, and gives it its type."""
    return _ENTRY.validate_python(given)
