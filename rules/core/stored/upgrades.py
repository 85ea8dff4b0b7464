"""What turns one version's JSON into the next one's. A new field or a new default needs nothing here."""

import re
from collections.abc import Callable

from rules.core.stored.schema import Json

_RANGES = {
    "Thrown": "thrown",
    "Limited range": "limited",
    "Line of sight": "sight",
    "Ranged": "standard",
    "Special": "special",
}


def _attack_without_text(attack: Json) -> Json:
    """Version 1 kept some of an attack's figures only in its wording."""
    upgraded = {name: value for name, value in attack.items() if name not in ("damage_text", "notes", "warnings")}
    upgraded["range"] = _RANGES.get(attack["range"], "none")
    text = attack["damage_text"]
    if attack["damage"] is not None:
        named = text.removeprefix("1 ").partition(" ")[2]
        upgraded["power_name"] = "" if named in ("Normal", "Killing", "NND") else named
    elif strength := re.fullmatch(r"(-?\d+) STR", text):
        upgraded["maneuver_str"] = int(strength[1])
    elif weapon := re.fullmatch(r"Weapon(?: ([+-]\d+) DC)?", text):
        upgraded["weapon_dc"] = int(weapon[1] or 0)
    return upgraded


def _fighter_with_characteristics(fighter: Json) -> Json:
    """Version 1 kept only what followed from STR and DEX, and the DCV that each attack leaves. The Strike is first."""
    strength = fighter["attacks"][0].get("strength", 0) if fighter["attacks"] else 0
    attacks = [each | {"stance": {"dcv": each["dcv"] - fighter["dcv"]}} for each in fighter["attacks"]]
    return fighter | {"strength": strength, "dex": fighter["initiative"], "attacks": attacks}


def _combatant_with_stance(combatant: Json) -> Json:
    upgraded = {name: value for name, value in combatant.items() if name != "maneuver_dcv"}
    return upgraded | {"stance": {"dcv": combatant["maneuver_dcv"]}}


def _pending_with_caught(pending: Json) -> Json:
    """In version 1 an attack had one target."""
    upgraded = {name: value for name, value in pending.items() if name != "target"}
    return upgraded | {"caught": [{"id": pending["target"]}]}


# By the version that they start from, then by dataclass. Each gets every field, and what it holds is already upgraded.
UPGRADES: dict[int, dict[str, Callable[[Json], Json]]] = {
    1: {
        "Wielded": _attack_without_text,
        "Fighter": _fighter_with_characteristics,
        "Combatant": _combatant_with_stance,
        "Pending": _pending_with_caught,
    },
}
