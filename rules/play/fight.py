"""A fight as a frozen value: who is in it, its log, and what follows from a change to anyone in it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from rules.core.fields import RefusedError
from rules.core.frozen import replace
from rules.core.time_chart import TURN
from rules.play.combatant import Combatant
from rules.play.condition import Condition
from rules.play.fighter import Fighter
from rules.play.health import Status
from rules.play.lasting.states import Prone
from rules.play.open_roll import OpenRoll
from rules.play.pending import Pending
from rules.play.success import SIDES, Side

MAX_COMBATANTS = 100


@dataclass(frozen=True, kw_only=True)
class Fight:
    high: bool = False  # the campaign rolls high
    combatants: tuple[Combatant, ...] = ()
    turn: int = 0  # 0 until it begins
    segment: int = 12
    current: str = ""  # whose Phase it is
    pending: Pending | None = None
    open_roll: OpenRoll | None = None
    rulings: dict[str, bool] = field(default_factory=dict)  # `rules.play.judging` keeps these
    added: int = 0  # how many have ever joined, so that no id is used twice

    def __getitem__(self, combatant: str) -> Combatant:
        for each in self.combatants:
            if each.id == combatant:
                return each
        raise RefusedError("That character is not in the fight.")

    @property
    def now(self) -> int:
        """In Segments from a fixed moment before the fight."""
        return TURN * self.turn + self.segment

    def with_combatant(self, new: Combatant) -> "Fight":
        return replace(self, combatants=tuple(new if each.id == new.id else each for each in self.combatants))

    def in_order(self) -> list[Combatant]:
        """By DEX, then by DEX Roll, then by the tie rule of rolling high, then by who joined first, mob by mob."""
        joined: dict[object, int] = {}
        for at, each in enumerate(self.combatants):
            joined.setdefault(each.mob, at)

        def place(each: Combatant) -> tuple[int, ...]:
            side = SIDES.index(each.side) if self.high else 0
            return -each.figures.initiative, each.dex_margin is None, -(each.dex_margin or 0), side, joined[each.mob]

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


# A combatant after something has happened to them alone, and what to log about it.
Outcome = tuple[Combatant, list[LogLine]]


def public_line(text: str) -> LogLine:
    return LogLine(text, text)


def line_hiding_npc_numbers(who: Combatant, text: str, numbers: str = "") -> LogLine:
    """What anyone can see, then the numbers behind it, which are the GM's alone for an NPC."""
    whole = f"{text}: {numbers}." if numbers else f"{text}."
    return LogLine(whole, f"{text}." if who.npc else whole)


def line_hiding_npc(who: Combatant, text: str, *, minor: bool = False) -> LogLine:
    """What the players are not told at all about an NPC."""
    return LogLine(text, "" if who.npc else text, minor)


def state_changes(before: Combatant, after: Combatant) -> list[LogLine]:
    was, current = before.status.states, after.status.states
    lines = []
    if new := [state for state in current if state not in was]:
        lines.append(public_line(f"{after.name} is {' and '.join(new)}."))
    ended = [state for state in was if state not in current]
    if ended and not after.status.dead:
        lines.append(public_line(f"{after.name} is no longer {' or '.join(ended)}."))
    return lines


def ended_lines(before: Combatant, after: Combatant) -> list[LogLine]:
    """For each Power that has stopped and each effect that has ended."""
    lines = []
    if before.condition.on is not after.condition.on:
        still_on = {each.id for each in after.condition.on}
        for power in (power for running, power in before.running if running.id not in still_on):
            lines.append(line_hiding_npc(after, f"{after.name}'s {power.name} is off."))
    if before.condition.lasting is not after.condition.lasting:
        left = {each.id for each in after.condition.lasting}
        for effect in (each for each in before.condition.lasting if each.id not in left):
            text = f"{effect.label} ends for {after.name}."
            lines.append(public_line(text) if effect.visible else line_hiding_npc(after, text))
    return lines


def _running_ids(who: Combatant) -> set[str]:
    return {each.id for each in who.condition.on}


def _kept_up_by(who: Combatant) -> set[str]:
    """The ids of the Running Powers, anyone's, that keep something up on them."""
    return {each.kept_by for each in (*who.condition.on, *who.condition.lasting) if each.kept_by}


def cut_off(fight: Fight, stopped: set[str], shaken_off: set[str]) -> FightStep:
    """End what the `stopped` Powers kept up, and stop those `shaken_off` that now keep nothing up. Both are ids."""
    if shaken_off:
        shaken_off = shaken_off.difference(*map(_kept_up_by, fight.combatants))
    if not (stopped or shaken_off):
        return FightStep(fight, ())
    lines: list[LogLine] = []
    for combatant in [each.id for each in fight.combatants]:
        who = fight[combatant]
        on = (each for each in who.condition.on if each.kept_by not in stopped)
        condition = replace(
            who.condition,
            on=tuple(each for each in on if not (each.on_others and each.id in shaken_off)),
            lasting=who.condition.lasting.mapped(lambda each: None if each.kept_by in stopped else each),
        )
        if condition != who.condition:
            fight, log = update_combatant(fight, replace(who, condition=condition))
            lines += log
    return FightStep(fight, tuple(lines))


def _grappling(who: Combatant) -> set[str]:
    return {each.other for each in who.condition.lasting.grabs}


def _end_grabs(fight: Fight, combatant: str, others: set[str]) -> FightStep:
    """A Grab that has ended for one side ends for the other."""
    lines: list[LogLine] = []
    for who in [each for each in fight.combatants if each.id in others]:
        for grab in (each for each in who.condition.lasting.grabs if each.other == combatant):
            fight, log = update_combatant(fight, fight[who.id].swapping(grab, None))
            lines += log
    return FightStep(fight, tuple(lines))


def _newly_knocked_out(before: Status, after: Status) -> bool:
    return after.knocked_out and not after.dead and (before.dead or not before.knocked_out)


def _newly_disabled(before: Status, after: Status) -> bool:
    """Stunned, Knocked Out or killed by this change."""
    if after.dead:
        return not before.dead
    newly_stunned = after.stunned and (before.dead or not before.stunned)
    return newly_stunned or _newly_knocked_out(before, after)


def _interrupted(before: Combatant, after: Combatant) -> bool:
    if not (before.underway and after.underway):
        return False
    concentration_broken = after.underway.concentration != "full" and after.status.is_hurt_since(before.status)
    return concentration_broken or _newly_disabled(before.status, after.status)


def _disabled(who: Combatant) -> Combatant:
    """Without a Held Action, an action from a card, or a hold on anyone."""
    who = replace(who, holding=False, left=0 if who.holding else who.left, extra=0)
    for grab in who.condition.lasting.grabs:
        if grab.holds:
            who = who.swapping(grab, None)
    return who


def update_combatant(fight: Fight, after: Combatant, lines: Iterable[LogLine] = ()) -> FightStep:
    """Every change to a combatant comes through here, which logs and does whatever follows from it.

    Being Stunned, Knocked Out or killed loses a Held Action, a hold on anyone, and whatever was under way.
    """
    before, lines = fight[after.id], list(lines)
    if after.condition is before.condition and after.fighter is before.fighter:
        return FightStep(fight.with_combatant(after), tuple(lines))
    if _newly_disabled(before.status, after.status):
        after = _disabled(after)
    if _interrupted(before, after):
        after = replace(after, underway=None)
        lines.append(public_line(f"{after.name} is interrupted."))
    if _newly_knocked_out(before.status, after.status) and not after.condition.lasting.prone:
        after = after.under(Prone())
    if after.status.dead and after.condition.on:
        after = after.with_condition(on=())
    elif after.condition.lapsed and after.able:
        after = after.with_condition(lapsed=False)
    lines += [*state_changes(before, after), *ended_lines(before, after)]
    fight, log = cut_off(
        fight.with_combatant(after),
        _running_ids(before) - _running_ids(after),
        _kept_up_by(before) - _kept_up_by(after),
    )
    fight, freed = _end_grabs(fight, after.id, _grappling(before) - _grappling(after))
    return FightStep(fight, (*lines, *log, *freed))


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


def after_attack(fight: Fight, pending: Pending) -> Fight:
    """With the next blow of its Multiple Attack ready, if there is one."""
    who = fight[pending.attacker]
    blow = pending.next_blow(fight.now, {each.id: each.name for each in fight.combatants})
    return fight.with_combatant(replace(who, underway=blow)) if blow and who.able else fight


def remove(fight: Fight, combatant: str) -> FightStep:
    who, pending = fight[combatant], fight.pending
    fight = replace(
        fight,
        combatants=tuple(each for each in fight.combatants if each.id != combatant),
        current="" if fight.current == combatant else fight.current,
        pending=pending and pending.without(combatant),
        open_roll=None,
    )
    if pending and not fight.pending and pending.attacker != combatant:
        fight = after_attack(fight, pending)
    fight, log = cut_off(fight, _running_ids(who), _kept_up_by(who))
    fight, freed = _end_grabs(fight, combatant, _grappling(who))
    return FightStep(fight, (public_line(f"{who.name} leaves the fight."), *log, *freed))


def gathering(*characters: Combatant, high: bool = False, ids: Sequence[str] = ()) -> Fight:
    """Characters outside a fight, for the same steps to act on. No Phases are counted. The usual ids are 1, 2, 3…"""
    everyone = tuple(replace(each, id=ids[at] if ids else str(at + 1)) for at, each in enumerate(characters))
    return Fight(high=high, combatants=everyone, added=len(everyone))
