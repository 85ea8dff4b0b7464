"""Effects on what it takes to use a Power in play, and on how long it stays on."""

from fractions import Fraction
from typing import Literal

from rules.catalogue.model import Data

CombatValueShare = Literal["full", "half", "zero"]
ActionLength = Literal["zero", "half", "full"]
Mishap = Literal["", "jams", "burns-out"]
SideEffectTime = Literal["failure", "always", "ending", "named-act"]
SideEffectVictim = Literal["user", "recipient", "both", "surroundings"]


class ExtraTimeEffect(Data):
    """Those of an option and of its adders combine."""

    type: Literal["extra-time"]
    full_phase: bool = False  # to begin
    half_dex: bool = False
    next_phase: bool = False
    seconds: int = 0
    no_other_actions: bool = False


class ConcentrationEffect(Data):
    type: Literal["concentration"]
    dcv: CombatValueShare = "half"


class ThroughoutEffect(Data):
    """The Limitation that it modifies holds for as long as the Power is on."""

    type: Literal["throughout"]


class CastingEffect(Data):
    """Something must be done to start the Power, so it is off until then."""

    type: Literal["casting"]
    free_limbs: bool = False
    needs: str = ""  # to follow "Needs" in a sentence


class SpellEffect(Data):
    """It makes a Power a spell."""

    type: Literal["spell"]


class RollTermsEffect(Data):
    """On an adder of Requires A Roll."""

    type: Literal["roll-terms"]
    every_phase: bool = False
    on_failure: Mishap = ""


class SideEffectsEffect(Data):
    """Its Active Points are the greater of `least` and `share` of the Power's."""

    type: Literal["side-effects"]
    least: int = 15
    share: Fraction = Fraction(1, 4)


class SideEffectTermsEffect(Data):
    type: Literal["side-effect-terms"]
    when: SideEffectTime | None = None
    hits: SideEffectVictim | None = None


class PersistenceEffect(Data):
    type: Literal["persistence"]
    persistent: bool = True
    inherent: bool = False
    always_on: bool = False


class ContinuingEffect(Data):
    """How long a Charge lasts."""

    type: Literal["continuing"]
    seconds: int = 0
    phases: int = 0


class ReloadEffect(Data):
    """How much longer than a Full Phase it takes to change a clip."""

    type: Literal["reload"]
    next_phase: bool = False
    seconds: int = 0


class TimeLimitEffect(Data):
    """The player picks how long."""

    type: Literal["time-limit"]


class MaintainedEffect(Data):
    """What an Instant Power does lasts for as long as its END is paid each Phase."""

    type: Literal["maintained"]
    halved: bool = False


class GrantEffect(Data):
    """On an option or an adder of Usable On Others."""

    type: Literal["grant"]
    recipients: int = 1  # at once; 0 for any number
    doubles_recipients: bool = False  # for each level
    grantor_pays: bool = False
    others_only: bool = False
    unwilling: bool = False


class PoolChangeEffect(Data):
    """What it takes to change a pool in combat."""

    type: Literal["pool-change"]
    action: ActionLength | None = None
    no_roll: bool = False
    not_in_combat: bool = False


class HardToDispelEffect(Data):
    """Its size multiplies the Active Points that a Dispel must reach."""

    type: Literal["hard-to-dispel"]


class RefillEffect(Data):
    """When an Endurance Reserve recovers, if not each Turn."""

    type: Literal["refill"]
    seconds: int = 0
    personal: bool = False  # whenever its owner does


class TargetingSenseEffect(Data):
    type: Literal["targeting-sense"]


UsingEffect = (
    ExtraTimeEffect
    | ConcentrationEffect
    | ThroughoutEffect
    | CastingEffect
    | SpellEffect
    | RollTermsEffect
    | SideEffectsEffect
    | SideEffectTermsEffect
    | PersistenceEffect
    | ContinuingEffect
    | ReloadEffect
    | TimeLimitEffect
    | MaintainedEffect
    | GrantEffect
    | PoolChangeEffect
    | HardToDispelEffect
    | RefillEffect
    | TargetingSenseEffect
)
