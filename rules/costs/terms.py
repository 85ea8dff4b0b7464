"""The sum that every cost and modifier value starts from: flat figure, levels and adders."""

from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction

from rules import catalogue
from rules.build import Adder, Choice, bought
from rules.catalogue import Entry
from rules.core.numbers import plain
from rules.core.rounding import doublings, increments
from rules.costs.working import Term, flat, total

_NOTHING = Term(0, "")


def option_or_entry(entry: Entry, choice: Choice) -> Entry:
    return catalogue.option_of(entry, choice) or entry


def flat_figure(entry: Entry, choice: Choice) -> Fraction:
    return option_or_entry(entry, choice).base if choice.base is None else choice.base


def rate(entry: Entry, choice: Choice) -> tuple[Fraction, int]:
    """The cost of an increment, and the levels in one."""
    listed = option_or_entry(entry, choice)
    return listed.per_level if choice.per_level is None else choice.per_level, choice.level_size or listed.level_size


def levels_term(levels: int, per_level: Fraction, size: int = 1) -> Term:
    steps = increments(levels, size)
    if not levels or not per_level:
        return _NOTHING
    if size == 1:
        return flat(per_level) if levels == 1 else Term(steps * per_level, f"{levels} × {plain(per_level)}")
    how = f"{levels} bought" if levels > 0 else f"{-levels} sold back"
    return Term(steps * per_level, f"{steps} × {plain(per_level)} ({how} in steps of {size})")


def own_terms(entry: Entry, choice: Choice) -> list[Term]:
    base = flat_figure(entry, choice)
    if entry.pricing == "doublings":
        return [levels_term(doublings(choice.levels, entry.metres_per_step), entry.per_level)]
    return [flat(base) if base else _NOTHING, levels_term(choice.levels, *rate(entry, choice))]


def adder_name(entry: Entry, adder: Adder) -> str:
    option = catalogue.option_of(entry, adder)
    return adder.label or (f"{entry.name} ({option.name})" if option else entry.name)


def adder_cost(entry: Entry, adder: Adder) -> Fraction:
    if not adder.folder and (entry.adders or not adder.adders):
        return total(own_terms(entry, adder))  # a whole group covers whatever is in it
    inside = total(adder_terms(catalogue.adders_of(entry, adder), adder.adders))
    if not adder.folder:
        return total(own_terms(entry, adder)) + inside
    whole_group = flat_figure(entry, adder)
    return min(inside, whole_group) if whole_group > 0 else inside


def adder_terms(offered: tuple[Entry, ...], adders: Iterable[Adder]) -> list[Term]:
    terms = []
    for adder in adders:
        entry = catalogue.adder_entry(offered, adder.key)
        if cost := adder_cost(entry, adder):
            terms.append(flat(cost, _contents(entry, adder) if adder.folder else adder_name(entry, adder)))
    return terms


def _contents(group: Entry, folder: Adder) -> str:
    return ", ".join(adder_name(catalogue.adder_entry(group.adders, each.key), each) for each in bought([folder]))


def filed(offered: tuple[Entry, ...], adders: tuple[Adder, ...]) -> tuple[Adder, ...]:
    """The adders with each loose item put under its group, so that the group's price caps them."""
    kinds = {kind.key: kind for kind in offered}
    groups = {item.key: group for group in reversed(offered) for item in catalogue.nested(group.adders)}
    placed = [adder for adder in adders if adder.key in kinds or adder.key not in groups]
    for item in (adder for adder in adders if adder.key in groups and adder.key not in kinds):
        group = groups[item.key]
        if not any(adder.key == group.key for adder in placed):
            placed.append(Adder(key=group.key, folder=True))
        at = next(index for index, adder in enumerate(placed) if adder.key == group.key)
        placed[at] = replace(placed[at], adders=filed(group.adders, (*placed[at].adders, item)))
    return tuple(placed)


def standard_terms(entry: Entry, choice: Choice) -> list[Term]:
    if not choice.adders:
        return own_terms(entry, choice)
    return own_terms(entry, choice) + adder_terms(catalogue.adders_of(entry, choice), choice.adders)
