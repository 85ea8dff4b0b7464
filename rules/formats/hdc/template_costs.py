"""A template's figures for a standard entry as changed costs, and changed costs as a template's figures."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from fractions import Fraction
from typing import Any
from xml.etree.ElementTree import Element, SubElement

from rules.campaign import ChangedCost
from rules.campaign.changed_costs import PartKind, PartPath, at_cost
from rules.catalogue import Entry, nested
from rules.core.fields import MAX_LEVELS, RefusedError
from rules.costs.base import BEINGS, POINTS_PER_COST
from rules.costs.changeable import changeable
from rules.formats.hdc.source import SourceElement, number_text
from rules.formats.hdc.template import id_of, name_of

_TAGS: dict[PartKind, str] = {"option": "OPTION", "adder": "ADDER", "modifier": "MODIFIER"}
_POINTS: PartPath = (("amount", "points"),)
# HERO Designer works these out in its own code, so the template's figures are not their costs.
_NOT_BY_FIGURES = ("area", "doublings", "heading", "naked-advantage", "reputation")


def cost_in(source: SourceElement, name: str) -> Fraction | None:
    number = source.number(name)
    if number is not None and abs(number) > MAX_LEVELS:
        raise RefusedError(f"its {name} is past the limit of {MAX_LEVELS:,}")
    return number


def rate_in(source: SourceElement, usual: tuple[Fraction, int]) -> tuple[Fraction, int]:
    """The cost of a step, and the levels in one. A figure that is not stated stays as usual; -1 states none."""
    cost, size = cost_in(source, "LVLCOST"), cost_in(source, "LVLVAL")
    if (size is not None and size <= 0) or (size is None and cost == -1):
        return usual
    cost, size = usual[0] if cost is None else cost, size or Fraction(usual[1])
    return (cost, int(size)) if size.denominator == 1 else (cost / size, 1)


def start_in(source: SourceElement, usual: int) -> int:
    start = source.whole("BASE", usual)
    if start < 0:
        raise RefusedError("it starts below 0")
    return start


def roll_choices(definition: Element) -> dict[str, SourceElement]:
    """A Skill's figures, by the Characteristic that it may roll on."""
    items = definition.findall("CHARACTERISTIC_CHOICE/ITEM")
    return {each.get("CHARACTERISTIC", "general").strip().lower(): SourceElement(each) for each in items}


def _parts(entry: Entry, kind: PartKind) -> Iterable[Entry]:
    return {"option": entry.options, "adder": nested(entry.adders), "modifier": entry.modifiers}[kind]


def _stated_parts(definition: Element, tag: str) -> Iterator[Element]:
    for each in definition.findall(tag):
        yield each
        if tag == "ADDER":
            yield from _stated_parts(each, tag)


def _is_overruled(source: SourceElement, name: str) -> bool:
    """Whether every option states another figure in place of the entry's."""
    options = [SourceElement(each).number(name) for each in source.element.findall("OPTION")]
    return len(options) > 1 and None not in options and source.number(name) not in options


class CostReader:
    """Reads the definition of one standard entry."""

    def __init__(self, entry: Entry, definition: Element) -> None:
        self._entry = entry
        self._offered = {(each.part, each.name) for each in changeable(entry)}
        self.costs: list[ChangedCost] = []
        self.left: list[str] = []  # what it states that cannot be taken
        if entry.custom or entry.pricing == "heading":
            return
        if entry.rolls:
            self._read_rolls(definition)
        self._read(entry, definition, ())

    def _can_change(self, part: Entry, path: PartPath, name: str) -> bool:
        if (path, name) in self._offered:
            return True
        if len(path) == 1 and path[0][0] == "option":
            return ((), name) in self._offered
        return not path and not part.options and not part.amounts and part.pricing in ("standard", "characteristic")

    def _add(self, path: PartPath, **figures: Any) -> ChangedCost:
        cost = ChangedCost(self._entry.key, is_modifier=self._entry.is_modifier, part=path, **figures)
        if figures:
            self.costs.append(cost)
        return cost

    def _differing(self, part: Entry, source: SourceElement) -> Iterator[tuple[str, dict[str, Any]]]:
        if part.kind == "characteristic" and (start := start_in(source, part.start)) != part.start:
            yield "start", {"start": start}
        if part.rolls or part.pricing in _NOT_BY_FIGURES or part.heading or part.steps or part.steps_per_level:
            return
        base = cost_in(source, "BASECOST")
        if base not in (None, part.base) and not part.adjustable and not _is_overruled(source, "BASECOST"):
            yield "base", {"base": base}
        if part.pricing in BEINGS:
            per_level, size = rate_in(source, (Fraction(1), POINTS_PER_COST))
            if per_level and per_level / size != Fraction(1, POINTS_PER_COST):
                self._add(_POINTS, per_level=per_level * POINTS_PER_COST / size)
            return
        per_level, size = rate_in(source, (part.per_level, part.level_size))
        # HERO Designer's 3 for 2 is 1½ a level here, where a half step is sold too.
        same = (per_level, size) == (part.per_level, part.level_size) or (
            per_level / size == part.per_level / part.level_size and (not per_level or part.per_level.denominator > 1)
        )
        if not same and not _is_overruled(source, "LVLCOST"):
            yield "per_level", {"per_level": per_level, "level_size": None if size == part.level_size else size}

    def _read(self, part: Entry, definition: Element, path: PartPath, *, within_adder: bool = False) -> None:
        figures: dict[str, Any] = {}
        for name, stated in self._differing(part, SourceElement(definition)):
            if self._can_change(part, path, name):
                figures |= stated
            elif path or not part.options:
                self.left.append(f"the cost of {part.name}" if path else "its cost")
        if figures:
            part = at_cost(part, replace(self._add(path, **figures), part=()))
        for kind, tag in _TAGS.items():
            if kind == "adder" and within_adder:
                continue  # a group's adders are read as the entry's own
            known = {each.hdc.upper(): each for each in reversed(list(_parts(part, kind)))}
            for xmlid, stated_part in {id_of(each): each for each in _stated_parts(definition, tag)}.items():
                if own := known.get(xmlid):
                    self._read(own, stated_part, (*path, (kind, own.key)), within_adder=kind == "adder")
                else:
                    self.left.append(f"the new {kind} {name_of(stated_part)}")

    def _read_rolls(self, definition: Element) -> None:
        choices, rolls = roll_choices(definition), self._entry.rolls
        if len(rolls) == 1 and (new := [on.upper() for on in choices if on not in rolls]):
            self.left.append(f"its roll on {' or '.join(new)[:60]}")
        stated = {on == "general": each for on, each in reversed(choices.items())} or {False: SourceElement(definition)}
        usual = {on == "general": rate for on, rate in rolls.items()}
        by_part: dict[PartPath, dict[str, Fraction]] = {}
        for name, attribute in (("base", "BASECOST"), ("per_level", "LVLCOST")):
            figures = {}
            for general, rate in usual.items():
                source = stated.get(general) or (next(iter(stated.values())) if len(usual) == 1 else None)
                figure = cost_in(source, attribute) if source else None
                standard = getattr(rate, name)
                if figure is not None and figure >= 0 and standard not in (0, figure):
                    figures[general] = figure
            if ((), name) in self._offered and len(figures) == len(usual) and len(set(figures.values())) == 1:
                by_part.setdefault((), {})[name] = figures.popitem()[1]
                continue
            for general, figure in figures.items():
                by_part.setdefault((("roll", "general" if general else "characteristic"),), {})[name] = figure
        for path, changed in by_part.items():
            self._add(path, **changed)


def has_no_figure(entry: Entry, path: PartPath) -> bool:
    """Whether a template has no way to state the cost of this part of a standard entry."""
    if not path:
        return entry.pricing in _NOT_BY_FIGURES
    (kind, key), rest = path[0], path[1:]
    if kind in ("amount", "roll"):
        return kind == "amount" and entry.pricing not in BEINGS
    part = next((each for each in _parts(entry, kind) if each.key == key), None)
    return part is None or not part.hdc or has_no_figure(part, rest)


def state_rolls(definition: Element, entry: Entry) -> None:
    choice = SubElement(definition, "CHARACTERISTIC_CHOICE")
    for on, rate in entry.rolls.items():
        figures = {"BASECOST": number_text(rate.base), "LVLCOST": number_text(rate.per_level), "LVLVAL": "1"}
        SubElement(choice, "ITEM", {"CHARACTERISTIC": on.upper(), **figures})


def _points_rate(entry: Entry) -> Fraction:
    return next(amount.per_level for amount in entry.amounts if amount.key == "points") or Fraction(1)


def write_changed_figures(definition: Element, had: Entry, wanted: Entry) -> bool:
    """Adds to the definition each figure in which the two differ, and says whether there was any."""
    before = len(definition.attrib), len(definition)
    if had.start != wanted.start:
        definition.set("BASE", str(wanted.start))
    if had.rolls != wanted.rolls:
        state_rolls(definition, wanted)
    if had.base != wanted.base and not wanted.rolls:
        definition.set("BASECOST", number_text(wanted.base))
    if (had.per_level, had.level_size) != (wanted.per_level, wanted.level_size) and not wanted.rolls:
        definition.attrib |= {"LVLCOST": number_text(wanted.per_level), "LVLVAL": str(wanted.level_size)}
    if wanted.pricing in BEINGS and _points_rate(had) != _points_rate(wanted):
        definition.attrib |= {"LVLCOST": number_text(_points_rate(wanted)), "LVLVAL": str(POINTS_PER_COST)}
    for kind, tag in _TAGS.items():
        for old, new in zip(getattr(had, f"{kind}s"), getattr(wanted, f"{kind}s"), strict=True):
            part = Element(tag, XMLID=new.hdc)
            if new.hdc and write_changed_figures(part, old, new):
                definition.append(part)
    return (len(definition.attrib), len(definition)) != before
