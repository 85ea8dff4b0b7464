"""Autofire is +1 more on an attack that covers an area or bypasses PD and ED.

Pricing derives that surcharge for a modifier with `derives_surcharge`. Any other keeps what its file or paste stated.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from rules.build import Ability, Modifier, walk
from rules.build.edits import Abilities
from rules.catalogue import Catalogue, Entry
from rules.catalogue.effects.actions import AdjustmentEffect, AreaEffect, AttackEffect, AutofireEffect, DamageEffect


def is_non_standard(power: Entry, modifiers: Iterable[Entry]) -> bool:
    attack = power.effect(AttackEffect)
    if power.effect(AdjustmentEffect) or (attack and attack.defense not in ("pd", "ed", "none")):
        return True
    return any(
        each.effect(AreaEffect) or ((damage := each.effect(DamageEffect)) and damage.defense == "special")
        for each in modifiers
    )


def _surcharge(entry: Entry) -> str:
    """The key of the adder that files keep it as. Empty unless the entry is Autofire."""
    return next((each.key for each in entry.adders if (its := each.effect(AutofireEffect)) and its.surcharge), "")


def missing_surcharge(entry: Entry, modifier: Modifier) -> str:
    """That adder's key, if the modifier is an Autofire that states neither the adder nor a value."""
    key = _surcharge(entry)
    if modifier.value is not None or any(adder.key == key for adder in modifier.adders):
        return ""
    return key


def _non_standard(ability: Ability, catalogue: Catalogue, inherited: tuple[Entry, ...] = ()) -> Iterator[str]:
    """The ids of those on which Autofire would cost more: the ability, and all that it holds."""
    power = catalogue.abilities[ability.key]
    own = [(catalogue.modifier_entry(power, each.key), each) for each in ability.modifiers]
    if is_non_standard(power, (*inherited, *(kind for kind, _ in own))):
        yield ability.id
    passed_on = (*inherited, *(kind for kind, each in own if not each.private))
    for member in ability.members:
        yield from _non_standard(member, catalogue, passed_on)


def _causes(abilities: Iterable[Ability], catalogue: Catalogue) -> dict[str, set[str]]:
    """For each ability with Autofire, the ids of those among it and its members that owe the surcharge."""
    causes = {}
    for top in abilities:
        for ability in walk([top]):
            power = catalogue.abilities[ability.key]
            if any(_surcharge(catalogue.modifier_entry(power, each.key)) for each in ability.modifiers):
                causes[ability.id] = {each.id for each in walk([ability])}.intersection(_non_standard(top, catalogue))
    return causes


def _derived(entry: Entry, modifier: Modifier, *, drop_adder: bool) -> Modifier:
    key = _surcharge(entry)
    if not key or modifier.value is not None:
        return modifier
    adders = tuple(adder for adder in modifier.adders if not (drop_adder and adder.key == key))
    return replace(modifier, adders=adders, derives_surcharge=True)


def with_derived_surcharges(before: Abilities, after: Abilities, catalogue: Catalogue) -> Abilities:
    """`after`, in which an Autofire that is new, or whose cause for a surcharge has come or gone, derives it."""
    untouched = set(map(id, before)) & set(map(id, after))
    old = _causes([each for each in before if id(each) not in untouched], catalogue)
    new = _causes([each for each in after if id(each) not in untouched], catalogue)
    changed = {key for key in new if new[key] != old.get(key)}

    def updated(ability: Ability) -> Ability:
        modifiers = ability.modifiers
        if ability.id in changed:
            power = catalogue.abilities[ability.key]
            # An adder with no cause that we know of is the player's own choice.
            had_cause = bool(new[ability.id] or old.get(ability.id))
            modifiers = tuple(
                _derived(catalogue.modifier_entry(power, each.key), each, drop_adder=had_cause) for each in modifiers
            )
        return replace(ability, modifiers=modifiers, members=tuple(map(updated, ability.members)))

    return tuple(map(updated, after)) if changed else after
