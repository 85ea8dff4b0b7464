"""Mind Control, Telepathy and Mental Illusions: the level reached, and the Breakout Rolls."""

from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Self

from rules.core.time_chart import STEPS, span_text
from rules.play.fighter import Fighter
from rules.play.lasting.effect import LastingEffect

POINTS_PER_LEVEL = 10
_POINTS_PER_PENALTY = 5
_WAITS = [later - earlier for earlier, later in pairwise([0, *STEPS.values()])]


@dataclass(frozen=True, kw_only=True)
class MentalEffect(LastingEffect):
    name: str  # of its catalogue entry
    achieves: str  # the level, and the command or the illusion
    penalty: int = 0
    rolls_made: int = 0
    due_in: int = 0  # seconds to the next Breakout Roll. The first waits for a Phase

    @property
    def label(self) -> str:
        return self.name

    @property
    def modifier(self) -> int:
        """To the next Breakout Roll."""
        return self.rolls_made - self.penalty

    def detail(self, bearer: Fighter) -> str:
        when = f"in {span_text(self.due_in)}" if self.rolls_made else "next Phase"
        return f"{self.achieves}; Breakout Roll at {self.modifier:+} {when}"

    def after_failed_roll(self) -> Self:
        wait = _WAITS[min(self.rolls_made, len(_WAITS) - 1)]
        return replace(self, rolls_made=self.rolls_made + 1, due_in=wait)


def breakout_penalty(points: int, ego: int, level: int) -> int | None:
    """`points` are past Mental Defense, and `level` counts from 0. None: it falls short, and nothing happens."""
    over = points - ego - POINTS_PER_LEVEL * level
    return None if over < 0 else over // _POINTS_PER_PENALTY
