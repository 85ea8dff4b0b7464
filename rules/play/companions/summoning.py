"""Summoned creatures, and the tasks that they owe."""

from dataclasses import replace
from fractions import Fraction

from rules.core.fields import RefusedError
from rules.core.rounding import round_benefit, round_cost
from rules.effects.powers.calling import CalledSheet, Calling
from rules.effects.powers.power import Power
from rules.effects.rolls import characteristic_roll
from rules.play.actions import check_able
from rules.play.combatant import Combatant
from rules.play.condition import Called
from rules.play.dice import THREE_DICE, Roller, throw
from rules.play.fight import Fight, FightStep, line_hiding_npc, update_combatant
from rules.play.success import Check, contest

CONTEST = "contest"  # the name of the summoner's roll
_EGO_PER_TASK_WON = 5
_ACTIVE_POINTS_PER_PENALTY = 10


def tasks_text(tasks: int) -> str:
    return f"{tasks or 'no'} task{'' if tasks == 1 else 's'}"


def _tasks(who: Combatant, ego_per_task: int) -> tuple[int, str]:
    """With the working."""
    ego = max(0, who.figures.ego)
    return round_benefit(Fraction(ego, ego_per_task)), f"EGO {ego} ÷ {ego_per_task}"


def summon(who: Combatant, power: Power, calling: Calling, sheet: CalledSheet, kept_by: str) -> tuple[Combatant, str]:
    """Those that this Power brought before go. Also returns what to log."""
    tasks, terms = 0, "It takes an EGO contest to be obeyed."
    if calling.ego_per_task:
        tasks, working = _tasks(who, calling.ego_per_task)
        tasks *= calling.task_times
        times = f" × {calling.task_times}" if calling.task_times > 1 else ""
        terms = f"{who.name} is owed {tasks_text(tasks)} ({working}{times})."
    called = Called(
        id=who.condition.next_called_id,
        kind="summoned",
        power=power.id,
        sheet=sheet.id,
        name=sheet.name,
        number=sheet.number,
        kept_by=kept_by,
        travels=calling.travels,
        tasks=tasks,
        penalty=round_cost(Fraction(power.active, _ACTIVE_POINTS_PER_PENALTY)),
        will=characteristic_roll(sheet.ego).target + calling.will,
    )
    others = (each for each in who.condition.called if each.power != power.id)
    return who.with_condition(called=(*others, called)), f"{who.name} summons {called.label}. {terms}"


def _summoned(who: Combatant, key: int) -> Called:
    for each in who.condition.called:
        if each.id == key and each.kind == "summoned":
            return each
    raise RefusedError("That creature has already gone.")


def _changed(fight: Fight, who: Combatant, called: Called, text: str) -> FightStep:
    everyone = tuple(called if each.id == called.id else each for each in who.condition.called)
    return update_combatant(fight, who.with_condition(called=everyone), [line_hiding_npc(who, text)])


def spend_task(fight: Fight, combatant: str, key: int) -> FightStep:
    who = fight[combatant]
    called = _summoned(who, key)
    if not called.tasks:
        raise RefusedError(f"{who.name} is owed no more tasks.")
    called = replace(called, tasks=called.tasks - 1)
    return _changed(fight, who, called, f"{who.name} gives {called.label} a task, and has {called.tasks} left.")


def contest_wills(fight: Fight, combatant: str, roller: Roller, key: int) -> FightStep:
    """One contest binds all that came together. Each after the first is at a further -1."""
    who = fight[combatant]
    check_able(who)
    called = _summoned(who, key)
    if called.tasks:
        raise RefusedError(f"{who.name} is still owed {tasks_text(called.tasks)}.")
    own = Check("characteristic", characteristic_roll(who.figures.ego).target, who.boost - called.penalty, fight.high)
    own = own.roll(roller.throw(CONTEST, THREE_DICE).total)
    theirs = Check("characteristic", called.will, high=fight.high).roll(throw(THREE_DICE, roller.die).total)
    text = f"{who.name} rolls EGO, {own.text}. {called.name} rolls EGO, {theirs.text}."
    tasks, working = _tasks(who, _EGO_PER_TASK_WON)
    if contest(own, theirs, who.side, "foe") == "active":
        text += f" {who.name} wins, and is owed {tasks_text(tasks)} ({working})."
    else:
        tasks = 0
        text += f" {called.name} does not obey."
    return _changed(fight, replace(who, boost=0), replace(called, tasks=tasks, penalty=called.penalty + 1), text)


def dismiss(fight: Fight, combatant: str, key: int) -> FightStep:
    who = fight[combatant]
    called = _summoned(who, key)
    others = tuple(each for each in who.condition.called if each is not called)
    who = who.with_condition(called=others).switched_off(called.kept_by)
    return update_combatant(fight, who, [line_hiding_npc(who, f"{who.name} dismisses {called.label}.")])
