"""The one shape of an attack: for the caps, the sheet, the odds and a fight."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from rules.catalogue.effects.actions import AreaShape, AttackClass, ManeuverEffect, Range
from rules.core.fields import Number
from rules.costs.working import Step
from rules.effects.attacks.damage import POINTS_PER_DC, Damage
from rules.effects.scope import Addend

Source = Literal["str", "weapon", "power", "maneuver"]


@dataclass(frozen=True)
class Area:
    shape: AreaShape
    metres: int


@dataclass(frozen=True, kw_only=True)
class Attack:
    """`bought.attacks_of` gives each with its own figures alone. `rows.attack_rows` adds the character's to those.

    Every Power is then taken to be on, and no level is assigned, since a player moves those each Phase.
    """

    id: str  # the ability's; STR's for the bare Strike
    name: str
    source: Source
    ocv: int | None = 0  # None: it makes no Attack Roll
    dcv: int = 0
    uses_omcv: bool = False  # `ocv` is then the OMCV
    against_dmcv: bool = False
    range: Range = "none"
    area: Area | None = None
    shots: int = 1
    end: int = 0
    power_end: int = 0  # the part of its END that an Endurance Reserve could pay, as STR's is not
    carried: bool = True

    # What a hit does.
    damage: Damage | None = None  # None: it has no dice of its own
    dc: int = 0
    power_name: str = ""  # of its catalogue entry, where PD and ED do not meet its dice
    reduced_negation: int = 0
    blinds: tuple[str, ...] = ()  # Sense Groups
    entangles: bool = False
    maneuver: ManeuverEffect | None = None
    maneuver_str: int | None = None  # for a Grab, a Disarm or the like
    weapon_dc: int | None = None  # what a ranged maneuver adds to its weapon

    # How STR and Damage Classes add to it.
    per_die: Number = Fraction(POINTS_PER_DC)
    advantages: Number = Fraction(0)  # those that affect damage
    adds_str: bool = False
    str_minimum: int | None = None
    fixed_damage: bool = False  # its STR Minimum neither adds damage nor takes it away

    # What levels and Talents find it by.
    entry: str = ""
    holders: tuple[str, ...] = ()  # the ids of the containers that it is in
    weapon_group: str = ""
    classes: tuple[AttackClass, ...] = ()
    any_range: bool = False  # a custom maneuver, which may be meant for hand-to-hand or ranged weapons
    whole: str = ""  # the id of the compound Power that it is part of
    lands_with: str = ""  # attacks that share this are one blow
    thrown: bool = False  # the second use of a hand-to-hand attack that has range, which other levels cover

    # From the character.
    levels: int = 0
    ocv_only_levels: int = 0  # those of them that cannot go to DCV or damage
    level_sources: tuple[Addend, ...] = ()
    occasional_dc: tuple[Addend, ...] = ()  # not counted in `dc`
    strength: int = 0
    str_penalty: int = 0  # to OCV, for being under the STR Minimum
    unfamiliar: bool = False
    working: tuple[Step, ...] = ()

    @property
    def hth(self) -> bool:
        return "hth" in self.classes

    @property
    def harms(self) -> bool:
        return "harmful" in self.classes

    @property
    def handicapped(self) -> bool:
        return bool(self.str_penalty or self.unfamiliar)

    @property
    def blow(self) -> tuple[str, bool]:
        """The same for attacks that land together."""
        return self.lands_with or self.id, self.hth

    @property
    def values(self) -> tuple[str, str]:
        return "OMCV" if self.uses_omcv else "OCV", "DMCV" if self.against_dmcv else "DCV"
