"""Which attacks or Skills a level or a Talent covers. Players say so only in free text.

Sets of targets are bit masks, and bonuses with the same targets are added once, so that hundreds of levels on
hundreds of attacks stay cheap.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache, reduce
from itertools import islice
from operator import and_, or_

from rules.build import Ability, bought

_FILLER = re.compile(
    r"\b(with|all|any|the|a|an|of|to|for|only|my|his|her|their|attacks?|combat|damage|rolls?|skills?)\b"
)
_SEPARATOR = re.compile(r"[,;/&]|\b(?:and|or)\b", re.IGNORECASE)
_STEM = 6  # enough letters to tell words apart, and few enough that Herbalism meets Herbalist
_MOST_NAMED = 8


@lru_cache(maxsize=4096)
def words(text: str) -> frozenset[str]:
    plain = _FILLER.sub(" ", re.sub(r"hand.to.hand", "hth", text.casefold()))
    found = re.findall(r"(?<![+\d])\d+|[^\W\d_]+", plain)
    return frozenset(re.sub("ves$", "fe", word).removesuffix("s")[:_STEM] for word in found) - {""}


def phrases(ability: Ability) -> list[str]:
    """The things that an ability says it covers. Its name speaks only when nothing else does."""
    listed = [adder.label for adder in bought(ability.adders) if adder.key == "custom"]
    for texts in ([ability.option_text, ability.subject, *listed], [ability.name, ability.label]):
        if found := [part for text in texts for part in _SEPARATOR.split(text) if words(part)]:
            return found
    return []


@dataclass(frozen=True)
class Addend:
    """One part of a sum that is held against a cap."""

    amount: int
    name: str
    ability: str = ""  # its id


@dataclass(eq=False)
class Group:
    """Bonuses that cover the same targets."""

    assumed: bool  # their text did not say so
    total: int = 0
    addends: list[Addend] = field(default_factory=list)


class Targets:
    """Attacks or Skills, each known by some words."""

    def __init__(self, known_by: Sequence[Iterable[str]]) -> None:
        self.count = len(known_by)
        self.everything = (1 << self.count) - 1
        self._by_word: dict[str, int] = defaultdict(int)
        for index, known in enumerate(known_by):
            for word in known:
                self._by_word[word] |= 1 << index

    def having(self, phrase: Iterable[str]) -> int:
        return reduce(and_, (self._by_word.get(word, 0) for word in phrase), self.everything)

    def named(self, any_of: Iterable[str]) -> int:
        return reduce(or_, (self.having(words(phrase)) for phrase in any_of), 0)


class Coverage:
    """Bonuses, handed out to the targets that they cover."""

    def __init__(self) -> None:
        self._groups: dict[tuple[int, bool], Group] = {}

    def add(self, addend: Addend, targets: int, *, assumed: bool = False) -> None:
        if targets and addend.amount > 0:
            group = self._groups.setdefault((targets, assumed), Group(assumed))
            group.total += addend.amount
            group.addends.append(addend)

    def by_target(self, count: int) -> list[list[Group]]:
        found: list[list[Group]] = [[] for _ in range(count)]
        for (targets, _), group in self._groups.items():
            while targets:
                index = targets.bit_length() - 1
                found[index].append(group)
                targets ^= 1 << index
        return found


def total_of(groups: Iterable[Group]) -> int:
    return sum(group.total for group in groups)


def addends_of(groups: Sequence[Group]) -> Iterator[Addend]:
    """The first few by name, and the rest as one."""
    left = total_of(groups)
    every = ((group.assumed, each) for group in groups for each in group.addends)
    for assumed, addend in islice(every, _MOST_NAMED):
        left -= addend.amount
        yield Addend(addend.amount, f"{addend.name}, assumed to apply", addend.ability) if assumed else addend
    if left:
        yield Addend(left, "others")


def sum_text(addends: Sequence[Addend]) -> str:
    """`6 (Greatsword) + 3 (Melee Master) = 9`."""
    shown = [*addends[:1], *(each for each in addends[1:] if each.amount)]
    text = " + ".join(f"{each.amount} ({each.name})" for each in shown).replace(") + -", ") - ")
    return f"{text} = {sum(each.amount for each in shown)}" if len(shown) > 1 else text
