"""Dice that do no damage, as of a Flash, a Drain or an Entangle: the figure rolled, and what gets through."""

from dataclasses import replace

from rules.effects.attacks.attack import Attack
from rules.effects.attacks.damage import Damage
from rules.play.damage import body_counted, defense_against, pierced
from rules.play.dice import Throw
from rules.play.fighter import Fighter

_DEFENSES = {"power": "Power Defense", "mental": "Mental Defense", "flash": "Flash Defense"}


def _rolled(attack: Attack, throw: Throw) -> int:
    return body_counted(throw) if attack.blinds or attack.entangles else max(0, throw.total)


def _worded(attack: Attack, figure: int) -> str:
    if attack.entangles:
        return f"an Entangle of {figure} BODY"
    unit = "Segment" if attack.blinds else "point"
    return f"1 {unit}" if figure == 1 else f"{figure} {unit}s"


def effect_rolled(attack: Attack, throw: Throw) -> str:
    """Before defenses: `4 Segments`."""
    return _worded(attack, _rolled(attack, throw))


def effect_through(
    attack: Attack, damage: Damage, throw: Throw, target: Fighter, special: int = 0, group: str = ""
) -> int:
    """Points, BODY of Entangle, or Segments without the Sense Group `group`."""
    # Counted whatever the target has, or asking for the BODY of a typed total would give its defenses away.
    least = body_counted(throw) if damage.penetrating and not attack.blinds else 0
    rolled = int(_rolled(attack, throw) * target.multipliers.effect)
    armour = defense_against(damage, target, None, special)
    if damage.defense == "flash":
        armour = replace(armour, total=target.flash.get(group, 0))
    if damage.all_or_nothing and armour.total:
        return 0
    left = rolled - pierced(armour, damage.armor_piercing)[0]
    return max(left, least if damage.penetrating > armour.impenetrable else 0)


def effect_taken(attack: Attack, damage: Damage, figures: dict[str, int]) -> str:
    """`After Flash Defense that is 2 Segments without Sight.` `figures` are by Sense Group, or under an empty name."""
    if attack.entangles or damage.defense == "none":
        return ""
    parts = (
        _worded(attack, figure) + (f" without {group.replace('-', '/').title()}" if group else "")
        for group, figure in figures.items()
    )
    return f"After {_DEFENSES.get(damage.defense, 'the defense')} that is {', '.join(parts)}."
