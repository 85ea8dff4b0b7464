"""What the points of an Aid, a Drain, a Healing, an Absorption or a Dispel do to the one they land on.

Each function gives the combatant afterwards and a sentence, which holds their numbers.
"""

from dataclasses import dataclass, replace

from rules.core.time_chart import DAY
from rules.effects.powers.adjuster import SIMPLIFIED, Adjuster
from rules.play.combatant import Combatant
from rules.play.damage import Harm
from rules.play.fighter import CHARACTERISTICS
from rules.play.figures import adjusted_share
from rules.play.health import heal_body, woken
from rules.play.lasting.adjustments import (
    Adjustment,
    Healed,
    after_halving,
    best_healing,
    name_of,
    net_amounts,
    points_on,
    whole_points,
)

Adjusted = tuple[Combatant, str]
_LOST = ("stun", "end", "body")


@dataclass(frozen=True, kw_only=True)
class AdjustmentPoints:
    """Character Points, past any defense."""

    adjuster: Adjuster
    rolled: int
    most: int = 0  # the most that an Aid can give
    source: str = ""
    by: str = ""
    kept_by: str = ""
    chosen: tuple[str, ...] = ()


def adjustable(who: Combatant, adjuster: Adjuster) -> dict[str, str]:
    """Names by key or id, of what it could adjust: Characteristics, then Powers that are on, the largest first."""
    on = {running.id: power for running, power in who.running}
    if adjuster.change == "dispel":
        found, offered = {}, on
    else:
        found = {key: CHARACTERISTICS[key] for key in adjuster.adjusts if key in CHARACTERISTICS}
        offered = who.fighter.powers_by_id
    running = {power.id for power in on.values()}
    powers = sorted(offered.items(), key=lambda each: (each[1].id not in running, -each[1].active))
    natures = set(adjuster.adjusts) - found.keys()
    return found | {key: each.name for key, each in powers if natures.intersection(each.natures) and not each.inherent}


def _with_points(who: Combatant, what: str, points: AdjustmentPoints, amount: int, *, lowers: bool) -> Adjusted:
    key = (points.source, what, lowers, points.kept_by)
    adjustments = who.condition.lasting.adjustments
    earlier = next((each for each in adjustments if (each.source, each.what, each.lowers, each.kept_by) == key), None)
    if earlier:
        who = who.swapping(earlier, replace(earlier, points=earlier.points + amount))
    else:
        fades = points.adjuster.fades_every
        new = Adjustment(source=points.source, what=what, points=amount, lowers=lowers, fades_every=fades)
        who = who.under(replace(new, by=points.by, kept_by=points.kept_by))
    net = net_amounts(who.condition.lasting.adjustments, who.fighter)[what]
    unit = "" if what in CHARACTERISTICS else " Active Points"
    return who, f"{who.name}'s {name_of(what, who.fighter)} is at {net:+}{unit}."


def _lower(who: Combatant, what: str, points: AdjustmentPoints) -> Adjusted:
    return _with_points(who, what, points, after_halving(points.rolled, what, who.fighter), lowers=True)


def _raise(who: Combatant, what: str, points: AdjustmentPoints) -> Adjusted:
    rolled, most = (after_halving(each, what, who.fighter) for each in (points.rolled, points.most))
    room = most - points_on(who.condition.lasting.adjustments, what, lowers=False)
    if room <= 0:
        return who, f"That can raise {name_of(what, who.fighter)} no further."
    return _with_points(who, what, points, min(rolled, room), lowers=False)


def _undrained(who: Combatant, what: str, points: int) -> Combatant:
    for drain in (each for each in who.condition.lasting.adjustments if each.what == what and each.lowers):
        back = min(points, drain.points)
        if back > 0 and not drain.kept_by:
            who = who.swapping(drain, replace(drain, points=drain.points - back) if back < drain.points else None)
            points -= back
    return who


def _regain(who: Combatant, what: str, amount: int, adjuster: Adjuster) -> Adjusted:
    """`amount` is in STUN, END or BODY, or else in Character Points. Losses come back before Drains."""
    before, condition = who, who.condition
    if what not in _LOST:
        who = _undrained(who, what, amount)
        drained = [points_on(each.condition.lasting.adjustments, what, lowers=True) for each in (before, who)]
        return who, f"{who.name} regains {drained[0] - drained[1]} CP of {name_of(what, who.fighter)}."
    if what == "body":
        condition = heal_body(condition, amount, adjuster.not_against)
    elif what == "stun":
        condition = replace(condition, stun_lost=max(0, condition.stun_lost - amount))
    else:
        condition = replace(condition, end_lost=max(0, min(condition.end_lost, who.figures.end) - amount))
    who = replace(who, condition=condition)
    regained = getattr(who.status, what) - getattr(before.status, what)
    who = _undrained(who, what, int((amount - regained) * who.fighter.cost_of(what)))
    regained = getattr(who.status, what) - getattr(before.status, what)
    return who, f"{who.name} regains {regained} {what.upper()}."


def _heal(who: Combatant, what: str, amount: int, points: AdjustmentPoints) -> Adjusted:
    """Only the excess over the best earlier roll counts."""
    earlier = who.condition.lasting.healed
    best = best_healing(earlier, what, points.adjuster.reuse_after)
    if amount <= best:
        cause = ", as an earlier Healing did as well" if best else ""
        return who, f"That heals no {name_of(what, who.fighter)}{cause}."
    for beaten in (each for each in earlier if each.what == what and each.amount <= amount):
        who = who.swapping(beaten, None)
    who = who.under(Healed(what=what, amount=amount, remaining=DAY, by=points.by))
    return _regain(who, what, amount - best, points.adjuster)


def _restore(who: Combatant, what: str, points: AdjustmentPoints) -> Adjusted:
    amount = after_halving(points.rolled, what, who.fighter)
    if what in _LOST:
        amount = whole_points(amount, what, who.fighter)
    if points.adjuster.change == "restore":
        return _heal(who, what, amount, points)
    return _regain(who, what, amount, points.adjuster)


def _dispel(who: Combatant, what: str, points: AdjustmentPoints) -> Adjusted:
    running, power = next(each for each in who.running if each[0].id == what)
    active = int(power.active * running.share * adjusted_share(who.fighter, who.condition, power)) * power.dispel_times
    if points.rolled < active:
        return who, f"{power.name} has {active} Active Points, and holds."
    return who.switched_off(what), f"That dispels {power.name}."


def _awake(before: Combatant, who: Combatant, sentences: list[str]) -> Adjusted:
    return replace(who, condition=woken(before.condition, who.condition, who.fighter)), " ".join(sentences)


def adjust(who: Combatant, points: AdjustmentPoints) -> Adjusted:
    if who.status.dead or points.rolled <= 0:
        return who, ""
    adjuster = points.adjuster
    offered = adjustable(who, adjuster)
    if not offered and adjuster.adjusts:
        return who, f"{who.name} has nothing that it works on."
    if not offered:
        return who, "Nobody has picked what it works on, so the GM applies it."
    keys = [key for key in dict.fromkeys(points.chosen) if key in offered] or list(offered)
    if adjuster.change == "dispel":
        change = _dispel
    elif adjuster.change == "lower":
        change = _lower
    elif adjuster.change == "restore" or adjuster.only_restores:
        change = _restore
    else:
        change = _raise
    before, sentences = who, []
    for key in keys[: adjuster.at_once]:
        who, sentence = change(who, key, points)
        sentences.append(sentence)
    return _awake(before, who, sentences)


def is_simplified(adjuster: Adjuster) -> bool:
    return adjuster.change == "restore" and SIMPLIFIED in adjuster.adjusts


def heal_simply(who: Combatant, rolled: Harm, points: AdjustmentPoints) -> Adjusted:
    """Simplified Healing, whose dice are read as Normal Damage and not halved."""
    if who.status.dead:
        return who, ""
    after, stun = _heal(who, "stun", rolled.stun, points)
    after, body = _heal(after, "body", rolled.body, points)
    return _awake(who, after, [stun, body])
