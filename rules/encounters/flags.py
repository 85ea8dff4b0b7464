"""What a GM should know before the fight."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from rules.core.numbers import decimal
from rules.core.text import listed
from rules.core.time_chart import TURN
from rules.encounters.lineup import Lineup
from rules.encounters.trial import MOST_TURNS
from rules.play.figures import at_work


@dataclass(frozen=True)
class Flag:
    text: str
    danger: bool  # to the heroes; otherwise the fight may be too easy


def _regenerated(lineup: Lineup, member: int) -> Fraction:
    """BODY a Turn."""
    who = lineup.ready[member]
    healing = (each for power, _ in at_work(who.fighter, who.condition) for each in power.regeneration)
    return sum((Fraction(each.body * TURN, each.every) for each in healing), Fraction(0))


def _hard_to_hurt(lineup: Lineup, target: int) -> str:
    """Empty if the other side can wear it down."""
    figures, name = lineup.ready[target].figures, lineup.name(target)
    stun = body = Fraction(0)
    for attacker in lineup.opponents(target):
        phases = lineup.members[attacker].copies * lineup.ready[attacker].figures.spd
        blows = lineup.matchups(attacker, target)
        stun += phases * max((each.stun_a_phase for each in blows), default=0)
        body += phases * max((each.body_a_phase for each in blows), default=0)
    if not stun and not body:
        return f"Nobody can hurt {name}."
    if stun > figures.rec or (body - _regenerated(lineup, target)) * MOST_TURNS >= figures.body:
        return ""
    if not figures.takes_stun:
        return f"{name} can hardly be hurt: all together take {decimal(body, 1)} of its {figures.body} BODY a Turn."
    return f"{name} can hardly be hurt: all together take {decimal(stun, 1)} STUN a Turn, against REC {figures.rec}."


def _is_harmless(lineup: Lineup, attacker: int) -> bool:
    return not any(each.share for target in lineup.opponents(attacker) for each in lineup.matchups(attacker, target))


def _one_blow(lineup: Lineup, attacker: int) -> Iterator[str]:
    dropped, stunned = [], []
    for target in lineup.opponents(attacker):
        blows = lineup.matchups(attacker, target)
        if any(each.drops for each in blows):
            dropped.append(lineup.name(target))
        elif any(each.stuns for each in blows):
            stunned.append(lineup.name(target))
    for verb, names in (("drops", dropped), ("Stuns", stunned)):
        if names:
            yield f"{lineup.name(attacker)} {verb} {listed(names)} in one blow."


def flags_of(lineup: Lineup) -> list[Flag]:
    """Dangers first."""
    found: list[Flag] = []
    for member in (each for each in (*lineup.foes, *lineup.heroes) if lineup.opponents(each)):
        foe = member in lineup.foes
        crewed = member in lineup.crewed  # the fight is won without hurting it
        if not crewed and (text := _hard_to_hurt(lineup, member)):
            found.append(Flag(text, danger=foe))
        if not (crewed or lineup.members[member].companion) and _is_harmless(lineup, member):
            found.append(Flag(f"{lineup.name(member)} can hurt nobody.", danger=not foe))
        found += (Flag(text, danger=foe) for text in _one_blow(lineup, member))
    return sorted(found, key=lambda each: not each.danger)
