"""A casting roll or a dive that has just been made in a fight, while a card may still reverse it."""

from dataclasses import dataclass, field

from rules.effects.attacks.attack import Attack, Stance
from rules.play.combatant import Blocking, Underway, Use
from rules.play.condition import Condition
from rules.play.success import Check


@dataclass(frozen=True, kw_only=True)
class Casting:
    """A Power that has been paid for and rolled."""

    use: Use
    attack: Attack | None = None
    waits: bool = False  # for Extra Time, or as a Haymaker does


@dataclass(frozen=True, kw_only=True)
class Footing:
    """All of a Combatant that can follow from such a roll, under the same names."""

    condition: Condition = field(default_factory=Condition)
    stance: Stance = field(default_factory=Stance)
    underway: Underway | None = None
    blocking: Blocking | None = None
    tried: tuple[str, ...] = ()
    holding: bool = False
    left: int = 0
    boost: int = 0
    hurt_at: int = 0
    dived_at: int = 0


@dataclass(frozen=True, kw_only=True)
class OpenRoll:
    who: str
    check: Check
    casting: Casting | None = None  # None for a dive
    # Of those whom its result changed, by id.
    before: dict[str, Footing] = field(default_factory=dict)
    after: dict[str, Footing] = field(default_factory=dict)
