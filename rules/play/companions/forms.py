"""Changing form. The Condition stays, so what has been lost is lost in the new form too."""

from rules.core.fields import RefusedError
from rules.effects.powers.calling import CalledSheet
from rules.play.actions import HALVES, acting_anywhere, close_missed_attack
from rules.play.companions.choosing import check_survives
from rules.play.dice import Roller
from rules.play.fight import Fight, FightStep, LogLine, public_line, update_combatant
from rules.play.stopping import switch_off


def _with_own_powers_off(fight: Fight, combatant: str, roller: Roller, *, but: str = "") -> FightStep:
    """What someone else has granted stays on."""
    lines: list[LogLine] = []
    for key in [each.id for each in fight[combatant].condition.on if not each.granted and each.id != but]:
        if any(running.id == key for running, _ in fight[combatant].running):
            fight, log = switch_off(fight, combatant, key, roller)
            lines += log
    return FightStep(fight, tuple(lines))


def change_form(fight: Fight, combatant: str, form: CalledSheet, kept_by: str, roller: Roller) -> FightStep:
    fight, log = _with_own_powers_off(fight, combatant, roller, but=kept_by)
    who = fight[combatant].with_condition(form=form.id, form_kept_by=kept_by)
    text = f"{who.name} takes the form of {form.name}."
    fight, more = update_combatant(fight, who, [LogLine(text, f"{who.name} changes form." if who.npc else text)])
    return FightStep(fight, (*more, *log))


def change_back(fight: Fight, combatant: str, roller: Roller) -> FightStep:
    """It takes as long as the change did, and needs no roll, END or Charge."""
    if not (form := fight[combatant].fighter.form):
        raise RefusedError(f"{fight[combatant].name} is in no other form.")
    fight = close_missed_attack(fight)
    who = acting_anywhere(fight, combatant, HALVES[form.action])
    check_survives(who, form.true_fatal_loss, "the true form")
    fight, log = _with_own_powers_off(fight.with_combatant(who), combatant, roller)
    line = public_line(f"{who.name} changes {'form' if who.npc else 'back'}.")
    fight, more = update_combatant(fight, fight[combatant].with_condition(form="", form_kept_by=""), [line])
    return FightStep(fight, (*more, *log))
