"""Hit Locations gathered by what is worn on them."""

from collections.abc import Sequence

from django import template

from rules.effects.combat.defenses import Location
from rules.wording.quantities import rolls_text

register = template.Library()


@register.filter
def armoured(locations: Sequence[Location]) -> list[dict[str, object]]:
    """Nothing, for a character who wears no armour."""
    if not any(each.armour for each in locations):
        return []
    alike: dict[tuple[object, ...], list[Location]] = {}
    for location in locations:
        alike.setdefault((location.armour, location.pd, location.ed), []).append(location)
    return [
        {
            "armour": armour,
            "pd": pd,
            "ed": ed,
            "names": ", ".join(dict.fromkeys(each.name for each in places)),
            "rolls": rolls_text(roll for each in places for roll in range(each.low, each.high + 1)),
        }
        for (armour, pd, ed), places in alike.items()
    ]
