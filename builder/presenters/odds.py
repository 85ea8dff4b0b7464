"""One side's attacks on the other, with their odds."""

from dataclasses import dataclass
from fractions import Fraction
from itertools import islice
from typing import NamedTuple

from builder.presenters.attacking import attack_name
from rules import play
from rules.core.fields import RefusedError
from rules.core.numbers import decimal
from rules.effects.attacks.attack import Attack
from rules.play import Fighter
from rules.play.tactics import Duellist, Tactics
from rules.sheet.attack_text import attack_text

MOST_ROWS = 20


@dataclass(frozen=True)
class Chances:
    name: str
    damage: str
    figures: tuple[str, ...] = ()
    refusal: str = ""


class OddsTable(NamedTuple):
    attacker: str
    target: str
    rows: list[Chances]
    cut: bool  # there are more attacks than are shown


def percent(chance: Fraction, places: int = 1) -> str:
    """Never rounded to a certainty."""
    text, step = decimal(chance * 100, places), Fraction(1, 10**places)
    if chance > 0 and text == "0":
        return f"<{decimal(step)}%"
    if chance < 1 and text == "100":
        return f">{decimal(100 - step)}%"
    return f"{text}%"


def _chances(attack: Attack, attacker: Fighter, target: Fighter, *, locations: bool) -> Chances:
    parts, name = (attack, *attack.linked), attack_name(attack)
    dice = " and ".join(filter(None, (attack_text(each).damage for each in parts)))
    dice += f", {attack.shots} shots" if attack.shots > 1 else ""
    dice += f", {attack.attacks} attacks" if attack.attacks > 1 else ""
    dice += f", with {attack.off_hand.name}" if attack.off_hand else ""
    dice += f", {attack.aim.name}" if attack.aim else ""
    try:
        found = play.odds(attack, target, attacker=attacker, locations=locations)
    except RefusedError as cause:
        return Chances(name, dice, refusal=str(cause))
    harms = any(each.damage and each.damage.kind != "effect" for each in parts)
    damage = (decimal(found.stun, 1), decimal(found.body, 1), percent(found.to_stun)) if harms else ("–",) * 3
    return Chances(name, dice, (percent(found.to_hit), *damage))


def odds_table(attacker: Duellist, target: Duellist, tactics: Tactics, *, locations: bool) -> OddsTable:
    attacks = list(islice(attacker.attacks(tactics), MOST_ROWS + 1))
    rows = [_chances(each, attacker.fighter, target.fighter, locations=locations) for each in attacks[:MOST_ROWS]]
    return OddsTable(attacker.fighter.name, target.fighter.name, rows, len(attacks) > MOST_ROWS)
