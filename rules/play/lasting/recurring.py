"""What strikes again and again: Damage Over Time, a Constant attack, and a Susceptibility."""

from dataclasses import dataclass
from typing import ClassVar

from rules.core.time_chart import span_text
from rules.effects.attacks.attack import Attack
from rules.effects.powers.weaknesses import Susceptibility
from rules.play.dice import Throw
from rules.play.fighter import Fighter
from rules.play.lasting.effect import LastingEffect


@dataclass(frozen=True, kw_only=True)
class Hit:
    """An attack that has struck one target, and all that is needed to land its dice."""

    attack: Attack
    by: str = ""  # its user's name
    by_npc: bool = False
    source: str = ""  # tells one user's Power from another's
    kept_by: str = ""
    location: int | None = None
    special: int = 0  # as for `through_defenses`
    conditions: tuple[str, ...] = ()  # the ids of the conditional defenses and Vulnerabilities that count
    level: int = 0  # declared for a mental effect
    words: str = ""  # its command or its illusion
    adjusting: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Recurring(LastingEffect):
    """With `kept_by` and no `every`, it strikes in each Phase of whoever keeps it up."""

    hit: Hit
    strikes: int = 1  # still to come
    every: int = 0
    due_in: int = 0
    earlier: Throw | None = None  # all the dice so far, where defenses apply once

    numbers: ClassVar[dict[str, str]] = {"strikes": "Increments to come"}

    @property
    def label(self) -> str:
        return "Damage Over Time" if self.every else "Under a Constant attack"

    def detail(self, bearer: Fighter) -> str:
        return f"next in {span_text(self.due_in)}" if self.every else f"in each Phase of {self.by}"


@dataclass(frozen=True, kw_only=True)
class Exposure(LastingEffect):
    to: Susceptibility
    due_in: int = 0

    visible = False

    @property
    def label(self) -> str:
        return self.to.name

    def detail(self, bearer: Fighter) -> str:
        return f"{self.to.dice}d6 every {'Phase' if self.to.each_phase else span_text(self.to.every)}"
