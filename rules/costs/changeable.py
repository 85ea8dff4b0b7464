"""The figures of a standard entry that a GM can change: just those that its way of pricing reads."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Literal

from rules.build import Ability
from rules.campaign import CampaignRules, ChangedCost, standard_ruleset
from rules.campaign.changed_costs import MAX_CHANGED_COSTS, PartKind, PartPath
from rules.catalogue import Entry, nested
from rules.core.fields import RefusedError
from rules.core.memo import remembered
from rules.costs.base import BEINGS, POINTS_PER_COST, provided

FigureName = Literal["base", "per_level", "start"]
_COSTS: tuple[FigureName, ...] = ("base", "per_level")


@dataclass(frozen=True)
class CostFigure:
    part: PartPath
    name: FigureName
    standard: Fraction
    of: tuple[str, ...] = ()  # the names of its parts
    step: int = 1  # the levels that a `per_level` buys
    unit: str = ""  # what the catalogue calls those levels
    is_value: bool = False  # of a modifier, not a number of points
    own_step: bool = False  # `step` is the campaign's, and `standard` is scaled to it

    def within(self, kind: PartKind, part: Entry) -> "CostFigure":
        return replace(self, part=((kind, part.key), *self.part), of=(part.name, *self.of))


def standard_entry(key: str, *, is_modifier: bool) -> Entry | None:
    catalogue = standard_ruleset()
    return (catalogue.modifiers if is_modifier else catalogue.abilities).get(key)


def _figure(entry: Entry, name: FigureName, unit: str = "") -> CostFigure:
    return CostFigure((), name, Fraction(getattr(entry, name)), step=entry.level_size, unit=unit or entry.levels_name)


def _of_rolls(entry: Entry) -> Iterator[CostFigure]:
    for name in _COSTS:
        listed = {
            "general" if on == "general" else "characteristic": getattr(rate, name) for on, rate in entry.rolls.items()
        }
        if len(set(listed.values())) > 1:
            yield CostFigure(
                (("roll", "general"),), name, listed["general"], ("On no Characteristic",), unit=entry.levels_name
            )
            yield CostFigure((("roll", "characteristic"),), name, listed["characteristic"], ("On a Characteristic",))
        elif standard := next(iter(listed.values())):
            yield CostFigure((), name, standard, unit=entry.levels_name)


def _own(entry: Entry) -> Iterator[CostFigure]:
    """A figure that all its options share is the entry's. One that the player sets is nobody's to change."""
    if entry.pricing in ("area", "doublings"):
        yield replace(_figure(entry, "per_level", "Doublings"), step=1)
        return
    if entry.pricing == "naked-advantage":
        return
    for name in _COSTS:
        if name == "base" and entry.adjustable:
            continue
        if all(getattr(option, name) == getattr(entry, name) for option in entry.options):
            if getattr(entry, name):
                yield _figure(entry, name)
            continue
        for option in entry.options:
            capped = entry.pricing == "charges" and option.base >= 1  # plain Charges are worth at most +1
            if (name == "base" or option.per_level) and not capped:
                yield _figure(option, name, entry.levels_name).within("option", option)


def _of_adders(owner: Entry) -> Iterator[CostFigure]:
    free = provided(owner, Ability(id="", section="powers", key=owner.key)) if owner.pricing == "sense" else ()
    listed: dict[str, Entry] = {}
    for adder in nested(owner.adders):
        listed.setdefault(adder.key, adder)
    for adder in listed.values():
        moves_charges = any(each.steps or each.steps_per_level for each in (adder, *adder.options))
        if not (adder.heading or adder.custom or moves_charges or adder.key in free):
            yield from (figure.within("adder", adder) for figure in _own(adder))


def _of_amounts(entry: Entry) -> Iterator[CostFigure]:
    for amount in entry.amounts:
        part: PartPath = (("amount", amount.key),)
        if amount.per_level:
            yield CostFigure(part, "per_level", amount.per_level, (amount.name,))
        elif entry.pricing in BEINGS and amount.key == "points":
            yield CostFigure(part, "per_level", Fraction(1), step=POINTS_PER_COST, unit="Points")


def _all(entry: Entry) -> Iterator[CostFigure]:
    if entry.kind == "characteristic":
        yield _figure(entry, "start")
    yield from _of_rolls(entry) if entry.rolls else _own(entry)
    yield from _of_amounts(entry)
    yield from _of_adders(entry)
    for option in entry.options:
        yield from (figure.within("option", option) for figure in _of_adders(option))


@remembered
def changeable(entry: Entry) -> tuple[CostFigure, ...]:
    """`entry` is a standard one."""
    if entry.custom or entry.pricing == "heading":
        return ()
    found = [replace(figure, is_value=entry.is_modifier) for figure in _all(entry)]
    for own in entry.modifiers:
        if not (entry.is_modifier or own.multiplies or own.custom):
            found += (replace(figure.within("modifier", own), is_value=True) for figure in _all(own))
    return tuple(found)


def _is_of(cost: ChangedCost, entry: Entry) -> bool:
    return (cost.key, cost.is_modifier) == (entry.key, entry.is_modifier)


def _not_on_offer(entry: Entry, part: PartPath, name: FigureName) -> CostFigure | None:
    """A HERO Designer template can set a flat cost for Flight, or a figure for one of the options that share it."""
    whole = replace(_figure(entry, name), is_value=entry.is_modifier)
    if len(part) != 1:
        return None if part else whole
    [(kind, key)] = part
    if kind == "option" and key in entry.options_by_key:
        return whole.within(kind, entry.options_by_key[key])
    if kind == "roll" and entry.rolls and name != "start":
        of = "On no Characteristic" if key == "general" else "On a Characteristic"
        return replace(whole, part=part, of=(of,), standard=getattr(next(iter(entry.rolls.values())), name))
    return None


def changed_figures(entry: Entry, costs: Iterable[ChangedCost]) -> dict[CostFigure, Fraction]:
    offered = {(each.part, each.name): each for each in changeable(entry)}
    found = {}
    for cost in (each for each in costs if _is_of(each, entry)):
        for name in (*_COSTS, "start"):
            figure = offered.get((cost.part, name)) or _not_on_offer(entry, cost.part, name)
            if figure and name == "per_level" and (step := cost.level_size):
                figure = replace(figure, step=step, own_step=True, standard=figure.standard * step / figure.step)
            if figure and (value := getattr(cost, name)) is not None:
                found[figure] = Fraction(value)
    return found


def with_figures(rules: CampaignRules, entry: Entry, figures: Mapping[CostFigure, Fraction]) -> CampaignRules:
    """With just these figures of the entry changed."""
    by_part: dict[PartPath, ChangedCost] = {}
    for figure, value in figures.items():
        if value != figure.standard or figure.own_step:
            cost = by_part.get(figure.part) or ChangedCost(entry.key, is_modifier=entry.is_modifier, part=figure.part)
            if figure.name == "start":
                by_part[figure.part] = replace(cost, start=int(value))
            elif figure.name == "base":
                by_part[figure.part] = replace(cost, base=value)
            else:
                by_part[figure.part] = replace(
                    cost, per_level=value, level_size=figure.step if figure.own_step else None
                )
    costs = [*(each for each in rules.changed_costs if not _is_of(each, entry)), *by_part.values()]
    if len(costs) > MAX_CHANGED_COSTS:
        raise RefusedError(f"A campaign changes at most {MAX_CHANGED_COSTS:,} costs.")
    return replace(rules, changed_costs=tuple(sorted(costs, key=lambda each: (each.is_modifier, each.key, each.part))))
