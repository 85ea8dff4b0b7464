"""Autofire is +1 more on an attack that covers an area or bypasses PD and ED. Files keep that as an adder."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from rules.build import Ability, Adder, Modifier
from rules.catalogue import Catalogue, Entry
from rules.catalogue.effects.actions import AdjustmentEffect, AreaEffect, AttackEffect, AutofireEffect, DamageEffect
from rules.costs.modifiers import Valued
from rules.costs.pricing import Priced

Abilities = tuple[Ability, ...]


def _is_non_standard(power: Entry, modifiers: Iterable[Entry]) -> bool:
    attack = power.effect(AttackEffect)
    if power.effect(AdjustmentEffect) or (attack and attack.defense not in ("pd", "ed", "none")):
        return True
    return any(
        each.effect(AreaEffect) or ((damage := each.effect(DamageEffect)) and damage.defense == "special")
        for each in modifiers
    )


def _surcharge(modifier: Entry) -> str:
    """The key of that adder. Empty unless the modifier is Autofire."""
    return next((each.key for each in modifier.adders if (its := each.effect(AutofireEffect)) and its.surcharge), "")


def lacks_surcharge(item: Priced, valued: Valued) -> bool:
    key = _surcharge(valued.entry)
    if not key or valued.modifier.value is not None or any(adder.key == key for adder in valued.modifier.adders):
        return False
    return _is_non_standard(item.entry, (each.entry for each in item.modifiers))


def _owing(abilities: Abilities, catalogue: Catalogue, inherited: tuple[Entry, ...] = ()) -> Iterator[str]:
    """The ids of those whose Autofire should have the surcharge."""
    for ability in abilities:
        power = catalogue.abilities[ability.key]
        own = [(catalogue.modifier_entry(power, each.key), each) for each in ability.modifiers]
        kinds = [kind for kind, _ in own]
        if any(map(_surcharge, kinds)) and _is_non_standard(power, (*kinds, *inherited)):
            yield ability.id
        yield from _owing(ability.members, catalogue, (*inherited, *(kind for kind, each in own if not each.private)))


def _charged(power: Entry, modifier: Modifier, catalogue: Catalogue, *, due: bool) -> Modifier:
    key = _surcharge(catalogue.modifier_entry(power, modifier.key))
    if not key or modifier.value is not None or due == any(adder.key == key for adder in modifier.adders):
        return modifier
    others = tuple(adder for adder in modifier.adders if adder.key != key)
    return replace(modifier, adders=(*others, Adder(key=key)) if due else others)


def with_surcharges(before: Abilities, after: Abilities, catalogue: Catalogue) -> Abilities:
    """`after`, with the surcharge added where it has fallen due and removed where it no longer is.

    An attack that has not changed in that respect keeps what its file said, and so does a stated value.
    """
    due = set(_owing(after, catalogue))
    changed = due.symmetric_difference(_owing(before, catalogue))

    def settled(ability: Ability) -> Ability:
        modifiers = ability.modifiers
        if ability.id in changed:
            power = catalogue.abilities[ability.key]
            modifiers = tuple(_charged(power, each, catalogue, due=ability.id in due) for each in modifiers)
        return replace(ability, modifiers=modifiers, members=tuple(map(settled, ability.members)))

    return tuple(map(settled, after)) if changed else after
