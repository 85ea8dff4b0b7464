"""Effects on what a character does: attacks, levels, adjustments, and what it takes to use a Power.

An option's effect replaces its entry's effect of the same type. Those of adders and modifiers come on top.
"""

from dataclasses import dataclass
from typing import Literal

from rules.catalogue.model import Data
from rules.core.fields import strict

DamageKind = Literal["normal", "killing", "effect"]
DefenseKind = Literal["pd", "ed", "mental", "power", "flash", "special", "none"]
# Where modifiers disagree, the first of these wins.
Range = Literal["none", "thrown", "limited", "sight", "standard", "special"]
AreaShape = Literal["radius", "cone", "line", "surface", "any"]
AttackClass = Literal[
    "hth",
    "ranged",
    "mental",  # made with OMCV
    "physical",  # made with OCV
    "weapons",
    "spells",
    "powers",  # those that are not weapons
    "maneuvers",
    "unarmed",
    "strength",  # STR adds to it, and it is not a weapon
    "killing",
    "normal",
    "harmful",  # held against the cap on Damage Classes
    "wounding",  # a weapon or a physical Power that takes STUN or BODY
]
SkillClass = Literal["agility", "intellect", "interaction", "background"]


class AttackEffect(Data):
    type: Literal["attack"]
    damage: DamageKind | None = None  # None: it has no dice, as with Darkness
    defense: DefenseKind = "none"  # with `pd` or `ed`, the one that applies unless the player picks the other
    does_body: bool = False
    harms: bool = False  # its Damage Classes are held against the cap
    harmless: bool = False  # equipment that has it, as a lantern has Images, is no weapon
    adds_str: bool = False
    mental: bool = False  # OMCV against DMCV
    blinds: bool = False  # the Sense Groups that are its option and adders
    entangles: bool = False
    levels_are_str: bool = False  # not dice
    joins_punch: bool = False  # without a weapon or a Focus, all such land as one blow


ManeuverTag = Literal[
    "abort",
    "bind",
    "block",
    "crush",
    "disable",
    "disarm",
    "dodge",
    "escape",
    "extra-segment",
    "follows-block",
    "follows-grab",
    "full-move",
    "grab-one-limb",
    "grab-two-limbs",
    "grab-weapon",
    "half-dcv",
    "half-str",
    "resist-shove",
    "shove",
    "strike",
    "takes-a-third",
    "takes-half-or-all",
    "target-falls",
    "throw",
    "you-fall",
]


@strict
@dataclass(frozen=True, kw_only=True)
class ManeuverEffect:
    """A dataclass, because a stored fight holds it."""

    type: Literal["maneuver"] = "maneuver"
    phase: str
    ocv: int | None = None  # None: it makes no Attack Roll
    dcv: int = 0
    dc: int = 0
    damage: Literal["", "normal", "killing", "nnd", "flash", "str", "weapon"] = ""
    ranged: bool = False
    adds_str: bool = False
    with_weapon: bool = False
    velocity_divisor: int = 0  # 1 DC for each so many metres
    ocv_velocity_divisor: int = 0  # -1 OCV for each so many
    end: int = 0  # beside that for STR
    range_bonus: int = 0
    max_str: int = 0
    active: int = 0  # HERO Designer's ACTIVECOST, which is not a price
    tags: tuple[ManeuverTag, ...] = ()

    def does(self, *tags: ManeuverTag) -> bool:
        """Any one of these."""
        return any(tag in self.tags for tag in tags)

    @property
    def grabs(self) -> bool:
        return self.does("grab-one-limb", "grab-two-limbs")

    @property
    def disarms(self) -> bool:
        return self.does("disarm", "grab-weapon")

    @property
    def is_attack(self) -> bool:
        """A Block rolls with OCV, but is no attack."""
        return self.ocv is not None and not self.does("block")


class AdjustmentEffect(Data):
    type: Literal["adjustment"]
    change: Literal["raise", "lower", "restore", "absorb", "dispel"]


class AttackBonus(Data):
    within: tuple[AttackClass, ...] = ()  # it can apply only to attacks that are all of these
    picked: bool = True  # the player picks among those
    unless_picked: AttackClass | None = None  # without this, one with nothing picked is assumed to apply to all


class CombatLevelsEffect(AttackBonus):
    type: Literal["combat-levels"]
    per_level: int = 1
    ocv_only: bool = False
    raises_dmcv: bool = False  # even with no mental attack to serve


class AddedDcEffect(AttackBonus):
    type: Literal["added-dc"]
    per_level: int = 0  # 0: the player states the Damage Classes
    occasional: bool = False  # only in certain circumstances


class ExtraDcEffect(Data):
    """Damage Classes for martial maneuvers."""

    type: Literal["extra-dc"]
    ranged: bool = False


class NakedAdvantageEffect(Data):
    type: Literal["naked-advantage"]


class SkillLevelsEffect(Data):
    type: Literal["skill-levels"]
    covers: Literal["picked", "all", "movement"] | SkillClass = "picked"
    characteristics: bool = False  # it covers every Characteristic Roll and PER Roll too


class SkillBonusEffect(Data):
    """Always in the roll, unlike Skill Levels."""

    type: Literal["skill-bonus"]
    per_level: int = 1
    skills: tuple[str, ...] = ()  # the keys of their entries; with none, the player picks


class PenaltyLevelsEffect(Data):
    type: Literal["penalty-levels"]


class BackgroundSkillEffect(Data):
    type: Literal["background-skill"]


class WeaponFamiliarityEffect(Data):
    type: Literal["weapon-familiarity"]


class DiceEffect(Data):
    """On an adder."""

    type: Literal["dice"]
    dice: int = 0
    half_die: bool = False
    pips: int = 0
    body_dice_per_level: int = 0  # an Entangle's, which add no Damage Classes
    negation_per_level: int = 0  # Damage Negation ignored


class DamageEffect(Data):
    """How a modifier changes an attack's damage. The numbers are for each level."""

    type: Literal["damage"]
    raises_dc: bool = False  # its value counts in the attack's Damage Classes
    armor_piercing: int = 0
    penetrating: int = 0
    stun_multiplier: int = 0
    defense: DefenseKind | None = None
    does_body: bool | None = None
    all_or_nothing: bool = False
    no_str: bool = False
    fixed: bool = False  # a STR Minimum neither adds damage nor takes it away


class CombatValueEffect(Data):
    type: Literal["combat-value"]
    uses_omcv: bool = False
    against_dmcv: bool = False


class WeaponEffect(Data):
    """It makes an attack a weapon."""

    type: Literal["weapon"]
    str_minimum: bool = False  # its levels are the STR needed


class FocusEffect(Data):
    type: Literal["focus"]


class RangeEffect(Data):
    type: Literal["range"]
    range: Range


class AreaEffect(Data):
    """Its levels are the size in metres."""

    type: Literal["area"]
    shape: AreaShape = "radius"


class AutofireEffect(Data):
    type: Literal["autofire"]
    shots: int = 0
    doubles_shots: bool = False  # for each level
    surcharge: bool = False  # for an attack that covers an area or bypasses PD and ED


class LinkedEffect(Data):
    type: Literal["linked"]


class OnOthersEffect(Data):
    type: Literal["on-others"]


class RequiredRollEffect(Data):
    type: Literal["required-roll"]
    on: Literal["fixed", "skill", "characteristic", "perception", "attack"] = "fixed"
    target: int = 11  # of a fixed roll
    points_per_penalty: int = 10  # -1 for each so many Active Points


class EndEffect(Data):
    type: Literal["end"]
    change: Literal["costs", "reduced", "increased", "only-to-activate"]
    halved: bool = False
    none: bool = False
    times: int = 1
    only_to_activate: bool = False


class ChargesEffect(Data):
    """Its levels are the number of Charges."""

    type: Literal["charges"]


class DurationEffect(Data):
    type: Literal["duration"]
    duration: Literal["instant", "constant"]


ActionEffect = (
    AttackEffect
    | ManeuverEffect
    | AdjustmentEffect
    | CombatLevelsEffect
    | AddedDcEffect
    | ExtraDcEffect
    | NakedAdvantageEffect
    | SkillLevelsEffect
    | SkillBonusEffect
    | PenaltyLevelsEffect
    | BackgroundSkillEffect
    | WeaponFamiliarityEffect
    | DiceEffect
    | DamageEffect
    | CombatValueEffect
    | WeaponEffect
    | FocusEffect
    | RangeEffect
    | AreaEffect
    | AutofireEffect
    | LinkedEffect
    | OnOthersEffect
    | RequiredRollEffect
    | EndEffect
    | ChargesEffect
    | DurationEffect
)
