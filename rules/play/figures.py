"""Figures in play: the sheet's, with what is on and what has been done to the character."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from rules.core.memo import remembered
from rules.effects.powers.power import ConditionalDefense, FigureChange, Power
from rules.play.bonuses_off import without_bonuses_off
from rules.play.changes import changed, with_attack_shares
from rules.play.condition import Condition, Running
from rules.play.fighter import CHARACTERISTICS, Fighter
from rules.play.lasting.adjustments import net_amounts
from rules.play.lasting.flash import senses_left
from rules.play.slots import claims, multipower_slot, points_free, unprepared

_WHOLE = Fraction(1)
_UNDIVIDED = ("reduction", "targeting")
_MAY_GO_BELOW_ZERO = ("stun", "body")


def power_of(fighter: Fighter, running: Running) -> Power | None:
    """None: it has since been stowed, or has left the build."""
    return running.granted or fighter.powers_by_id.get(running.power)


def adjusted_share(fighter: Fighter, condition: Condition, power: Power) -> Fraction:
    """Of its size, after any Aid and Drain."""
    if not condition.lasting.adjustments or power.active <= 0:
        return _WHOLE
    points = net_amounts(tuple(each for each in condition.lasting.adjustments if each.what == power.id), fighter)
    return Fraction(max(0, power.active + points.get(power.id, 0)), power.active)


def at_work(fighter: Fighter, condition: Condition) -> Iterator[tuple[Power, Fraction]]:
    """Each Power that is doing something for the character now, with the share of it that is."""
    for power in fighter.powers:
        if power.does == "passive" and (power.persistent or not condition.lapsed):
            yield power, adjusted_share(fighter, condition, power)
    for running in condition.on:
        if not running.on_others and (on := power_of(fighter, running)):
            yield on, running.share * adjusted_share(fighter, condition, on)


def _sized(change: FigureChange, share: Fraction) -> FigureChange:
    if change.figure in _UNDIVIDED:
        return change if share >= 1 else replace(change, amount=0)
    return change if share == 1 else replace(change, amount=int(change.amount * share))


def _from_powers(fighter: Fighter, working: list[tuple[Power, Fraction]]) -> Iterator[FigureChange]:
    shares = {power.id: share for power, share in working if power.does == "passive"}
    # A Fighter counts its passive Powers already, so only what they have lost or gained is a change.
    for power in (each for each in fighter.powers if each.does == "passive"):
        share = shares.get(power.id, Fraction(0))
        if share != 1:
            for change in power.changes:
                yield replace(change, amount=_sized(change, share).amount - change.amount, worn=False)
    for power, share in working:
        if power.does != "passive":
            yield from (_sized(each, share) for each in power.changes)


def _conditional(working: list[tuple[Power, Fraction]]) -> Iterator[ConditionalDefense]:
    for power, share in working:
        for defense in power.conditional:
            if share == 1:
                yield defense
            else:
                yield replace(defense, changes=tuple(_sized(each, share) for each in defense.changes))


def _attack_shares(fighter: Fighter, condition: Condition) -> dict[str, Fraction]:
    """A variable slot has no more than the reserve has free."""
    held, shares = claims(fighter, condition), {}
    for power in (each for each in fighter.powers if each.does == "attack"):
        share, slot = adjusted_share(fighter, condition, power), multipower_slot(fighter, power)
        if slot and slot.variable:
            free = points_free(fighter, held, slot)
            if free < slot.claim:
                share = min(share, Fraction(free, slot.claim))
        if share != 1:
            shares[power.id] = share
    shares |= {each.weapon: Fraction(0) for each in condition.lasting.disarmed}
    return shares | {each.id: Fraction(0) for each in unprepared(fighter, condition) if each.does == "attack"}


@remembered
def _figures(
    fighter: Fighter,
    changes: list[FigureChange],
    adjusted: dict[str, int],
    conditional: tuple[ConditionalDefense, ...],
    on: set[str],
    shares: dict[str, Fraction],
) -> Fighter:
    unavailable = tuple(key for key in fighter.unavailable if key not in on)
    figures = without_bonuses_off(replace(fighter, conditional=conditional, unavailable=unavailable))
    figures = changed(figures, changes)
    capped = [
        FigureChange(key, amount if key in _MAY_GO_BELOW_ZERO else max(amount, -max(0, figures.characteristic(key))))
        for key, amount in adjusted.items()
    ]
    return with_attack_shares(changed(figures, capped), shares)


@remembered
def _in_play(condition: Condition, fighter: Fighter) -> Fighter:
    working, lasting = list(at_work(fighter, condition)), condition.lasting
    changes = [*_from_powers(fighter, working), *(change for effect in lasting for change in effect.changes)]
    figures = _figures(
        fighter,
        [each for each in changes if each.amount],
        {key: amount for key, amount in net_amounts(lasting.adjustments, fighter).items() if key in CHARACTERISTICS},
        tuple(_conditional(working)),
        {part for power, _ in working if power.does == "switch" for part in power.parts},
        _attack_shares(fighter, condition),
    )
    return replace(figures, targeting=senses_left(figures.targeting, lasting.flashes)) if lasting.flashes else figures


def figures_in_play(fighter: Fighter, condition: Condition) -> Fighter:
    """`fighter` is from `fighter_of`. Never pass the result in again, or all would count twice."""
    if not (condition.on or condition.lasting or condition.lapsed or fighter.pools or fighter.unavailable):
        return fighter
    return _in_play(condition, fighter)
