"""Rest, and time passing outside a fight. The clock leaps from one event to the next, however long the span."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from rules.core.fields import RefusedError
from rules.core.rounding import increments
from rules.core.time_chart import LONGEST, MONTH, TURN, span_text
from rules.play import clock
from rules.play.combatant import Combatant
from rules.play.dice import Die
from rules.play.escaping import try_breakout
from rules.play.fight import Fight, FightStep, LogLine, Outcome, cut_off, public_line, update_combatant
from rules.play.figures import at_work
from rules.play.health import bleed, heal_body
from rules.play.repeating import strike_exposed
from rules.play.upkeep import end_at_hand

MOST_STRIKES = 300  # each is rolled and logged


def _check_bleeding(who: Combatant) -> None:
    regenerates = any(
        each.every <= TURN for power, _ in at_work(who.fighter, who.condition) for each in power.regeneration
    )
    if who.status.dying and not who.condition.stable and not regenerates:
        raise RefusedError(f"{who.name} is dying and would bleed to death: stop the bleeding first.")


def _check_strikes(who: Combatant, seconds: int) -> None:
    lasting = who.condition.lasting
    strikes = sum(min(each.strikes, seconds // each.every) for each in lasting.recurring if each.every)
    strikes += sum(seconds // (each.to.every or 1) for each in lasting.exposures)
    if strikes > MOST_STRIKES:
        raise RefusedError(
            f"{who.name} would be struck over {MOST_STRIKES} times. End that effect, or let less time pass."
        )


def _without_short_lived_powers(who: Combatant, *, resting: bool) -> Combatant:
    """What lasts only for Phases, or needs a roll in each, ends. Rest also ends whatever takes effort."""
    strikes_each_phase = {each.id for each in who.fighter.attacks if each.on_hit.constant}
    on = tuple(
        running
        for running, power in who.running
        if running.phases is None
        and not (power.roll and power.roll.every_phase)
        and power.id not in strikes_each_phase
        and not (resting and (running.upkeep or power.concentrates_throughout))
    )
    return who.with_condition(on=on)


def _upkeep(who: Combatant) -> Counter[str]:
    """END a Turn, by the key of the Reserve that pays; an empty one is the character's own."""
    costs: Counter[str] = Counter()
    for running in (each for each in who.condition.on if each.upkeep):
        costs[running.reserve] += running.upkeep * who.figures.spd
    return +costs  # without the zeros


def _regained(who: Combatant, key: str) -> int:
    """END a Turn. A Reserve that is slower than that gains nothing while it pays."""
    if not (reserve := who.fighter.reserves.get(key)):
        return 0 if key else who.figures.rec
    refills = reserve.every == TURN and (not reserve.limited or key in who.condition.refilling)
    return reserve.rec if refills else 0


def _affordable(who: Combatant) -> Combatant:
    """The newest Powers stop, until the next Turn can be paid for."""
    while short := [key for key, cost in _upkeep(who).items() if cost > end_at_hand(who, key)]:
        newest = [each for each in who.condition.on if each.upkeep and each.reserve == short[0]][-1]
        who = who.switched_off(newest.id)
    return who


def _quiet_turns(who: Combatant) -> Iterator[int]:
    """For each thing to come, the whole Turns before the one in which it happens."""
    lasting = who.condition.lasting
    seconds = [each.remaining for each in (*who.condition.on, *lasting) if each.remaining]
    seconds += [each.due_in for each in lasting.repeating if each.due_in]
    seconds += [each.fades_every - each.waited for each in lasting.adjustments if not each.kept_by]
    yield from (increments(each, TURN) - 1 for each in seconds)
    exposed = any(each.to.each_phase for each in lasting.exposures)
    breakout_due = any(not each.rolls_made for each in lasting.mental)
    if exposed or breakout_due or (who.status.dying and not who.condition.stable):
        yield 0
    for key, cost in _upkeep(who).items():
        if (loss := cost - _regained(who, key)) > 0:
            yield (end_at_hand(who, key) - cost) // loss


def _with_upkeep_paid(before: Combatant, who: Combatant, turns: int) -> Combatant:
    for key, cost in _upkeep(before).items():
        loss = turns * (cost - _regained(before, key))
        if key:
            used = max(0, before.condition.charges_used.get(key, 0) + loss)
            who = who.with_condition(charges_used=who.condition.charges_used | {key: used})
        else:
            who = who.with_condition(end_lost=max(0, before.condition.end_lost + loss))
    return who


def _mending(who: Combatant, seconds: int) -> Combatant:
    """REC in BODY a month."""
    healed, mending = divmod(who.condition.mending + seconds * who.figures.rec, MONTH)
    condition = heal_body(who.condition, healed)
    stable = condition.stable and condition.body_lost >= who.figures.body
    return replace(who, condition=replace(condition, mending=mending if condition.body_lost else 0, stable=stable))


def _turns(who: Combatant, turns: int, die: Die, *, resting: bool, high: bool) -> Outcome:
    """One Turn, or any number in which nothing happens but what can be multiplied."""
    before = who
    who, lines = clock.count_down(who, turns * TURN, die, high=high)
    for exposure in (each for each in who.condition.lasting.exposures if each.to.each_phase):
        for _ in who.phases:
            who, log = strike_exposed(who, exposure.to, die)
            lines += log
    for effect in (each for each in who.condition.lasting.mental if not each.rolls_made):
        who, log = try_breakout(who, effect, die, high=high)
        lines += log
    if who.status.dead:
        return who, lines
    who, _ = clock.end_segment(who)
    who = clock.recoveries(who, turns, each_phase=resting or who.status.knocked_out)
    who = _with_upkeep_paid(before, clock.refill_heal_and_fade(who, turns, _upkeep(before)), turns)
    if who.status.pace == "phase":
        who = who.with_condition(stunned=False)
    return _mending(replace(who, condition=bleed(who.condition, who.fighter)), turns * TURN), lines


def _for_everyone(fight: Fight, turns: int, die: Die, *, resting: bool) -> FightStep:
    lines: list[LogLine] = []
    for combatant in [each.id for each in fight.combatants if not each.status.dead]:
        fight, log = update_combatant(fight, *_turns(fight[combatant], turns, die, resting=resting, high=fight.high))
        lines += log
    return FightStep(fight, tuple(lines))


def let_time_pass(fight: Fight, seconds: int, die: Die, *, resting: bool = False) -> FightStep:
    """As `pass_time`, without its opening line. The dying bleed meanwhile."""
    lines: list[LogLine] = []

    def update(who: Combatant) -> None:
        nonlocal fight
        fight, log = update_combatant(fight, who)
        lines.extend(log)

    def living() -> Iterator[Combatant]:
        return (fight[key] for key in [each.id for each in fight.combatants if not each.status.dead])

    for who in living():
        _check_strikes(who, seconds)
        update(_without_short_lived_powers(clock.end_segment(who)[0], resting=resting))
    # Nobody who is elsewhere keeps paying for an effect through all this time.
    here = {each.id for who in fight.combatants for each in who.condition.on}
    kept_by = {each.kept_by for who in fight.combatants for each in who.condition.lasting if each.kept_by}
    fight, log = cut_off(fight, kept_by - here, set())
    lines += log
    turns = seconds // TURN
    while turns:
        for who in living():
            update(_affordable(who))
        leap = max(1, min([turns, *(each for who in living() for each in _quiet_turns(who))]))
        fight, log = _for_everyone(fight, leap, die, resting=resting)
        lines += log
        turns -= leap
    for who in (each for each in living() if each.able):
        update(who.with_condition(lasting=replace(who.condition.lasting, prone=(), awe=())))
    return FightStep(fight, tuple(lines))


def pass_time(fight: Fight, seconds: int, die: Die, *, resting: bool = False) -> FightStep:
    """For a `gathering`, in whole Turns. Those who rest let go of what costs END, and recover in every Phase."""
    if fight.turn:
        raise RefusedError("In a fight, time passes Phase by Phase.")
    if resting and seconds < TURN:
        raise RefusedError("A rest lasts at least a Turn.")
    if not TURN <= seconds <= 10 * LONGEST:
        raise RefusedError("Let from a Turn to 1,000 years pass.")
    for who in fight.combatants:
        _check_bleeding(who)
    fight, log = let_time_pass(fight, seconds, die, resting=resting)
    return FightStep(fight, (public_line(f"Time passes{' in rest' if resting else ''}: {span_text(seconds)}."), *log))
