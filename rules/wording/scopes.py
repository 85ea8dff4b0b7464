"""What a level or the like applies to, in words."""

from collections.abc import Mapping

from rules.build import Scope
from rules.catalogue import Catalogue
from rules.catalogue.tables import tables

REMOVED = "something that has been removed"
# Those that a player can pick.
ATTACK_CLASS_NAMES = {
    "hth": "Hand-to-hand attacks",
    "ranged": "Ranged attacks",
    "spells": "Spells",
    "weapons": "Weapons",
    "powers": "Powers",
    "mental": "Mental attacks",
    "maneuvers": "Martial maneuvers",
    "unarmed": "Unarmed attacks",
    "strength": "STR",
    "killing": "Killing attacks",
    "normal": "Normal attacks",
}
SKILL_CLASS_NAMES = {
    "agility": "Agility Skills",
    "intellect": "Intellect Skills",
    "interaction": "Interaction Skills",
    "background": "Background Skills",
}
# What Skill Levels can count with beside Skills.
ROLL_CLASS_NAMES = {f"{key}-roll": f"{key.upper()} Rolls" for key in ("str", "dex", "con", "int", "ego", "pre", "per")}


def _entry_name(key: str, catalogue: Catalogue) -> str:
    if key == "str":
        return "Strike"
    return catalogue.abilities[key].name if key in catalogue.abilities else key


def scope_names(scope: Scope, titles: Mapping[str, str], catalogue: Catalogue) -> list[str]:
    """`titles` are those of the character's abilities, by id."""
    groups = {each.key: each.name for each in tables().weapon_groups}
    classes = ATTACK_CLASS_NAMES | SKILL_CLASS_NAMES | ROLL_CLASS_NAMES
    return [
        *(titles.get(key, REMOVED) for key in scope.abilities),
        *(_entry_name(key, catalogue) for key in scope.entries),
        *scope.subjects,
        *(groups.get(key, key) for key in scope.weapon_groups),
        *(classes.get(key, key) for key in scope.classes),
    ]
