"""An `.hdc` stores the figures of a modifier, and never its final value."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from rules.build import Modifier
from rules.catalogue import Entry
from rules.core.rounding import increments
from rules.costs.modifiers import Valued, value_of


def _with_value(valued: Valued, wanted: Fraction) -> Modifier | None:
    """The modifier with the flat figure that brings it to this value, if there is one."""

    def at(base: Fraction | None) -> Fraction:
        return value_of(valued.entry, replace(valued.modifier, value=None, base=base), valued.setting).value

    def bases() -> Iterator[Fraction | None]:
        yield from (None, wanted)
        # Adders and options shift or scale the value, so search for the least figure that reaches it.
        sixteenths = range(-256, 257)
        at_first = bisect_left(sixteenths, wanted, key=lambda each: at(Fraction(each, 16)))
        first = Fraction(sixteenths.start + at_first, 16)
        whole_quarter = Fraction(increments(first.numerator * 4, first.denominator), 4)
        yield from (whole_quarter, first)

    return next((replace(valued.modifier, value=None, base=base) for base in bases() if at(base) == wanted), None)


def as_stored(valued: Valued) -> list[tuple[Entry, Modifier]]:
    """With the flat figure that gives a value that was typed or pasted."""
    entry, modifier = valued.entry, valued.as_priced
    if modifier.value is None:
        return [(entry, modifier)]
    if stored := _with_value(valued, modifier.value):
        return [(entry, stored)]
    # The value is past the modifier's bounds, so a custom one carries it. Charges stay too, as they decide the END.
    kept = _with_value(valued, Fraction(0)) if entry.pricing == "charges" else None
    label = modifier.label or entry.name
    custom = Modifier(
        key="custom", label=label, base=modifier.value, comment=modifier.comment, private=modifier.private
    )
    return [*([(entry, kept)] if kept else []), (valued.setting.catalogue.modifiers["custom"], custom)]
