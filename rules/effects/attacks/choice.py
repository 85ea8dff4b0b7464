"""What a player picks for one attack, and the figures that they bring to it."""

from typing import Literal

from rules.core.frozen import dataclass
from rules.effects.attacks.damage import LEVELS_PER_DC
from rules.effects.attacks.maneuvers import STRIKE

THROWN = "thrown"
MOST_PUSH = 10
_HEROIC_PUSH = 5


@dataclass(frozen=True, kw_only=True)
class Attacker:
    """A character's figures at this moment, with whatever is on or has been done to them."""

    strength: int
    ocv: int  # without any weapon's own
    dcv: int  # with every shield that is not `unavailable`, and before any maneuver, level or halving
    omcv: int = 3
    # The ids of attacks, shields, Advantages and purchases of STR that are stowed, dropped or off.
    unavailable: frozenset[str] = frozenset()
    after: frozenset[Literal["block", "grab"]] = frozenset()  # what they have just done, which a maneuver may follow
    speed: int | None = None  # the metres of their fastest Full Move; None sets no limit on velocity
    has_end: bool = True  # to pay for Pushing


@dataclass(frozen=True, kw_only=True)
class LevelSplit:
    """Where Combat Skill Levels go. The narrowest are spent first, so which level does which job is no choice."""

    ocv: int = 0
    dcv: int = 0  # DMCV, with a mental attack
    dc: int = 0  # Damage Classes, each of which takes two levels

    @property
    def flexible(self) -> int:
        """How many must be able to do more than add OCV."""
        return self.dcv + LEVELS_PER_DC * self.dc


@dataclass(frozen=True, kw_only=True)
class AttackChoice:
    attack: str  # the id of a weapon or a Power; STR's for bare hands
    thrown: bool = False
    maneuver: str = STRIKE  # a standard one's key, or a martial one's id
    levels: LevelSplit = LevelSplit()

    # The ids of those that are used this time.
    talents: tuple[str, ...] = ()  # that add Damage Classes only at times
    range_levels: tuple[str, ...] = ()  # Penalty Skill Levels
    aim_levels: tuple[str, ...] = ()  # the same, against a placed shot
    advantages: tuple[str, ...] = ()  # on STR, or naked
    linked: tuple[str, ...] = ()  # attacks that land with it

    metres: int = 0  # to the target
    set: bool = False
    brace: bool = False
    velocity: int = 0  # in metres
    carried: bool = False  # by a mount, a vehicle or a fall, so faster than they can move
    aim: str = ""  # a placed shot, by its name
    attacks: int = 1  # more is a Multiple Attack
    off_hand: str = ""  # the id of the weapon in the other hand, for Two-Weapon Fighting
    shots: int = 1
    sprayed: int = 0  # the metres that Autofire crosses
    push: int = 0  # Character Points
    shield: bool = True
    # Less than full power. None is all of it.
    strength: int | None = None
    dice: int | None = None

    @property
    def key(self) -> str:
        """Tells each attack from the others, and a weapon that is thrown from the same one held."""
        return f"{self.attack} {THROWN}" if self.thrown else self.attack


def push_gained(wanted: int, margin: int | None = None) -> int:
    """`margin` is that of the EGO Roll that a heroic game calls for. None is a superheroic game, which has no roll."""
    if margin is None:
        return min(wanted, MOST_PUSH)
    return 0 if margin < 0 else min(wanted, _HEROIC_PUSH + margin, MOST_PUSH)
