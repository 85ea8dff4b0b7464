"""Attacks whose dice do no damage, such as a Flash, a Drain or an Entangle. The GM applies the figure."""

from dataclasses import replace

from rules.effects.attacks.attack import Attack
from rules.effects.attacks.damage import Damage
from rules.effects.combat import Defense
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


def effect_taken(attack: Attack, damage: Damage, throw: Throw, target: Fighter, special: int = 0) -> str:
    """`After Flash Defense that is 2 Segments without Sight.` Empty where no defense meets it."""
    if attack.entangles or damage.defense == "none":
        return ""

    least = body_counted(throw) if damage.penetrating and not attack.blinds else 0

    def past(armour: Defense) -> str:
        left = _rolled(attack, throw) - pierced(armour, damage.armor_piercing)[0]
        left = max(left, least if damage.penetrating > armour.impenetrable else 0)
        return _worded(attack, 0 if damage.all_or_nothing and armour.total else left)

    armour = defense_against(damage, target, None, special)
    senses = [
        f"{past(replace(armour, total=target.flash.get(group, 0)) if damage.defense == 'flash' else armour)} "
        f"without {group.replace('-', '/').title()}"
        for group in attack.blinds
    ]
    return f"After {_DEFENSES.get(damage.defense, 'the defense')} that is {', '.join(senses) or past(armour)}."
