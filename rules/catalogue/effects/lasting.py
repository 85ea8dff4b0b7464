"""Effects on what an ability leaves behind, and on what comes back or strikes again as time passes."""

from fractions import Fraction
from typing import Literal

from rules.catalogue.model import Data

Recipient = Literal["anyone", "self", "others"]
# Which takes the damage of an attack on a captive.
EntangleStruck = Literal["first", "both", "never"]


class AdjustmentTermsEffect(Data):
    """On an option or a modifier of an Adjustment Power."""

    type: Literal["adjustment-terms"]
    fades_every: int = 0  # seconds
    reuse_after: int = 0  # seconds
    only_on: Recipient | None = None
    only_restores: bool = False
    several: bool = False  # as many abilities at once as its levels
    raises_maximum: bool = False  # by its size
    absorbs: Literal["", "pd", "ed"] = ""  # attacks that meet this defense


class RegenerationEffect(Data):
    """A point of BODY a level, each so many seconds."""

    type: Literal["regeneration"]
    seconds: int


class NotAgainstEffect(Data):
    """It does not heal the kinds of damage that the player names."""

    type: Literal["not-against"]


class VulnerabilityEffect(Data):
    """The Complication multiplies nothing itself: its modifier does."""

    type: Literal["vulnerability"]
    stun: Fraction = Fraction(1)
    body: Fraction = Fraction(1)
    effect: Fraction = Fraction(1)


class SusceptibilityEffect(Data):
    """Those of its adders combine. With no interval, it strikes once."""

    type: Literal["susceptibility"]
    dice: int = 0
    seconds: int = 0
    each_phase: bool = False


class OverTimeEffect(Data):
    """Those of Damage Over Time's adders and modifiers combine."""

    type: Literal["over-time"]
    increments: int = 0
    seconds: int = 0
    defenses_once: bool = False
    locks_out: bool = False


class MentalLevelsEffect(Data):
    """What it achieves at EGO, and at 10, 20 and 30 more."""

    type: Literal["mental-levels"]
    levels: tuple[str, str, str, str]


class EntangleTermsEffect(Data):
    type: Literal["entangle-terms"]
    pd_per_level: int = 0
    ed_per_level: int = 0
    no_defense: bool = False
    one_body: bool = False
    struck: EntangleStruck | None = None
    against_ego: bool = False


AfterEffect = (
    AdjustmentTermsEffect
    | RegenerationEffect
    | NotAgainstEffect
    | VulnerabilityEffect
    | SusceptibilityEffect
    | OverTimeEffect
    | MentalLevelsEffect
    | EntangleTermsEffect
)
