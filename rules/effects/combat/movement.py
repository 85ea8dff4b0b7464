"""How far a character moves in a Phase, in and out of combat."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from rules.build import bought
from rules.catalogue import Catalogue, adder_entry
from rules.core.memo import remembered
from rules.core.numbers import plain
from rules.costs.pricing import Priced
from rules.effects.characteristics import Bonus, Values
from rules.effects.combat.figure import Figure, added_up, both, named

_EVERYONE = ("running", "swimming", "leaping")
_POWERS = ("flight", "swinging", "teleportation", "tunneling")


@dataclass(frozen=True)
class Movement(Figure):
    noncombat: str = ""


@remembered
def _keys_and_options(item: Priced) -> frozenset[str]:
    return frozenset((*item.has, *(each.modifier.option for each in item.modifiers)))


def _has(item: Priced | None, key: str) -> bool:
    return item is not None and key in _keys_and_options(item)


def _multiple(item: Priced) -> int:
    doublings = sum(adder.levels for adder in bought(item.ability.adders) if adder.key == "noncombat-multiple")
    return adder_entry(item.entry.adders, "noncombat-multiple").size(doublings)


def _metres(first: Fraction | int, second: Fraction | int) -> str:
    return both(f"{plain(max(0, first))}m", f"{plain(max(0, second))}m")


def _natural(
    key: str, items: dict[str, Priced], values: Values, catalogue: Catalogue, *, upward: bool = False
) -> Movement:
    """Running, Swimming or Leaping, with the Powers that add to it."""
    barred = ("megascale", "usable-as-attack", "forward-movement-only" if upward else "upward-movement-only")
    added = [b for b in values.stacked(key) if not any(_has(items.get(b.source.id), bar) for bar in barred)]
    itself = [item for item in items.values() if item.entry.key == key and item.ability.section == "characteristics"]
    share = Fraction(1, 2) if upward else 1

    def reach(bonuses: list[Bonus]) -> tuple[Fraction | int, Fraction | int, int]:
        sources = [*itself, *(items[b.source.id] for b in bonuses if b.source.id in items)]
        multiple = max((_multiple(item) for item in sources if item.entry.key == key), default=2)
        metres = values.own[key] + sum(bonus.amount for bonus in bonuses)
        fixed = sum(b.amount for b in bonuses if _has(items.get(b.source.id), "no-noncombat-movement"))
        fixed += values.own[key] if any(_has(item, "no-noncombat-movement") for item in itself) else 0
        return metres * share, ((metres - fixed) * multiple + fixed) * share, multiple

    first, first_far, _ = reach([bonus for bonus in added if bonus.always])
    second, second_far, multiple = reach(added)
    working = (
        f"{added_up(values.own[key], added, catalogue)}{'; halved upward' if upward else ''}; ×{multiple} out of combat"
    )
    name = "Leaping upward" if upward else key.title()
    return Movement(name, _metres(first, second), working, _metres(first_far, second_far))


def _power(item: Priced) -> Movement:
    ability = item.ability
    kind = "Gliding" if _has(item, "gliding") else item.entry.name
    name = f"{kind} ({ability.name})" if ability.name and ability.name != kind else kind
    working = f"{ability.levels}m from {named(ability, item.catalogue)}"
    if mega := item.has.get("megascale"):
        scale = mega.entry.size(mega.modifier.levels)
        return Movement(name, "—", f"{working}; each metre is {scale:,} km", f"{ability.levels * scale:,} km")
    if _has(item, "no-noncombat-movement"):
        return Movement(name, f"{ability.levels}m", f"{working}; no faster out of combat", f"{ability.levels}m")
    multiple = _multiple(item)
    return Movement(
        name, f"{ability.levels}m", f"{working}; ×{multiple} out of combat", f"{ability.levels * multiple}m"
    )


def movement(items: list[Priced], values: Values, catalogue: Catalogue) -> Iterator[Movement]:
    moving = {item.ability.id: item for item in items if item.entry.key in (*_EVERYONE, *_POWERS)}
    yield from (_natural(key, moving, values, catalogue) for key in _EVERYONE)
    yield _natural("leaping", moving, values, catalogue, upward=True)
    for item in moving.values():
        if (item.entry.key in _POWERS or _has(item, "megascale")) and not _has(item, "usable-as-attack"):
            yield _power(item)
