"""What a run of trial fights adds up to."""

from collections import Counter
from dataclasses import dataclass, field
from fractions import Fraction
from math import sqrt

from rules.encounters.lineup import Lineup
from rules.encounters.trial import Trial, Winner

MOST_IN_A_TRIAL = 40
MOST_TRIALS = 300
_FEWEST_TRIALS = 20
_MOST_EFFORT = 10_000  # of all the trials together, which bounds the wait for long or large fights
_Z = 1.96  # for 19 times in 20


def why_not_tried(lineup: Lineup) -> str:
    """Empty if it can be."""
    if not (lineup.heroes and lineup.foes):
        return "It takes at least one hero and one foe."
    if lineup.size > MOST_IN_A_TRIAL:
        return f"A fight of more than {MOST_IN_A_TRIAL} would take too long to try."
    return ""


@dataclass
class Results:
    """Only counts, so trials can be added a few at a time."""

    endings: Counter[tuple[Winner, int]] = field(default_factory=Counter)  # by the winner and the Turns taken
    fallen: Counter[int] = field(default_factory=Counter)  # by member, counting each copy
    dying: Counter[int] = field(default_factory=Counter)
    used: set[tuple[int, str]] = field(default_factory=set)
    effort: int = 0

    def add(self, trial: Trial) -> None:
        self.endings[trial.winner, trial.turns] += 1
        self.fallen.update(trial.fallen)
        self.dying.update(trial.dying)
        self.used |= trial.used
        self.effort += trial.effort

    @property
    def played(self) -> int:
        return self.endings.total()

    @property
    def progress(self) -> Fraction:
        """1 when there are enough. It depends on no clock, so a seed always gives the same trials."""
        effort = min(Fraction(self.effort, _MOST_EFFORT), Fraction(self.played, _FEWEST_TRIALS))
        return min(Fraction(1), max(Fraction(self.played, MOST_TRIALS), effort))

    def won_by(self, winner: Winner) -> int:
        return sum(count for (each, _), count in self.endings.items() if each == winner)

    @property
    def likely(self) -> tuple[Fraction, Fraction]:
        """Wilson's interval for the heroes' chance."""
        played, won = self.played, self.won_by("heroes")
        spread = _Z * sqrt(won * (played - won) / played + _Z**2 / 4)
        low, high = ((won + _Z**2 / 2 + each) / (played + _Z**2) for each in (-spread, spread))
        return Fraction(max(0.0, low)), Fraction(min(1.0, high))

    @property
    def usual_turns(self) -> int:
        """The median."""
        return sorted(turns for _, turns in self.endings.elements())[(self.played - 1) // 2]
