"""Whether a modifier suits a Power, and whether its choices go together. These advise; nothing is forbidden."""

from collections import Counter
from collections.abc import Iterable, Iterator

from rules.build import Ability, Choice, bought
from rules.catalogue import Catalogue, Entry, adder_entry, adders_of, nested
from rules.catalogue.effects.actions import (
    AreaEffect,
    ChargesEffect,
    DurationEffect,
    EndEffect,
    OnOthersEffect,
    RangeEffect,
)
from rules.catalogue.effects.figures import MovementEffect
from rules.costs.autofire import missing_surcharge
from rules.costs.endurance import naturally_uses_end
from rules.costs.pricing import Priced

_NEEDS = {
    "ranged": "works at range",
    "not-ranged": "has no range",
    "costs-end": "costs END",
    "costs-no-end": "costs no END",
    "instant": "is Instant",
    "lasting": "lasts beyond an instant",
    "affects-others": "affects others",
}
_TYPE_NAMES = {"vpp": "Variable Power Pools"}


def _nature(entry: Entry, ability: Ability, modifiers: list[Entry]) -> set[str]:
    """The types of a Power and what it is like, once its other modifiers have changed it."""
    effects = [effect for modifier in modifiers for effect in modifier.effects]
    on_others = any(isinstance(each, OnOthersEffect) for each in effects)
    area = any(isinstance(each, AreaEffect) for each in effects)
    charges = any(isinstance(each, ChargesEffect) for each in effects)
    given_range = any(modifier.effect(RangeEffect) and modifier.needs == "not-ranged" for modifier in modifiers)
    given_end = any(isinstance(each, EndEffect) and each.change == "costs" for each in effects)
    durations = {each.duration for each in effects if isinstance(each, DurationEffect)}

    movement = entry.effect(MovementEffect)

    nature = set(entry.types)
    if entry.is_attack:
        nature.add("attack")
    if entry.range in ("standard", "sight", "special") or on_others or area or given_range:
        nature.add("ranged")
    if entry.range not in ("standard", "sight"):
        nature.add("not-ranged")
    if naturally_uses_end(entry, ability) or given_end:
        nature.add("costs-end")
    if not naturally_uses_end(entry, ability) or charges:
        nature.add("costs-no-end")
    if entry.duration in ("instant", "") or "instant" in durations:
        nature.add("instant")
    if entry.duration != "instant" or "constant" in durations or charges:
        nature.add("lasting")
    if entry.target not in ("self", "") or on_others or (movement and movement.carries_others):
        nature.add("affects-others")
    return nature


def why_unsuitable(
    modifier: Entry, entry: Entry, ability: Ability, catalogue: Catalogue, others: Iterable[str] = ()
) -> str:
    """Empty if the modifier suits. `others` are the keys of the modifiers that the ability has."""
    general = catalogue.modifiers.get(modifier.key) is modifier
    # What a container, a naked Advantage or a custom Power will be used on is not known.
    open_ended = entry.custom or entry.holds or (entry.types == ("special",) and entry.subject)
    if not general or (open_ended and "vpp" not in modifier.types):
        return ""
    beside = [catalogue.modifier_entry(entry, key) for key in others if key != modifier.key]
    nature = _nature(entry, ability, beside) if modifier.types or modifier.needs else set()
    if modifier.types and not nature & set(modifier.types):
        kinds = " or ".join(_TYPE_NAMES.get(kind, f"{kind.title()} Powers") for kind in modifier.types)
        return f"{modifier.name} is meant for {kinds}"
    if modifier.needs and modifier.needs not in nature:
        return f"{modifier.name} is meant for a Power that {_NEEDS[modifier.needs]}"
    if entry.key in modifier.excludes or modifier.key in entry.excludes:
        return f"{modifier.name} does not go with {entry.name}"
    return ""


def _clashes(chosen: list[Entry], offered: Iterable[Entry], catalogue: Catalogue) -> Iterator[tuple[str, str]]:
    names = {entry.key: entry.name for entry in chosen}
    told = set()
    for key, times in Counter(entry.key for entry in chosen if not entry.repeatable and not entry.custom).items():
        if times > 1:
            yield key, f"{names[key]} is taken more than once"
    for entry in chosen:
        for other in sorted(names.keys() & entry.excludes):
            if (pair := frozenset((entry.key, other))) not in told:
                told.add(pair)
                yield "+".join(sorted(pair)), f"{entry.name} conflicts with {names[other]}"
        met = [key in names for key in entry.requires]
        if met and not (all(met) if entry.requires_all else any(met)):
            known = {each.key: each.name for each in (*catalogue.modifiers.values(), *offered)}
            needed = (" and " if entry.requires_all else " or ").join(known.get(key, key) for key in entry.requires[:3])
            yield f"{entry.key}-needs", f"{entry.name} needs {needed}"


def _adder_entries(entry: Entry, choice: Choice) -> tuple[list[Entry], list[Entry]]:
    offered = adders_of(entry, choice)
    chosen = [adder_entry(offered, adder.key) for adder in bought(choice.adders)]
    return chosen, list(nested(offered)) if chosen else []


def objections(priced: Priced) -> Iterator[tuple[str, str]]:
    """What does not fit on one ability, each with a key of its own."""
    entry, ability = priced.entry, priced.ability
    container = priced.container
    if container and container.kind == "enhancer" and not set(container.types) & set(entry.types):
        yield "enhancer", f"{container.name} does not cover {entry.name}"
    if not ability.modifiers and not ability.adders:
        return
    keys = [valued.entry.key for valued in priced.modifiers]
    adders, offered = _adder_entries(entry, ability)
    # Familiarities list one item under several groups, and a group stands for all that is in it.
    if entry.pricing != "familiarity":
        yield from _clashes(
            [valued.entry for valued in priced.modifiers] + adders, [*offered, *entry.modifiers], priced.catalogue
        )
    for valued in priced.modifiers:
        if not valued.inherited:
            if entry.pricing == "naked-advantage" and valued.value < 0 and not valued.modifier.private:
                yield f"{valued.entry.key}-open", f"{valued.entry.name} saves nothing until it is marked as private"
            if valued.setting.non_standard_autofire and missing_surcharge(valued.entry, valued.as_priced):
                yield "autofire-odd", "Autofire on this attack needs Non-Standard Attack Power"
            if why := why_unsuitable(valued.entry, entry, ability, priced.catalogue, keys):
                yield valued.entry.key, why
            if valued.modifier.adders:
                for key, clash in _clashes(*_adder_entries(valued.entry, valued.modifier), priced.catalogue):
                    yield f"{valued.entry.key}:{key}", clash
