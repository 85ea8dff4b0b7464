"""The phrases that the reader knows, all drawn from the catalogue: names, and what can be said of each entry."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import partial
from itertools import pairwise
from typing import Generic, Literal, TypeVar

from rules.catalogue import Catalogue, Entry, adder_entry, nested
from rules.catalogue.tables import tables
from rules.core.memo import remembered
from rules.wording.templates import SLOT, adder_template, spellings, template
from rules.wording.words import Token, key
from rules.wording.write_ups import COVERS_BASE

T = TypeVar("T")

_ANY = "987654"  # a number that no phrase holds, standing in for any
_SIGNS = ("+", "-", "+/-")
_RANGE = re.compile(r"\[?(\d+)-(\d+)\]?(.*)")
_EVERYDAY = key("character does from must only other point power roll than that time very when")


@dataclass(frozen=True)
class PhraseMatch(Generic[T]):
    end: int
    meanings: list[T]
    numbers: tuple[Fraction, ...]


@dataclass
class Phrases(Generic[T]):
    """A tree of phrases by their words, in which `{n}` stands for any number."""

    following: "dict[str, Phrases[T]]" = field(default_factory=dict)
    meanings: list[T] = field(default_factory=list)

    def add(self, text: str, meaning: T, *, signs: bool = True) -> None:
        node = self
        words = [word for word in key(SLOT.sub(_ANY, text)) if signs or word not in _SIGNS]
        for word in words:
            node = node.following.setdefault(word, Phrases())
        if words:
            node.meanings.append(meaning)

    def at(self, tokens: Sequence[Token], start: int) -> list[PhraseMatch[T]]:
        """The phrases that begin here, longest first."""
        hits: list[PhraseMatch[T]] = []
        paths: list[tuple[Phrases[T], tuple[Fraction, ...]]] = [(self, ())]
        for place in range(start, len(tokens)):
            token, before, paths = tokens[place], paths, []
            for node, numbers in before:
                if token.word in node.following and token.word != _ANY:
                    paths.append((node.following[token.word], numbers))
                if token.number is not None and _ANY in node.following:
                    paths.append((node.following[_ANY], (*numbers, token.number)))
            if not paths:
                break
            hits[:0] = [PhraseMatch(place + 1, node.meanings, numbers) for node, numbers in paths if node.meanings]
        return hits


@dataclass(frozen=True)
class Name:
    entry: Entry
    implied: str = ""  # what the name says beyond which entry it is


@dataclass(frozen=True)
class Meaning:
    role: Literal["option", "size", "adder", "multiplier", "switch", "cost", "adder-cost", "filler"]
    part: Entry | None = None  # the adder or the multiplying modifier
    option: Entry | None = None
    sign: int = 1
    slots: tuple[str, ...] = ()  # what its numbers are: `n`, or the key of an amount
    between: tuple[int, int] | None = None  # an option that covers a range of numbers
    fields: dict[str, object] = field(default_factory=dict)  # of the ability, that a switch sets
    only_with: tuple[Entry, ...] = ()  # the options that offer the adder, unless all do


def _names(entries: Iterable[Entry]) -> Phrases[Name]:
    names: Phrases[Name] = Phrases()
    entries = tuple(entries)
    for entry in entries:
        for spelling in spellings(entry):
            names.add(spelling, Name(entry, entry.implies.get(spelling, "")))
    for entry in entries:
        if template(entry).startswith("{option}") and "{name}" not in template(entry):
            for option in entry.options:
                for spelling in spellings(option) if option.printed != "" else ():
                    names.add(spelling, Name(entry, spelling))
    return names


@remembered
def ability_names(catalogue: Catalogue) -> Phrases[Name]:
    return _names(catalogue.named.values())


@remembered
def modifier_names(catalogue: Catalogue) -> Phrases[Name]:
    return _names(catalogue.modifiers.values())


@remembered
def own_modifier_names(entry: Entry) -> Phrases[Name]:
    return _names(modifier for modifier in entry.modifiers if not modifier.multiplies)


def _all_spellings(catalogue: Catalogue) -> Iterator[list[str]]:
    entries = [*catalogue.abilities.values(), *catalogue.modifiers.values()]
    while entries:
        entry = entries.pop()
        entries += [*entry.options, *entry.adders, *entry.modifiers]
        yield from (re.findall(r"[a-z]+", spelling.lower()) for spelling in spellings(entry))


@remembered
def known_words(catalogue: Catalogue) -> frozenset[str]:
    """Every word of the catalogue, to tell a word broken at the end of a line from a hyphenated one."""
    return frozenset(word for words in _all_spellings(catalogue) for word in words)


@remembered
def known_pairs(catalogue: Catalogue) -> frozenset[tuple[str, str]]:
    """Every two words that follow each other in the catalogue, to tell a name broken over two lines."""
    return frozenset(pair for words in _all_spellings(catalogue) for pair in pairwise(words))


def _wordings(entry: Entry, siblings: Iterable[Entry] = ()) -> list[str]:
    """Its spellings, also without their brackets where that is still plain, and a Sense Group without `Group`."""
    taken = {each.name.partition(" (")[0] for each in siblings if each.key != entry.key}
    found = [re.sub(r"[<>](?! )|\{e?s\}", "", text).replace("{name}", entry.name) for text in spellings(entry)]
    halves = [text.partition(" (") for text in found]
    found += [short for short, _, rest in halves if "{" not in rest and short not in taken]
    found += [text.removesuffix(" Group") for text in found if entry.hdc.endswith("GROUP")]
    return [text.replace("->", "to") for text in dict.fromkeys(found) if "{subject}" not in text]


def _option_phrases(option: Entry, owner: Entry) -> Iterator[tuple[str, tuple[int, int] | None]]:
    yield from ((text, None) for text in _wordings(option, owner.options))
    if "->" in option.name:
        yield option.name, None
    if covers := _RANGE.fullmatch(option.name):
        yield "{count}" + covers[3], (int(covers[1]), int(covers[2]))


def _part_phrases(part: Entry, owner: Entry, adders: list[Entry]) -> Iterator[tuple[str, Meaning]]:
    """For an adder, or a modifier that multiplies the cost."""
    offering = tuple(option for option in owner.options if not adder_entry(option.adders, part.key).custom)
    only_with = offering if adder_entry(owner.adders, part.key).custom else ()
    means = partial(Meaning, "multiplier" if part.multiplies else "adder", part, only_with=only_with)
    forms = [*_wordings(part, adders), adder_template(part).replace("{name}", part.name)]
    if part.takes_levels:
        forms += [f"{part.name} {size}" for size in ("{n}", "x{n}", "+{n}", "-{n}")]
    for form in (form for form in forms if "{subject}" not in form):
        if "{option}" not in form:
            yield form, means()
        for option in part.options:
            for text, between in _option_phrases(option, part):
                whole = form.replace("{option}", text) if "{option}" in form else f"{form} {text}"
                yield whole, means(option, between=between)
    for option in part.options if not part.takes_levels else ():
        if part.required or sum(each.name == option.name for adder in adders for each in adder.options) == 1:
            yield from ((text, means(option)) for text in _wordings(option))


def _units(entry: Entry) -> list[str]:
    unit = entry.levels_name.lower()
    if entry.roll and entry.roll != "reputation":
        return ["{+n}", "{+n} to roll", f"{{+n}} to {entry.name} roll"]
    if unit == "dice":
        return []
    if entry.scale or entry.printed_step != 1:
        return ["x{n}"] * bool(entry.scale)
    units = ["{n}", "x{n}", "{+n}", "{n} levels", f"{{n}} {unit}", f"+{{n}} {unit}"]
    units += ["{n}m", "{+n}m"] * ("metre" in unit)
    return units + ["{n} points", "+{n} points"] * ("point" in unit or entry.per_level == entry.level_size)


def _size_phrases(entry: Entry) -> Iterator[tuple[str, Meaning]]:
    """What the entry's own template says, piece by piece, and the usual ways to give a size."""
    numbers = {"n", "+n", *(amount.key for amount in entry.amounts if amount.key != "roll")}
    form = SLOT.sub(lambda m: m[0] if m[1] in numbers else "" if m[1] in ("s", "es") else ",", template(entry))
    pieces = re.split(r"[(),;:/<>]", form)
    if entry.takes_levels:
        pieces += _units(entry)
    pieces += [f"{{{amount.key}}} {amount.name}" for amount in entry.amounts if amount.key in numbers]
    pieces += [piece.replace("up to ", "") for piece in pieces if "up to " in piece]
    for piece in pieces:
        if "{+n}" in piece:
            yield piece.replace("{+n}", "+{n}"), Meaning("size")
            yield piece.replace("{+n}", "-{n}"), Meaning("size", sign=-1)
        else:
            yield piece, Meaning("size" if "{" in piece else "filler")


def _switch_phrases(entry: Entry, characteristics: tuple[str, ...]) -> Iterator[tuple[str, Meaning]]:
    def switch(*texts: str, **fields: object) -> list[tuple[str, Meaning]]:
        return [(text, Meaning("switch", fields=fields)) for text in texts]

    if entry.kind == "skill":
        yield from switch("Everyman", "Everyman Skill", training="everyman")
        yield from switch("Familiarity", "Fam", training="familiarity")
        yield from switch("Proficiency", training="proficiency")
    if entry.pricing == "language":
        yield from switch("native", "native tongue", "native language", native=True)
    if entry.rolls:
        yield from switch("no Characteristic", characteristic="general")
        for name in characteristics:
            yield from switch(f"{name}-based", f"{name} Roll", characteristic=name)
            if entry.house and name in entry.rolls:
                yield from switch(name, characteristic="")
    if entry.sense_group:
        for group in tables().sense_groups:
            yield from switch(group.name, sense_group=group.key)
        yield from switch("no Sense Group", sense_group="unusual")
    if entry.kind == "characteristic":
        yield from switch(COVERS_BASE, covers_base=True)
    if entry.custom:
        yield from switch("costs END", uses_end=True)


def _cost_phrases() -> Iterator[tuple[str, Meaning]]:
    for cost, per in (("{base}", ""), ("{per_level}", " per {level_size}")):
        yield f"cost {cost}{per}", Meaning("cost")
        yield f"cost -{cost}{per}", Meaning("cost", sign=-1)
        yield f"+{cost} points{per}", Meaning("adder-cost")
        yield f"-{cost} points{per}", Meaning("adder-cost", sign=-1)


def _parts(entry: Entry) -> list[Entry]:
    """Its adders, and the modifiers that multiply its cost."""
    offered = [*entry.adders, *(adder for option in entry.options for adder in option.adders)]
    adders = [adder for adder in nested(offered) if not adder.heading]
    return adders + [inner for inner in entry.modifiers if inner.multiplies]


@remembered
def parts_by_word(entry: Entry) -> dict[str, list[Entry]]:
    """The adders and multipliers that move the cost, by each telling word of their names."""
    found: dict[str, list[Entry]] = {}
    for part in _parts(entry):
        ways = (part, *part.options)
        if any(way.base or way.per_level or way.steps or way.steps_per_level for way in ways):
            words = {word for way in ways for text in spellings(way) for word in key(SLOT.sub("", text))}
            for word in words - {*key(entry.name), *key(template(entry)), *_EVERYDAY}:
                found.setdefault(word, []).extend([part] * (len(word) > 3 and word.isalpha()))
    return found


def phrases_of(entry: Entry, catalogue: Catalogue) -> Phrases[Meaning]:
    """All that can be said of an ability or a modifier. Of a phrase's meanings, the first that fits holds."""
    return _phrases_of(entry, tuple(catalogue.characteristics))


@remembered
def _phrases_of(entry: Entry, characteristics: tuple[str, ...]) -> Phrases[Meaning]:
    found: list[tuple[str, Meaning]] = []
    if not entry.is_modifier and entry.kind != "part":
        found += [*_cost_phrases(), *_switch_phrases(entry, characteristics)]
    for option in entry.options if not entry.banded else ():
        for text, between in _option_phrases(option, entry):
            found.append((text, Meaning("option", option=option, between=between)))
    parts = _parts(entry)
    for part in sorted(parts, key=lambda part: not part.required):
        found += _part_phrases(part, entry, parts)
    found += _size_phrases(entry)
    found += [(text, Meaning("filler")) for text in ("Group", "Sense Group", "each", entry.name)]
    found += [("vs.", Meaning("filler"))] * ("{senses}" in template(entry))

    found = [(text, replace(meaning, slots=tuple(SLOT.findall(text)))) for text, meaning in found]
    phrases: Phrases[Meaning] = Phrases()
    for text, meaning in found:
        phrases.add(text, meaning)
    for text, meaning in found:
        if meaning.role in ("adder", "size") and meaning.sign > 0 and not (entry.roll and meaning.role == "size"):
            phrases.add(text, meaning, signs=False)
    return phrases
