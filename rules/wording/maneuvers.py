"""The figures and effect of a martial maneuver, in words."""

from fractions import Fraction

from rules.build import Ability
from rules.catalogue.effects.actions import ManeuverEffect
from rules.core.numbers import plain
from rules.wording.templates import in_print

_TAGS = {
    "full-move": "Full Move",
    "follows-block": "Must Follow Block",
    "follows-grab": "Must Follow Grab",
    "extra-segment": "+1 Segment",
}


def _killing_dice(classes: int) -> str:
    dice, rest = divmod(classes, 3)
    if rest == 2:
        return f"{dice or ''}½d6"
    if rest == 1:
        return f"{dice}d6+1" if dice else "1 pip"
    return f"{dice}d6"


def damage_text(maneuver: ManeuverEffect, classes: int) -> str:
    return {
        "": "",
        "normal": f"STR {classes:+}d6" if classes else "STR",
        "killing": f"HKA {_killing_dice(classes)}",
        "nnd": f"{plain(Fraction(classes, 2))}d6 NND",
        "flash": f"Flash {classes}d6",
        "str": f"{classes * 5:+} STR",
        "weapon": f"Weapon {classes:+} DC" if classes else "Weapon",
    }[maneuver.damage]


def effect(maneuver: ManeuverEffect, damage: str) -> str:
    velocity = f"+v/{maneuver.velocity_divisor}" if maneuver.velocity_divisor else ""
    blow = " ".join(filter(None, [damage, velocity, "Strike" if "strike" in maneuver.tags else ""]))
    others = [_TAGS.get(tag, tag.replace("-", " ").title()) for tag in maneuver.tags if tag != "strike"]
    return ", ".join(filter(None, [blow, *others]))


def maneuver_text(maneuver: ManeuverEffect, ability: Ability) -> str:
    ocv = ability.amounts.get("ocv", maneuver.ocv)
    parts = [
        "variable Phase" if maneuver.phase == "var" else f"{in_print(maneuver.phase)} Phase",
        "no OCV" if ocv is None else f"{ocv:+} OCV",
        f"{ability.amounts.get('dcv', maneuver.dcv):+} DCV",
        f"Range {maneuver.range_bonus:+}" if maneuver.range_bonus else "",
        effect(maneuver, damage_text(maneuver, ability.amounts.get("dc", maneuver.dc))),
    ]
    return ", ".join(filter(None, parts))
