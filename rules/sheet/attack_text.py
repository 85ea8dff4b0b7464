"""An attack in words, for the pages and the PDF."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from rules.catalogue.effects.actions import Range
from rules.core.text import listed, plural
from rules.effects.attacks.addends import UNFAMILIAR_OCV
from rules.effects.attacks.attack import Area, Attack
from rules.effects.attacks.damage import dice_text
from rules.effects.attacks.rows import AttackLine, attack_lines
from rules.sheet.shapes import Sheet

_RANGES: dict[Range, str] = {
    "none": "",
    "thrown": "Thrown",
    "limited": "Limited range",
    "sight": "Line of sight",
    "standard": "Ranged",
    "special": "Special",
}
_KNOCKBACK = {0: "No Knockback", 1: "Does Knockback", 2: "Double Knockback"}


@dataclass(frozen=True)
class AttackText:
    damage: str  # `1½d6 Killing`
    range: str  # empty for hand-to-hand
    notes: tuple[str, ...]
    warnings: tuple[str, ...]  # those of the notes that say the character cannot use it well


def attack_text(attack: Attack) -> AttackText:
    warnings = tuple(_warnings(attack))
    stowed = () if attack.carried else ("Not carried",)
    notes = (*stowed, *warnings, *_properties(attack), *_occasional(attack))
    return AttackText(_damage(attack), _RANGES[attack.range], notes, warnings)


@dataclass(frozen=True)
class LineText:
    """A row of the table of attacks."""

    attack: Attack
    name: str
    text: AttackText
    with_levels: str  # `With 2 levels: OCV 8, DCV 7 or 2d6`
    combination: bool = False


def _with_levels(line: AttackLine) -> str:
    ways = []
    if line.to_ocv:
        ways.append(f"{line.to_ocv.values[0]} {line.to_ocv.ocv}")
    if guarded := line.to_dcv:
        ways.append(f"DMCV {guarded.stance.dmcv:+}" if guarded.stance.dmcv else f"DCV {guarded.dcv}")
    if (harder := line.to_damage) and _damage(harder) != _damage(line.attack):
        ways.append(dice_text(harder.damage) if harder.damage else _damage(harder))
    if not ways:
        return ""
    count = line.attack.levels
    return f"With {count} {plural('level', count)}: {listed(ways, 'or')}"


def attack_table(sheet: Sheet) -> Iterator[LineText]:
    """Each attack, then its combinations. Those repeat nothing that its row, or their maneuver's, has said."""
    for line in attack_lines(sheet.arsenal, sheet.attackers, sheet.attacks):
        text = attack_text(line.attack)
        if line.lacks_element:
            note = "Only with a weapon" if line.attack.maneuver else "No Weapon Element for martial maneuvers"
            text = replace(text, notes=(*text.notes, note))
        yield LineText(line.attack, line.name, text, _with_levels(line))
        for each in line.combinations:
            new = tuple(note for note in _properties(replace(each.attack, maneuver=None)) if note not in text.notes)
            brief = AttackText(_damage(each.attack), "", new, ())
            yield LineText(each.attack, each.name, brief, _with_levels(each), combination=True)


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
        yield f"No Weapon Familiarity: {UNFAMILIAR_OCV} OCV"


def _area(area: Area) -> str:
    shape = f"{area.metres} 2m Areas" if area.shape == "any" else f"{area.metres}m {area.shape.title()}"
    targeting = "" if area.targeting == "everyone" else area.targeting.title()
    kinds = ("Explosion" if area.explosion else "", "Accurate" if area.accurate else "", targeting)
    return ", ".join(filter(None, [shape, *kinds]))


def _properties(attack: Attack) -> Iterator[str]:
    damage = attack.damage
    if attack.area:
        yield _area(attack.area)
    if attack.shots > 1:
        yield f"Autofire, {attack.shots} shots"
    if attack.range_modifier != "full" and attack.range not in ("none", "sight"):
        yield "Half Range Modifier" if attack.range_modifier == "half" else "No Range Modifier"
    if attack.reduced_penetration:
        yield "Reduced Penetration"
    if attack.knockback is not None:
        yield _KNOCKBACK[attack.knockback]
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


def _occasional(attack: Attack) -> Iterator[str]:
    for each in attack.occasional_dc:
        yield f"+{each.amount} DC when it applies ({each.name})"
