"""All that stays with a character between fights. Harm is kept as what has been lost, so it survives an edit."""

from dataclasses import dataclass, field
from fractions import Fraction

from rules.core.fields import Number
from rules.effects.attacks.choice import AttackChoice
from rules.effects.powers.power import Power
from rules.play.lasting import Lasting


@dataclass(frozen=True, kw_only=True)
class Running:
    """A Power that is on."""

    id: str  # unique at the table, so that what it keeps up on others can name it
    power: str
    share: Number = Fraction(1)  # of a variable slot
    upkeep: int = 0  # END each Phase
    reserve: str = ""  # that pays it
    remaining: int | None = None  # seconds
    phases: int | None = None  # that it has yet to last
    on_others: bool = False  # it does nothing for its user
    # Where it was granted by someone else: their Power, and the id of the Running that this one ends with.
    granted: Power | None = None
    kept_by: str = ""


@dataclass(frozen=True)
class Wound:
    """BODY lost to kinds of damage that some Healing or Regeneration may not mend."""

    kinds: tuple[str, ...]
    body: int


@dataclass(frozen=True, kw_only=True)
class Condition:
    stun_lost: int = 0
    end_lost: int = 0
    body_lost: int = 0
    charges_used: dict[str, int] = field(default_factory=dict)  # and the END drawn from each Reserve
    stunned: bool = False
    stable: bool = False  # no longer bleeding, though BODY is 0 or less
    mending: int = 0  # toward the next point of BODY, in seconds of rest times REC
    wounds: tuple[Wound, ...] = ()

    on: tuple[Running, ...] = ()
    lapsed: bool = False  # a Segment has ended while Stunned or Knocked Out, so only Persistent Powers work
    lasting: Lasting = field(default_factory=Lasting)
    prepared: dict[str, tuple[str, ...]] = field(default_factory=dict)  # slots by pool; left out, the first that fit
    spell_lists: dict[str, tuple[str, ...]] = field(default_factory=dict)  # slots by the player's name for the list
    choices: tuple[AttackChoice, ...] = ()  # how each attack was last made, the latest last
    unloaded: tuple[str, ...] = ()  # the Charges whose clip is empty
    refilling: tuple[str, ...] = ()  # the Reserves with Limited Recovery that can recover now
    waited: dict[str, int] = field(default_factory=dict)  # seconds toward a slow Reserve's or Regeneration's next


@dataclass(frozen=True)
class Vitals:
    """What is stored for a character."""

    condition: Condition
    boost: int = 0  # what a card adds to the next roll
    sheet_version: str = ""  # the caller's own mark of the sheet that what is on was last fitted to
