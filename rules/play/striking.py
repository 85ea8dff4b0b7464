"""An attack as a player picks it, in a fight: the one way in behind Attack, and Cast for an attack."""

from fractions import Fraction
from math import ceil

from rules.core.fields import RefusedError
from rules.core.frozen import replace
from rules.effects.attacks.attack import Attack
from rules.effects.attacks.choice import AttackChoice, push_gained
from rules.effects.rolls import characteristic_roll
from rules.play.aborting import defend
from rules.play.actions import acting, check_able, close_missed_attack
from rules.play.activation import after_roll, start, with_partners_rolled, works
from rules.play.choosing import attack_of, remembering
from rules.play.combatant import FULL, Combatant, Use
from rules.play.dice import THREE_DICE, Roller
from rules.play.fight import Fight, FightStep, LogLine, line_hiding_npc_numbers, public_line, update_combatant
from rules.play.going_off import delay_of, start_the_rest, take_its_time
from rules.play.power_costs import pay_for
from rules.play.success import Check
from rules.play.usable import power_behind, started_with
from rules.play.using import use_power

PUSH = "push"  # the name of the roll


def pushed(who: Combatant, choice: AttackChoice, roller: Roller, *, high: bool) -> tuple[Attack, list[LogLine]]:
    """The attack, with as much of the Pushing that is wanted as an EGO Roll gives."""
    wanted = attack_of(who, choice)
    if not choice.push:
        return wanted, []
    check = Check("characteristic", characteristic_roll(who.figures.ego).target, high=high)
    check = check.roll(roller.throw(PUSH, THREE_DICE).total)
    gained = push_gained(choice.push, check.margin)
    numbers = f"EGO, {check.text}, for {gained} more point{'' if gained == 1 else 's'}"
    return attack_of(who, replace(choice, push=gained)), [line_hiding_npc_numbers(who, f"{who.name} Pushes", numbers)]


def slot_points(who: Combatant, choice: AttackChoice) -> int | None:
    """What a variable slot claims when it is used with fewer dice."""
    power, arsenal = who.fighter.powers_by_id.get(choice.attack), who.fighter.arsenal
    if not (choice.dice and arsenal and power and power.slot and power.slot.variable):
        return None
    damage = arsenal.by_id[choice.attack, choice.thrown].attack.damage
    if not damage:
        return None
    dice = damage.dice + (Fraction(1, 2) if damage.half_die else Fraction(0))
    return min(power.slot.claim, ceil(power.slot.claim * choice.dice / dice)) if dice else None


def _check_targets(fight: Fight, who: Combatant, attack: Attack, use: Use) -> None:
    if not use.targets:
        raise RefusedError("Tick everyone who is in the area." if attack.covers_area else "Choose a target.")
    if who.id in [fight[each].id for each in use.then if each]:
        raise RefusedError("Choose someone else as the target.")
    held = {each.other for each in who.condition.lasting.grabs if each.holds}
    named = {each for each in (*use.targets, *use.then) if each}
    if attack.maneuver and attack.maneuver.does("follows-grab") and not named <= held:
        raise RefusedError(f"{attack.name} works only on someone whom {who.name} holds.")


def _check_supplies(who: Combatant, attack: Attack, use: Use) -> None:
    """Each of a Multiple Attack is paid for as it is made, so there must be enough for all."""
    blow: Attack | None = attack
    while blow:
        parts = (blow, *blow.linked)
        ids, drawn = [each.id for each in parts], sum(each.power_end for each in parts)
        who, _ = pay_for(who, ids, drawn, lambda: 1, reserve=use.reserve, drawn=drawn, shots=blow.shots)
        blow = blow.next_blow


def attack(fight: Fight, combatant: str, choice: AttackChoice, use: Use, roller: Roller) -> FightStep:
    """As `use_power`, and the choice is remembered. `use.power` is not read. A Block or a Dodge goes to `defend`."""
    fight = close_missed_attack(fight)
    who = fight[combatant]
    wanted = attack_of(who, choice)
    if wanted.ocv is None or (wanted.maneuver and not wanted.maneuver.is_attack):
        return defend(fight, combatant, wanted, roller.die)
    acting(fight, combatant, None)  # only to refuse before any dice are thrown
    if choice.set and not who.aiming:
        raise RefusedError(f"Set takes a Full Phase first, and {who.name} has not spent one on it.")
    use = replace(use, power=wanted.id, points=slot_points(who, choice), then=use.then[: wanted.attacks - 1])
    if not (wanted.area and wanted.area.explosion):
        use = replace(use, distances={})
    _check_targets(fight, who, wanted, use)
    used, lines = pushed(who, choice, roller, high=fight.high)
    if used.attacks > 1:
        _check_supplies(who, used, use)
    who = replace(remembering(who, choice), aimed_at=use.targets[0])
    fight, log = use_power(fight.with_combatant(who), combatant, use, roller, used)
    return FightStep(fight, (*lines, *log))


def attack_no_one(
    fight: Fight, combatant: str, choice: AttackChoice, use: Use, roller: Roller
) -> tuple[FightStep, Attack | None]:
    """All that comes before an Attack Roll from the sheet, which spends no Phase. None: there is no roll to make."""
    who = fight[combatant]
    check_able(who)
    used, lines = pushed(who, choice, roller, high=fight.high)
    power = power_behind(who, used)
    if fight.turn and delay_of(power, used).waits:
        raise RefusedError(f"{used.name} takes time, so make it in the fight, where it waits for its moment.")
    use = replace(use, power=used.id, targets=(who.id,), points=slot_points(who, choice))
    rest = started_with(who, power)
    who, paid, check = start(remembering(who, choice), power, use, roller, attack=used, rest=rest, high=fight.high)
    who, suffered = after_roll(who, power, use, check, roller)
    fight, log = update_combatant(fight, who, [*lines, *paid, *suffered])
    if not works(power, check):
        return FightStep(fight, log), None
    rolled: list[LogLine] = []
    if not use.no_roll:
        used, rolled = with_partners_rolled(who, power, used, roller.die, high=fight.high)
    fight, waited = take_its_time(fight, power, roller.die)
    if waited and not fight[combatant].able:
        return FightStep(fight, (*log, *rolled, *waited)), None
    fight, more = start_the_rest(fight, combatant, power, replace(use, targets=()), roller)
    return FightStep(fight, (*log, *rolled, *waited, *more)), used


def take_aim(fight: Fight, combatant: str) -> FightStep:
    """Set. It helps a ranged attack that is the next thing they spend time on."""
    fight = close_missed_attack(fight)
    who = replace(acting(fight, combatant, FULL), aiming=True)
    return update_combatant(fight, who, [public_line(f"{who.name} takes aim.")])
