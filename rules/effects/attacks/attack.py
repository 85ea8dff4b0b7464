"""The one shape of an attack: for the caps, the sheet, the odds and a fight."""

from dataclasses import field, replace
from fractions import Fraction
from typing import Literal

from rules.catalogue.effects.actions import AreaShape, AttackClass, ManeuverEffect, Range
from rules.catalogue.effects.attacking import RangeModifier, Targeting
from rules.core.fields import Number
from rules.core.frozen import dataclass
from rules.core.rounding import round_benefit
from rules.costs.working import Step
from rules.effects.attacks.damage import DAMAGE_SORTS, POINTS_PER_DC, Damage, takes_location
from rules.effects.attacks.placed_shots import Aim
from rules.effects.powers.on_hit import OnHit
from rules.effects.scope import Addend

AttackSource = Literal["str", "weapon", "power", "maneuver"]


@dataclass(frozen=True)
class Area:
    shape: AreaShape
    metres: int
    explosion: bool = False
    accurate: bool = False  # it is aimed at the spot, but strikes one target only
    targeting: Targeting = "everyone"


@dataclass(frozen=True, kw_only=True)
class Effort:
    """How a Power's END follows from its size, for when less than all of it is used."""

    points: int  # Active Points, without Reduced Endurance
    halved: bool = False
    times: int = 1


@dataclass(frozen=True, kw_only=True)
class Stance:
    """What an attack does to its maker's DCV and DMCV until their next Phase."""

    dcv: int = 0
    hth_dcv: int = 0  # more, from levels that are no help against ranged attacks
    dmcv: int = 0
    halved: bool = False

    def dcv_from(self, own: int, *, ranged: bool = False) -> int:
        """Halving comes after every other modifier, and never raises a DCV that is below 0."""
        dcv = own + self.dcv + (0 if ranged else self.hth_dcv)
        return min(dcv, round_benefit(Fraction(dcv, 2))) if self.halved else dcv


@dataclass(frozen=True, kw_only=True)
class Attack:
    """`bought.attacks_of` gives each with its own figures alone. `chosen.chosen_attack` gives the one that is rolled.

    `rows.attack_rows` gives each as the sheet lists it: with every Power on, and no level assigned.
    """

    id: str  # the ability's; STR's for the bare Strike
    name: str
    source: AttackSource
    ocv: int | None = 0  # None: it makes no Attack Roll
    dcv: int = 0
    uses_omcv: bool = False  # `ocv` is then the OMCV
    against_dmcv: bool = False
    range: Range = "none"
    range_modifier: RangeModifier = "full"
    farthest: int = 0  # its maximum range, in metres; 0 if it has none
    area: Area | None = None
    shots: int = 1  # the most that it can fire; once chosen, those that it does fire, all paid for in `end`
    end: int = 0
    power_end: int = 0  # the part of its END that an Endurance Reserve could pay, as STR's is not
    effort: Effort | None = None  # None: it has no END of its own
    carried: bool = True
    two_handed: bool = False
    full_power: bool = False  # it cannot be used with fewer dice
    linked_to: tuple[str, ...] = ()  # the ids of the Powers that it cannot be used without

    # What a hit does.
    damage: Damage | None = None  # None: it has no dice of its own
    dc: int = 0
    power_name: str = ""  # of its catalogue entry, where PD and ED do not meet its dice
    reduced_negation: int = 0
    reduced_penetration: bool = False
    reduced_by_range: bool = False
    knockback: int | None = None  # how many times its BODY counts; None: once, if it does BODY
    blinds: tuple[str, ...] = ()  # Sense Groups
    entangles: bool = False
    damage_kinds: tuple[str, ...] = ()  # such as fire
    on_hit: OnHit = field(default_factory=OnHit)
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

    # From an AttackChoice.
    stance: Stance = Stance()
    metres: int = 0  # to the target
    attacks: int = 1  # in a Multiple Attack: each is rolled as this one, and pays its END
    rapid: bool = False  # they all take only a Half Phase
    off_hand: "Attack | None" = None  # every second one of them
    sprays: bool = False  # each target has an Attack Roll, and takes one hit at most
    aim: Aim | None = None
    linked: "tuple[Attack, ...]" = ()  # they land on its Attack Roll, and each pays its own END

    @property
    def next_blow(self) -> "Attack | None":
        """Of a Multiple Attack."""
        if self.attacks < 2:
            return None
        if not self.off_hand:
            return replace(self, attacks=self.attacks - 1)
        return replace(self.off_hand, attacks=self.attacks - 1, off_hand=replace(self, off_hand=None))

    @property
    def total_end(self) -> int:
        """For one Attack Roll."""
        return self.end + sum(each.end for each in self.linked)

    @property
    def covers_area(self) -> bool:
        """An Accurate area strikes one target."""
        return self.area is not None and not self.area.accurate

    @property
    def rolls_at_each(self) -> bool:
        """Of several targets."""
        return self.sprays or (self.covers_area and self.area is not None and self.area.targeting != "everyone")

    @property
    def takes_location(self) -> bool:
        return self.damage is not None and takes_location(self.damage) and not self.covers_area

    @property
    def knockback_times(self) -> int:
        if self.knockback is not None:
            return self.knockback
        return 1 if self.damage and self.damage.does_body else 0

    @property
    def kinds(self) -> set[str]:
        """Its kinds of damage, with those that follow from what it is."""
        kinds = {*self.damage_kinds, "ranged" if self.ranged else "hand-to-hand"}
        if self.damage:
            kinds |= {self.damage.kind, DAMAGE_SORTS.get(self.damage.defense, "")}
        return kinds

    @property
    def ranged(self) -> bool:
        return "ranged" in self.classes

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
        """The names of the attacker's Combat Value and of the target's."""
        return "OMCV" if self.uses_omcv else "OCV", "DMCV" if self.against_dmcv else "DCV"
