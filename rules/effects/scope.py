"""Which attacks or Skills a bonus covers, and the sums that follow.

Bonuses with the same targets are added up once, so that hundreds of levels on hundreds of attacks stay cheap.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from rules.build import Scope
from rules.core.frozen import dataclass
from rules.core.text import caseless

_MOST_NAMED = 8

Indexes = frozenset[int]  # places in a list of attacks or Skills


@dataclass(frozen=True, slots=True)
class Addend:
    """One part of a sum that is held against a cap."""

    amount: int
    name: str
    ability: str = ""  # its id


@dataclass(frozen=True, kw_only=True)
class Group:
    """Bonuses that cover the same targets."""

    total: int
    addends: tuple[Addend, ...]  # the first few
    assumed: bool = False  # nobody has picked those targets
    ocv_only: bool = False
    any_range: bool = False  # levels that are not tied to hand-to-hand combat


def _names(scope: Scope) -> Iterator[tuple[str, str]]:
    return ((field, caseless(key) if field == "subjects" else key) for field, key in scope.names())


class Targets:
    """Attacks or Skills, each given as the Scope of everything that names it."""

    def __init__(self, targets: Sequence[Scope]) -> None:
        self.everything = frozenset(range(len(targets)))
        self._by_name: dict[tuple[str, str], set[int]] = defaultdict(set)
        self._named: dict[Scope, Indexes] = {}
        for index, target in enumerate(targets):
            for name in _names(target):
                self._by_name[name].add(index)

    def named(self, scope: Scope) -> Indexes:
        if scope not in self._named:
            self._named[scope] = frozenset().union(*(self._by_name.get(name, ()) for name in _names(scope)))
        return self._named[scope]

    def of_ability(self, ability_id: str) -> Indexes:
        return self.named(Scope(abilities=(ability_id,)))

    def of_classes(self, *classes: str) -> Indexes:
        """Those that are in every one."""
        return self.everything.intersection(*(self.named(Scope(classes=(each,))) for each in classes))


class Coverage:
    """Bonuses, handed out to the targets that they cover."""

    def __init__(self) -> None:
        self._addends: dict[tuple[Indexes, bool, bool, bool], list[Addend]] = defaultdict(list)

    def add(
        self,
        addend: Addend,
        targets: Indexes,
        *,
        assumed: bool = False,
        ocv_only: bool = False,
        any_range: bool = False,
    ) -> None:
        if targets and addend.amount > 0:
            self._addends[targets, assumed, ocv_only, any_range].append(addend)

    def by_target(self, count: int) -> list[tuple[Group, ...]]:
        if not self._addends:
            return [()] * count
        found: list[list[Group]] = [[] for _ in range(count)]
        for (targets, assumed, ocv_only, any_range), addends in self._addends.items():
            total, named = amount_of(addends), tuple(addends[:_MOST_NAMED])
            group = Group(total=total, addends=named, assumed=assumed, ocv_only=ocv_only, any_range=any_range)
            for index in targets:
                found[index].append(group)
        return [tuple(groups) for groups in found]


def amount_of(addends: Iterable[Addend]) -> int:
    return sum(each.amount for each in addends)


def total_of(groups: Iterable[Group]) -> int:
    return sum(group.total for group in groups)


def addends_of(groups: Sequence[Group]) -> Iterator[Addend]:
    """The first few by name, and the rest as one."""
    if not groups:
        return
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
