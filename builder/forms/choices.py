"""Fields generated from a catalogue entry: its option, levels and adders, and a modifier's value."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from typing import Any, Generic, TypeVar

from builder.forms.controls import Choices, Control, Group, Widget
from builder.storage.rows import Draft
from rules.build import Adder, Choice, Modifier, bought
from rules.build.guesses import picked
from rules.catalogue import CUSTOM_ADDER, Catalogue, Entry, adder_entry, adders_of, nested, option_of
from rules.catalogue.fresh import new_adder, new_modifier
from rules.core.fields import MAX_LEVELS
from rules.core.numbers import plain, signed
from rules.costs.modifiers import Valued, by_the_book, value_of
from rules.costs.terms import adder_cost, flat_figure
from rules.wording import modifier_text

C = TypeVar("C", bound=Choice)

_PARTIAL_DICE = ("plus-one-pip", "half-die", "die-minus-one")
_FEW_ADDERS = 12
_EITHER = re.compile(r"(.+) \((\w+) or (\w+)\)")
_MINDS = ("Human class of minds", "Animal class of minds", "Machine class of minds", "Alien class of minds")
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


def _priced_name(entry: Entry, *, in_modifier: bool) -> str:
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
    choices = [(o.key, o.name if same_price else _priced_name(o, in_modifier=in_modifier)) for o in entry.options]
    option = option_of(entry, choice)
    if entry.house and not (entry.options and option):
        choices.append(("", _priced_name(entry.but(options=()), in_modifier=in_modifier)))
    elif not option:
        choices.append((choice.option, choice.option_text or choice.option))
    if option and option.retired:
        choices.append((option.key, f"{_priced_name(option, in_modifier=in_modifier)}, since removed"))
    if len(choices) > 1:
        yield Control(place.path + "option", label, "select", choice.option, choose, choices)
    if entry.describe_option or choice.option_text or (option and "[" in option.name and option.hdc != "DEFAULT"):
        yield place.control("option_text", entry.describe_option or "In your own words", "line")


def _levels(place: Place[C]) -> Control:
    entry, choice = place.entry, place.choice

    def choose(levels: int) -> Draft:
        if entry.banded:
            return place.set(levels=levels, option="", option_text="")
        # A file's wording of an adder often states its size, which would now be wrong.
        stale = bool(entry.wording) and any(letter.isdigit() for letter in choice.label)
        return place.set(levels=levels, label="" if stale else choice.label)

    sells_back = entry.kind == "characteristic"
    return Control(
        place.path + "levels",
        entry.levels_name or ("Doublings" if entry.scale == 2 else "Levels"),
        "whole",
        choice.levels,
        choose,
        least=-MAX_LEVELS if sells_back else entry.min_levels,
        most=min(entry.max_levels, entry.level_limit),
        hint=entry.wording.replace("{n}", str(entry.size(choice.levels)))
        if entry.scale and entry.key != "clips"
        else "",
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
    """A choice where the catalogue names the answers, as "Against (PD or ED)" does."""
    entry, said = place.entry, place.choice.subject
    if either := _EITHER.fullmatch(entry.subject):
        answers = dict.fromkeys(("", either[2], either[3], said))
        return place.control("subject", either[1], "select", choices=[(each, each or "Not chosen") for each in answers])
    adjusted = [each.name for each in place.catalogue.characteristics.values()] if "adjustment" in entry.types else []
    suggestions = _MINDS if entry.subject == "Class of minds" else adjusted
    return place.control("subject", entry.subject or "Subject", "line", suggestions=suggestions)


def main_controls(place: Place[C], *, option_label: str = "Kind", in_modifier: bool = False) -> list[Control]:
    entry, choice = place.entry, place.choice
    controls = [_subject(place)] if entry.subject or choice.subject else []
    controls += _option(place, option_label, in_modifier=in_modifier)
    if entry.takes_levels or choice.per_level:
        controls.append(_levels(place))
    return controls


def _with_adder(adders: tuple[Adder, ...], entries: tuple[Entry, ...], path: list[str]) -> tuple[Adder, ...]:
    """Add the adder at `path`, inside a folder for each group above it, as HERO Designer keeps them."""
    entry = next((each for each in entries if each.key == path[0]), CUSTOM_ADDER)
    folder = next((adder for adder in adders if adder.key == entry.key and adder.folder), None)
    if len(path) == 1:
        return swap(adders, folder, new_adder(entry)) if folder else (*adders, new_adder(entry))
    inside = Adder(key=entry.key, folder=True) if folder is None else folder
    filled = replace(inside, adders=_with_adder(inside.adders, entry.adders, path[1:]))
    return swap(adders, folder, filled) if folder else (*adders, filled)


def _on_offer(entries: Iterable[Entry], had: set[str], *, in_modifier: bool, group: Entry | None = None) -> Choices:
    choices: list[tuple[str, str]] = []
    for entry in entries:
        if entry.key in had and not entry.repeatable:
            continue
        name = _priced_name(entry, in_modifier=in_modifier)
        if not entry.heading:
            choices.append((f"{group.key}/{entry.key}", f"{group.name}: {name}") if group else (entry.key, name))
        choices += _on_offer(entry.adders, had, in_modifier=in_modifier, group=entry)
    return choices


def _tick(place: Place[C], entry: Entry, *, in_modifier: bool) -> Control:
    others = tuple(adder for adder in place.choice.adders if adder.key != entry.key)
    return Control(
        f"{place.path}has.{entry.key}",
        _priced_name(entry, in_modifier=in_modifier),
        "check",
        len(others) < len(place.choice.adders),
        lambda on: place.set(adders=(*others, new_adder(entry)) if on else others),
    )


def _partial_die(place: Place[C], dice: list[Entry]) -> Control:
    others = tuple(adder for adder in place.choice.adders if adder.key not in _PARTIAL_DICE)
    return Control(
        place.path + "partial-die",
        "And",
        "select",
        next((adder.key for adder in place.choice.adders if adder.key in _PARTIAL_DICE), ""),
        lambda key: place.set(adders=(*others, Adder(key=key)) if key else others),
        [
            ("", "no part of a die"),
            *((die.key, _priced_name(die, in_modifier=False).replace("1/2 ", "½")) for die in dice),
        ],
    )


def _is_plain(entry: Entry) -> bool:
    extras = entry.options or entry.adders or entry.takes_levels or entry.subject
    return not (extras or entry.repeatable or entry.adjustable or entry.required)


def _in_reach(entry: Entry, offered: tuple[Entry, ...], had: set[str]) -> bool:
    """An adder that builds on another is offered once that one is taken."""
    builds_on = {other.key for other in offered} & set(entry.requires)
    return entry.key in had or not builds_on or bool(builds_on & had)


def add_adders(group: Group, place: Place[C], *, in_modifier: bool = False) -> None:
    """A few plain adders are boxes to tick; the rest are picked from a list, and then have fields of their own."""
    offered = adders_of(place.entry, place.choice)
    dice = [entry for entry in offered if entry.key in _PARTIAL_DICE]
    had = {adder.key for adder in bought(place.choice.adders)}
    rest = [entry for entry in offered if entry.key not in _PARTIAL_DICE and _in_reach(entry, offered, had)]
    ticked = [entry for entry in rest if _is_plain(entry)] if len(offered) - len(dice) <= _FEW_ADDERS else []
    if dice:
        names = [control.name for control in group.controls]
        after_dice = names.index(place.path + "levels") + 1 if place.path + "levels" in names else len(names)
        group.controls.insert(after_dice, _partial_die(place, dice))
    _add_chosen(group, place, offered, {entry.key for entry in (*dice, *ticked)}, in_modifier=in_modifier)
    group.controls += [_tick(place, entry, in_modifier=in_modifier) for entry in ticked]

    had |= {entry.key for entry in ticked}
    choices = list(_on_offer(rest, had, in_modifier=in_modifier))

    def add(path: str) -> Draft:
        return place.set(adders=_with_adder(place.choice.adders, offered, path.split("/")))

    if choices:
        by_category = place.entry.pricing in ("categories", "first-category-dearer", "familiarity")
        label = "Categories" if by_category else "Options" if in_modifier else "Adders"
        group.adding = Control(place.path + "add-adder", label, "add", "", add, choices)
    if not in_modifier:
        group.more.append(Control("own-adder", "Add an adder of my own", "button", "", lambda _: add("custom")))


def _add_chosen(
    group: Group, place: Place[C], offered: tuple[Entry, ...], shown: set[str], *, in_modifier: bool
) -> None:
    for adder in place.choice.adders:
        if adder.key not in shown:
            _add_one(group, place, adder_entry(offered, adder.key), adder, in_modifier=in_modifier)


def _add_one(group: Group, owner: Place[C], entry: Entry, adder: Adder, *, in_modifier: bool) -> None:
    def save(*new: Adder) -> Draft:
        kept = [each for each in new if each.adders or not each.folder]
        return owner.set(adders=swap(owner.choice.adders, adder, *kept))

    place: Place[Adder] = Place(entry, adder, owner.catalogue, f"{owner.path}adder.{adder.key}.{adder.id}.", save)
    if adder.folder:
        _add_chosen(group, place, entry.adders, set(), in_modifier=in_modifier)
        return
    controls = main_controls(place, option_label=entry.name if entry.required else "Which", in_modifier=in_modifier)
    if entry.required:
        named = (replace(each, label=entry.name) if each.label == "Levels" else each for each in controls)
        group.controls += named
        return
    if entry.custom or (adder.label and not entry.wording):
        controls.insert(0, place.control("label", "Wording", "line"))
    if entry.adjustable and in_modifier:
        value = flat_figure(entry, adder)
        put = lambda text: place.set(base=Fraction(text))  # noqa: E731
        controls.append(Control(place.path + "base", "Value", "select", str(value), put, value_choices(value)))
    elif entry.adjustable or (adder.base is not None and not in_modifier):
        controls.append(flat_cost(place, "Points"))
    cost = adder_cost(entry, adder)
    title = adder.label if entry.custom and adder.label else entry.name
    group.groups.append(
        Group(
            title=title,
            figure=(signed(cost) if in_modifier else plain(cost)) if cost else "",
            controls=controls,
            remove=Control(place.path + "remove", f"Remove {title}", "button", "", lambda _: save()),
        )
    )


def _inner_tick(place: Place[Modifier], entry: Entry) -> Control:
    others = tuple(inner for inner in place.choice.modifiers if inner.key != entry.key)
    return Control(
        f"{place.path}with.{entry.key}",
        entry.name,
        "check",
        len(others) < len(place.choice.modifiers),
        lambda on: place.set(modifiers=(*others, new_modifier(entry)) if on else others),
    )


def _value(place: Place[Modifier], valued: Valued) -> Control:
    entry, modifier = place.entry, place.choice
    listed = by_the_book(entry, modifier, valued.setting.catalogue)
    if entry.custom:
        flat = lambda text: place.set(base=Fraction(text), value=None, adders=(), modifiers=(), per_level=None)  # noqa: E731
        return Control(place.path + "value", "Value", "select", str(valued.value), flat, value_choices(valued.value))
    by_rule = valued.value if listed == modifier else value_of(entry, listed, valued.setting).value
    return Control(
        place.path + "value",
        "Value",
        "select",
        "" if valued.value == by_rule and modifier.value is None else str(valued.value),
        lambda text: place.save(replace(listed, value=Fraction(text) if text else None)),
        [("", f"By the rules ({signed(by_rule)})"), *value_choices(valued.value)],
    )


def modifier_group(place: Place[Modifier], valued: Valued) -> Group:
    entry, modifier = place.entry, place.choice
    # A value from a file or a paste stands until a choice behind it changes; then the rules take over.
    priced = replace(place, save=lambda changed: place.save(by_the_book(entry, changed, valued.setting.catalogue)))
    group = Group(title=modifier_text(valued), folded=True, note=entry.summary)
    worded = {control.name: control for control in main_controls(place, in_modifier=True) if control.widget == "line"}
    group.controls = [worded.get(each.name, each) for each in main_controls(priced, in_modifier=True)]
    if entry.custom:
        group.controls.insert(0, place.control("label", "Wording", "line"))
    value = _value(place, valued)
    (group.controls if entry.adjustable or value.value else group.more).append(value)
    described = (entry.describe_option or entry.subject) and not modifier.comment
    (group.more if described else group.controls).append(place.control("comment", "Details", "line"))
    add_adders(group, priced, in_modifier=True)
    derived = {f"{place.path}has.{adder.key}" for adder in valued.as_priced.adders if adder not in modifier.adders}
    group.controls = [each for each in group.controls if each.name not in derived]
    group.controls += [_inner_tick(priced, inner) for inner in entry.modifiers]
    if not entry.custom:
        group.more.append(place.control("label", "Your own name for it", "line"))
    return group
