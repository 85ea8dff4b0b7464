"""Rolls of 3d6: at or under a number or, rolling high, with a bonus against a target at the same odds."""

from collections import Counter
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import product
from typing import Literal, get_args

from rules.core.fields import RefusedError
from rules.core.rolling_high import MIRROR, TARGETS, bonus_for
from rules.core.rolling_high import RollKind as RollKind

THROWS = Counter(map(sum, product(range(1, 7), repeat=3)))  # in how many of the 216 ways each total comes up

Side = Literal["player", "ally", "foe"]  # an ally is an NPC on the heroes' team
SIDES: tuple[Side, ...] = get_args(Side)  # in the order that wins a tie


def succeeds(roll: int, rolled: int) -> bool:
    return rolled == 3 or (rolled != 18 and rolled <= roll)


def chance(roll: int) -> Fraction:
    """The chance of making a roll such as 11-."""
    return Fraction(sum(ways for rolled, ways in THROWS.items() if succeeds(roll, rolled)), THROWS.total())


def dcv_hit(ocv: int, rolled: int) -> int:
    return ocv + 11 - rolled


def skill_bonus(roll: int) -> int:
    return bonus_for(roll, "skill")


def characteristic_bonus(roll: int) -> int:
    return bonus_for(roll, "characteristic")


@dataclass(frozen=True)
class Check:
    """One roll of 3d6, before or after the dice fall."""

    kind: RollKind
    number: int  # the N of N-; the OCV of an attack; the GM's bonus for Knockback
    modifier: int = 0  # a positive one helps, whichever way the dice are read
    high: bool = False
    dcv: int | None = None  # None: an attack on no one in particular
    rolled: int | None = None
    forced: bool | None = None  # the result that a card or the GM has put in place of the dice's
    resolved: bool = False  # its result has been acted on, so no card can change it
    values: tuple[str, str] = ("OCV", "DCV")  # the names of an attack's Combat Value and of the one that it meets
    blocks: bool = False  # the Attack Roll is a Block's

    def roll(self, rolled: int) -> "Check":
        if rolled not in THROWS:
            raise RefusedError(f"3d6 add up to between 3 and 18, not {rolled}.")
        return replace(self, rolled=rolled)

    @property
    def target(self) -> int:
        """What to meet or beat when rolling high."""
        return TARGETS[self.kind] + (self.dcv or 0)

    @property
    def bonus(self) -> int:
        given = self.kind in ("attack", "knockback")
        return (self.number if given else bonus_for(self.number, self.kind)) + self.modifier

    @property
    def needs(self) -> int:
        """What to roll at or under when rolling low."""
        return MIRROR + self.bonus - self.target

    @property
    def _as_low(self) -> int:
        if self.rolled is None:
            raise RefusedError("The dice have not been rolled yet.")
        return MIRROR - self.rolled if self.high else self.rolled

    @property
    def natural(self) -> int:
        """1 for the throw that always succeeds, -1 for the one that always fails, else 0."""
        return 0 if self.forced is not None else {3: 1, 18: -1}.get(self._as_low, 0)

    @property
    def untargeted(self) -> bool:
        return self.kind == "attack" and self.dcv is None

    @property
    def success(self) -> bool:
        return succeeds(self.needs, self._as_low) if self.forced is None else self.forced

    @property
    def margin(self) -> int:
        """0 or more on a success, and less than 0 on a failure."""
        margin = self.needs - self._as_low if self.forced is None else 0
        return max(0, margin) if self.success else min(-1, margin)

    @property
    def dcv_hit(self) -> int:
        return dcv_hit(self.bonus, self._as_low)

    @property
    def contest_total(self) -> int:
        """Rolling high, with a Skill's bonus whatever its kind, so that any two totals can be compared."""
        return TARGETS["skill"] + (self.needs - self._as_low if self.forced is None else self.margin)

    @property
    def contest_rank(self) -> tuple[int, int]:
        return self.natural, self.contest_total if self.high else self.margin

    @property
    def text(self) -> str:
        """`9 against 11-: made by 2`. An attack's never gives the target's DCV away."""
        return f"{self._result} (counting a modifier of {self.modifier:+})" if self.modifier else self._result

    @property
    def _dice_text(self) -> str:
        if self.high:
            total = (self.rolled or 0) + self.bonus
            summed = f"{self.rolled} {'-' if self.bonus < 0 else '+'} {abs(self.bonus)} = {total}"
            return summed if self.kind == "attack" else f"{summed} against {self.target}"
        if self.kind == "attack":
            return f"{self.rolled} with {self.values[0]} {self.bonus}"
        return f"{self.rolled} against {self.needs}-"

    @property
    def _result(self) -> str:
        dice = self._dice_text
        won, lost = ("hits", "misses") if self.kind == "attack" else ("succeeds", "fails")
        if self.blocks:
            won, lost = "blocks", "fails"
        if self.natural:
            return f"{dice}: a natural {self.rolled} always {won if self.success else lost}"
        if self.forced is not None:
            return f"{dice}: changed, so it {won if self.success else lost}"
        if self.kind == "attack":
            return f"{dice}: {won} {self.values[1]} {self.dcv_hit} or less"
        if not self.margin:
            return f"{dice}: made exactly"
        return f"{dice}: {'made' if self.success else 'missed'} by {abs(self.margin)}"


def contest(
    active: Check, passive: Check, active_side: Side = "player", passive_side: Side = "player"
) -> Literal["active", "passive", "tie"]:
    """Who wins: the better margin or, rolling high, the higher total."""
    first, second = active.contest_rank, passive.contest_rank
    if first != second:
        return "active" if first > second else "passive"
    if not active.high:
        return "tie"
    return "active" if SIDES.index(active_side) < SIDES.index(passive_side) else "passive"
