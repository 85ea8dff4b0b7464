"""Exact odds for one attack against one foe."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from functools import cache

from rules.core.fields import RefusedError
from rules.effects.attacks.attack import Attack
from rules.effects.attacks.damage import Damage
from rules.play.damage import Blow, damage_against, dice_of, hit_location, takes_location, total_rolled
from rules.play.defending import conditions_met, defending
from rules.play.dice import die_value
from rules.play.fighter import Fighter
from rules.play.health import stuns
from rules.play.success import THROWS, Check, chance

MAX_ODDS_DICE = 40


@dataclass(frozen=True)
class Odds:
    to_hit: Fraction
    # Given a hit: the STUN and BODY expected past defenses, and the chance that it Stuns.
    stun: Fraction
    body: Fraction
    to_stun: Fraction


@cache
def _ways(whole: int, half: bool) -> dict[tuple[int, int], int]:
    """In how many ways the dice give each total with each count of Normal BODY."""
    if not whole and not half:
        return {(0, 0): 1}
    values = [die_value(face, half=half) for face in range(1, 7)]
    ways: Counter[tuple[int, int]] = Counter()
    for (total, count), times in _ways(whole if half else whole - 1, False).items():
        for value, body in values:
            ways[total + value, count + body] += times
    return ways


def _places(damage: Damage, foe: Fighter, locations: bool) -> Counter[int | None]:
    """One roll for each part of the foe that differs, with the ways to hit that part."""
    if not takes_location(damage) or not (locations or damage.kind == "killing"):
        return Counter({None: 1})
    alike: dict[object, int] = {}
    places: Counter[int | None] = Counter()
    for roll, ways in THROWS.items():
        row, guard = hit_location(roll), next((each for each in foe.guards if roll <= each.up_to), None)
        multiplier = row.killing_stun if damage.kind == "killing" else row.normal_stun
        places[alike.setdefault((multiplier, row.body, guard), roll)] += ways
    return places


def odds(attack: Attack, foe: Fighter, *, modifier: int = 0, locations: bool = True) -> Odds:
    """Without `locations`, Normal Damage lands on no Hit Location. The foe is taken to lack an NND's defense."""
    foe = defending(foe, conditions_met(foe, attack))
    dcv = foe.dmcv if attack.against_dmcv else foe.dcv
    to_hit = Fraction(1) if attack.ocv is None else chance(Check("attack", attack.ocv, modifier, dcv=dcv).needs)
    damage = damage_against(attack, foe)
    if damage is None or damage.kind == "effect":
        return Odds(to_hit, Fraction(0), Fraction(0), Fraction(0))
    if damage.dice + damage.half_die > MAX_ODDS_DICE:
        raise RefusedError(f"Exact odds are worked out for at most {MAX_ODDS_DICE} dice.")
    dice, ways, places = dice_of(damage), _ways(damage.dice, damage.half_die), _places(damage, foe, locations)
    totals, counts = {total for total, _ in ways}, {count for _, count in ways}
    stun = body = stunning = 0
    for roll, weight in places.items():
        # What gets through is the greater of what the total and the count would do alone, so each is tried once.
        blow = Blow(damage, foe, roll)
        by_total = {total: blow.taken(total_rolled(dice, total + dice.pips), 0) for total in totals}
        by_count = {count: blow.taken(0, count) for count in counts}
        taken: Counter[int] = Counter()
        for (total, count), times in ways.items():
            first, second = by_total[total], by_count[count]
            taken[max(first.stun, second.stun)] += times
            body += weight * times * max(first.body, second.body)
        stun += weight * sum(amount * times for amount, times in taken.items())
        stunning += weight * sum(times for amount, times in taken.items() if stuns(amount, foe))
    every = places.total() * 6**dice.count
    return Odds(to_hit, Fraction(stun, every), Fraction(body, every), Fraction(stunning, every))
