"""An attack in words, for the pages and the PDF."""

from collections.abc import Iterator
from dataclasses import dataclass

from rules.catalogue.effects.actions import Range
from rules.effects.attacks.attack import Attack
from rules.effects.attacks.damage import dice_text

_RANGES: dict[Range, str] = {
    "none": "",
    "thrown": "Thrown",
    "limited": "Limited range",
    "sight": "Line of sight",
    "standard": "Ranged",
    "special": "Special",
}


@dataclass(frozen=True)
class AttackText:
    damage: str  # `1½d6 Killing`
    range: str  # empty for hand-to-hand
    notes: tuple[str, ...]
    warnings: tuple[str, ...]  # those of the notes that say the character cannot use it well


def attack_text(attack: Attack) -> AttackText:
    warnings = tuple(_warnings(attack))
    stowed = () if attack.carried else ("Not carried",)
    return AttackText(_damage(attack), _RANGES[attack.range], (*stowed, *warnings, *_notes(attack)), warnings)


def _damage(attack: Attack) -> str:
    if damage := attack.damage:
        if damage.all_or_nothing and damage.kind == "normal":
            return f"{dice_text(damage)} NND"
        return f"{dice_text(damage)} {attack.power_name or damage.kind.title()}"
    if attack.maneuver_str is not None:
        return f"{attack.maneuver_str} STR"
    if attack.weapon_dc is not None:
        return f"Weapon {attack.weapon_dc:+} DC" if attack.weapon_dc else "Weapon"
    return ""


def _warnings(attack: Attack) -> Iterator[str]:
    if short := attack.str_penalty:
        lost = f"-{short} OCV" if attack.fixed_damage else f"-{short} OCV, -{short} DC"
        yield f"STR {attack.strength} is under its minimum of {attack.str_minimum}: {lost}"
    if attack.unfamiliar:
        yield "No Weapon Familiarity"


def _notes(attack: Attack) -> Iterator[str]:
    damage = attack.damage
    if damage and damage.armor_piercing:
        yield "Armor Piercing"
    if damage and damage.penetrating:
        yield "Penetrating"
    if damage and damage.stun_multiplier:
        yield f"{damage.stun_multiplier:+} STUN Multiplier"
    if maneuver := attack.maneuver:
        yield from (tag.replace("-", " ").capitalize() for tag in maneuver.tags if tag != "strike")
        if maneuver.velocity_divisor:
            yield f"+1d6 for each {maneuver.velocity_divisor}m of velocity"
        if maneuver.range_bonus:
            yield f"{maneuver.range_bonus:+} against range"
    if attack.levels:
        named = (
            each.name if each.name.startswith("+") else f"+{each.amount} {each.name}" for each in attack.level_sources
        )
        limit = f" ({attack.ocv_only_levels} for OCV only)" if attack.ocv_only_levels else ""
        yield f"Levels: {', '.join(named)}{limit}"
    for each in attack.occasional_dc:
        yield f"+{each.amount} DC when it applies ({each.name})"
