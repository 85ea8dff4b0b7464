"""How far a character moves in a Phase, in and out of combat."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from rules.catalogue import Entry
from rules.catalogue.effects.figures import (
    MegascaleEffect,
    MovementChangeEffect,
    MovementEffect,
    NoncombatMultipleEffect,
)
from rules.catalogue.sheet_kinds import SheetKind
from rules.core.quantity import Quantity
from rules.costs.declared import adder_effects, modifier_effects, own_effect
from rules.effects.bonuses import Bonus, sum_of, together
from rules.effects.characteristics import Values
from rules.effects.combat.figure import Figure, added_up
from rules.effects.sources import Source

_USUAL_MULTIPLE = 2


def _changes(source: Source) -> list[MovementChangeEffect]:
    return [effect for _, effect in modifier_effects(source.item, MovementChangeEffect)]


def _km_per_metre(source: Source) -> int:
    """0 without Megascale."""
    scales = (each.entry.size(each.modifier.levels) for each, _ in modifier_effects(source.item, MegascaleEffect))
    return max(scales, default=0)


def _moves_self(source: Source) -> bool:
    return all(change.moves_self for change in _changes(source))


def _has_noncombat(source: Source) -> bool:
    return all(change.noncombat for change in _changes(source))


def _multiple(source: Source) -> int:
    adders = list(adder_effects(source.item, NoncombatMultipleEffect))
    return adders[0][0].size(sum(adder.levels for _, adder, _ in adders)) if adders else _USUAL_MULTIPLE


def _natural(entry: Entry, itself: list[Source], values: Values, *, upward: bool = False) -> Figure:
    """Running, Swimming or Leaping, with the Powers that add to it."""
    own = values.own[entry.key]
    share = Fraction(1, 2) if upward else 1

    def adds(source: Source) -> bool:
        this_way = all(change.upward if upward else change.forward for change in _changes(source))
        return this_way and _moves_self(source) and not _km_per_metre(source)

    def added(*, always: bool) -> list[Bonus]:
        return together([bonus for bonus in values.offered(entry.key, always=always) if adds(bonus.giver)])

    def reach(bonuses: list[Bonus]) -> tuple[Fraction | int, Fraction | int, int]:
        multiple = max(map(_multiple, [*itself, *(bonus.giver for bonus in bonuses)]), default=_USUAL_MULTIPLE)
        metres = own + sum_of(bonuses)
        fixed = sum_of(bonus for bonus in bonuses if not _has_noncombat(bonus.giver))
        if not all(map(_has_noncombat, itself)):
            fixed += own
        return max(0, metres * share), max(0, ((metres - fixed) * multiple + fixed) * share), multiple

    first, first_far, _ = reach(added(always=True))
    bonuses = added(always=False)
    second, second_far, multiple = reach(bonuses)
    return Figure(
        f"{entry.key}_upward" if upward else entry.key,
        f"{entry.name} upward" if upward else entry.name,
        Quantity(first, second, "metres"),
        f"{added_up(own, bonuses)}{'; halved upward' if upward else ''}; ×{multiple} out of combat",
        Quantity(first_far, second_far, "metres"),
    )


def _power(source: Source) -> Figure:
    entry, ability = source.item.entry, source.item.ability
    kind = next((change.called for change in _changes(source) if change.called), entry.name)
    name = f"{kind} ({ability.name})" if ability.name and ability.name != kind else kind
    working = f"{ability.levels}m from {source.name}"
    if scale := _km_per_metre(source):
        far = Quantity.fixed(ability.levels * scale, "kilometres")
        return Figure(entry.key, name, None, f"{working}; each metre is {scale:,} km", far)
    metres = Quantity.fixed(ability.levels, "metres")
    if not _has_noncombat(source):
        return Figure(entry.key, name, metres, f"{working}; no faster out of combat", metres)
    multiple = _multiple(source)
    far = Quantity.fixed(ability.levels * multiple, "metres")
    return Figure(entry.key, name, metres, f"{working}; ×{multiple} out of combat", far)


def movement(
    kind: SheetKind, characteristics: Sequence[Entry], sources: Sequence[Source], values: Values
) -> Iterator[Figure]:
    moving = [source for source in sources if own_effect(source.item, MovementEffect)]
    own = [source for source in moving if source.item.ability.section == "characteristics"]
    for entry in characteristics:
        # A file can put a Power among the Characteristics.
        if entry.key in values.had(values.own) and (effect := entry.effect(MovementEffect)):
            itself = [source for source in own if source.item.entry.key == entry.key]
            if not kind.creature and values.most[entry.key] <= 0:
                continue  # a vehicle lists only the movement that it has
            yield _natural(entry, itself, values)
            if effect.half_upward:
                yield _natural(entry, itself, values, upward=True)
    for source in moving:
        if (source.item.entry.kind != "characteristic" or _km_per_metre(source)) and _moves_self(source):
            yield _power(source)
