"""A casting roll or a dive that has just been made in a fight, while a card may still reverse it."""

from dataclasses import dataclass, field

from rules.effects.attacks.attack import Attack, Stance
from rules.play.combatant import Underway, Use
from rules.play.condition import Condition
from rules.play.success import Check


@dataclass(frozen=True, kw_only=True)
class Casting:
    """A Power that has been paid for and rolled."""

    use: Use
    attack: Attack | None = None
    waits: bool = False  # for Extra Time, or as a Haymaker does


@dataclass(frozen=True, kw_only=True)
class OpenRoll:
    who: str
    check: Check
    casting: Casting | None = None  # None for a dive
    # What its result changed: these of its maker's as they were, and each Condition by its combatant's id.
    stance: Stance = field(default_factory=Stance)
    underway: Underway | None = None
    before: dict[str, Condition] = field(default_factory=dict)
    after: dict[str, Condition] = field(default_factory=dict)
