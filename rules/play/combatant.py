"""One character in a fight: their Fighter, their Condition, and the state of their Phase."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal

from rules.catalogue.effects.using import CombatValueShare
from rules.core.frozen import replace
from rules.effects.attacks.attack import Attack, Stance
from rules.effects.combat import phases
from rules.effects.powers.power import FigureChange, Power
from rules.play.condition import Condition, Running
from rules.play.fighter import Fighter
from rules.play.figures import figures_in_play, power_of
from rules.play.health import Status, status
from rules.play.lasting.effect import Handicap, LastingEffect, least, share_of
from rules.play.success import Side

HALF, FULL = 1, 2  # a Phase is counted in halves


@dataclass(frozen=True, kw_only=True)
class Use:
    """What is chosen when a Power is used. All but `power` can be left alone."""

    power: str  # its id, or any attack's
    targets: tuple[str, ...] = ()  # combatants' ids. With none it is used on oneself or, for an attack, on no one
    points: int | None = None  # of a variable slot; None for all that are free
    make_room: bool = False  # stop other slots, if the reserve has too little free
    reserve: str = ""  # the Endurance Reserve that pays
    modifier: int = 0  # to the required roll, as from Skill Levels
    no_roll: bool = False  # the GM's ruling
    level: int = 0  # declared for a mental effect: 0 for EGO, up to 3 for EGO + 30
    words: str = ""  # its command or its illusion, or anything else for the log
    adjusting: tuple[str, ...] = ()  # among what `adjustable` offers; left out, the first of those
    sheet: str = ""  # the id of the form or the creature; left out, the first
    to_hit: int = 0  # a modifier to the Attack Roll
    extra_dc: int = 0
    then: tuple[str, ...] = ()  # the targets of a Multiple Attack after the first; left out or empty, the one before
    distances: dict[str, int] = field(default_factory=dict)  # of targets from the middle of an Explosion


@dataclass(frozen=True, kw_only=True)
class Underway:
    """Something that has been begun and paid for, and that takes effect later."""

    name: str
    at: int  # as `Fight.now`
    timing: Literal["dex", "half-dex", "last"] = "dex"  # within that Segment
    ready: bool = False  # that moment has come
    concentration: CombatValueShare = "full"
    no_other_actions: bool = False
    use: Use | None = None
    attack: Attack | None = None
    reloading: str = ""  # the key of the Charges
    unpaid: bool = False  # the next of a Multiple Attack, which is paid and rolled for as it is made


@dataclass(frozen=True, kw_only=True)
class Blocking:
    attack: Attack
    at: int  # when it was last rolled, as `Fight.now`
    stopped: tuple[str, ...] = ()  # the id of the attacker, for each attack
    failed: bool = False


@dataclass(frozen=True, kw_only=True)
class Combatant:
    id: str
    ref: str  # the caller's own name for it. Copies share it, and a group shares what comes before a slash
    side: Side
    fighter: Fighter  # with nothing on, and with the GM's corrections
    sheet_version: str = ""  # the caller's own mark of the sheet that `fighter` was read from
    corrections: tuple[FigureChange, ...] = ()  # the GM's, to be made again on a new Fighter
    condition: Condition = field(default_factory=Condition)
    left: int = 0  # halves of a Phase: this Segment's, or a held one
    holding: bool = False
    extra: int = 0  # halves of a Phase that a card gave, to be used at once
    boost: int = 0  # what a card adds to the next roll
    dex_margin: int | None = None  # of this Segment's DEX Roll, if a tie called for one
    turns_out: int = 0  # toward a Recovery that comes once a minute
    underway: Underway | None = None
    phase_at: int = 0  # when the last Phase began, as `Fight.now`
    hurt_at: int = 0  # when damage was last taken while Stunned
    acted_at: int = 0  # when any of a Phase was last spent
    dived_at: int = 0
    aborted: bool = False  # the next Phase has been spent
    aiming: bool = False  # a Phase has gone on Set, and none since on anything else
    aimed_at: str = ""  # the id of the last target

    # Until the next Phase.
    dcv_modifier: int = 0
    stance: Stance = field(default_factory=Stance)  # from the last attack or maneuver used
    blocking: Blocking | None = None
    has_blocked: bool = False  # just before this Phase
    concentration: CombatValueShare = "full"  # the DCV left by a Power just used
    tried: tuple[str, ...] = ()  # the ids of what has failed, and may not be tried again
    claimed: dict[str, int] = field(default_factory=dict)  # Multipower points, by slot

    @property
    def name(self) -> str:
        return self.fighter.name

    @property
    def npc(self) -> bool:
        return self.side != "player"

    @property
    def mob(self) -> object:
        """The same for the NPCs that share a sheet and act at one moment."""
        if not (self.npc and self.ref):
            return self.id
        return self.ref.partition("/")[0], self.side, self.figures.initiative

    @cached_property
    def figures(self) -> Fighter:
        """Everything that rolls or defends reads these."""
        return figures_in_play(self.fighter, self.condition)

    @cached_property
    def status(self) -> Status:
        return status(self.condition, self.fighter)

    @property
    def able(self) -> bool:
        return not (self.status.stunned or self.status.knocked_out or self.status.dead)

    @property
    def can_block(self) -> bool:
        return self.blocking is not None and not self.blocking.failed and self.able

    @property
    def maneuver_dcv(self) -> int:
        return self.stance.dcv

    def leads(self, other: "Combatant") -> bool:
        """One who has Blocked acts first, if both next act in the same Segment."""
        return self.blocking is not None and other.id in self.blocking.stopped and other.phase_at <= self.blocking.at

    @property
    def phases(self) -> tuple[int, ...]:
        return phases(self.figures.spd)

    @property
    def takes_phases(self) -> bool:
        """One who is barely Knocked Out still has Phases, and takes Recoveries in them."""
        return not self.status.dead and (not self.status.knocked_out or self.status.pace == "phase")

    @property
    def running(self) -> Iterator[tuple[Running, Power]]:
        return ((each, power) for each in self.condition.on if (power := power_of(self.fighter, each)))

    def with_condition(self, **changes: Any) -> "Combatant":
        return replace(self, condition=replace(self.condition, **changes))

    def switched_off(self, *ids: str) -> "Combatant":
        """Without those Running Powers."""
        return self.with_condition(on=tuple(each for each in self.condition.on if each.id not in ids))

    def under(self, effect: LastingEffect) -> "Combatant":
        return self.with_condition(lasting=self.condition.lasting.added(effect))

    def swapping(self, effect: LastingEffect, new: LastingEffect | None) -> "Combatant":
        """None ends it."""
        return self.with_condition(lasting=self.condition.lasting.swapped(effect, new))

    def _handicaps(self, *, ranged: bool, foe: str) -> list[Handicap]:
        return [each.handicap(self.figures, ranged=ranged, foe=foe) for each in self.condition.lasting]

    def defends_with(self, *, mental: bool = False, ranged: bool = False, foe: str = "", bonus: int = 0) -> int:
        """DCV or DMCV as it stands, against an attack by the combatant with the id `foe`."""
        current = self.status
        if current.knocked_out or current.dead:
            return 0
        shares: list[CombatValueShare] = ["half"] if current.stunned else []
        if mental:
            return share_of(self.figures.dmcv + self.stance.dmcv + bonus, least(shares))
        handicaps = self._handicaps(ranged=ranged, foe=foe)
        shares += [self.concentration, *(each.dcv for each in handicaps)]
        shares += [power.concentration for _, power in self.running if power.concentrates_throughout]
        if self.underway:
            shares.append(self.underway.concentration)
        if self.stance.halved:
            shares.append("half")
        dcv = self.figures.dcv + bonus + self.dcv_modifier + sum(each.dcv_modifier for each in handicaps)
        return share_of(replace(self.stance, halved=False).dcv_from(dcv, ranged=ranged), least(shares))

    def attacks_with(self, attack: Attack, *, foe: str = "", modifier: int = 0) -> int:
        """The attack's OCV with the modifier, and then with whatever hinders its maker."""
        ocv = (attack.ocv or 0) + modifier
        if attack.uses_omcv:
            return ocv
        handicaps = self._handicaps(ranged=attack.ranged, foe=foe)
        return share_of(ocv + sum(each.ocv_modifier for each in handicaps), least(each.ocv for each in handicaps))
