"""Autofire is +1 more on an attack that covers an area or bypasses normal defenses. Files keep that as an adder."""

from collections.abc import Iterable
from dataclasses import replace

from rules.build import Ability, Adder, Modifier
from rules.catalogue import Catalogue, Entry

_NON_STANDARD = {"area-of-effect", "attack-versus-alternate-defense"}
_SURCHARGE = "non-standard-attack-power"


def lacks_surcharge(modifier: Modifier, power: Entry, keys: Iterable[str]) -> bool:
    if modifier.key != "autofire" or modifier.value is not None:
        return False
    odd = power.defense not in ("", "normal") or not _NON_STANDARD.isdisjoint(keys)
    return odd and all(adder.key != _SURCHARGE for adder in modifier.adders)


def with_added(ability: Ability, catalogue: Catalogue, *new: Modifier) -> tuple[Modifier, ...]:
    """Its modifiers and these. The surcharge is ticked as it falls due, so that the player need not know of it."""
    modifiers = (*ability.modifiers, *new)
    if all(each.key != "autofire" and each.key not in _NON_STANDARD for each in new):
        return modifiers
    power, keys = catalogue.abilities[ability.key], [each.key for each in modifiers]
    return tuple(
        replace(each, adders=(*each.adders, Adder(key=_SURCHARGE))) if lacks_surcharge(each, power, keys) else each
        for each in modifiers
    )
