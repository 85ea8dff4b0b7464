"""The shape of a Power in play. A fight keeps these, so they hold numbers and ids and nothing priced."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from rules.build.abilities import SideEffectKind
from rules.catalogue.effects.lasting import Recipient
from rules.catalogue.effects.using import ActionLength, CombatValueShare, Mishap, SideEffectTime, SideEffectVictim
from rules.core.fields import Number
from rules.core.rolling_high import RollKind
from rules.core.rounding import round_cost
from rules.effects.frameworks import Slot
from rules.effects.powers.adjuster import Adjuster
from rules.effects.powers.calling import Calling

# `passive` works without being used. `switch` stays on. `narrate` is paid for and rolled, and the GM says what follows.
# `call` brings a companion's sheet into play.
Does = Literal["passive", "attack", "adjust", "switch", "narrate", "call"]
LONGEST_TEXT = 600


@dataclass(frozen=True)
class FigureChange:
    """So much more or less of one figure. `rules.play.changes` says what each does."""

    figure: str  # as `Bonus.to`, a kind of movement, `resistant_pd`, `resistant_ed`, `reduction` or `targeting`
    amount: int
    sort: str = ""  # a Sense Group, or physical, energy or mental
    resistant: bool = False
    hardened: int = 0
    impenetrable: int = 0
    worn: bool = False  # armour, of which only the best piece counts
    locations: tuple[int, ...] = ()  # empty for all


@dataclass(frozen=True, kw_only=True)
class RequiredRoll:
    name: str  # of the Skill or the Characteristic; empty for a fixed roll
    kind: RollKind = "skill"
    target: int | None  # before any penalty; None: the character lacks the Skill
    follows: str = ""  # the Characteristic that moves it
    at: int = 0  # that Characteristic's value behind `target`
    points_per_penalty: int = 0  # 0: it takes no penalty
    other_parts: int = 0  # Active Points in the rest of a compound Power, which add to the penalty
    every_phase: bool = False
    on_failure: Mishap = ""

    def penalty(self, active: int) -> int:
        return (
            round_cost(Fraction(active + self.other_parts, self.points_per_penalty)) if self.points_per_penalty else 0
        )


@dataclass(frozen=True, kw_only=True)
class ConditionalDefense:
    """It counts against some attacks only, or only if a roll is made for each."""

    id: str
    name: str
    changes: tuple[FigureChange, ...]
    only_against: str = ""  # in the player's words
    kinds: tuple[str, ...] = ()  # of damage; with none, only the GM can say that an attack meets those words
    roll: RequiredRoll | None = None
    active: int = 0


@dataclass(frozen=True, kw_only=True)
class Delay:
    """Extra Time."""

    full_phase: bool = False
    half_dex: bool = False
    next_phase: bool = False
    seconds: int = 0
    no_other_actions: bool = False

    @property
    def waits(self) -> bool:
        return self.half_dex or self.next_phase or self.seconds > 0


@dataclass(frozen=True, kw_only=True)
class SideEffect:
    kind: SideEffectKind = ""
    least: int
    share: Number
    when: SideEffectTime = "failure"
    hits: SideEffectVictim = "user"
    drains: tuple[str, ...] = ()
    text: str = ""

    def points(self, active: int) -> int:
        return max(self.least, round_cost(active * self.share))


@dataclass(frozen=True, kw_only=True)
class Regeneration:
    body: int
    every: int  # seconds
    not_against: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Power:
    """An attack, or the parts of one ability that are used together, or a part that is always at work."""

    id: str  # an attack's own; otherwise that of the whole
    name: str
    does: Does
    text: str = ""  # its write-up and notes, for the GM to narrate from
    spell: bool = False
    gear: bool = False
    weapon: bool = False  # gear that is attacked with, and no spell
    parts: tuple[str, ...] = ()  # the ids that Charges and attacks know it by
    natures: tuple[str, ...] = ()  # what an Adjustment Power finds it by: its entries' keys and kinds of damage
    active: int = 0

    # What it takes.
    action: ActionLength | Literal["attack"] = "attack"
    end: int = 0  # to start it; an Attack carries its own
    roll: RequiredRoll | None = None
    delay: Delay = Delay()
    concentration: CombatValueShare = "full"  # the DCV left
    concentrates_throughout: bool = False
    free_limbs: bool = False
    side_effects: tuple[SideEffect, ...] = ()
    slot: Slot | None = None
    linked_to: tuple[str, ...] = ()
    starts: str = ""  # of an attack in a compound Power: the id of the parts that are no attack, which start with it

    # How it lasts.
    stays_on: bool = False
    upkeep: int = 0  # END each Phase
    lasts: int = 0  # seconds; 0 for no limit
    lasts_phases: int = 0  # the same in Phases, with the first
    persistent: bool = False
    inherent: bool = False
    dispel_times: int = 1

    # Whom it is for.
    only_on: Recipient = "self"
    recipients: int = 1  # at once; 0 for any number
    grantor_pays: bool = False

    # What it does.
    changes: tuple[FigureChange, ...] = ()
    conditional: tuple[ConditionalDefense, ...] = ()
    adjusters: tuple[Adjuster, ...] = ()
    regeneration: tuple[Regeneration, ...] = ()
    calling: Calling | None = None
    defensive: bool = False  # it is adjusted by half, and can be Aborted to

    @property
    def verb(self) -> str:
        """For its button."""
        return "Cast" if self.spell else "Use"


@dataclass(frozen=True, kw_only=True)
class Pool:
    """A Variable Power Pool. Its slots are the spells known."""

    name: str
    size: int
    action: ActionLength = "full"  # to change it in combat
    roll: RequiredRoll | None = None
    not_in_combat: bool = False
