"""A piece of equipment: what sort it is, how many there are, and whether it is carried, worn or stowed."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from fractions import Fraction
from typing import Literal

from rules.build import Ability, Build, edits, walk
from rules.catalogue import Catalogue, Entry
from rules.catalogue.effects.actions import AttackEffect, CombatLevelsEffect, PenaltyLevelsEffect, SkillLevelsEffect
from rules.core.fields import MAX_LEVELS, RefusedError
from rules.costs.pricing import list_price
from rules.effects.bonuses import adds_by_level

Keeping = Literal["worn", "carried", "stowed"]
Shelf = Literal["weapon", "armour", "gear"]


def is_custom_power(entry: Entry) -> bool:
    return entry.custom and entry.kind == "power"


def _entries(ability: Ability, catalogue: Catalogue) -> list[Entry]:
    return [catalogue.abilities[each.key] for each in walk([ability])]


def _is_weapon(entry: Entry) -> bool:
    """STR is an attack, but a belt that adds to it is no weapon."""
    effect = entry.effect(AttackEffect)
    return entry.is_attack and entry.kind != "characteristic" and not (effect and effect.harmless)


def shelf_of(ability: Ability, catalogue: Catalogue) -> Shelf:
    """A shield is armour, even one that can bash."""
    entries = _entries(ability, catalogue)
    if any("defense" in entry.types or entry.key in ("dcv", "dmcv") for entry in entries):
        return "armour"
    return "weapon" if any(map(_is_weapon, entries)) else "gear"


def is_folder(ability: Ability) -> bool:
    """A List that only groups, such as a backpack."""
    return ability.key == "list" and not ability.modifiers


def pieces(abilities: Iterable[Ability]) -> Iterator[Ability]:
    """The equipment among these, out of its folders."""
    for ability in abilities:
        if ability.section == "equipment":
            yield from pieces(ability.members) if is_folder(ability) else [ability]


def gives_nothing(ability: Ability, catalogue: Catalogue) -> bool:
    """Of itself, whatever it holds: a pack, or a rope that is filed as a Custom Power of the least cost."""
    entry = catalogue.abilities[ability.key]
    if is_custom_power(entry):
        return list_price(replace(ability, members=()), catalogue).base <= 1
    return entry.pricing == "heading"


def is_plain(piece: Ability, catalogue: Catalogue) -> bool:
    return all(gives_nothing(each, catalogue) for each in walk([piece]))


def _helps_in_a_fight(entry: Entry) -> bool:
    levels = (CombatLevelsEffect, PenaltyLevelsEffect, SkillLevelsEffect)
    return entry.kind in ("characteristic", "talent") or any(isinstance(each, levels) for each in entry.effects)


def needs_approval(piece: Ability, catalogue: Catalogue) -> bool:
    """Plain gear does not, nor does treasure, nor the GM's own that is of no use in a fight."""
    if piece.treasure:
        return False
    entries = [catalogue.abilities[each.key] for each in walk([piece]) if not gives_nothing(each, catalogue)]
    if not entries:
        return False
    fights = any(map(_helps_in_a_fight, entries))
    return not piece.from_gm or fights or shelf_of(piece, catalogue) != "gear" or any(map(adds_by_level, entries))


def worth(abilities: Iterable[Ability]) -> Fraction:
    """In silver."""
    return Fraction(sum(each.price * each.quantity for each in walk(abilities) if each.section == "equipment"))


def keepings_for(piece: Ability, catalogue: Catalogue) -> tuple[Keeping, ...]:
    """Wearing is offered for what works only while it is worn: armour, a shield, a belt of STR."""
    shelf = shelf_of(piece, catalogue)
    raises = shelf == "gear" and any(entry.kind == "characteristic" for entry in _entries(piece, catalogue))
    wearable = piece.packed or (not is_folder(piece) and (shelf == "armour" or raises))
    return ("worn", "carried", "stowed") if wearable else ("carried", "stowed")


def keeping_of(piece: Ability, catalogue: Catalogue) -> Keeping:
    if not piece.carried:
        return "stowed"
    return "carried" if piece.packed else keepings_for(piece, catalogue)[0]


def _piece(build: Build, ability_id: str) -> Ability:
    piece = edits.find(build.abilities, ability_id)
    if piece.section != "equipment":
        raise RefusedError("That is not a piece of equipment.")
    return piece


def with_keeping(build: Build, ability_id: str, keeping: str, catalogue: Catalogue) -> Build:
    piece = _piece(build, ability_id)
    offered = keepings_for(piece, catalogue)
    if keeping not in offered:
        raise RefusedError(f"It can be {' or '.join(offered)}.")
    piece = replace(piece, carried=keeping != "stowed", packed=keeping == "carried" and "worn" in offered)
    return replace(build, abilities=edits.swapped(build.abilities, ability_id, piece))


def with_quantity(build: Build, ability_id: str, quantity: int) -> Build:
    """With none left, it is removed."""
    piece = _piece(build, ability_id)
    if not 0 <= quantity <= MAX_LEVELS:
        raise RefusedError(f"A quantity is from 0 to {MAX_LEVELS:,}.")
    left = [replace(piece, quantity=quantity)] if quantity else []
    return replace(build, abilities=edits.swapped(build.abilities, ability_id, *left))


def with_state_of(ability: Ability, live: Ability) -> Ability:
    """With the quantity and the keeping that `live` and its parts have."""
    parts = {part.id: part for part in live.members}
    members = tuple(with_state_of(part, parts[part.id]) if part.id in parts else part for part in ability.members)
    return replace(ability, quantity=live.quantity, carried=live.carried, packed=live.packed, members=members)
