"""Exact odds for one attack against one foe."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache
from itertools import product
from math import prod

from rules.core.fields import RefusedError
from rules.effects.attacks.attack import Attack
from rules.effects.attacks.damage import Damage
from rules.effects.attacks.reach import autofire_hits, spot_dcv
from rules.play.activation import own_roll
from rules.play.damage import (
    STUN_MULTIPLIER,
    Mitigation,
    damage_against,
    dice_of,
    hit_location,
    total_rolled,
    with_multiplier,
)
from rules.play.defending import (
    as_placed_on,
    conditions_met,
    defending,
    roll_needed,
    rolled_defenses,
    size_bonus,
    why_untouched,
)
from rules.play.dice import die_value
from rules.play.fighter import Fighter
from rules.play.health import stuns
from rules.play.hits import further_hits
from rules.play.success import THROWS, Check, chance

MAX_ODDS_DICE = 40
MAX_ROLLED_DEFENSES = 4
_SURE = Fraction(1)


@dataclass(frozen=True)
class Odds:
    to_hit: Fraction
    # Given that it lands: the STUN and BODY expected past defenses from all its hits, and the chance that any Stuns.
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


def _location_rolls(attack: Attack) -> Counter[int]:
    if not (aim := attack.aim):
        return THROWS
    return Counter(aim.location(sum(faces)) for faces in product(range(1, 7), repeat=aim.dice))


def _places(attack: Attack, damage: Damage, foe: Fighter, locations: bool) -> Counter[tuple[Damage, int | None]]:
    """The dice, with one roll for each part of the foe that differs, and the ways in which each comes up."""
    if attack.covers_area and damage.kind == "killing":
        return Counter((with_multiplier(damage, times), None) for times in range(1, STUN_MULTIPLIER.highest + 1))
    if not attack.takes_location or not (locations or attack.aim or damage.kind == "killing"):
        return Counter({(damage, None): 1})
    alike: dict[object, int] = {}
    places: Counter[tuple[Damage, int | None]] = Counter()
    for roll, ways in _location_rolls(attack).items():
        row, guard = hit_location(roll), next((each for each in foe.guards if roll <= each.up_to), None)
        multiplier = row.killing_stun if damage.kind == "killing" else row.normal_stun
        places[damage, alike.setdefault((multiplier, row.body, guard), roll)] += ways
    return places


def _one_hit(attack: Attack, foe: Fighter, locations: bool) -> Odds:
    damage = damage_against(attack, foe)
    if damage is None or why_untouched(attack, foe) or damage.kind == "effect":
        return Odds(Fraction(1), Fraction(0), Fraction(0), Fraction(0))
    if damage.dice + (1 if damage.half_die else 0) > MAX_ODDS_DICE:
        raise RefusedError(f"Exact odds are worked out for at most {MAX_ODDS_DICE} dice.")
    dice = dice_of(damage)
    ways, places = _ways(dice.whole, dice.half), _places(attack, damage, foe, locations)
    totals, counts = {total for total, _ in ways}, {count for _, count in ways}
    stun = body = stunning = 0
    for (landed, roll), weight in places.items():
        # What gets through is the greater of what the total and the count would do alone, so each is tried once.
        mitigation = Mitigation(landed, foe, roll, split=attack.reduced_penetration)
        by_total = {total: mitigation.taken(total_rolled(dice, total + dice.pips), 0) for total in totals}
        by_count = {count: mitigation.taken(0, count) for count in counts}
        taken: Counter[int] = Counter()
        for (total, count), times in ways.items():
            first, second = by_total[total], by_count[count]
            taken[max(first.stun, second.stun)] += times
            body += weight * times * max(first.body, second.body)
        stun += weight * sum(amount * times for amount, times in taken.items())
        stunning += weight * sum(times for amount, times in taken.items() if stuns(amount, foe))
    every = places.total() * 6**dice.count
    return Odds(Fraction(1), Fraction(stun, every), Fraction(body, every), Fraction(stunning, every))


def _defended(foe: Fighter, attack: Attack) -> Iterator[tuple[Fraction, Fighter]]:
    """The foe's figures for each way in which the rolls for its defenses can fall, with the chance of that."""
    rolled, met = rolled_defenses(foe, attack), conditions_met(foe, attack)
    if len(rolled) > MAX_ROLLED_DEFENSES:
        raise RefusedError(f"Exact odds are worked out for at most {MAX_ROLLED_DEFENSES} defenses that need a roll.")
    for made in product((True, False), repeat=len(rolled)):
        results = list(zip(rolled, made, strict=True))
        weight = prod((chance(needs) if works else 1 - chance(needs) for (_, needs), works in results), start=_SURE)
        yield weight, defending(foe, (*met, *(defense.id for (defense, _), works in results if works)))


def _mixed(outcomes: list[tuple[Fraction, Odds]]) -> Odds:
    """Each is a kind of hit, with its chance."""
    total = sum((weight for weight, _ in outcomes), start=Fraction(0))
    stun = sum(weight * each.stun for weight, each in outcomes) / total
    body = sum(weight * each.body for weight, each in outcomes) / total
    return Odds(total, stun, body, sum(weight * each.to_stun for weight, each in outcomes) / total)


def _together(hits: list[Odds]) -> Odds:
    """Defenses meet each hit, and any one of them may Stun."""
    stun, body = sum((each.stun for each in hits), Fraction(0)), sum((each.body for each in hits), Fraction(0))
    return Odds(_SURE, stun, body, 1 - prod((1 - each.to_stun for each in hits), start=_SURE))


def _at_chance(hit: Odds, lands: Fraction) -> Odds:
    return Odds(_SURE, lands * hit.stun, lands * hit.body, lands * hit.to_stun)


def _hits(attack: Attack, foe: Fighter, modifier: int) -> dict[int, Fraction]:
    """The chance of each number of hits. An area that strays is taken to miss."""
    if attack.ocv is None:
        return {1: _SURE}
    check = Check(
        "attack", attack.ocv + size_bonus(attack, foe), modifier, dcv=foe.dmcv if attack.against_dmcv else foe.dcv
    )
    singled_out = _SURE
    if attack.area:
        if attack.rolls_at_each:
            singled_out = chance(check.needs)
        check = replace(check, number=attack.ocv, dcv=spot_dcv(attack.metres))
    ways: Counter[int] = Counter()
    for rolled, times in THROWS.items():
        ways[autofire_hits(check.roll(rolled).margin, 1 if attack.sprays else attack.shots)] += times
    return {hits: singled_out * Fraction(times, THROWS.total()) for hits, times in ways.items() if hits}


def chance_to_work(attack: Attack, attacker: Fighter) -> Fraction:
    """The chance of making its required roll. A Power that burns out works that last time."""
    power = attacker.powers_by_id.get(attack.id)
    if not power or not power.roll:
        return _SURE
    if (needed := roll_needed(power.roll, attacker, power.active)) is None:
        return Fraction(0)
    return _SURE if power.roll.on_failure == "burns-out" else chance(needed)


def _linked(attack: Attack, part: Attack, attacker: Fighter | None, foe: Fighter, locations: bool) -> Odds:
    """It does nothing if it fails a roll of its own."""
    found = _mixed([(weight, _one_hit(part, figures, locations)) for weight, figures in _defended(foe, part)])
    if not attacker or not (partner := attacker.powers_by_id.get(part.id)):
        return found
    if not (roll := own_roll(attacker.powers_by_id.get(attack.id), partner)):
        return found
    needed = roll_needed(roll, attacker, partner.active)
    return _at_chance(found, Fraction(0) if needed is None else chance(needed))


def _one_blow(attack: Attack, foe: Fighter, attacker: Fighter | None, modifier: int, locations: bool) -> Odds:
    linked = [_linked(attack, part, attacker, foe, locations) for part in further_hits(attack, 1)]
    outcomes = []
    for weight, figures in _defended(foe, attack):
        each = _one_hit(attack, figures, locations)
        for hits, share in _hits(attack, figures, modifier).items():
            outcomes.append((weight * share, _together([each] * hits + linked)))
    found = _mixed(outcomes)
    return replace(found, to_hit=found.to_hit * chance_to_work(attack, attacker)) if attacker else found


def odds(
    attack: Attack, foe: Fighter, *, attacker: Fighter | None = None, modifier: int = 0, locations: bool = True
) -> Odds:
    """With `attacker`, the attack's required roll is counted.

    Without `locations`, Normal Damage lands on no Hit Location. The foe is taken to lack an NND's defense, and to stand
    in the middle of an area. For a Multiple Attack, the chance to hit is the first blow's, and the damage counts the
    later ones, of which one miss loses the rest.
    """
    blows = (as_placed_on(each, foe) for each in (attack, attack.off_hand) if each)
    hands = [_one_blow(each, foe, attacker, modifier, locations) for each in blows]
    # From the last blow back to the first, as each is made only if the one before it hits.
    found, *earlier = [hands[at % len(hands)] for at in reversed(range(attack.attacks))]
    for blow in earlier:
        found = replace(_together([blow, _at_chance(found, found.to_hit)]), to_hit=blow.to_hit)
    return found
