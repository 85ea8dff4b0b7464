"""The play figures that HERO Designer stores on each MANEUVER, and other programs read from there."""

from rules.build import Ability
from rules.catalogue.effects.actions import ManeuverEffect
from rules.formats.hdc.source import yes_no
from rules.wording.maneuvers import effect

_DAMAGE = {
    "normal": "[NORMALDC]",
    "killing": "[KILLINGDC]",
    "nnd": "[NNDDC]",
    "flash": "[FLASHDC]",
    "str": "[STRDC]",
    "weapon": "[WEAPONDC]",
}
_WITH_WEAPON = {"normal": "Weapon [WEAPONDC]", "killing": "[WEAPONKILLINGDC]"}


def _effect(maneuver: ManeuverEffect, damage: str) -> str:
    return effect(maneuver, damage).replace("Full Move", "FMove")


def maneuver_attributes(maneuver: ManeuverEffect, ability: Ability) -> dict[str, str]:
    ocv = ability.amounts.get("ocv", maneuver.ocv)
    damage = _DAMAGE.get(maneuver.damage, "")
    attributes = {
        "CATEGORY": "Ranged" if maneuver.ranged else "Hand To Hand",
        "OCV": "--" if ocv is None else f"{ocv:+}",
        "DCV": f"{ability.amounts.get('dcv', maneuver.dcv):+}",
        "DC": str(ability.amounts.get("dc", maneuver.dc)),
        "PHASE": maneuver.phase,
        "EFFECT": _effect(maneuver, damage),
        "ADDSTR": yes_no(maneuver.adds_str),
        "ACTIVECOST": str(maneuver.active),
        "DAMAGETYPE": "0",
        "MAXSTR": str(maneuver.max_str),
        "STRMULT": "1",
        "USEWEAPON": "No",
    }
    if maneuver.with_weapon:
        attributes["WEAPONEFFECT"] = _effect(maneuver, _WITH_WEAPON.get(maneuver.damage, damage))
    if maneuver.ranged:
        attributes["RANGE"] = str(maneuver.range_bonus)
    return attributes
