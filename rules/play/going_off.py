"""What follows once a Power has been paid for and rolled: a mishap, a wait, or its effect."""

from collections.abc import Sequence
from dataclasses import replace

from rules.core.time_chart import TURN, span_text
from rules.effects.attacks.attack import Attack, Stance
from rules.effects.powers.power import Delay, Power
from rules.play.activation import after_roll, with_partners_rolled, works
from rules.play.attacking import make_attack_roll
from rules.play.combatant import Combatant, Use
from rules.play.dice import Die, Roller
from rules.play.fight import Fight, FightStep, LogLine, public_line, update_combatant
from rules.play.giving import take_effect
from rules.play.open_roll import Casting
from rules.play.rewinding import left_open
from rules.play.side_effects import suffer_one
from rules.play.success import Check
from rules.play.time_passing import let_time_pass
from rules.play.underway import underway_for, waiting_line
from rules.play.usable import power_behind, power_called, started_with


def _on_recipients(fight: Fight, who: Combatant, power: Power, use: Use, roller: Roller, *, worked: bool) -> FightStep:
    """The Side Effects that fall on whomever it was meant for."""
    lines: list[LogLine] = []
    times = ("always",) if worked else ("always", "failure")
    victims = {"recipient": use.targets or (who.id,), "both": [each for each in use.targets if each != who.id]}
    for effect in (each for each in power.side_effects if each.when in times):
        for victim in victims.get(effect.hits, ()):
            after, log = suffer_one(fight[victim], effect, power.active, Roller(roller.die))
            fight, changes = update_combatant(fight, after, log)
            lines += changes
    return FightStep(fight, tuple(lines))


def delay_of(power: Power, attack: Attack | None) -> Delay:
    """A Multiple Attack takes a Full Phase, and a Haymaker lands as the next Segment ends."""
    delay = power.delay
    if attack and attack.attacks > 1 and not attack.rapid:
        delay = replace(delay, full_phase=True)
    if attack and attack.maneuver and attack.maneuver.does("extra-segment") and not delay.next_phase:
        delay = replace(delay, seconds=delay.seconds + 1, half_dex=False)
    return delay


def power_cast(who: Combatant, casting: Casting) -> Power:
    return power_behind(who, casting.attack) if casting.attack else power_called(who, casting.use.power)


def start_the_rest(fight: Fight, combatant: str, power: Power, use: Use, roller: Roller) -> FightStep:
    """The rest of an attack's compound Power works on its user if it can, whether or not the attack hits."""
    if not (rest := started_with(fight[combatant], power)):
        return FightStep(fight, ())
    on_others = rest.only_on == "others" or rest.does == "narrate"
    if rest.only_on == "others" and not use.targets:
        return FightStep(fight, ())
    use = replace(use, power=rest.id, targets=use.targets if on_others else (), adjusting=())
    return take_effect(fight, combatant, rest, use, roller)


def go_off(fight: Fight, combatant: str, casting: Casting, roller: Roller) -> FightStep:
    power, use = power_cast(fight[combatant], casting), casting.use
    fight, log = start_the_rest(fight, combatant, power, use, roller)
    if casting.attack and use.targets:
        fight, more = make_attack_roll(fight, combatant, casting.attack, use, roller)
    else:
        fight, more = take_effect(fight, combatant, power, use, roller)
    return FightStep(fight, (*log, *more))


def take_its_time(fight: Fight, power: Power, die: Die) -> FightStep:
    """Extra Time passes outside a fight, where less than a Turn is not counted."""
    if power.delay.seconds < TURN:
        return FightStep(fight, ())
    fight, log = let_time_pass(fight, power.delay.seconds, die)
    return FightStep(fight, (public_line(f"That takes {span_text(power.delay.seconds)}."), *log))


def _waiting(fight: Fight, who: Combatant, power: Power, casting: Casting) -> tuple[Combatant, LogLine]:
    attack = casting.attack
    underway = underway_for(fight, who, attack.name if attack else power.name, delay_of(power, attack))
    underway = replace(underway, use=casting.use, attack=attack, concentration=power.concentration)
    return replace(who, underway=underway), waiting_line(fight, who, underway)


def _result(
    fight: Fight, combatant: str, casting: Casting, check: Check | None, roller: Roller, opening: Sequence[LogLine]
) -> FightStep:
    power, use = power_cast(fight[combatant], casting), casting.use
    who, lines = after_roll(fight[combatant], power, use, check, roller)
    worked = works(power, check)
    if worked and casting.attack and casting.attack.linked and not use.no_roll:
        attack, rolled = with_partners_rolled(who, power, casting.attack, roller.die, high=fight.high)
        casting = replace(casting, attack=attack)
        lines += rolled
    waits = worked and casting.waits
    if waits and fight.turn and who.able:
        who, line = _waiting(fight, who, power, casting)
        if not (opening or lines) and who.underway:
            lines.append(LogLine(f"{who.name} begins {who.underway.name}.", f"{who.name} begins an attack."))
        lines.append(line)
    elif not fight.turn:
        who = replace(who, tried=(), claimed={}, concentration="full", stance=Stance())
    fight, log = update_combatant(fight, who, [*opening, *lines])
    fight, more = _on_recipients(fight, who, power, use, roller, worked=worked)
    log += more
    if waits and not fight.turn:
        fight, more = take_its_time(fight, power, roller.die)
        log += more
    if not worked or (waits and fight.turn):
        return FightStep(fight, log)
    # With nothing of its own to report, an attack's log opens with the Attack Roll.
    roll_first = casting.attack and use.targets and not (power.roll or waits or started_with(who, power))
    fight, more = go_off(fight, combatant, casting, roller)
    return FightStep(fight, (*more, *log) if roll_first else (*log, *more))


def carry_on(
    fight: Fight, combatant: str, casting: Casting, check: Check | None, roller: Roller, opening: Sequence[LogLine]
) -> FightStep:
    """What follows the required roll, if there is one, which stays open to cards. `opening` is the log so far."""
    return left_open(fight, _result(fight, combatant, casting, check, roller, opening), combatant, check, casting)
