"""The GM can set any number of any combatant."""

from dataclasses import replace
from typing import Any

from rules.core.fields import MAX_LEVELS, RefusedError
from rules.effects.combat import Defense
from rules.play.condition import set_current
from rules.play.fight import FULL, Combatant, Fight, FightStep, line_hiding_npc, update_combatant
from rules.play.fighter import Fighter

_CURRENT = {"stun": "STUN", "end": "END", "body": "BODY", "stunned": "Stunned", "stable": "Bleeding stopped"}
_OF_THE_PHASE = {
    "left": "Half Phases left",
    "holding": "Holding",
    "dcv_modifier": "DCV until the next Phase",
    "maneuver_dcv": "DCV from the last maneuver",
}
_OF_THE_FIGHTER = {
    "spd": "SPD",
    "initiative": "Initiative",
    "dex_roll": "DEX Roll",
    "ocv": "OCV",
    "dcv": "DCV",
    "omcv": "OMCV",
    "dmcv": "DMCV",
    "con": "CON",
    "rec": "REC",
    "full_stun": "Full STUN",
    "full_end": "Full END",
    "full_body": "Full BODY",
    "knockback_resistance": "Knockback Resistance",
}
_DEFENSES = {
    "pd": "PD",
    "resistant_pd": "Resistant PD",
    "ed": "ED",
    "resistant_ed": "Resistant ED",
    "mental": "Mental Defense",
    "power": "Power Defense",
}
_MAY_BE_NEGATIVE = ("stun", "body", "dcv_modifier", "maneuver_dcv", "initiative", "ocv", "dcv", "omcv", "dmcv")
_MOST = {"spd": 12, "left": FULL, "holding": 1, "stunned": 1, "stable": 1, "reduction": 100}


def correctable(who: Combatant) -> dict[str, tuple[str, int]]:
    """The label and present value of each number, by the key that `correct` takes. A switch is 0 or 1."""
    current, fighter = who.status, who.fighter
    found = {
        key: (name, int(getattr(who.condition if key == "stable" else current, key))) for key, name in _CURRENT.items()
    }
    found |= {key: (f"Charges of {each.name}", current.supplies[key]) for key, each in fighter.charges.items()}
    found |= {key: (f"END of {each.name}", current.supplies[key]) for key, each in fighter.reserves.items()}
    found |= {key: (name, int(getattr(who, key))) for key, name in _OF_THE_PHASE.items()}
    found |= {key: (name, getattr(fighter, key.removeprefix("full_"))) for key, name in _OF_THE_FIGHTER.items()}
    for key, name in _DEFENSES.items():
        armour = getattr(fighter, key.removeprefix("resistant_"))
        found[key] = (name, armour.resistant if key.startswith("resistant_") else armour.total)
    for kind, classes in (dict.fromkeys(("physical", "energy", "mental"), 0) | fighter.negation).items():
        found[f"negation {kind}"] = (f"{kind.title()} Damage Negation", classes)
    for group, points in ({"sight": 0, "hearing": 0} | fighter.flash).items():
        found[f"flash {group}"] = (f"{group.title()} Flash Defense", points)
    for number, each in enumerate(fighter.reduction):
        found[f"reduction {number}"] = (f"{each.against.title()} Damage Reduction, in %".strip(), each.percent)
    return found


def _with_special_defense(fighter: Fighter, kind: str, which: str, value: int) -> Fighter:
    if kind == "reduction":
        shares = (replace(each, percent=value) if str(n) == which else each for n, each in enumerate(fighter.reduction))
        return replace(fighter, reduction=tuple(shares))
    return replace(fighter, **{kind: getattr(fighter, kind) | {which: value}})


def _with_defense_changed(fighter: Fighter, what: str, by: int) -> Fighter:
    """Every Hit Location changes by as much."""
    key = what.removeprefix("resistant_")

    def shifted(holder: object) -> dict[str, Any]:
        armour: Defense = getattr(holder, key)
        if key == what:
            total = max(0, armour.total + by)
            return {key: replace(armour, total=total, resistant=min(total, armour.resistant))}
        resistant = max(0, armour.resistant + by)
        return {key: replace(armour, total=max(resistant, armour.total), resistant=resistant)}

    guards = tuple(replace(each, **shifted(each)) for each in fighter.guards) if key in ("pd", "ed") else fighter.guards
    return replace(fighter, guards=guards, **shifted(fighter))


def _with_figure(fighter: Fighter, what: str, value: int, by: int) -> Fighter:
    """Each attack has its own OCV and DCV, which move with the character's."""
    attacks = []
    for attack in fighter.attacks:
        if what == "dcv":
            attacks.append(replace(attack, dcv=attack.dcv + by))
        elif attack.ocv is not None and what == ("omcv" if attack.uses_omcv else "ocv"):
            attacks.append(replace(attack, ocv=attack.ocv + by))
        else:
            attacks.append(attack)
    figure: dict[str, Any] = {what.removeprefix("full_"): value}
    return replace(fighter, attacks=tuple(attacks), **figure)


def correct(fight: Fight, combatant: str, what: str, value: int) -> FightStep:
    who = fight[combatant]
    if not (found := correctable(who).get(what)):
        raise RefusedError(f"{who.name} has no “{what[:40]}” to change.")
    name, was = found
    kind, _, which = what.partition(" ")  # an ability's id, which names a supply, has no space
    least, most = -MAX_LEVELS if what in _MAY_BE_NEGATIVE else 0, _MOST.get(kind, MAX_LEVELS)
    if not least <= value <= most:
        raise RefusedError(f"{name} must be between {least:,} and {most:,}.")
    if what == "holding":
        if value:
            who = replace(who, holding=True, left=who.left or FULL)
        elif who.holding:
            who = replace(who, holding=False, left=0)
    elif what == "left":
        who = replace(who, left=value, holding=who.holding and value > 0)
    elif what == "dcv_modifier":
        who = replace(who, dcv_modifier=value)
    elif what == "maneuver_dcv":
        who = replace(who, maneuver_dcv=value)
    elif which:
        who = replace(who, fighter=_with_special_defense(who.fighter, kind, which, value))
    elif what in _DEFENSES:
        who = replace(who, fighter=_with_defense_changed(who.fighter, what, value - was))
    elif what in _OF_THE_FIGHTER:
        who = replace(who, fighter=_with_figure(who.fighter, what, value, value - was))
    else:
        who = replace(who, condition=set_current(who.condition, who.fighter, what, value))
    return update_combatant(
        fight, who, [line_hiding_npc(who, f"The GM corrects {who.name}: {name} from {was} to {value}.")]
    )
