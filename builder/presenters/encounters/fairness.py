"""Each side against the other, as two tables."""

from dataclasses import dataclass
from fractions import Fraction

from django.template.defaultfilters import pluralize

from builder.presenters.odds import percent
from rules.core.numbers import decimal
from rules.encounters import Lineup, Matchup
from rules.sheet.attack_text import attack_text

_MOST_PHASES = 99


@dataclass(frozen=True)
class Cell:
    attack: str = ""  # empty if the attacker has none
    dice: str = ""
    to_hit: str = ""
    through: str = ""
    phases: str = ""  # empty if it never drops the target
    mark: str = ""
    rough: bool = False


@dataclass(frozen=True)
class Heading:
    name: str
    figures: str


@dataclass(frozen=True)
class Grid:
    title: str
    targets: list[Heading]
    rows: list[tuple[Heading, list[Cell]]]


def counted_name(lineup: Lineup, member: int) -> str:
    copies = lineup.members[member].copies
    return f"{lineup.name(member)} × {copies}" if copies > 1 else lineup.name(member)


def _phases(count: int | None) -> str:
    if count is None:
        return ""
    return f"over {_MOST_PHASES} Phases" if count > _MOST_PHASES else f"{count} Phase{pluralize(count)}"


def _average(damage: Fraction) -> str:
    text = decimal(damage, 1)
    return "<0.1" if text == "0" else text


def _through(matchup: Matchup) -> str:
    """With the BODY, where that is what drops the target."""
    stun, body = _average(matchup.odds.stun), _average(matchup.odds.body)
    if not matchup.target.takes_stun:
        return f"{body} BODY"
    return f"{stun} STUN, {body} BODY" if matchup.by_body else f"{stun} STUN"


def _mark(matchup: Matchup) -> str:
    if matchup.drops:
        return "One blow drops"
    return f"Stuns {percent(matchup.odds.to_stun, 0)}" if matchup.stuns else ""


def _cell(matchup: Matchup | None) -> Cell:
    if matchup is None:
        return Cell()
    attack = matchup.blow.attack
    return Cell(
        attack=attack.name,
        dice=attack_text(attack).damage,
        to_hit=percent(matchup.odds.to_hit, 0),
        through=_through(matchup),
        phases=_phases(matchup.phases_to_drop),
        mark=_mark(matchup),
        rough=matchup.rough,
    )


def _target(lineup: Lineup, member: int) -> Heading:
    figures = lineup.ready[member].figures
    full = f"{figures.stun} STUN" if figures.takes_stun else f"{figures.body} BODY"
    return Heading(counted_name(lineup, member), f"DCV {figures.dcv}, {full}")


def _grid(title: str, lineup: Lineup, attackers: list[int], targets: list[int]) -> Grid:
    rows = [
        (
            Heading(counted_name(lineup, attacker), f"SPD {lineup.ready[attacker].figures.spd}"),
            [_cell(lineup.best(attacker, target)) for target in targets],
        )
        for attacker in attackers
    ]
    return Grid(title, [_target(lineup, each) for each in targets], rows)


def grids(lineup: Lineup) -> list[Grid]:
    if not (lineup.heroes and lineup.foes):
        return []
    return [
        _grid("The heroes attack", lineup, lineup.heroes, lineup.foes),
        _grid("The foes attack", lineup, lineup.foes, lineup.heroes),
    ]
