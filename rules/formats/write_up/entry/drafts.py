"""What has been read so far, with the choices that the text left open."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import islice, product
from typing import Any, Generic, TypeVar

from rules.build import Ability, Adder, Modifier
from rules.catalogue import Entry, adder_entry, home_section
from rules.costs.terms import option_or_entry
from rules.formats.write_up.entry.details import Details, Loose
from rules.formats.write_up.entry.vocabulary import parts_by_word
from rules.wording.templates import option_template
from rules.wording.words import key

C = TypeVar("C", Ability, Modifier)
Fields = dict[str, Any]

_MOST_READINGS = 48


@dataclass
class Readings(Generic[C]):
    """Every way to read a text, the likeliest first. Few are ever asked for, so each is made only then."""

    kind: type[C]
    choices: list[list[Fields]]  # a reading takes one way of each, and a later choice overrides an earlier
    adders: list[list[Adder]] = field(default_factory=list)  # and one of each of these

    def __iter__(self) -> Iterator[C]:
        every = ((ways, adders) for ways in product(*self.choices) for adders in product(*self.adders))
        for ways, adders in islice(every, _MOST_READINGS):
            fields: Fields = {"adders": adders}
            for way in ways:
                fields |= way
            yield self.kind(**fields)

    def __getitem__(self, place: int) -> C:
        return next(islice(self, place, None))


@dataclass
class Unsettled(Generic[C]):
    """An ability or a modifier as read. A stated cost or value can then tell which of its readings was meant."""

    entry: Entry
    readings: Readings[C]
    doubts: list[str] = field(default_factory=list)  # why it cannot be priced
    unsure: list[str] = field(default_factory=list)  # the same, unless a stated figure settles it
    remarks: list[str] = field(default_factory=list)
    assumed: list[str] = field(default_factory=list)  # the same, unless a stated figure settles it
    understood: int = 0
    odd: bool = False  # what stands next to the entry's name suggests that something else is meant

    @property
    def is_open(self) -> bool:
        return bool(self.unsure) or any(len(ways) > 1 for ways in self.readings.choices + self.readings.adders)

    def copy(self) -> "Unsettled[C]":
        readings = Readings(self.readings.kind, self.readings.choices[:], self.readings.adders[:])
        messages = self.doubts[:], self.unsure[:], self.remarks[:], self.assumed[:]
        return Unsettled(self.entry, readings, *messages, self.understood, self.odd)

    def change(self, **fields: Any) -> None:
        self.vary([fields])

    def vary(self, ways: Iterable[Fields]) -> None:
        self.readings.choices.append(list(ways))

    def add(self, ways: Iterable[Adder]) -> None:
        """Add one of these."""
        self.readings.adders.append(list(ways))


def new_draft(entry: Entry, **fields: Any) -> Unsettled[Ability]:
    return Unsettled(
        entry, Readings(Ability, [[{"id": "", "section": home_section(entry), "key": entry.key, **fields}]])
    )


def quoted(text: str) -> str:
    return f"“{text[:60]}{'…' * (len(text) > 60)}”"


def _such_as(draft: Unsettled[C], options: Iterable[Entry]) -> str:
    """What would settle a choice."""
    worded = (re.sub(r"\{(e?s)\}", r"\1", option_template(each)).replace("{n}", "8") or each.name for each in options)
    first, *others = dict.fromkeys(map(quoted, worded))
    rest: list[str] = [*others[:2], "the like"] if len(others) > 5 else others
    names = f"{', '.join([first, *rest[:-1]])} or {rest[-1]}" if rest else first
    figure = "its cost in front" if draft.readings.kind is Ability else "its value"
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
    """Give the draft its option and adders, with each way to make a choice that must be made and was not."""
    entry: Entry = details.entry
    option: Entry | None = details.option
    if details.options and not (option or entry.banded or entry.open_options):
        options = sorted(details.options, key=lambda each: each.printed != "")
        option = options[0]
        draft.vary({"option": each.key} for each in options)
        if _matters(entry.options) and (option.printed != "" or entry.describe_option):
            draft.unsure.append(f"it does not say which kind of {entry.name} it is: {_such_as(draft, options)}")
    draft.unsure += [f"{quoted(words)} does not go with its other choices" for words in details.clashes]
    offered = (*(option.adders if option else ()), *entry.adders)
    draft.readings.adders[:0] = [_ways_of(draft, adder_entry(offered, each.key), each) for each in details.adders]
    for part in entry.adders:
        if part.required and details.lacks(part):
            _missing_adder(draft, part, details)


def _matters(options: Iterable[Entry]) -> bool:
    return len({(each.base, each.per_level, each.level_size, each.metres_per_step, each.steps) for each in options}) > 1


def _with_each(adder: Adder, options: Sequence[Entry]) -> list[Adder]:
    return [replace(adder, option=option.key) for option in options]


def _ways_of(draft: Unsettled[C], part: Entry, adder: Adder) -> list[Adder]:
    """An adder may have been named without its option or its cost."""
    if named := part.options_by_key.get(adder.option):
        twins: list[Entry] = [each for each in part.options if each.name == named.name and each is not named]
        return [adder, *_with_each(adder, twins)]
    if adder.base is not None or part.custom:
        return _with_each(adder, part.options[:1]) or [adder]
    if part.options and not (part.adjustable and adder.subject):
        if _matters(part.options):
            draft.unsure.append(f"it does not say which kind of {part.name} it has: {_such_as(draft, part.options)}")
        return _with_each(adder, part.options)
    if not part.adjustable or draft.readings.kind is Modifier:
        return [adder]
    usual = option_or_entry(part, adder).base
    if part.options:
        draft.unsure.append(f"{quoted(adder.subject)} is no listed {part.name}: give the cost of the whole in front")
    else:
        draft.assumed.append(f"{part.name} has no set cost, and was taken at {usual}")
    return [replace(adder, base=None if cost == usual else cost) for cost in whole_range(part)]


def _missing_adder(draft: Unsettled[C], part: Entry, details: Details) -> None:
    options = sorted(part.options, key=lambda option: (option.printed != "", option.base != 0))
    draft.add(_with_each(Adder(key=part.key), options) or [Adder(key=part.key, levels=part.start_levels)])
    if not options and part.start_levels:
        draft.doubts.append(f"it gives no {part.name}")
    if not options or options[0].printed == "":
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
