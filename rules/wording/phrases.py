"""Puts one choice into words: an ability, a modifier or an adder, with all that was chosen and typed for it."""

import re
from fractions import Fraction

from rules.build import Ability, Adder, Choice, Modifier, bought
from rules.catalogue import Catalogue, Entry, adder_entry, adders_of, option_of
from rules.catalogue.effects.companions import CompanionEffect
from rules.core.numbers import plain, signed
from rules.core.text import listed, plural
from rules.costs.terms import option_or_entry, own_terms, rate
from rules.costs.working import total
from rules.wording.templates import (
    SLOT,
    adder_template,
    in_print,
    only_names,
    option_template,
    sense_keys,
    shown,
    template,
)
from rules.wording.words import COUNT, key

_OPTIONAL = re.compile(r"<([^<>]*)>")
# Typed text that a reader could take for a size, a value or another part goes in quotation marks.
MISLEADING = re.compile(r"\dd6|[¼-¾]|(?<!\w)[+-]\d|\d-(?!\w)|\b(?:plus|cost \d|active points)\b|^\d+$|^\(", re.I)
_COUNTING = re.compile(rf"{MISLEADING.pattern}|(?:^|[:(] ?)(?:{COUNT}) |\bx\d|\d[ -]points?\b", re.I)
SPLITTING = re.compile(r"[,;]|\bplus\b", re.I)
JOINING = re.compile(r"\bplus\b|^[+-]?\d+[fvum]?[ )]", re.I)
# In a name, these are more likely the end of another ability.
NO_NAME = re.compile(r"[+-](?:\d )?\d/\d\)|[OI][AI]F \(-|Active Points\)|(?:\d-|\dd6|:.*)[,;] |:.*\dd6 ", re.I)
NAMING = re.compile(rf"{JOINING.pattern}|{NO_NAME.pattern}|^[(\[]-?\d", re.I)
# After the name of its compound Power, a part's name is read with that name and its colon.
NAMING_A_PART = re.compile(rf"{NAMING.pattern}|[,;] |\dd6 ", re.I)
_ROLLING = re.compile(rf"{MISLEADING.pattern}| 1[0-8]$", re.I)
FIGURES = re.compile(r"[\d¼-¾,;:]|\bplus\b", re.I)


def typed(text: str, risk: re.Pattern[str] = MISLEADING) -> str:
    """The player's own words, in quotation marks if `risk` matches or their brackets do not pair."""
    text = " ".join(text.split())
    if risk.search(text) or text.count("(") != text.count(")"):
        return "“" + text.replace("“", '"').replace("”", '"') + "”"
    return text


def bracketed(text: str, details: list[str], separator: str = "; ", *, apart: bool = False) -> str:
    """Add details in brackets. They join any that the text ends with, unless kept apart."""
    inside = separator.join(filter(None, details))
    if not inside:
        return text
    return f"{text[:-1]}{separator}{inside})" if text.endswith(")") and not apart else f"{text} ({inside})".lstrip()


class Phrase:
    """Fills a template, and keeps account of what it has placed so that the rest can follow."""

    def __init__(self, entry: Entry, choice: Choice, catalogue: Catalogue, name: str = "", roll: str = "") -> None:
        self.entry, self.choice, self.catalogue = entry, choice, catalogue
        self.offered = adders_of(entry, choice)
        self.option = option_of(entry, choice)
        self.adders = list(bought(choice.adders))
        self.slots = {"name": name or in_print(entry.name), "roll": roll}
        self.placed: set[str] = set()
        self._count: Fraction | int = 0  # the last number placed, which `{s}` agrees with

    def fill(self, template: str) -> str:
        if "<" in template:
            template = _OPTIONAL.sub(lambda match: match[1] if self._said(match[1]) else "", template)
        text = SLOT.sub(lambda match: self._slot(match[1]), template)
        return " ".join(text.replace("(; ", "(").replace("; )", ")").replace(" ()", "").split()).rstrip(":,")

    def _said(self, part: str) -> bool:
        """Whether an optional part has anything to tell."""
        slot = SLOT.findall(part)[0]
        if slot == "n":
            return self.choice.levels != self.entry.min_levels
        if slot == "adders":
            return bool(self.adders)
        for amount in self.entry.amounts:
            if amount.key == slot and isinstance(self.choice, Ability):
                return self.choice.amounts.get(slot, amount.least) != amount.least
        return bool(self._slot(slot))

    def _slot(self, slot: str) -> str:
        self.placed.add(slot)
        if slot not in self.slots:
            self.slots[slot] = self._worked_out(slot)
        return self.slots[slot]

    def _levels(self) -> int:
        """A modifier whose size is a part of its value may have been stored with that value alone."""
        entry, choice = self.entry, self.choice
        if choice.levels or not isinstance(choice, Modifier) or entry.printed_step.denominator == 1:
            return choice.levels
        value = choice.value or choice.base or entry.at_least or 0
        return max(0, value // entry.per_level) if entry.per_level else 0

    def _worked_out(self, slot: str) -> str:
        match slot:
            case "n" | "+n":
                self._count = shown(self.entry, self._levels())
                if self.entry.scale and self._count >= 10_000:
                    return f"{int(self._count):,}"
                return plain(self._count) if slot == "n" else signed(self._count)
            case "s" | "es":
                return "" if self._count == 1 else slot
            case "subject":
                return typed(self.choice.subject, self._subject_risk())
            case "subject-or-kind":
                return self._slot("subject") or self.entry.subject.lower()
            case "option":
                return self._option()
            case "dice":
                return self._dice()
            case "senses":
                return self._senses()
            case "adders":
                return self.entry.adder_separator.join(self.adder_texts())
        return self._named(slot)

    def _subject_risk(self) -> re.Pattern[str]:
        """What the reader could mistake in the subject, where it stands."""
        if isinstance(self.choice, Modifier) and "(" not in template(self.entry):
            return SPLITTING
        if self.entry.effect(CompanionEffect):
            return _COUNTING
        return _ROLLING if self.entry.roll else MISLEADING

    def _named(self, slot: str) -> str:
        """An amount, an adder or a multiplying modifier, by its key."""
        for amount in self.entry.amounts:
            if amount.key == slot and isinstance(self.choice, Ability):
                number = self.choice.amounts.get(slot, amount.least)
                if slot == "number":
                    self._count = number
                return plain((number + amount.printed_from) * amount.hdc_unit)
        if adder := self.take(slot):
            return self.adder_text(adder)
        return ", ".join(self._inner(inner) for inner in self.choice.modifiers if inner.key == slot)

    def take(self, adder_key: str) -> Adder | None:
        adder = next((adder for adder in self.adders if adder.key == adder_key), None)
        if adder:
            self.adders.remove(adder)
        return adder

    def _listed_option(self) -> str:
        return self.fill(option_template(self.option)) if self.option else ""

    def _option(self) -> str:
        own = self._own_option()
        if not own or not (self.entry.describe_option or isinstance(self.choice, Modifier) or not self.option):
            return self._listed_option()
        self.placed.add("option_text")
        usual = self._listed_option()
        takes_with = usual.startswith("with ") or self.entry.printed == "{+n} {option}"
        if takes_with and not own.lower().startswith(("with ", "to ", "vs", "ocv", "dcv")):
            return f"with {typed(own)}"
        return typed(own, SPLITTING if isinstance(self.choice, Modifier) else MISLEADING)

    def _own_option(self) -> str:
        text = self.choice.option_text
        if not self.option:
            return text or self.choice.option
        return "" if not text or key(text) == key(self.option.name) or key(text) in _keys(self.option) else text

    def _dice(self) -> str:
        whole = self.choice.levels
        half, pip = self.take("half-die"), self.take("plus-one-pip")
        if not half and not pip and self.take("die-minus-one"):
            return f"{whole + 1}d6-1"
        if pip and not whole and not half:
            return "1 pip"
        dice = plain(whole + Fraction(1, 2)) if half else str(whole)
        return f"{dice}d6+1" if pip else f"{dice}d6"

    def _senses(self) -> str:
        self.placed.add("option")
        extra = [adder for adder in self.adders if adder.key in sense_keys()]
        self.adders = [adder for adder in self.adders if adder.key not in sense_keys()]
        names = [self._listed_option(), *map(self.adder_text, extra)]
        groups = [name.removesuffix(" Group") for name in names if name.endswith(" Group")]
        single = [name for name in names if name and not name.endswith(" Group")]
        if not groups:
            return listed(single)
        noun = "Groups" if len(groups) > 1 else "Group"
        return listed([f"{listed(groups)} {noun}", *single])

    def _inner(self, inner: Modifier) -> str:
        entry = self.catalogue.modifier_entry(self.entry, inner.key)
        phrase = Phrase(entry, inner, self.catalogue)
        text = phrase.fill(adder_template(entry))
        label = "" if only_names(entry, inner.label) else inner.label
        return bracketed(text, [typed(label, FIGURES), *phrase.details(), typed(inner.comment, FIGURES)])

    def multipliers(self) -> list[str]:
        """The modifiers inside a modifier, and those that multiply an ability's cost."""
        inside = isinstance(self.choice, Modifier)
        return [
            self._inner(inner)
            for inner in self.choice.modifiers
            if inner.key not in self.placed
            and (inside or self.catalogue.modifier_entry(self.entry, inner.key).multiplies)
        ]

    def details(self) -> list[str]:
        """The option and the typed text that the template had no place for."""
        found = []
        if "option" not in self.placed and not self.entry.banded:
            found.append(self._slot("option"))
        if "option_text" not in self.placed:
            found.append(typed(self._own_option(), FIGURES))
        elif len(self.entry.options) > 1 and not isinstance(self.choice, Modifier):
            found.append(self._listed_option().removeprefix("with "))
        if "subject" not in self.placed:
            found.append(typed(self.choice.subject, MISLEADING if self.entry.subject else FIGURES))
        return [text for text in found if text]

    def _cost_text(self, cost: Fraction) -> str:
        return f"{signed(cost)} {plural('point', cost)}" if isinstance(self.choice, Adder) else f"cost {plain(cost)}"

    def figures_set(self) -> list[str]:
        """Costs that were entered by hand, without which nobody could check the sum."""
        entry, choice = self.entry, self.choice
        if isinstance(choice, Ability) and choice.unpriced:
            return []
        if entry.custom and entry.kind == "characteristic" and choice.base is None and choice.per_level is None:
            return []  # the campaign's rules price it
        if entry.custom:
            return [self._cost_text(total(own_terms(entry, choice)))]
        usual, found = option_or_entry(entry, choice), []
        if choice.base is not None and (choice.base != usual.base or entry.rolls):
            found.append(self._cost_text(choice.base))
        per_level, size = rate(entry, choice)
        if choice.levels and (per_level, size) != (usual.per_level, usual.level_size):
            found.append(f"{self._cost_text(per_level)} per {size}")
        return found

    def adder_texts(self) -> list[str]:
        adders, self.adders = self.adders, []
        if self.entry.kind == "complication":
            order = {part.key: place for place, part in enumerate(self.offered)}
            adders.sort(key=lambda adder: order.get(adder.key, len(order)))
        return [text for text in map(self.adder_text, adders) if text]

    def adder_text(self, adder: Adder) -> str:
        entry = adder_entry(self.offered, adder.key)
        phrase = Phrase(entry, adder, self.catalogue)
        # A modifier's value is printed whole, so its adders need no figures.
        costs = phrase.figures_set() if isinstance(self.choice, Ability) and not self.choice.unpriced else []
        if entry.custom:
            label = ": ".join(filter(None, [adder.label, adder.option_text, adder.subject])) or entry.name
            worth_saying = self.offered or total(own_terms(entry, adder))
            return bracketed(typed(label, FIGURES), costs if worth_saying else [], apart=True)
        if entry.required and not adder.subject and _goes_without_saying(entry, phrase):
            return ""
        text = phrase.fill(adder_template(entry)) or in_print(entry.name)
        own = _own_words(phrase)
        return bracketed(f"{text}: {own}" if own else text, costs)

    def adder_option_text(self, adder: Adder) -> str:
        """The adder without its name: the `1 Turn` of Continuing."""
        phrase = Phrase(adder_entry(self.offered, adder.key), adder, self.catalogue)
        option = phrase.fill("{option}")
        return ": ".join(filter(None, [option, _own_words(phrase)]))


def _own_words(adder: Phrase) -> str:
    """Its label, and whatever else has not been placed."""
    label = adder.choice.label
    label = "" if not label or only_names(adder.entry, label) else typed(label, FIGURES)
    return "; ".join(filter(None, [label, *adder.details()]))


def _keys(option: Entry) -> set[tuple[str, ...]]:
    return {key(text) for text in (option.hdc_alias, option.name.partition(" (")[0], *option.read_as)}


def _goes_without_saying(entry: Entry, phrase: Phrase) -> bool:
    if phrase.option:
        return phrase.option.printed == "" and not phrase.choice.option_text
    return entry.takes_levels and not phrase.choice.levels and not entry.start_levels
