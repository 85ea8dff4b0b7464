"""Dice as people write them, and a throw of them, made here or with real dice."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice

from rules.core.fields import MAX_LINE, RefusedError

MAX_DICE = 200

Die = Callable[[], int]  # gives 1 to 6 each time it is called

_DICE = re.compile(r"(?:(?:(\d{1,9})(?:[ +-]+|(?=\.)))?(1/2|\.5)|(\d{1,9}))? ?d ?(\d{0,9})(?: ?([+-]) ?(\d{1,4}))?")
_BOTH = re.compile(r"(\d{1,4}) ?(?:/|stun[ ,;/]*(?:and )?) ?(\d{1,4})(?: ?body)?")
_BODY_FIRST = re.compile(r"(\d{1,4}) ?body[ ,;/]*(?:and )?(\d{1,4}) ?stun")
_TOTAL = re.compile(r"(?:total|=) ?(\d{1,4})")


class UnclearThrowError(RefusedError):
    """What was typed could be more than one throw. `answers` has, by its label, the text that says each clearly."""

    def __init__(self, question: str, answers: dict[str, str]) -> None:
        super().__init__(question)
        self.answers = answers
        self.roll = ""  # its name in a Roller, if it was one of several


@dataclass(frozen=True)
class Dice:
    whole: int
    half: bool = False
    pips: int = 0

    def __post_init__(self) -> None:
        if self.count > MAX_DICE:
            raise RefusedError(f"A roll can have at most {MAX_DICE} dice.")

    @property
    def count(self) -> int:
        return self.whole + 1 if self.half else self.whole

    @property
    def highest(self) -> int:
        """The most that the dice can add up to, without the pips."""
        return 6 * self.whole + (3 if self.half else 0)

    def __str__(self) -> str:
        whole = f"{self.whole or ''}½" if self.half else self.whole
        return f"{whole}d6{self.pips:+}" if self.pips else f"{whole}d6"


THREE_DICE = Dice(3)


@dataclass(frozen=True)
class Throw:
    dice: Dice
    faces: tuple[int, ...]  # a half die comes last, as it fell; empty if only the total was typed
    total: int  # with the pips
    count: int | None  # the dice counted as Normal BODY; None if a bare total hides it

    def __str__(self) -> str:
        shown = [str(face) for face in self.faces]
        if shown and self.dice.half:
            shown[-1] += " halved"
        return f"{self.total} on {self.dice}" + (f" ({', '.join(shown)})" if shown else "")


def die_value(face: int, *, half: bool = False) -> tuple[int, int]:
    """What one die adds to the total, and to the Normal BODY."""
    if half:
        return (face + 1) // 2, 1 if face > 3 else 0
    if face == 1:
        return face, 0
    return face, 2 if face == 6 else 1


def thrown(faces: Sequence[int], half: int | None = None, pips: int = 0) -> Throw:
    """`half` is the face, 1 to 6, of a die that counts for half."""
    dice = Dice(len(faces), half is not None, pips)
    every = tuple(faces) if half is None else (*faces, half)
    for face in every:
        if not 1 <= face <= 6:
            raise RefusedError(f"A die shows 1 to 6, not {face}.")
    values = [die_value(face, half=at == dice.whole) for at, face in enumerate(every)]
    return Throw(dice, every, sum(value for value, _ in values) + pips, sum(body for _, body in values))


def _of(dice: Dice, faces: Sequence[int]) -> Throw:
    return thrown(faces[: dice.whole], faces[-1] if dice.half else None, dice.pips)


def throw(dice: Dice, die: Die) -> Throw:
    return _of(dice, [die() for _ in range(dice.count)])


def _tidy(text: str) -> str:
    if len(text) > MAX_LINE:
        raise RefusedError(f"That is too long: a roll can have at most {MAX_DICE} dice.")
    plain = unicodedata.normalize("NFKC", text.replace("½", " 1/2")).replace("⁄", "/")
    return " ".join(re.sub("[‐-―−]", "-", plain).lower().split())


def read_dice(text: str) -> Dice:
    """Read `12d6`, `2d6+1`, `1½d6`, `1 1/2d6`, `½d6` or `3D6 - 1`."""
    tidy = re.sub(r"(?<=\d),(?=5)", ".", re.sub(" ?/ ?", "/", _tidy(text)))
    match = _DICE.fullmatch(tidy)
    if not match:
        raise RefusedError(f"“{text.strip()[:40]}” is not a roll. Write it like 12d6, 2d6+1 or 1½d6.")
    before_half, half, whole, sides, sign, pips = match.groups()
    if sides not in ("", "6"):
        raise RefusedError(f"The game uses only six-sided dice, not d{sides}.")
    count = int(before_half or 0) if half else int(whole or 1)
    dice = Dice(count, half=bool(half), pips=int(sign + pips) if pips else 0)
    if not dice.count:
        raise RefusedError("A roll needs at least half a die.")
    return dice


def read_throw(text: str, dice: Dice) -> Throw:
    """Read what real dice showed, without the pips: each face, their total, or `22 STUN 6 BODY`."""
    tidy = _tidy(text)
    if both := _BOTH.fullmatch(tidy):
        return _total(dice, int(both[1]), int(both[2]))
    if both := _BODY_FIRST.fullmatch(tidy):
        return _total(dice, int(both[2]), int(both[1]))
    if total := _TOTAL.fullmatch(tidy):
        return _total(dice, int(total[1]), None)
    words = [word for word in re.split(r"[ ,;+]|\band\b", tidy.strip("()[].")) if word]
    if not words or not all(word.isdecimal() for word in words):
        raise RefusedError(f"Type the {dice.count} dice as they fell, or their total.")
    if len(words) == 1 and dice.count > 1:
        digits, number = words[0], int(words[0])
        could_be_faces = len(digits) == dice.count and set(digits) <= set("123456")
        if could_be_faces and number <= dice.highest:
            faces = " and ".join(digits)
            answers = {f"The dice show {faces}": " ".join(digits), f"They add up to {number}": f"total {number}"}
            raise UnclearThrowError(f"Is “{digits}” the two dice, or their total?", answers)
        if len(digits) != dice.count or number <= dice.highest:
            return _total(dice, number, None)
        words = list(digits)
    if len(words) != dice.count:
        raise RefusedError(f"{dice} takes {dice.count} dice, and you typed {len(words)}.")
    return _of(dice, [int(word) for word in words])


def _total(dice: Dice, total: int, count: int | None) -> Throw:
    most = dice.highest
    if not dice.count <= total <= most:
        pips = f" Leave out the {dice.pips:+}: it is added for you." if dice.pips else ""
        raise RefusedError(f"The dice of {dice} add up to between {dice.count} and {most}.{pips}")
    if count is not None and not _can_count(dice, total, count):
        raise RefusedError(f"{dice} cannot show {total} STUN with {count} BODY.")
    if count is None:
        possible = list(islice(_counts(dice, total), 2))
        if len(possible) == 1:
            count = possible[0]
    return Throw(dice, (), total + dice.pips, count)


def body_question(throw: Throw) -> UnclearThrowError:
    """For a bare total, where the BODY is needed too."""
    total = throw.total - throw.dice.pips
    answers = {f"{count} BODY": f"{total}/{count}" for count in _counts(throw.dice, total)}
    return UnclearThrowError(f"The dice add up to {total}. How much BODY do they count?", answers)


def _counts(dice: Dice, total: int) -> Iterator[int]:
    return (count for count in range(2 * dice.count + 1) if _can_count(dice, total, count))


def _can_count(dice: Dice, total: int, count: int) -> bool:
    """Whether some throw has that total and that Normal BODY. A 1 counts no BODY, a 6 two, and a 2 to 5 one."""
    half_die = {die_value(face, half=True) for face in range(1, 7)} if dice.half else {(0, 0)}
    for value, body in half_die:
        for sixes in range(dice.whole + 1):
            middling = count - body - 2 * sixes
            ones = dice.whole - sixes - middling
            if min(ones, middling) >= 0 and 2 * middling <= total - value - 6 * sixes - ones <= 5 * middling:
                return True
    return False


class Roller:
    """The dice of one step. A roll is read from `typed`, by its name, or else thrown with `die`."""

    def __init__(self, die: Die, typed: Mapping[str, str] | None = None) -> None:
        self.die, self.typed = die, typed or {}
        self.thrown: dict[str, Throw] = {}  # what has been rolled, for a page to show

    def throw(self, name: str, dice: Dice) -> Throw:
        text = self.typed.get(name, "").strip()
        try:
            self.thrown[name] = read_throw(text, dice) if text else throw(dice, self.die)
        except UnclearThrowError as unclear:
            unclear.roll = name
            raise
        return self.thrown[name]
