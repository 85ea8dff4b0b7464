"""The rules a character is built under: a campaign's, a file's, or a lone player's own."""

from collections.abc import Iterator
from dataclasses import dataclass, field, fields, replace
from fractions import Fraction
from functools import cached_property
from typing import Annotated

from pydantic import Field

from rules.campaign.changed_costs import MAX_CHANGED_COSTS, ChangedCost
from rules.campaign.house_entries import MAX_HOUSE_ENTRIES, HouseEntry, HouseModifier, HouseSkill, HouseTalent
from rules.campaign.magic import MagicSystem
from rules.campaign.ruleset import shared_ruleset
from rules.campaign.template_maxima import MAX_TEMPLATE_MAXIMA, TemplateMaxima
from rules.catalogue import Catalogue, Entry
from rules.core.fields import Count, Key, Line, Number, Positive, Prose, RefusedError, strict

PRIMARIES = ("str", "dex", "con", "int", "ego", "pre")


@strict
@dataclass(frozen=True)
class Cap:
    """The most allowed. It goes up by `rise` for each full `every` points of experience."""

    limit: Count | None = None  # None: no cap
    rise: Count = 0
    every: Positive = 25

    def risen(self, experience: int) -> int:
        """By how much."""
        return self.rise * (max(0, experience) // self.every)

    def at(self, experience: int) -> int | None:
        return None if self.limit is None else self.limit + self.risen(experience)


def extra_key(label: str) -> str:
    """What stands for an Extra Characteristic beside the catalogue keys of the standard ones."""
    return f"={label.casefold()}"[:100]


@strict
@dataclass(frozen=True, kw_only=True)
class ExtraCharacteristic:
    name: Line
    start: Count = 0
    cost: Number = Fraction(1)  # of each point
    step: Positive = 1  # points are paid for this many at a time; only a HERO Designer template changes it
    has_roll: bool = False
    maximum: Count | None = None  # points above it cost double
    stored_as: Line = ""  # its label, where that is not its name

    @property
    def label(self) -> str:
        """What abilities refer to it by. A rename leaves it as it is."""
        return self.stored_as or self.name

    @property
    def key(self) -> str:
        return extra_key(self.label)


@strict
@dataclass(frozen=True)
class QuickStartStep:
    """Templates of these kinds share these points."""

    kinds: tuple[Key, ...]
    points: Count
    picks: Positive = 1  # of each kind


NAROSIA_STEPS = (
    QuickStartStep(("race", "culture"), 20),
    QuickStartStep(("archetype",), 25),
    QuickStartStep(("disposition",), 15),
    QuickStartStep(("background",), 10),
    QuickStartStep(("characteristic-set",), 50, picks=5),
)


@strict
@dataclass(frozen=True, kw_only=True)
class CampaignRules:
    """The defaults suit a lone character or a bare file: 150/50, with no caps and no GM."""

    # A GM answers for the character, so whatever could bring points unseen is a finding.
    in_campaign: bool = False
    # The character has no budget, so the next two figures mean nothing. `for_npc` sets it.
    npc: bool = False

    total_points: Count = 150
    matching_complications: Count = 50
    most_per_complication: Count | None = None  # None: no cap
    most_per_category: Count | None = None  # from all Complications of one kind, such as Hunted

    # docs/limits.md says what each cap adds up. `covers` has the keys of the Characteristics that share it.
    cap_primary: Cap = field(default=Cap(), metadata={"name": "STR, DEX, CON, INT, EGO and PRE", "covers": PRIMARIES})
    cap_spd: Cap = field(default=Cap(), metadata={"name": "SPD", "covers": ("spd",)})
    cap_ocv: Cap = field(default=Cap(), metadata={"name": "OCV", "covers": ("ocv",)})
    cap_dcv: Cap = field(default=Cap(), metadata={"name": "DCV", "covers": ("dcv",)})
    cap_mental_cv: Cap = field(default=Cap(), metadata={"name": "OMCV and DMCV", "covers": ("omcv", "dmcv")})
    cap_dc: Cap = field(default=Cap(), metadata={"name": "Damage Classes"})
    cap_attack_points: Cap = field(default=Cap(), metadata={"name": "Active Points in an attack"})
    cap_defense_points: Cap = field(default=Cap(), metadata={"name": "Active Points in a defense"})
    cap_other_points: Cap = field(default=Cap(), metadata={"name": "Active Points in any other Power"})
    cap_defense: Cap = field(default=Cap(), metadata={"name": "PD and ED", "covers": ("pd", "ed")})
    cap_resistant: Cap = field(default=Cap(), metadata={"name": "Resistant PD and ED"})
    cap_skill_roll: Cap = field(default=Cap(), metadata={"name": "Skill rolls"})  # 14 is 14-
    # In place of the limit above, by the keys of `characteristic_names`.
    characteristic_caps: dict[Key, Count] = field(default_factory=dict)
    armour_counts: bool = True  # whether armour in the equipment list counts toward the caps on defenses

    maxima: dict[Key, Count] = field(default_factory=dict)  # by Characteristic; points above one cost double
    str_per_end: Positive = 5
    active_points_per_end: Positive = 10
    literacy_free: bool = False
    native_literacy_free: bool = True
    multipliers_allowed: bool = False
    spell_divisor: Positive = 1
    extra_characteristics: tuple[ExtraCharacteristic, ...] = ()
    # Renamed and later dropped. Points left in one keep its last name, and count again if it is added back.
    dropped_characteristics: tuple[ExtraCharacteristic, ...] = ()

    skill_maximum: Count | None = None  # 13 is 13-; each +1 above it costs double
    house_skills: Annotated[tuple[HouseSkill, ...], Field(max_length=MAX_HOUSE_ENTRIES)] = ()
    house_modifiers: Annotated[tuple[HouseModifier, ...], Field(max_length=MAX_HOUSE_ENTRIES)] = ()
    house_talents: Annotated[tuple[HouseTalent, ...], Field(max_length=MAX_HOUSE_ENTRIES)] = ()
    changed_costs: Annotated[tuple[ChangedCost, ...], Field(max_length=MAX_CHANGED_COSTS)] = ()
    template_maxima: Annotated[tuple[TemplateMaxima, ...], Field(max_length=MAX_TEMPLATE_MAXIMA)] = ()
    magic_systems: tuple[MagicSystem, ...] = ()

    everyman_skills: tuple[Key, ...] = ()  # catalogue keys; each may be taken free as often as it is listed
    banned: tuple[Key, ...] = ()  # catalogue keys of abilities or modifiers, or addresses of their parts
    ask_first: tuple[Key, ...] = ()  # the same
    quick_start_steps: tuple[QuickStartStep, ...] = NAROSIA_STEPS  # what they leave goes on further abilities
    starting_silver: Count = 250
    roll_high: bool = False  # 3d6 plus a bonus against a target, at the same odds
    cards: bool = False
    house_rules: Prose = ""

    @cached_property
    def ruleset(self) -> Catalogue:
        """All that can be bought under these rules, and at what cost."""
        return self._shared_ruleset()

    def _shared_ruleset(self) -> Catalogue:
        return shared_ruleset((*self.own_entries(), *self._extras_in_use()), self.changed_costs)

    @property
    def house_entries(self) -> tuple[HouseEntry, ...]:
        """Retired ones too."""
        return (*self.house_skills, *self.house_modifiers, *self.house_talents)

    def own_entries(self) -> tuple[Entry, ...]:
        """What these rules add to the standard catalogue."""
        return tuple(each.entry() for each in self.house_entries)

    def _extras_in_use(self) -> Iterator[Entry]:
        """The Extra Characteristics that a house Skill rolls on or a house Talent raises."""
        used = {each.characteristic for each in self.house_skills}
        used |= {each.effect.characteristic for each in self.house_talents if each.effect}
        for extra in self.extra_characteristics:
            if extra.key in used:
                yield Entry(key=extra.key, name=extra.name, kind="characteristic", start=extra.start)


def check_budget(total_points: int, matching_complications: int) -> None:
    """For a budget that someone types. CampaignRules takes any, so that what is stored always opens."""
    if matching_complications > total_points:
        raise RefusedError(
            f"Matching Complications ({matching_complications:,}) are part of the Total Points ({total_points:,}), "
            "so they cannot be more."
        )


# The fields that hold a Cap, in the order that a form shows them.
CAP_NAMES: dict[str, str] = {each.name: each.metadata["name"] for each in fields(CampaignRules) if each.type is Cap}
_SHARED_CAPS: dict[str, str] = {
    key: each.name for each in fields(CampaignRules) for key in each.metadata.get("covers", ())
}


def shared_cap(key: str, rules: CampaignRules) -> Cap:
    """The one from the Rules page that covers this Characteristic, if any."""
    return getattr(rules, _SHARED_CAPS[key]) if key in _SHARED_CAPS else Cap()


def with_caps_at(rules: CampaignRules, experience: int) -> CampaignRules:
    """With every cap fixed where this much experience has raised it."""
    caps = {name: Cap(getattr(rules, name).at(experience)) for name in CAP_NAMES}
    single = {key: limit + shared_cap(key, rules).risen(experience) for key, limit in rules.characteristic_caps.items()}
    return replace(rules, characteristic_caps=single, **caps)  # type: ignore[arg-type]


def without_characteristic_maxima(rules: CampaignRules) -> CampaignRules:
    extras = tuple(replace(each, maximum=None) for each in rules.extra_characteristics)
    return replace(rules, maxima={}, extra_characteristics=extras)
