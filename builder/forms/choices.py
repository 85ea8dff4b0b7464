"""Fields generated from a catalogue entry: its subject, option, levels and cost."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from typing import Any, Generic, TypeVar

from builder.forms.controls import Choices, Control, Widget
from builder.storage.rows import Draft
from rules.build import Choice
from rules.build.guesses import picked
from rules.catalogue import Catalogue, Entry, adders_of, nested, option_of
from rules.core.fields import MAX_LEVELS
from rules.core.numbers import plain, signed
from rules.costs.terms import flat_figure

C = TypeVar("C", bound=Choice)

_QUARTERS = [Fraction(quarters, 4) for quarters in range(20, -21, -1)]


@dataclass(frozen=True)
class Place(Generic[C]):
    """A choice, and how to put a changed one back into the draft."""

    entry: Entry
    choice: C
    catalogue: Catalogue
    path: str
    save: Callable[[C], Draft]
    made_by_gm: bool = False  # a gift or a library copy, whose guesses are not the player's to check

    def set(self, **changes: Any) -> Draft:
        return self.save(replace(self.choice, **changes))

    def control(self, attribute: str, label: str, widget: Widget, **options: Any) -> Control:
        """A field for one attribute of the choice, stored as typed."""
        value = getattr(self.choice, attribute)
        return Control(self.path + attribute, label, widget, value, lambda new: self.set(**{attribute: new}), **options)


def guess_hint(place: Place[Any], attribute: str) -> str:
    if attribute in place.choice.guessed and not place.made_by_gm:
        return "Guessed from its text. Correct it if it is wrong."
    return ""


def guessable_control(place: Place[Any], attribute: str, label: str, widget: Widget, **options: Any) -> Control:
    """A field for a choice that an import may have guessed. It says so until a person picks a value."""
    return replace(
        place.control(attribute, label, widget, **options),
        put=lambda value: place.save(picked(place.choice, **{attribute: value})),
        hint=guess_hint(place, attribute),
    )


def swap(choices: tuple[C, ...], old: C, *new: C) -> tuple[C, ...]:
    at = next(index for index, choice in enumerate(choices) if choice is old)
    return (*choices[:at], *new, *choices[at + 1 :])


def priced_name(entry: Entry, *, in_modifier: bool) -> str:
    if entry.per_level and not in_modifier:
        return f"{entry.name} ({plain(entry.per_level)} per {entry.level_size if entry.level_size > 1 else 'level'})"
    if entry.base and not entry.options and not entry.per_level:
        return f"{entry.name} ({signed(entry.base) if in_modifier else plain(entry.base)})"
    return entry.name


def _option(place: Place[C], label: str, *, in_modifier: bool) -> Iterator[Control]:
    entry, choice = place.entry, place.choice
    if not (entry.options or (entry.retired_options and choice.option)) or entry.banded:
        return

    def choose(key: str) -> Draft:
        chosen = replace(choice, option=key, base=None, per_level=None, level_size=None)
        offered = {adder.key for adder in nested(adders_of(entry, chosen))} | {"custom"}
        adders = tuple(adder for adder in choice.adders if adder.key in offered)
        return place.save(
            replace(chosen, adders=adders, option_text=choice.option_text if entry.describe_option else "")
        )

    same_price = len({(option.base, option.per_level, option.level_size) for option in entry.options}) == 1
    choices = [(o.key, o.name if same_price else priced_name(o, in_modifier=in_modifier)) for o in entry.options]
    option = option_of(entry, choice)
    if entry.house and not (entry.options and option):
        choices.append(("", priced_name(entry.but(options=()), in_modifier=in_modifier)))
    elif not option:
        choices.append((choice.option, choice.option_text or choice.option))
    if option and option.retired:
        choices.append((option.key, f"{priced_name(option, in_modifier=in_modifier)}, since removed"))
    if len(choices) > 1:
        yield Control(place.path + "option", label, "select", choice.option, choose, choices)
    has_a_blank = option and "[" in option.name and option.printed != ""  # as in "[limited circumstances]"
    if entry.describe_option or choice.option_text or has_a_blank:
        yield place.control("option_text", entry.describe_option or "In your own words", "line")


def _levels(place: Place[C], label: str) -> Control:
    entry, choice = place.entry, place.choice

    def choose(levels: int) -> Draft:
        if entry.banded:
            return place.set(levels=levels, option="", option_text="")
        # A file's wording of an adder often states its size, which would now be wrong.
        stale = bool(entry.wording) and any(letter.isdigit() for letter in choice.label)
        return place.set(levels=levels, label="" if stale else choice.label)

    sells_back = entry.kind == "characteristic"
    hint = ""
    if entry.scale and not entry.steps_per_level:  # how many clips a level buys depends on the Charges
        hint = entry.wording.replace("{n}", str(entry.size(choice.levels)))
    return Control(
        place.path + "levels",
        entry.levels_name or ("Doublings" if entry.scale == 2 else label),
        "whole",
        choice.levels,
        choose,
        least=-MAX_LEVELS if sells_back else entry.min_levels,
        most=min(entry.max_levels, entry.level_limit),
        hint=hint,
    )


def flat_cost(place: Place[C], label: str, *, by_hand: bool = False) -> Control:
    entry, choice = place.entry, place.choice
    listed = option_of(entry, choice) or entry
    usual = f"Usually {plain(listed.least)} to {plain(listed.most)}." if listed.least and listed.most else ""
    return Control(
        place.path + "base",
        label,
        "number",
        choice.base if by_hand else flat_figure(entry, choice),
        lambda cost: place.set(base=cost),
        least=-MAX_LEVELS,
        hint="Leave empty to go by the rules." if by_hand else usual,
    )


@lru_cache(maxsize=64)
def value_choices(chosen: Fraction) -> Choices:
    values = sorted({*_QUARTERS, chosen}, reverse=True)
    return tuple((str(value), signed(value) if value else "0") for value in values)


def _subject(place: Place[C]) -> Control:
    entry = place.entry
    if entry.subject_choices:
        answers = dict.fromkeys(("", *entry.subject_choices, place.choice.subject))
        choices = [(each, each or "Not chosen") for each in answers]
        return place.control("subject", entry.subject, "select", choices=choices)
    suggestions = entry.subject_suggestions
    if "adjustment" in entry.types:
        suggestions = tuple(each.name for each in place.catalogue.characteristics.values())
    return place.control("subject", entry.subject or "Subject", "line", suggestions=suggestions)


def main_controls(
    place: Place[C], *, option_label: str = "Kind", levels_label: str = "Levels", in_modifier: bool = False
) -> list[Control]:
    entry, choice = place.entry, place.choice
    controls = [_subject(place)] if entry.subject or choice.subject else []
    controls += _option(place, option_label, in_modifier=in_modifier)
    if entry.takes_levels or choice.per_level:
        controls.append(_levels(place, levels_label))
    return controls
