"""A fight as a frozen value: who is in it, and what each person at the table may see of it."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from rules.core.fields import RefusedError
from rules.effects.attacks.attack import Attack
from rules.effects.combat import phases
from rules.play.condition import Condition, Status, status
from rules.play.fighter import Fighter
from rules.play.success import SIDES, Check, Side

MAX_COMBATANTS = 100
HALF, FULL = 1, 2  # a Phase is counted in halves


@dataclass(frozen=True, kw_only=True)
class Combatant:
    id: str
    ref: str  # the caller's own name for the character; copies share it
    side: Side
    fighter: Fighter
    condition: Condition = field(default_factory=Condition)
    left: int = 0  # halves of a Phase: this Segment's, or a held one
    holding: bool = False
    extra: int = 0  # halves of a Phase that a card gave, to be used at once
    boost: int = 0  # what a card adds to the next roll
    dcv_modifier: int = 0  # until the next Phase
    maneuver_dcv: int = 0  # the same, from the last attack or maneuver used
    dex_margin: int | None = None  # of this Segment's DEX Roll, if a tie called for one
    turns_out: int = 0  # toward a Recovery that comes once a minute

    @property
    def name(self) -> str:
        return self.fighter.name

    @property
    def npc(self) -> bool:
        return self.side != "player"

    @property
    def status(self) -> Status:
        return status(self.condition, self.fighter)

    @property
    def phases(self) -> tuple[int, ...]:
        return phases(self.fighter.spd)

    @property
    def takes_phases(self) -> bool:
        """One who is barely Knocked Out still has Phases, and takes Recoveries in them."""
        return not self.status.dead and (not self.status.knocked_out or self.status.pace == "phase")

    def defends_with(self, *, mental: bool = False) -> int:
        """DCV or DMCV as it stands: halved while Stunned, and 0 while Knocked Out."""
        current = self.status
        value = self.fighter.dmcv if mental else self.fighter.dcv + self.dcv_modifier + self.maneuver_dcv
        if current.knocked_out or current.dead:
            return 0
        return min(value, -(-value // 2)) if current.stunned else value


@dataclass(frozen=True, kw_only=True)
class Pending:
    """An attack that has been rolled to hit, and that a card may still change."""

    attacker: str
    target: str
    attack: Attack
    check: Check
    extra_dc: int = 0


@dataclass(frozen=True, kw_only=True)
class Fight:
    high: bool = False  # the campaign rolls high
    combatants: tuple[Combatant, ...] = ()
    turn: int = 0  # 0 until it begins
    segment: int = 12
    current: str = ""  # whose Phase it is
    pending: Pending | None = None
    added: int = 0  # how many have ever joined, so that no id is used twice

    def __getitem__(self, combatant: str) -> Combatant:
        for each in self.combatants:
            if each.id == combatant:
                return each
        raise RefusedError("That character is not in the fight.")

    def with_combatant(self, new: Combatant) -> "Fight":
        return replace(self, combatants=tuple(new if each.id == new.id else each for each in self.combatants))

    def in_order(self) -> list[Combatant]:
        """By DEX, then by DEX Roll, then by the tie rule of rolling high, then by who joined first."""

        def place(each: Combatant) -> tuple[int, ...]:
            side = SIDES.index(each.side) if self.high else 0
            return -each.fighter.initiative, each.dex_margin is None, -(each.dex_margin or 0), side

        return sorted(self.combatants, key=place)


@dataclass(frozen=True)
class LogLine:
    """One line of the log."""

    text: str  # for the GM
    public: str  # for the players; empty if they are told nothing
    minor: bool = False  # shown as small print


class FightStep(NamedTuple):
    """The fight after something has happened, and what to log about it."""

    fight: Fight
    log: tuple[LogLine, ...]


def public_line(text: str) -> LogLine:
    return LogLine(text, text)


def line_hiding_npc_numbers(who: Combatant, text: str, numbers: str = "") -> LogLine:
    """What anyone can see, then the numbers behind it, which are the GM's alone for an NPC."""
    whole = f"{text}: {numbers}." if numbers else f"{text}."
    return LogLine(whole, f"{text}." if who.npc else whole)


def line_hiding_npc(who: Combatant, text: str) -> LogLine:
    """What the players are not told at all about an NPC."""
    return LogLine(text, "" if who.npc else text)


def state_changes(before: Combatant, after: Combatant) -> list[LogLine]:
    was, current = before.status.states, after.status.states
    lines = []
    if new := [state for state in current if state not in was]:
        lines.append(public_line(f"{after.name} is {' and '.join(new)}."))
    if (ended := [state for state in was if state not in current]) and not after.status.dead:
        lines.append(public_line(f"{after.name} is no longer {' or '.join(ended)}."))
    return lines


def update_combatant(fight: Fight, after: Combatant, lines: Iterable[LogLine] = ()) -> FightStep:
    """Also logs any change of state. Being Stunned, Knocked Out or killed loses a Held Action."""
    before = fight[after.id]
    if (set(after.status.states) - set(before.status.states)) - {"dying"}:
        after = replace(after, holding=False, left=0 if after.holding else after.left, extra=0)
    return FightStep(fight.with_combatant(after), (*lines, *state_changes(before, after)))


def add(
    fight: Fight, fighter: Fighter, side: Side, *, ref: str = "", copies: int = 1, condition: Condition | None = None
) -> FightStep:
    """Copies, and anyone whose name is taken, are numbered. A latecomer acts from the next Segment."""
    if side not in SIDES:
        raise RefusedError("A combatant is a player, an ally or a foe.")
    if copies < 1 or len(fight.combatants) + copies > MAX_COMBATANTS:
        raise RefusedError(f"Add at least one, and no more than make {MAX_COMBATANTS} in the fight.")
    if side == "player" and (copies > 1 or (ref and any(each.ref == ref for each in fight.combatants))):
        raise RefusedError(f"{fighter.name} can be in the fight only once.")
    taken = {each.name for each in fight.combatants}
    names = [fighter.name]
    if copies > 1 or fighter.name in taken or f"{fighter.name} 1" in taken:
        first = 2 if fighter.name in taken else 1
        numbered = (f"{fighter.name} {n}" for n in range(first, 2 * MAX_COMBATANTS))
        names = [name for name in numbered if name not in taken][:copies]
    new = tuple(
        Combatant(
            id=str(at), ref=ref, side=side, fighter=replace(fighter, name=name), condition=condition or Condition()
        )
        for at, name in enumerate(names, fight.added + 1)
    )
    fight = replace(fight, combatants=fight.combatants + new, added=fight.added + copies)
    verb = "joins" if copies == 1 else "join"
    return FightStep(fight, (public_line(f"{', '.join(names)} {verb} the fight."),))


def remove(fight: Fight, combatant: str) -> FightStep:
    who, pending = fight[combatant], fight.pending
    fight = replace(
        fight,
        combatants=tuple(each for each in fight.combatants if each.id != combatant),
        current="" if fight.current == combatant else fight.current,
        pending=None if pending and combatant in (pending.attacker, pending.target) else pending,
    )
    return FightStep(fight, (public_line(f"{who.name} leaves the fight."),))


@dataclass(frozen=True, kw_only=True)
class TrackerRow:
    """One line of the tracker."""

    id: str
    name: str
    side: Side
    current: bool
    holding: bool
    states: tuple[str, ...]
    numbers: Combatant | None  # None for an NPC, unless the GM is looking


def tracker_rows(fight: Fight, *, gm: bool) -> list[TrackerRow]:
    """In DEX order. Players see the NPCs last, in the order that they joined, so as not to learn their DEX."""
    ordered = fight.in_order()
    if not gm:
        ordered = [each for each in ordered if not each.npc] + [each for each in fight.combatants if each.npc]
    return [
        TrackerRow(
            id=each.id,
            name=each.name,
            side=each.side,
            current=each.id == fight.current,
            holding=each.holding,
            states=each.status.states,
            numbers=each if gm or not each.npc else None,
        )
        for each in ordered
    ]
