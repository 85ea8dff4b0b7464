"""Stepping a fight through the Turn, and what a Phase is spent on."""

from collections import Counter
from dataclasses import replace
from typing import Literal

from rules.core.fields import MAX_LEVELS, RefusedError
from rules.effects.attacks.attack import Attack
from rules.play.condition import TURNS_IN_A_MINUTE, bleed, draw_on, recover, refill, spend_end, use_charge
from rules.play.dice import THREE_DICE, Die, throw
from rules.play.fight import (
    FULL,
    HALF,
    Combatant,
    Fight,
    FightStep,
    LogLine,
    line_hiding_npc,
    line_hiding_npc_numbers,
    public_line,
    update_combatant,
)
from rules.play.success import Check

ActionLength = Literal["zero", "half", "full"]
_ACTIONS = {"zero": (0, "a Zero Phase"), "half": (HALF, "a Half Phase"), "full": (FULL, "a Full Phase")}


def close_missed_attack(fight: Fight) -> Fight:
    """A miss stays open to cards until the next action. A hit must have its damage rolled, or be dropped."""
    if fight.pending and fight.pending.check.success:
        raise RefusedError(f"{fight[fight.pending.attacker].name} has hit: roll the damage first, or drop the attack.")
    return replace(fight, pending=None)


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
    return _next_phase(fight, [_segment_line(fight), *log])


def advance(fight: Fight, die: Die) -> FightStep:
    """End the current Phase and go to the next. One who is Stunned or Knocked Out spends it recovering."""
    if not fight.turn:
        raise RefusedError("The fight has not begun.")
    lines = [public_line(f"{each.name} loses the action from the card.") for each in fight.combatants if each.extra]
    fight = replace(close_missed_attack(fight), combatants=tuple(replace(each, extra=0) for each in fight.combatants))
    fight, log = _close_phase(fight)
    lines += log
    for _ in range(12):
        if _waiting(fight):
            break
        if fight.segment == 12:
            fight, log = _after_segment_12(fight)
            lines += log
            fight = replace(fight, turn=fight.turn + 1, segment=1)
        else:
            fight = replace(fight, segment=fight.segment + 1)
        fight, log = _open_segment(fight, die)
        if log or _waiting(fight):
            lines += [_segment_line(fight), *log]
    return _next_phase(fight, lines)


def _segment_line(fight: Fight) -> LogLine:
    return public_line(f"Turn {fight.turn}, Segment {fight.segment}.")


def _waiting(fight: Fight) -> Combatant | None:
    return next((each for each in fight.in_order() if each.left and not each.holding and each.takes_phases), None)


def _next_phase(fight: Fight, lines: list[LogLine]) -> FightStep:
    if not (who := _waiting(fight)):
        return FightStep(replace(fight, current=""), tuple(lines))
    fight = fight.with_combatant(replace(who, dcv_modifier=0, maneuver_dcv=0))
    return FightStep(replace(fight, current=who.id), tuple(lines))


def _close_phase(fight: Fight) -> FightStep:
    log: tuple[LogLine, ...] = ()
    if not fight.current or (who := fight[fight.current]).holding:
        return FightStep(fight, log)
    if who.left == FULL and who.takes_phases and who.status.knocked_out:
        fight, log = take_recovery(fight, who.id)
    elif who.left == FULL and who.takes_phases and who.status.stunned:
        fight, log = recover_from_stunned(fight, who.id)
    return FightStep(fight.with_combatant(replace(fight[who.id], left=0)), log)


def _open_segment(fight: Fight, die: Die) -> FightStep:
    due = {each.id: each for each in fight.combatants if fight.segment in each.phases}
    at_dex = Counter(each.fighter.initiative for each in due.values() if each.takes_phases)
    heroes_at_dex = Counter(each.fighter.initiative for each in due.values() if each.takes_phases and not each.npc)
    lines, everyone = [], []
    for each in fight.combatants:
        margin = None
        if each.id in due and each.holding:
            lines.append(public_line(f"{each.name} loses the Held Action."))
        if each.id in due and each.takes_phases and at_dex[each.fighter.initiative] > 1:
            check = Check("characteristic", each.fighter.dex_roll, high=fight.high).roll(throw(THREE_DICE, die).total)
            margin = check.margin
            text = f"{each.name} rolls DEX to go first, {check.text}."
            # Players do not see a roll that is only against NPCs, as it would give away an NPC's DEX.
            public = not each.npc and heroes_at_dex[each.fighter.initiative] > 1
            lines.append(LogLine(text, text if public else "", minor=True))
        holding = each.holding and each.id not in due
        if each.id in due:
            left = FULL
        elif holding:
            left = each.left
        else:
            left = 0
        everyone.append(replace(each, left=left, holding=holding, dex_margin=margin))
    return FightStep(replace(fight, combatants=tuple(everyone), current=""), tuple(lines))


def _stun_and_end(who: Combatant) -> str:
    return f"STUN {who.status.stun}, END {who.status.end}"


def _after_segment_12(fight: Fight) -> FightStep:
    lines = [public_line("Post-Segment 12 Recovery.")]
    for who in fight.combatants:
        current, log = who.status, []
        if current.dead:
            continue
        waited = who.turns_out + 1 if current.pace == "minute" else 0
        after = replace(who, turns_out=waited % TURNS_IN_A_MINUTE)
        if current.pace in ("phase", "turn") or waited == TURNS_IN_A_MINUTE:
            after = replace(after, condition=recover(who.condition, who.fighter))
        if after.status != current:
            log.append(replace(line_hiding_npc(who, f"{who.name} recovers to {_stun_and_end(after)}."), minor=True))
        after = replace(after, condition=bleed(refill(after.condition, who.fighter), who.fighter))
        if after.status.body != current.body:
            log.append(line_hiding_npc_numbers(who, f"{who.name} bleeds", f"BODY {after.status.body}"))
        fight, changes = update_combatant(fight, after, log)
        lines += changes
    return FightStep(fight, tuple(lines))


def _available(fight: Fight, who: Combatant) -> int:
    """The halves of a Phase that can be used at this moment."""
    if who.status.dead:
        raise RefusedError(f"{who.name} is dead.")
    if not fight.turn:
        raise RefusedError("The fight has not begun.")
    if not (who.extra or who.holding or fight.current == who.id):
        raise RefusedError(f"It is not {who.name}'s Phase, and there is no Held Action to use.")
    if not (who.extra or who.left):
        raise RefusedError(f"{who.name}'s Phase is over.")
    return who.extra or who.left


def _spent(fight: Fight, who: Combatant, halves: int | None) -> Combatant:
    """None spends whatever is left."""
    available = _available(fight, who)
    if halves is not None and halves > available:
        raise RefusedError(f"That takes a Full Phase, and {who.name} has only half of one.")
    left = 0 if halves is None else available - halves
    return replace(who, extra=left) if who.extra else replace(who, left=left, holding=who.holding and left > 0)


def acting(fight: Fight, combatant: str, halves: int | None) -> Combatant:
    """The combatant with that much of a Phase spent, if they are free and fit to act."""
    who = fight[combatant]
    after = _spent(fight, who, halves)
    if who.status.knocked_out or who.status.stunned:
        raise RefusedError(f"{who.name} is {'Knocked Out' if who.status.knocked_out else 'Stunned'} and cannot act.")
    return after


def paying(who: Combatant, end: int, die: Die) -> tuple[Combatant, list[LogLine]]:
    after = replace(who, condition=spend_end(who.condition, who.fighter, end, die))
    stun_lost = who.status.stun - after.status.stun
    if not stun_lost:
        return after, []
    return after, [line_hiding_npc(who, f"{who.name} is out of END, and the effort costs {stun_lost} STUN.")]


def paying_for(who: Combatant, attack: Attack, die: Die, reserve: str = "") -> tuple[Combatant, list[LogLine]]:
    """Its Charge and its END. `reserve` is the key of an Endurance Reserve that pays for all but the STR."""
    condition, drawn = use_charge(who.condition, who.fighter, attack.id), attack.power_end if reserve else 0
    if drawn:
        condition = draw_on(condition, who.fighter, reserve, drawn)
    after, lines = paying(replace(who, condition=condition), attack.end - drawn, die)
    for key, charges in who.fighter.charges.items():
        left = after.status.supplies[key]
        if attack.id in charges.used_by and charges.clip and left and not left % charges.clip:
            lines.append(line_hiding_npc(who, f"That empties a clip of {charges.name}: {who.name} has to reload."))
    return after, lines


def act(fight: Fight, combatant: str, action: ActionLength, die: Die, *, end: int = 0, dcv: int = 0) -> FightStep:
    """Anything but an attack, such as moving or a Dodge. `dcv` is added until the next Phase."""
    if action not in _ACTIONS:
        raise RefusedError("An action takes a Zero, a Half or a Full Phase.")
    halves, name = _ACTIONS[action]
    who, end_lines = paying(acting(fight, combatant, halves), end, die)
    who = replace(who, dcv_modifier=dcv or who.dcv_modifier)
    numbers = []
    if end:
        numbers.append(f"{end} END")
    if dcv:
        numbers.append(f"{dcv:+} DCV")
    line = line_hiding_npc_numbers(who, f"{who.name} takes {name} Action", ", ".join(numbers))
    return update_combatant(close_missed_attack(fight), who, [line, *end_lines])


def hold(fight: Fight, combatant: str) -> FightStep:
    """Keep what is left of the Phase, to use at any moment before the Segment of the next one."""
    who = acting(fight, combatant, 0)
    if who.holding or who.extra:
        raise RefusedError(f"{who.name} is already holding." if who.holding else "A card's action is used at once.")
    text = f"{who.name} holds {'an Action' if who.left == FULL else 'a Half Phase'}."
    return update_combatant(close_missed_attack(fight), replace(who, holding=True), [public_line(text)])


def recover_from_stunned(fight: Fight, combatant: str) -> FightStep:
    who = fight[combatant]
    if who.status.knocked_out or not who.status.stunned:
        raise RefusedError(f"{who.name} is {'Knocked Out' if who.status.knocked_out else 'not Stunned'}.")
    return update_combatant(
        close_missed_attack(fight), replace(_spent(fight, who, FULL), condition=replace(who.condition, stunned=False))
    )


def take_recovery(fight: Fight, combatant: str) -> FightStep:
    """For one who is Knocked Out, the same Phase also ends being Stunned."""
    who = fight[combatant]
    if who.status.knocked_out and who.status.pace != "phase":
        raise RefusedError(f"{who.name} is too deeply Knocked Out to recover in a Phase.")
    who = _spent(fight, who, FULL) if who.status.knocked_out else acting(fight, combatant, FULL)
    who = replace(who, condition=replace(recover(who.condition, who.fighter), stunned=False))
    line = line_hiding_npc_numbers(who, f"{who.name} takes a Recovery", _stun_and_end(who))
    return update_combatant(close_missed_attack(fight), who, [line])
