"""Stepping a fight through the Turn."""

from collections import Counter
from collections.abc import Callable
from functools import partial

from rules.core.fields import MAX_LEVELS, RefusedError
from rules.core.frozen import replace
from rules.effects.attacks.attack import Stance
from rules.play import clock
from rules.play.actions import close_missed_attack, recover_from_stunned, take_recovery
from rules.play.combatant import FULL, Combatant
from rules.play.dice import THREE_DICE, Die, Roller, throw
from rules.play.fight import Fight, FightStep, LogLine, Outcome, public_line, update_combatant
from rules.play.success import Check
from rules.play.using import finish_use


def begin(fight: Fight, die: Die) -> FightStep:
    if fight.turn:
        raise RefusedError("The fight has already begun.")
    if not fight.combatants:
        raise RefusedError("Add someone to the fight first.")
    return go_to(fight, 1, 12, die)


def go_to(fight: Fight, turn: int, segment: int, die: Die) -> FightStep:
    """Start that Segment afresh, with nothing happening on the way to it."""
    if not 1 <= segment <= 12 or not 1 <= turn <= MAX_LEVELS:
        raise RefusedError("Turns count from 1, and a Turn has Segments 1 to 12.")
    fight, log = _open_segment(replace(close_missed_attack(fight), turn=turn, segment=segment), die)
    return _next_phase(fight, [_segment_line(fight), *log], die)


def advance(fight: Fight, die: Die) -> FightStep:
    """End the current Phase and go to the next. One who is Stunned or Knocked Out spends it recovering.

    If the moment has come for something that is under way, this only makes it take effect.
    """
    if not fight.turn:
        raise RefusedError("The fight has not begun.")
    underway = fight[fight.current].underway if fight.current else None
    if underway and underway.ready:
        return finish_use(fight, fight.current, Roller(die))
    lines = [public_line(f"{each.name} loses the action from the card.") for each in fight.combatants if each.extra]
    everyone = tuple(replace(each, extra=0) if each.extra else each for each in fight.combatants)
    fight, log = _close_phase(replace(close_missed_attack(fight), combatants=everyone))
    lines += log
    for _ in range(12):
        if next_to_act(fight) or _due(fight):
            break
        fight, log = _for_everyone(fight, clock.end_segment)
        lines += log
        if fight.segment == 12:
            fight, log = _for_everyone(fight, partial(clock.end_turn, die=die))
            lines += [public_line("Post-Segment 12 Recovery."), *log]
            fight = replace(fight, turn=fight.turn + 1, segment=1)
        else:
            fight = replace(fight, segment=fight.segment + 1)
        fight, counted = _for_everyone(fight, partial(clock.count_down, seconds=1, die=die, high=fight.high))
        fight, log = _open_segment(fight, die)
        if any(line.public for line in (*counted, *log)) or next_to_act(fight) or _due(fight):
            lines += [_segment_line(fight), *counted, *log]
        elif counted:  # players must not learn when a hidden effect ends
            lines += [replace(_segment_line(fight), public=""), *counted]
    return _next_phase(fight, lines, die)


def _for_everyone(fight: Fight, change: Callable[[Combatant], Outcome]) -> FightStep:
    lines: list[LogLine] = []
    for at in range(len(fight.combatants)):
        who = fight.combatants[at]
        after, log = change(who)
        if after is not who:
            fight, changes = update_combatant(fight, after, log)
            lines += changes
    return FightStep(fight, tuple(lines))


def _segment_line(fight: Fight) -> LogLine:
    return public_line(f"Turn {fight.turn}, Segment {fight.segment}.")


def next_to_act(fight: Fight) -> Combatant | None:
    """Who has the next Phase of this Segment. Each waits for whoever has impressed or Blocked them."""
    ready = {each.id for each in fight.combatants if each.left and not each.holding and each.takes_phases}
    if not ready:
        return None
    ordered = [each for each in fight.in_order() if each.id in ready]
    for who in ordered:
        impressed = any(awe.of in ready for awe in who.condition.lasting.awe)
        if not impressed and not any(other.leads(who) for other in ordered):
            return who
    return ordered[0]


def _dex_when_due(who: Combatant) -> float:
    dex = who.figures.initiative
    timing = who.underway.timing if who.underway else "dex"
    return {"dex": dex, "half-dex": dex / 2, "last": float("-inf")}[timing]


def _due(fight: Fight) -> Combatant | None:
    """The one whose action under way is the next to take effect in this Segment."""
    due = (each for each in fight.combatants if each.underway and each.underway.at <= fight.now)
    return max(due, key=_dex_when_due, default=None)


def _with_underway_ready(who: Combatant) -> Combatant:
    return replace(who, underway=replace(who.underway, ready=True)) if who.underway else who


def _acts_before(who: Combatant, due: Combatant) -> bool:
    """Whether the Phase of `who` begins before what `due` has under way takes effect."""
    return who.figures.initiative >= _dex_when_due(due) or (who is due and _is_due_at_own_dex(due))


def _next_phase(fight: Fight, lines: list[LogLine], die: Die) -> FightStep:
    who, due = next_to_act(fight), _due(fight)
    if due and not (who and _acts_before(who, due)):
        return FightStep(replace(fight.with_combatant(_with_underway_ready(due)), current=due.id), tuple(lines))
    if not who:
        return FightStep(replace(fight, current=""), tuple(lines))
    if who.underway and who.underway.at <= fight.now and _is_due_at_own_dex(who):
        who = _with_underway_ready(who)
        fight = fight.with_combatant(who)
    fight = replace(fight, current=who.id)
    if who.phase_at == fight.now:
        return FightStep(fight.with_combatant(replace(who, dcv_modifier=0, stance=Stance())), tuple(lines))
    fight, log = update_combatant(fight, *clock.begin_phase(replace(who, phase_at=fight.now), die, high=fight.high))
    lines += log
    if kept := {each.id for each in fight[who.id].condition.on if each.on_others}:
        fight, log = _for_everyone(fight, lambda victim: clock.strike_again(victim, kept, die))
        lines += log
    return FightStep(fight, tuple(lines))


def _is_due_at_own_dex(who: Combatant) -> bool:
    return who.underway is not None and who.underway.timing == "dex"


def _close_phase(fight: Fight) -> FightStep:
    log: tuple[LogLine, ...] = ()
    if not fight.current:
        return FightStep(fight, log)
    who = fight[fight.current]
    whole = who.left == FULL and who.takes_phases and not who.holding
    if whole and who.status.knocked_out:
        fight, log = take_recovery(fight, who.id)
    elif whole and who.status.stunned and who.hurt_at == fight.now:
        log = (public_line(f"{who.name} was hurt again in this Segment, and stays Stunned."),)
    elif whole and who.status.stunned:
        fight, log = recover_from_stunned(fight, who.id)
    who = fight[who.id]
    fight, ended = update_combatant(fight, clock.end_phase(who if who.holding else replace(who, left=0)))
    return FightStep(fight, (*log, *ended))


def _roll_to_go_first(who: Combatant, die: Die, *, high: bool, public: bool) -> tuple[int, LogLine]:
    """The margin of the DEX Roll."""
    check = Check("characteristic", who.figures.dex_roll, high=high).roll(throw(THREE_DICE, die).total)
    text = f"{who.name} rolls DEX to go first, {check.text}."
    return check.margin, LogLine(text, text if public else "", minor=True)


def _open_segment(fight: Fight, die: Die) -> FightStep:
    """Everyone with a Phase in it gets that Phase. Those who tie roll DEX, once for each mob."""
    acting = [each for each in fight.combatants if fight.segment in each.phases and each.takes_phases]
    at_dex = Counter({each.mob: each.figures.initiative for each in acting}.values())
    heroes_at_dex = Counter(each.figures.initiative for each in acting if not each.npc)
    margins: dict[object, int] = {}
    lines, everyone = [], []
    for who in fight.combatants:
        margin = None
        if fight.segment in who.phases:
            if who.holding:
                lines.append(public_line(f"{who.name} loses the Held Action."))
            if who.takes_phases and at_dex[who.figures.initiative] > 1:
                if who.mob not in margins:
                    # Players do not see a roll that is only against NPCs, as it would give away an NPC's DEX.
                    public = not who.npc and heroes_at_dex[who.figures.initiative] > 1
                    margins[who.mob], line = _roll_to_go_first(who, die, high=fight.high, public=public)
                    lines.append(line)
                margin = margins[who.mob]
            left, holding = FULL, False
        elif who.holding:
            left, holding = who.left, True
        else:
            left, holding = 0, False
        same = (who.left, who.holding, who.dex_margin) == (left, holding, margin)
        everyone.append(who if same else replace(who, left=left, holding=holding, dex_margin=margin))
    return FightStep(replace(fight, combatants=tuple(everyone), current=""), tuple(lines))
