"""Effects on a character's own figures: Characteristics, defenses, movement and senses."""

from typing import Literal

from rules.catalogue.model import Data

DamageSort = Literal["physical", "energy", "mental"]
DefenseSort = Literal["pd", "ed", "mental", "power", "knockback"]


class CharacteristicEffect(Data):
    """Adds to Characteristics, by key, or to `perception` or `initiative`.

    A Characteristic bought as a Power adds to itself without one.
    """

    type: Literal["characteristics"]
    gives: dict[str, int] = {}
    per_level: dict[str, int] = {}


class DefenseEffect(Data):
    type: Literal["defense"]
    per_level: dict[DefenseSort, int] = {}
    amounts: tuple[DefenseSort, ...] = ()  # the entry's amounts that are points of the defense with the same key
    resistant: bool = False


class FlashDefenseEffect(Data):
    """A point a level, for the Sense Group of the option chosen."""

    type: Literal["flash-defense"]


class DamageNegationEffect(Data):
    """A Damage Class a level."""

    type: Literal["damage-negation"]
    against: DamageSort


class DamageReductionEffect(Data):
    type: Literal["damage-reduction"]
    percent: int
    resistant: bool = False
    against: DamageSort | None = None  # None: the player chooses


class MovementEffect(Data):
    """A metre a level."""

    type: Literal["movement"]
    half_upward: bool = False
    carries_others: bool = False


class NoncombatMultipleEffect(Data):
    """For an adder whose size is the multiple."""

    type: Literal["noncombat-multiple"]


class SenseEffect(Data):
    """A sense of its own, listed with its roll."""

    type: Literal["sense"]


class PerceptionEffect(Data):
    """+1 a level to Perception: with the sense or Sense Group of the option chosen, or, on an adder, with its sense."""

    type: Literal["perception"]
    every_sense: bool = False


class SenseGroupEffect(Data):
    """For an option that names a Sense Group, or one of its senses."""

    type: Literal["sense-group"]
    group: str
    whole: bool = True


class InitiativeEffect(Data):
    """+1 DEX a level, only to act first."""

    type: Literal["initiative"]
    every_action: bool = True


class AutomatonEffect(Data):
    type: Literal["automaton"]
    takes_stun: bool = True
    can_be_stunned: bool = True
    defense_cost_multiplier: int = 1
    hit_locations: bool = True


class FrameworkEffect(Data):
    """Slots that are on together share a `reserve` amount by Active Points, or a pool of its levels by Real Cost."""

    type: Literal["framework"]
    shares: Literal["reserve", "pool"]


class ControlCostEffect(Data):
    """For the adder whose levels are the most Active Points of one slot in a pool."""

    type: Literal["control-cost"]


class StartingSilverEffect(Data):
    type: Literal["starting-silver"]
    source: str = ""  # a row of the starting silver table; empty where the player chooses


class EndReserveEffect(Data):
    """A point of END a level."""

    type: Literal["end-reserve"]


class ReserveRecoveryEffect(Data):
    """A point of REC a level, for the Endurance Reserve that holds it."""

    type: Literal["reserve-recovery"]


class FixedRollEffect(Data):
    """For the option of an adder that sets the ability's roll."""

    type: Literal["fixed-roll"]
    target: int


# The rest are for modifiers.


class LimitedRecoveryEffect(Data):
    """An Endurance Reserve recovers only in certain circumstances."""

    type: Literal["limited-recovery"]


class OwnWordsEffect(Data):
    """What it does, and so what it is worth, is whatever the player writes."""

    type: Literal["own-words"]


class ResistantEffect(Data):
    type: Literal["resistant"]


class HardenedEffect(Data):
    type: Literal["hardened"]


class ImpenetrableEffect(Data):
    type: Literal["impenetrable"]


class OnlyAgainstEffect(Data):
    """The ability works only against what the modifier's option describes."""

    type: Literal["only-against"]


class WithholdingEffect(Data):
    """The ability does not add to these, as it otherwise would."""

    type: Literal["withholds"]
    figures: tuple[str, ...]


class MegascaleEffect(Data):
    """Each metre is as many kilometres as the modifier's size."""

    type: Literal["megascale"]


class MovementChangeEffect(Data):
    type: Literal["movement-change"]
    called: str = ""  # the movement's name on the sheet
    noncombat: bool = True
    forward: bool = True
    upward: bool = True
    moves_self: bool = True


FigureEffect = (
    CharacteristicEffect
    | DefenseEffect
    | FlashDefenseEffect
    | DamageNegationEffect
    | DamageReductionEffect
    | MovementEffect
    | NoncombatMultipleEffect
    | SenseEffect
    | PerceptionEffect
    | SenseGroupEffect
    | InitiativeEffect
    | AutomatonEffect
    | FrameworkEffect
    | ControlCostEffect
    | StartingSilverEffect
    | EndReserveEffect
    | ReserveRecoveryEffect
    | FixedRollEffect
    | LimitedRecoveryEffect
    | OwnWordsEffect
    | ResistantEffect
    | HardenedEffect
    | ImpenetrableEffect
    | OnlyAgainstEffect
    | WithholdingEffect
    | MegascaleEffect
    | MovementChangeEffect
)
