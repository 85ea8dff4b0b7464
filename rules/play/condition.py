"""All that stays with a character between fights. Harm is kept as what has been lost, so it survives an edit."""

from dataclasses import dataclass, field
from fractions import Fraction

from rules.catalogue.effects.companions import RoleKey
from rules.catalogue.effects.using import ActionLength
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
    reserve: str = ""  # the Endurance Reserve that pays it
    remaining: int | None = None  # seconds
    phases: int | None = None  # the Phases that it has yet to last
    on_others: bool = False  # it does nothing for its user
    # Where it was granted by someone else: their Power, and the id of the Running that this one ends with.
    granted: Power | None = None
    kept_by: str = ""


@dataclass(frozen=True, kw_only=True)
class Called:
    """The creatures of one casting of Summon, or one Duplicate."""

    id: int
    kind: RoleKey
    power: str
    sheet: str  # the companion's id
    name: str
    number: int = 1
    kept_by: str = ""  # the id of the Running Power that it ends with

    # Of summoned creatures.
    travels: bool = False
    tasks: int = 0  # still owed
    penalty: int = 0  # to the summoner's roll in the next contest
    will: int = 0  # their own EGO Roll

    # Of a Duplicate.
    place: int = 0  # among those that share its sheet
    recombining: ActionLength | None = None
    averages: bool = True

    @property
    def label(self) -> str:
        return f"{self.name} ×{self.number}" if self.number > 1 else self.name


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

    form: str = ""  # the id of the companion whose form is worn
    form_kept_by: str = ""  # the id of the Running Power that it ends with
    called: tuple[Called, ...] = ()

    @property
    def next_called_id(self) -> int:
        return max((each.id for each in self.called), default=0) + 1


@dataclass(frozen=True)
class Vitals:
    """What is stored for a character."""

    condition: Condition
    boost: int = 0  # what a card adds to the next roll
    sheet_version: str = ""  # the caller's own mark of the sheet that what is on was last fitted to
    others: dict[str, "Vitals"] = field(default_factory=dict)  # of those who share its sheet, by the caller's own keys
