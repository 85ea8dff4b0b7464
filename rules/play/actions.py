"""What a Phase is spent on, apart from attacks and Powers, and how any action is paid for."""

from rules.catalogue.effects.using import ActionLength
from rules.core.fields import RefusedError
from rules.core.frozen import replace
from rules.play.combatant import FULL, HALF, Combatant
from rules.play.dice import Die
from rules.play.fight import (
    Fight,
    FightStep,
    Outcome,
    line_hiding_npc,
    line_hiding_npc_numbers,
    public_line,
    update_combatant,
)
from rules.play.health import recover, spend_end

HALVES = {"zero": 0, "half": HALF, "full": FULL, "attack": None}  # None is whatever is left
_ACTION_NAMES = {"zero": "a Zero Phase", "half": "a Half Phase", "full": "a Full Phase"}


def close_missed_attack(fight: Fight) -> Fight:
    """A miss stays open to cards until the next action. A hit must have its damage rolled, or be dropped."""
    if fight.pending and fight.pending.check.success:
        raise RefusedError(f"{fight[fight.pending.attacker].name} has hit: roll the damage first, or drop the attack.")
    return replace(fight, pending=None, open_roll=None)


def stun_and_end(who: Combatant) -> str:
    return f"STUN {who.status.stun}, END {who.status.end}"


def stun_end_and_body(who: Combatant) -> str:
    return f"{stun_and_end(who)}, BODY {who.status.body}"


def _available(fight: Fight, who: Combatant) -> int:
    """The halves of a Phase that can be used at this moment."""
    who.status.check_alive(who.name)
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
    if halves != 0:
        who = replace(who, acted_at=fight.now, aiming=False)
    if who.extra:
        return replace(who, extra=left)
    return replace(who, left=left, holding=who.holding and left > 0)


def check_able(who: Combatant) -> None:
    who.status.check_alive(who.name)
    if not who.able:
        raise RefusedError(f"{who.name} is {'Knocked Out' if who.status.knocked_out else 'Stunned'} and cannot act.")


def check_not_busy(who: Combatant) -> None:
    if who.underway:
        raise RefusedError(f"{who.name} is busy with {who.underway.name}, and would have to give that up.")


def acting(fight: Fight, combatant: str, halves: int | None) -> Combatant:
    """The combatant with that much of a Phase spent, if they are free and fit to act."""
    who = fight[combatant]
    after = _spent(fight, who, halves)
    check_able(who)
    if halves is None or (who.underway and who.underway.no_other_actions):
        check_not_busy(who)
    return after


def acting_anywhere(fight: Fight, combatant: str, halves: int | None) -> Combatant:
    """As `acting`, for what can also be done outside a fight."""
    if fight.turn:
        return acting(fight, combatant, halves)
    check_able(fight[combatant])
    return fight[combatant]


def paying(who: Combatant, end: int, die: Die) -> Outcome:
    if not end:
        return who, []
    after = replace(who, condition=spend_end(who.condition, who.fighter, end, die))
    stun_lost = who.status.stun - after.status.stun
    if not stun_lost:
        return after, []
    return after, [line_hiding_npc(who, f"{who.name} is out of END, and the effort costs {stun_lost} STUN.")]


def act(fight: Fight, combatant: str, action: ActionLength, die: Die, *, end: int = 0, dcv: int = 0) -> FightStep:
    """Anything but an attack, such as moving or a Dodge. `dcv` is added until the next Phase."""
    if action not in _ACTION_NAMES:
        raise RefusedError("An action takes a Zero, a Half or a Full Phase.")
    who, end_lines = paying(acting(fight, combatant, HALVES[action]), end, die)
    who = replace(who, dcv_modifier=dcv or who.dcv_modifier)
    numbers = []
    if end:
        numbers.append(f"{end} END")
    if dcv:
        numbers.append(f"{dcv:+} DCV")
    line = line_hiding_npc_numbers(who, f"{who.name} takes {_ACTION_NAMES[action]} Action", ", ".join(numbers))
    return update_combatant(close_missed_attack(fight), who, [line, *end_lines])


def hold(fight: Fight, combatant: str) -> FightStep:
    """Keep what is left of the Phase, to use at any moment before the Segment of the next one."""
    who = acting(fight, combatant, 0)
    if who.holding:
        raise RefusedError(f"{who.name} is already holding.")
    if who.extra:
        raise RefusedError("A card's action is used at once.")
    text = f"{who.name} holds {'an Action' if who.left == FULL else 'a Half Phase'}."
    return update_combatant(close_missed_attack(fight), replace(who, holding=True), [public_line(text)])


def recover_from_stunned(fight: Fight, combatant: str) -> FightStep:
    who = fight[combatant]
    if who.status.knocked_out or not who.status.stunned:
        raise RefusedError(f"{who.name} is {'Knocked Out' if who.status.knocked_out else 'not Stunned'}.")
    if who.hurt_at == fight.now:
        raise RefusedError(f"{who.name} was hurt again in this Segment, and recovers in the next Phase.")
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
    line = line_hiding_npc_numbers(who, f"{who.name} takes a Recovery", stun_and_end(who))
    return update_combatant(close_missed_attack(fight), who, [line])
