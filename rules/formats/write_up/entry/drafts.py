"""What has been read so far, with the choices that the text left open."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import islice
from typing import Any, Generic, TypeVar

from rules import catalogue
from rules.build import Ability, Adder, Modifier
from rules.catalogue import Entry
from rules.costs.terms import figures
from rules.formats.write_up.entry.details import Details, Loose
from rules.formats.write_up.entry.vocabulary import parts_by_word
from rules.wording.templates import option_template
from rules.wording.words import key

C = TypeVar("C", Ability, Modifier)

MOST_READINGS = 48


@dataclass
class Unsettled(Generic[C]):
    """Every way to read a text, the likeliest first. A stated cost or value can then tell which was meant."""

    entry: Entry
    readings: list[C]
    doubts: list[str] = field(default_factory=list)  # why it cannot be priced
    unsure: list[str] = field(default_factory=list)  # the same, unless a stated figure settles it
    assumed: list[str] = field(default_factory=list)  # worth a remark, unless a stated figure settles it
    remarks: list[str] = field(default_factory=list)
    understood: int = 0

    def copy(self) -> "Unsettled[C]":
        return Unsettled(
            self.entry,
            self.readings[:],
            self.doubts[:],
            self.unsure[:],
            self.assumed[:],
            self.remarks[:],
            self.understood,
        )

    def change(self, **fields: Any) -> None:
        self.readings = [replace(reading, **fields) for reading in self.readings]

    def vary(self, changes: Iterable[dict[str, Any]]) -> None:
        changes = list(changes)
        self.branch(lambda reading: (replace(reading, **change) for change in changes))

    def add(self, adders: Iterable[Adder]) -> None:
        """Add one of these."""
        adders = list(adders)
        self.branch(lambda reading: (replace(reading, adders=(*reading.adders, adder)) for adder in adders))

    def branch(self, ways: Callable[[C], Iterable[C]]) -> None:
        self.readings = list(islice((way for reading in self.readings for way in ways(reading)), MOST_READINGS))

    def settle(self, fits: Callable[[C], bool]) -> bool:
        fitting = filter(fits, self.readings)
        found = next(fitting, None)
        if found:
            if self.unsure and isinstance(found, Ability) and next(fitting, None):
                self.remarks.append("Its cost fits more than one choice, so check the one taken")
            self.readings, self.unsure, self.assumed = [found], [], []
        return bool(found)


def quoted(text: str) -> str:
    return f"“{text[:60]}{'…' * (len(text) > 60)}”"


def _such_as(draft: Unsettled[C], options: Iterable[Entry]) -> str:
    """What would settle a choice."""
    worded = (re.sub(r"\{(e?s)\}", r"\1", option_template(each)).replace("{n}", "8") or each.name for each in options)
    first, *others = dict.fromkeys(map(quoted, worded))
    rest: list[str] = [*others[:2], "the like"] if len(others) > 5 else others
    names = f"{', '.join([first, *rest[:-1]])} or {rest[-1]}" if rest else first
    figure = "its cost in front" if isinstance(draft.readings[0], Ability) else "its value"
    return f"add {names} in brackets, or give {figure}"


def suspect_near_miss(draft: Unsettled[C], details: Details, loose: Loose, *, required: bool = False) -> None:
    """Words that were let pass as text may be another wording of a choice that moves the cost."""
    for part in (part for word in key(details.said(loose)) for part in parts_by_word(details.entry).get(word, ())):
        if details.lacks(part) and (part.required or not required):
            draft.unsure.append(f"{quoted(loose.text)} may mean {part.name}: {_such_as(draft, part.options or [part])}")
            return


def whole_range(entry: Entry) -> list[Fraction]:
    """The costs that a player may set on an adjustable entry, its usual one first."""
    least, most = int(entry.least or 1), int(entry.most or 20)
    return [entry.base, *(Fraction(cost) for cost in range(least, min(most, 20) + 1) if cost != entry.base)]


def open_choices(draft: Unsettled[C], details: Details) -> None:
    """Branch on each choice that must be made and was not."""
    entry = details.entry
    if entry.options and not entry.banded and not details.option and not entry.open_options:
        options = sorted(entry.options, key=lambda option: option.printed != "")
        draft.vary({"option": option.key} for option in options)
        if _matters(options) and (options[0].printed != "" or entry.describe_option):
            draft.unsure.append(f"it does not say which kind of {entry.name} it is: {_such_as(draft, options)}")
    draft.unsure += [f"{quoted(words)} does not go with its other choices" for words in details.clashes]
    _drop_unoffered(draft)
    for reading in draft.readings[:1]:
        for adder in reading.adders:
            _open_adder(draft, catalogue.adder_entry(catalogue.adders_of(entry, reading), adder.key), adder)
    for part in entry.adders:
        if part.required and details.lacks(part):
            _missing_adder(draft, part, details)


def _drop_unoffered(draft: Unsettled[C]) -> None:
    """Some adders come only with certain options."""

    def offered(reading: C) -> tuple[Adder, ...]:
        on_offer = catalogue.adders_of(draft.entry, reading)
        return tuple(adder for adder in reading.adders if catalogue.adder_entry(on_offer, adder.key).key == adder.key)

    possible = [reading for reading in draft.readings if offered(reading) == reading.adders]
    if not possible:
        draft.unsure.append(f"it has an adder that this kind of {draft.entry.name} does not take")
    draft.readings = possible or [replace(reading, adders=offered(reading)) for reading in draft.readings]


def _matters(options: Iterable[Entry]) -> bool:
    return len({(each.base, each.per_level, each.level_size, each.metres_per_step, each.steps) for each in options}) > 1


def _open_adder(draft: Unsettled[C], part: Entry, adder: Adder) -> None:
    named = part.options_by_key.get(adder.option)
    twins: list[Entry] = [each for each in part.options if named and each.name == named.name]
    if len(twins) > 1:
        ways = [adder, *(replace(adder, option=each.key) for each in twins)]
    elif adder.base is not None or adder.option or part.custom:
        ways = [adder] if adder.option or not part.options else [replace(adder, option=part.options[0].key)]
    elif part.options and not (part.adjustable and adder.subject):
        ways = [replace(adder, option=option.key) for option in part.options]
        if _matters(part.options):
            draft.unsure.append(f"it does not say which kind of {part.name} it has: {_such_as(draft, part.options)}")
    elif part.adjustable and isinstance(draft.readings[0], Ability):
        usual = figures(part, adder).base
        ways = [replace(adder, base=None if cost == usual else cost) for cost in whole_range(part)]
        if part.options:
            draft.unsure.append(
                f"{quoted(adder.subject)} is no listed {part.name}: give the cost of the whole in front"
            )
        else:
            draft.assumed.append(f"{part.name} has no set cost, and was taken at {usual}")
    else:
        return
    draft.branch(
        lambda reading: (
            replace(reading, adders=tuple(way if each is adder else each for each in reading.adders)) for way in ways
        )
    )


def _missing_adder(draft: Unsettled[C], part: Entry, details: Details) -> None:
    options = sorted(part.options, key=lambda option: (option.printed != "", option.base != 0))
    if not options:
        if part.start_levels:
            draft.doubts.append(f"it gives no {part.name}")
        draft.add([Adder(key=part.key, levels=part.start_levels)])
        return
    draft.add(Adder(key=part.key, option=option.key) for option in options)
    if options[0].printed == "":
        return
    # The books leave out a choice that adds nothing to a Complication or a modifier, but not one that is misspelt.
    among = any(loose.bracketed and details.source[loose.start - 1] in ",;" for loose in details.loose)
    misspelt = among and draft.entry.kind == "complication" and draft.entry.subject
    if options[0].base or draft.entry.kind == "perk" or misspelt:
        draft.unsure.append(f"it makes no choice of {quoted(part.name)}: {_such_as(draft, part.options)}")
    else:
        for loose in details.loose:
            suspect_near_miss(draft, details, loose, required=True)
        draft.assumed.append(f"It makes no choice of {quoted(part.name)}, so {quoted(options[0].name)} was taken")
