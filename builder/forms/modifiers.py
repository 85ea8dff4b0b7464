"""The fields of one Advantage or Limitation that come from its catalogue entry."""

from dataclasses import replace
from fractions import Fraction

from builder.forms.adders import add_adders
from builder.forms.choices import Place, main_controls, value_choices
from builder.forms.controls import Control, ControlGroup
from rules.build import Modifier
from rules.catalogue import Entry
from rules.catalogue.fresh import new_modifier
from rules.core.numbers import signed
from rules.costs.modifiers import Valued, by_the_book, value_of
from rules.wording import modifier_text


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


def modifier_group(place: Place[Modifier], valued: Valued) -> ControlGroup:
    entry, modifier = place.entry, place.choice
    # A value from a file or a paste stands until a choice behind it changes; then the rules take over.
    priced = replace(place, save=lambda changed: place.save(by_the_book(entry, changed, valued.setting.catalogue)))
    group = ControlGroup(title=modifier_text(valued), folded=True, note=entry.summary)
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
