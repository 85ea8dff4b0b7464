"""Which picture a thing has: the one that was picked, or else one that follows from what it does."""

from collections.abc import Iterator, Mapping
from functools import cache

from rules.build import Ability, Profile, walk
from rules.campaign import standard_ruleset
from rules.catalogue import Catalogue
from rules.library.files import every_starter
from rules.library.items import Item
from rules.library.pictures.table import known, standing_for

# A Power can be of several types. An earlier one here says more of it than a later one.
_POWER_TYPES = ("adjustment", "mental", "sense-affecting", "defense", "movement", "attack", "sensory")
# A Power's picture, and what takes its place on a piece of equipment.
_ON_EQUIPMENT = {"ward": "armour", "lightning": "swords", "heart": "flask"}
_EMBLEM_KINDS = ("archetype", "race")
_OTHER_TEMPLATES = "person"


@cache
def _starter_pictures() -> Mapping[str, str]:
    return {item.id: item.picture for item in every_starter()}


def _by_effect(abilities: tuple[Ability, ...], catalogue: Catalogue) -> Iterator[str]:
    """The most telling first. Any may be empty."""
    parts = list(walk(abilities))
    yield standing_for("weapon_groups", (each.weapon_group for each in parts))
    yield standing_for("damage_kinds", (kind for each in parts for kind in each.damage_kinds))
    for part in parts:
        entry = catalogue.abilities.get(part.key)
        if entry is None:
            continue
        picture = standing_for("power_types", (each for each in _POWER_TYPES if each in entry.types))
        if part.section == "equipment":
            yield standing_for("equipment_giving", [part.key]) or _ON_EQUIPMENT.get(picture, picture)
        else:
            yield picture


def picture_of_ability(ability: Ability, catalogue: Catalogue) -> str:
    """A Power or a piece of equipment. One that was taken from the starter library looks as it does there."""
    origin = ability.origin
    if origin and origin.unofficial and (picture := _starter_pictures().get(origin.item)):
        return picture
    plain = standing_for("item_kinds", ["equipment" if ability.section == "equipment" else "power"])
    return next(filter(None, _by_effect((ability,), catalogue)), plain)


def picture_of_item(item: Item) -> str:
    if picked := known(item.picture):
        return picked
    if item.creature:
        return plain_emblem(item.creature.profile)
    plain = standing_for("item_kinds", [item.kind]) or _OTHER_TEMPLATES
    if item.kind in ("spell", "power", "equipment"):
        # No house entry is a Power, so the standard catalogue serves every campaign.
        return next(filter(None, _by_effect(item.abilities, standard_ruleset())), plain)
    return plain


def plain_emblem(profile: Profile) -> str:
    """It tells only the kind of sheet."""
    return standing_for("sheet_kinds", [profile.sheet_kind])


def emblem_of(profile: Profile) -> str:
    """Until one is picked, it is the picture of the character's starter archetype, or else of its race."""
    if picked := known(profile.emblem):
        return picked
    for kind in _EMBLEM_KINDS:
        for pick in profile.picks:
            if pick.kind == kind and pick.unofficial and (picture := _starter_pictures().get(pick.item)):
                return picture
    return plain_emblem(profile)
