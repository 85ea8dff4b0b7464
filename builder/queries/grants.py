"""The engine trusts `granted`, `from_gm` and `treasure`, so in a campaign they come from the GM's records alone."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from operator import is_

from rules.build import Ability, edits
from rules.build.edits import Abilities
from rules.build.guesses import with_guesses_of, without_guesses
from rules.catalogue import Catalogue
from rules.core.memo import remembered
from rules.library import with_gm_equipment
from rules.treasure.gifts import as_gift


def _comparable(ability: Ability) -> Ability:
    """Without the GM's marks, and without what a player may change in a gift."""
    gear = ability.section == "equipment"
    return replace(
        ability,
        granted=False,
        from_gm=False,
        treasure=False,
        off=False,
        carried=ability.carried or gear,
        packed=ability.packed and not gear,
        members=tuple(map(_comparable, ability.members)),
    )


def _is_plain_container(container: Ability, catalogue: Catalogue) -> bool:
    """A framework, or a list with modifiers, would make more of a gift than the GM gave."""
    entry = catalogue.abilities[container.key]
    plain = entry.is_list or entry.kind == "enhancer"
    return plain and not container.modifiers and not container.adders


def _as_given(ability: Ability, gift: Ability) -> bool:
    """Equipment may be used up, but not multiplied."""
    used_up = ability.section == "equipment" and ability.quantity < gift.quantity
    held = replace(ability, quantity=gift.quantity) if used_up else ability
    return _comparable(without_guesses(held)) == _comparable(without_guesses(gift))


def _following(ability: Ability, gift: Ability) -> Ability:
    """A library update can give an attack a new id. The character's copy of a gift follows it; the record does not."""
    recorded, held = edits.referred_to(gift), edits.referred_to(ability)
    if recorded == held or len(recorded) != len(held):
        return gift
    return edits.repointed(gift, dict(zip(recorded, held, strict=True)))


@remembered
def _if_as_given(ability: Ability, gift: Ability) -> Ability | None:
    if not _as_given(ability, gift):
        return None
    return as_gift(with_guesses_of(ability, _following(ability, gift)), treasure=gift.treasure)


@remembered
def _not_granted(ability: Ability, members: Abilities) -> Ability:
    return replace(ability, granted=False, from_gm=False, treasure=False, members=members)


def _with_grants(ability: Ability, grants: Mapping[str, Ability], catalogue: Catalogue) -> Ability:
    if ability.id in grants and (given := _if_as_given(ability, grants[ability.id])):
        return given
    marked = ability.granted or ability.from_gm or ability.treasure
    if not (ability.members or marked):
        return ability
    inside = grants if ability.members and _is_plain_container(ability, catalogue) else {}
    members = tuple(_with_grants(member, inside, catalogue) for member in ability.members)
    if not marked and all(map(is_, members, ability.members)):
        return ability
    return _not_granted(ability, members)


def with_grants(
    abilities: Abilities, grants: Mapping[str, Ability], issued: Collection[str], catalogue: Catalogue
) -> Abilities:
    """`grants` holds, by id, each ability that the campaign has given this character and not taken back.

    `issued` holds the digests of its library's equipment. An unchanged ability stays the same object, for the caches.
    """
    marked = with_gm_equipment(
        tuple(_with_grants(ability, grants, catalogue) for ability in abilities), issued, catalogue
    )
    return tuple(old if old is new or old == new else new for old, new in zip(abilities, marked, strict=True))
