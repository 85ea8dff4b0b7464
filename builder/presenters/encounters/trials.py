"""Try it: a few trial fights in each request, and what they come to.

The page carries the counts so far, signed, so the server keeps nothing and takes no lock.
"""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from math import ceil, floor

from django.core import signing

from builder.presenters.encounters.fairness import counted_name
from builder.presenters.encounters.lineups import LineupSource
from builder.presenters.odds import percent
from rules.core.numbers import decimal
from rules.encounters import Lineup, Results, play_trial, unused_by
from rules.encounters.trial import Winner

_EFFORT_IN_A_REQUEST = 700
_WINNERS: dict[Winner, str] = {"heroes": "Heroes win", "foes": "Foes win", "": "Undecided"}
_CHART_HEIGHT = 80
_COLUMN_WIDTH = 30
_FEWEST_COLUMNS = 5


def _salt(source: LineupSource, seed: int) -> str:
    return f"trials {source.stamp} {seed}"


def signed_results(results: Results, source: LineupSource, seed: int) -> str:
    endings = [[*ending, count] for ending, count in results.endings.items()]
    counts = [endings, list(results.fallen.items()), list(results.dying.items()), sorted(results.used), results.effort]
    return signing.dumps(counts, salt=_salt(source, seed), compress=True)


def _so_far(text: str, source: LineupSource, seed: int) -> Results:
    """It begins again if anyone in the encounter has changed meanwhile."""
    try:
        endings, fallen, dying, used, effort = signing.loads(text, salt=_salt(source, seed))
    except signing.BadSignature:
        return Results()
    return Results(
        endings=Counter({(winner, turns): count for winner, turns, count in endings}),
        fallen=Counter(dict(fallen)),
        dying=Counter(dict(dying)),
        used={(member, key) for member, key in used},
        effort=effort,
    )


def with_more_trials(so_far: str, source: LineupSource, seed: int) -> Results:
    results, lineup = _so_far(so_far, source, seed), source.lineup
    until = results.effort + _EFFORT_IN_A_REQUEST
    while results.progress < 1 and results.effort < until:
        results.add(play_trial(lineup, seed, results.played))
    return results


@dataclass(frozen=True)
class Column:
    """The fights that ended in one Turn. Each part has its winner, its top and its height."""

    turn: int
    middle: int
    parts: list[tuple[Winner, str, str]]
    top: str
    count: int


@dataclass(frozen=True)
class Fall:
    name: str
    foe: bool
    width: str  # of its bar, out of 100
    down: str
    dying: str


@dataclass(frozen=True)
class TrialsReport:
    played: int
    shares: list[tuple[Winner, str, str]]  # with its name and its percentage
    likely: tuple[str, str]
    turns: int
    columns: list[Column]
    width: int
    falls: list[Fall]
    unused: list[tuple[str, list[str]]]


def _columns(results: Results) -> list[Column]:
    turns = range(1, max(_FEWEST_COLUMNS, *(turns for _, turns in results.endings)) + 1)
    totals = {turn: sum(results.endings[winner, turn] for winner in _WINNERS) for turn in turns}
    columns = []
    for turn in turns:
        top, parts = Fraction(_CHART_HEIGHT), []
        for winner in (each for each in _WINNERS if results.endings[each, turn]):
            height = Fraction(_CHART_HEIGHT * results.endings[winner, turn], max(totals.values()))
            top -= height
            parts.append((winner, decimal(top, 1), decimal(height, 1)))
        columns.append(Column(turn, _COLUMN_WIDTH * turn - _COLUMN_WIDTH // 2, parts, decimal(top, 1), totals[turn]))
    return columns


def _fall(lineup: Lineup, member: int, results: Results) -> Fall:
    chances = results.played * lineup.members[member].copies
    down, dying = Fraction(results.fallen[member], chances), Fraction(results.dying[member], chances)
    name = counted_name(lineup, member)
    return Fall(name, member in lineup.foes, decimal(100 * down, 1), percent(down, 0), percent(dying, 0))


def report(lineup: Lineup, results: Results) -> TrialsReport:
    members, columns, (low, high) = (*lineup.heroes, *lineup.foes), _columns(results), results.likely
    return TrialsReport(
        played=results.played,
        shares=[
            (winner, name, percent(Fraction(results.won_by(winner), results.played), 0))
            for winner, name in _WINNERS.items()
            if winner or results.won_by(winner)
        ],
        likely=(f"{floor(100 * low)}%", f"{ceil(100 * high)}%"),
        turns=results.usual_turns,
        columns=columns,
        width=_COLUMN_WIDTH * len(columns),
        falls=[_fall(lineup, member, results) for member in members],
        unused=[(lineup.name(member), names) for member in members if (names := unused_by(lineup, member, results))],
    )
