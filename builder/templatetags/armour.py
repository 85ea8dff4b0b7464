"""Hit Locations gathered by what is worn on them."""

from collections.abc import Sequence
from itertools import groupby

from django import template

from builder.pdf.reference import span
from rules.effects.combat.defenses import Location

register = template.Library()


def _rolls(locations: list[Location]) -> str:
    rolls = sorted(roll for each in locations for roll in range(each.low, each.high + 1))
    runs = ([roll for _, roll in run] for _, run in groupby(enumerate(rolls), lambda pair: pair[1] - pair[0]))
    return ", ".join(span(run[0], run[-1]) for run in runs)


@register.filter
def armoured(locations: Sequence[Location]) -> list[dict[str, object]]:
    """Nothing, for a character who wears no armour."""
    alike: dict[tuple[object, ...], list[Location]] = {}
    for location in locations if any(each.armour for each in locations) else ():
        alike.setdefault((location.armour, location.pd, location.ed), []).append(location)
    return [
        {
            "armour": armour,
            "pd": pd,
            "ed": ed,
            "names": ", ".join(dict.fromkeys(each.name for each in places)),
            "rolls": _rolls(places),
        }
        for (armour, pd, ed), places in alike.items()
    ]
