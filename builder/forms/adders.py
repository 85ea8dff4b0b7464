"""The fields for the adders of an ability or a modifier."""

from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction

from builder.forms.choices import C, Place, flat_cost, main_controls, priced_name, swap, value_choices
from builder.forms.controls import Choices, Control, ControlGroup
from builder.storage.rows import Draft
from rules.build import Adder, bought
from rules.catalogue import CUSTOM_ADDER, Entry, adder_entry, adders_of
from rules.catalogue.fresh import new_adder
from rules.core.numbers import plain, signed
from rules.costs.terms import adder_cost, flat_figure

_PARTIAL_DICE = ("plus-one-pip", "half-die", "die-minus-one")
_FEW_ADDERS = 12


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
        name = priced_name(entry, in_modifier=in_modifier)
        if not entry.heading:
            choices.append((f"{group.key}/{entry.key}", f"{group.name}: {name}") if group else (entry.key, name))
        choices += _on_offer(entry.adders, had, in_modifier=in_modifier, group=entry)
    return choices


def _tick(place: Place[C], entry: Entry, *, in_modifier: bool) -> Control:
    others = tuple(adder for adder in place.choice.adders if adder.key != entry.key)
    return Control(
        f"{place.path}has.{entry.key}",
        priced_name(entry, in_modifier=in_modifier),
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
            *((die.key, priced_name(die, in_modifier=False).replace("1/2 ", "½")) for die in dice),
        ],
    )


def _is_plain(entry: Entry) -> bool:
    extras = entry.options or entry.adders or entry.takes_levels or entry.subject
    return not (extras or entry.repeatable or entry.adjustable or entry.required)


def _in_reach(entry: Entry, offered: tuple[Entry, ...], had: set[str]) -> bool:
    """An adder that builds on another is offered once that one is taken."""
    builds_on = {other.key for other in offered} & set(entry.requires)
    return entry.key in had or not builds_on or bool(builds_on & had)


def add_adders(group: ControlGroup, place: Place[C], *, in_modifier: bool = False) -> None:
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
        label = "Options" if in_modifier else "Adders"
        if place.entry.pricing in ("categories", "first-category-dearer", "familiarity"):
            label = "Categories"
        group.adding = Control(place.path + "add-adder", label, "add", "", add, choices)
    if not in_modifier:
        group.more.append(Control("own-adder", "Add an adder of my own", "button", "", lambda _: add("custom")))


def _add_chosen(
    group: ControlGroup, place: Place[C], offered: tuple[Entry, ...], shown: set[str], *, in_modifier: bool
) -> None:
    for adder in place.choice.adders:
        if adder.key not in shown:
            _add_one(group, place, adder_entry(offered, adder.key), adder, in_modifier=in_modifier)


def _add_one(group: ControlGroup, owner: Place[C], entry: Entry, adder: Adder, *, in_modifier: bool) -> None:
    def save(*new: Adder) -> Draft:
        kept = [each for each in new if each.adders or not each.folder]
        return owner.set(adders=swap(owner.choice.adders, adder, *kept))

    place: Place[Adder] = Place(entry, adder, owner.catalogue, f"{owner.path}adder.{adder.key}.{adder.id}.", save)
    if adder.folder:
        _add_chosen(group, place, entry.adders, set(), in_modifier=in_modifier)
        return
    if entry.required:
        group.controls += main_controls(
            place, option_label=entry.name, levels_label=entry.name, in_modifier=in_modifier
        )
        return
    controls = main_controls(place, option_label="Which", in_modifier=in_modifier)
    if entry.custom or (adder.label and not entry.wording):
        controls.insert(0, place.control("label", "Wording", "line"))
    if entry.adjustable and in_modifier:
        value = flat_figure(entry, adder)
        put = lambda text: place.set(base=Fraction(text))  # noqa: E731
        controls.append(Control(place.path + "base", "Value", "select", str(value), put, value_choices(value)))
    elif entry.adjustable or (adder.base is not None and not in_modifier):
        controls.append(flat_cost(place, "Points"))
    cost = adder_cost(entry, adder)
    figure = signed(cost) if in_modifier else plain(cost)
    title = adder.label if entry.custom and adder.label else entry.name
    group.groups.append(
        ControlGroup(
            title=title,
            figure=figure if cost else "",
            controls=controls,
            remove=Control(place.path + "remove", f"Remove {title}", "button", "", lambda _: save()),
        )
    )
