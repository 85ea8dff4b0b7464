"""Reads what is said of one entry: its option, size and adders. What is left over is for the caller to place."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any

from rules.build import Adder, Modifier
from rules.catalogue import Catalogue, Entry
from rules.core.fields import MAX_ADDERS, MAX_LEVELS
from rules.formats.write_up.entry.vocabulary import Meaning, PhraseMatch, phrases_of
from rules.wording.templates import levels_for
from rules.wording.words import GAP, Token, tidy, tokens


@dataclass(frozen=True)
class Loose:
    """Words that name no choice."""

    text: str
    start: int
    end: int
    bracketed: bool
    after: str  # the punctuation before it


@dataclass
class Details:
    entry: Entry
    source: str
    catalogue: Catalogue
    options: Sequence[Entry]  # those that are still possible, as some adders come only with certain options
    option: Entry | None = None
    levels: int | None = None
    amounts: dict[str, int] = field(default_factory=dict)
    adders: list[Adder] = field(default_factory=list)
    multipliers: list[Modifier] = field(default_factory=list)
    fields: dict[str, Any] = field(default_factory=dict)
    loose: list[Loose] = field(default_factory=list)
    clashes: list[str] = field(default_factory=list)  # words that make a choice twice: `physical and energy`
    understood: int = 0  # how many words were
    sized_at: int = -1  # where the size was given
    _last_adder: Entry | None = None  # until something else is said

    def choice(self) -> dict[str, Any]:
        """The fields that every kind of choice has, but for its adders."""
        return {
            "key": self.entry.key,
            "option": self.option.key if self.option else "",
            "levels": self.entry.start_levels if self.levels is None else self.levels,
            "modifiers": tuple(self.multipliers),
        }

    def said(self, loose: Loose) -> str:
        """The words as they stand, but for any in quotation marks, which are only ever text."""
        return re.sub(r"“[^“”]*”", "", self.source[loose.start : loose.end]).strip()

    def lacks(self, part: Entry) -> bool:
        return all(each.key != part.key for each in (*self.adders, *self.multipliers))

    def take(self, hit: PhraseMatch[Meaning], at: int) -> bool:
        """Make the choice that a phrase stands for."""
        if any(number > 10**66 for number in hit.numbers):
            return False
        if any(self._take(meaning, hit.numbers, at) for meaning in hit.meanings):
            return True
        return any(self._repeats(meaning) for meaning in hit.meanings)

    def _repeats(self, meaning: Meaning) -> bool:
        if meaning.role == "option":
            return meaning.option is self.option and not meaning.slots
        option = meaning.option.key if meaning.option else ""
        same = (each for each in self.adders if meaning.part and each.key == meaning.part.key)
        return not meaning.slots and any(option in ("", each.option) for each in same)

    def _take(self, meaning: Meaning, numbers: tuple[Fraction, ...], at: int) -> bool:
        given = dict(zip(meaning.slots, numbers, strict=False))
        if meaning.between and not meaning.between[0] <= given["count"] <= meaning.between[1]:
            return False
        if meaning.part:
            return self._part(meaning, meaning.part, given)
        if meaning.option and (self.option or meaning.option not in self.options):
            return False
        if meaning.role in ("cost", "adder-cost"):
            return self.source[:at].rstrip()[-1:] in "(;," and self._cost(meaning, given, at)
        if not self._sizes({slot: number * meaning.sign for slot, number in given.items() if slot != "count"}, at):
            return False
        if meaning.option:
            self.option, self.options = meaning.option, [meaning.option]
        if meaning.role != "filler":
            self._last_adder = None
        self.fields |= meaning.fields
        return True

    def _sizes(self, given: dict[str, Fraction], at: int) -> bool:
        amounts = {
            amount.key: -(-given[amount.key] // amount.hdc_unit) - amount.printed_from
            for amount in self.entry.amounts
            if amount.key in given
        }
        if amounts.keys() & self.amounts.keys() or any(abs(number) > MAX_LEVELS for number in amounts.values()):
            return False
        if "n" in given:
            levels = levels_for(self.entry, given["n"])
            if given["n"].denominator > 1 and self.entry.printed_step == 1 and not self.entry.scale:
                return False
            if self.levels not in (None, levels) or abs(levels) > self.entry.level_limit:
                return False
            self.levels, self.sized_at = levels, at
        self.amounts |= amounts
        return True

    def _part(self, meaning: Meaning, part: Entry, given: dict[str, Fraction]) -> bool:
        levels = levels_for(part, given["n"]) if "n" in given else part.start_levels
        option = meaning.option.key if meaning.option else ""
        if abs(levels) > part.level_limit or len(self.adders) >= MAX_ADDERS:
            return False
        if meaning.role == "multiplier":
            if self.lacks(part):
                self.multipliers.append(Modifier(key=part.key, option=option))
                return True
            return not option
        offering = [each for each in meaning.only_with if each in self.options]
        if meaning.only_with and not offering:
            return False
        adder = Adder(key=part.key, option=option, levels=levels)
        waiting = [place for place, each in enumerate(self.adders) if each.key == part.key and not each.option]
        if waiting and option:
            self.adders[waiting[0]] = adder
        elif self.lacks(part) or part.repeatable or self.entry.pricing == "familiarity":
            self.adders.append(adder)
        else:
            return False
        self._last_adder, self.options = part, offering or self.options
        return True

    def _cost(self, meaning: Meaning, given: dict[str, Fraction], at: int) -> bool:
        if any(number > MAX_LEVELS for number in given.values()):
            return False
        figures: dict[str, Any] = {
            slot: max(1, int(number)) if slot == "level_size" else number * meaning.sign
            for slot, number in given.items()
        }
        if meaning.role == "cost":
            self.fields |= figures
        elif self.source.rfind("(", 0, at) <= self.source.rfind(")", 0, at) and ";" not in self.source[at - 2 : at]:
            return False
        elif self._last_adder:
            self.adders[-1] = replace(self.adders[-1], **figures)
        elif self.loose and len(self.adders) < MAX_ADDERS:
            self.adders.append(Adder(key="custom", label=self.loose.pop().text, **figures))
        else:
            return False
        return True

    def leave(self, first: Token, last: Token) -> None:
        start, end = first.start, last.end
        while start and self.source[start - 1] not in f",;:(){GAP}" and self.source[start - 3 : start] != " - ":
            start -= 1
        while end < len(self.source) and self.source[end] not in f",;:(){GAP}" and self.source[end : end + 3] != " - ":
            end += 1
        after = self.source[:start].rstrip(f" {GAP}")[-1:]
        text = tidy(self.source[start:end])
        # Which one, of an adder that can be bought again: `Expanded Breathing (water)`.
        which = self._last_adder and after == "(" and self._last_adder.repeatable
        if self._last_adder and (after == ":" or which) and not self.adders[-1].subject:
            self.adders[-1] = replace(self.adders[-1], subject=text)
        else:
            self.loose.append(Loose(text, start, end, first.depth > 0, after))
            self._last_adder = None

    def peel(self) -> None:
        """Find a size or a choice that must be made at either end of loose words: `Hunted: The Guild 11-`."""
        for place, loose in enumerate(self.loose):
            text = self.source[loose.start : loose.end]
            for _ in range(4):
                peeled = self._peeled(text, loose.start)
                if peeled == text:
                    break
                text = peeled
            start = self.source.index(text, loose.start)
            self.loose[place] = replace(loose, text=tidy(text), start=start, end=start + len(text))
        self.loose = [loose for loose in self.loose if loose.text]

    def _peeled(self, text: str, at: int) -> str:
        words, phrases = tokens(text), phrases_of(self.entry, self.catalogue)
        for start in range(len(words)):
            for hit in phrases.at(words, start):
                wanted = [meaning for meaning in hit.meanings if self._wanted(meaning, first=not start)]
                if wanted and (not start or hit.end == len(words)) and self.take(replace(hit, meanings=wanted), at):
                    self.understood += hit.end - start
                    return text[: words[start].start] if start else text[words[hit.end - 1].end :].lstrip("-")
        return text

    def _wanted(self, meaning: Meaning, *, first: bool) -> bool:
        if meaning.part:
            return meaning.part.required and self.lacks(meaning.part) and bool(meaning.option)
        # A size stands before the words, and a bonus to a roll after them.
        placed = not first and self.entry.roll != "reputation" if self.entry.roll else first
        return placed and meaning.role == "size" and self.levels is None and not self.amounts


def _covering(words: Sequence[Token], entry: Entry, catalogue: Catalogue) -> list[list[PhraseMatch[Meaning]]]:
    """At each word, the phrases from which others lead on unbroken to the next punctuation."""
    phrases = phrases_of(entry, catalogue)
    covers: list[list[PhraseMatch[Meaning]]] = [[] for _ in words]
    for start in reversed(range(len(words))):
        hits = [hit for hit in phrases.at(words, start) if not _joins_items(entry, hit, words[start + 1 : hit.end])]
        covers[start] = [hit for hit in hits if hit.end == len(words) or words[hit.end].opens or covers[hit.end]]
    return covers


def _joins_items(entry: Entry, hit: PhraseMatch[Meaning], rest: Sequence[Token]) -> bool:
    """`WF: Staff, Sling` is not the Staff Sling."""
    if entry.pricing != "familiarity" or not any(word.opens for word in rest):
        return False
    return all(meaning.part and not re.search("[,(]", meaning.part.name) for meaning in hit.meanings)


def read_details(entry: Entry, text: str, catalogue: Catalogue) -> Details:
    details, words = Details(entry, text, catalogue, entry.options), tokens(text)
    covers = _covering(words, entry, catalogue)
    place = 0
    while place < len(words):
        hit = next((hit for hit in covers[place] if details.take(hit, words[place].start)), None)
        if hit:
            details.understood += hit.end - place
            place = hit.end
            continue
        end = next((later for later in range(place + 1, len(words)) if words[later].opens), len(words))
        details.leave(words[place], words[end - 1])
        if covers[place] and not words[place].opens:
            details.clashes.append(tidy(text[words[place].start : words[end - 1].end]))
        place = end
    details.peel()
    first = next(runs(details), None)
    if first and first.after != "," and details.said(first).lower().startswith("and "):
        details.clashes.append(first.text)
    return details


def only_details(entry: Entry, text: str, catalogue: Catalogue) -> Details | None:
    """The details, if the text says nothing else. Most texts fail at their first word, and are read no further."""
    if not phrases_of(entry, catalogue).at(tokens(text), 0):
        return None
    details = read_details(entry, text, catalogue)
    return None if details.loose else details


def wholly_of(entry: Entry, text: str, catalogue: Catalogue) -> bool:
    """Whether the text says only what can be said of this entry, and more than a number."""
    details = only_details(entry, text, catalogue)
    return bool(details and (details.adders or details.multipliers or details.option or details.amounts))


def runs(details: Details) -> Iterator[Loose]:
    """Loose words that stand next to each other, as one text again."""
    run: Loose | None = None
    for loose in details.loose:
        between = details.source[run.end : loose.start] if run else GAP
        # A subject or a comment takes in brackets of its own: `Secret Identity (Tam)`.
        enclosed = (
            run
            and (run.after == ":" or run.bracketed)
            and between.strip() == "("
            and details.source[loose.end :][:1] == ")"
        )
        if run and (enclosed or not between.strip(" ,;:-")):
            end = loose.end + bool(enclosed)
            run = replace(run, end=end, text=tidy(details.source[run.start : end]))
            continue
        if run:
            yield run
        run = loose
    if run:
        yield run
