"""The GM can set any number of any combatant."""

from dataclasses import replace

from rules.core.fields import MAX_LEVELS, RefusedError
from rules.effects.powers.power import FigureChange
from rules.play.changes import MOST_SPD, changed
from rules.play.combatant import FULL, Combatant
from rules.play.fight import Fight, FightStep, line_hiding_npc, update_combatant
from rules.play.fighter import Fighter
from rules.play.health import set_current
from rules.play.stopping import still_owned

_CURRENT = {"stun": "STUN", "end": "END", "body": "BODY", "stunned": "Stunned", "stable": "Bleeding stopped"}
_OF_THE_PHASE = {
    "left": "Half Phases left",
    "holding": "Holding",
    "dcv_modifier": "DCV until the next Phase",
    "maneuver_dcv": "DCV from the last maneuver",
}
# By key: its label, its field of a Fighter, and its name in a FigureChange.
_OF_THE_FIGHTER = {
    "str": ("STR", "strength", "str"),
    "dex": ("DEX", "dex", "dex"),
    "int": ("INT", "intelligence", "int"),
    **{key: (key.upper(), key, key) for key in ("ego", "pre", "spd", "ocv", "dcv", "omcv", "dmcv", "con", "rec")},
    "initiative": ("Initiative", "initiative", "initiative"),
    "dex_roll": ("DEX Roll", "dex_roll", "dex_roll"),
    **{f"full_{key}": (f"Full {key.upper()}", key, key) for key in ("stun", "end", "body")},
    "knockback_resistance": ("Knockback Resistance", "knockback_resistance", "knockback"),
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
# The figures that are 1 or 0, each with the words for making it so and for ending it.
SWITCHES = {
    "stunned": ("Mark as Stunned", "No longer Stunned"),
    "stable": ("Mark the bleeding stopped", "Bleeding again"),
    "holding": ("Mark as Holding", "No longer Holding"),
}
_MOST = {"spd": MOST_SPD, "left": FULL, "holding": 1, "stunned": 1, "stable": 1, "reduction": 100}


def correctable(who: Combatant) -> dict[str, tuple[str, int]]:
    """The label and present value of each number, by the key that `correct` takes. A switch is 0 or 1."""
    current, fighter = who.status, who.figures
    values = {
        "stun": current.stun,
        "end": current.end,
        "body": current.body,
        "stunned": current.stunned,
        "stable": who.condition.stable,
    }
    found = {key: (name, int(values[key])) for key, name in _CURRENT.items()}
    found |= {key: (f"Charges of {each.name}", current.supplies[key]) for key, each in fighter.charges.items()}
    found |= {key: (f"END of {each.name}", current.supplies[key]) for key, each in fighter.reserves.items()}
    found |= {key: (name, int(getattr(who, key))) for key, name in _OF_THE_PHASE.items()}
    found |= {key: (name, getattr(fighter, field)) for key, (name, field, _) in _OF_THE_FIGHTER.items()}
    for key, name in _DEFENSES.items():
        armour = getattr(fighter, key.removeprefix("resistant_"))
        found[key] = (name, armour.resistant if key.startswith("resistant_") else armour.total)
    for kind, classes in (dict.fromkeys(("physical", "energy", "mental"), 0) | fighter.negation).items():
        found[f"negation {kind}"] = (f"{kind.title()} Damage Negation", classes)
    for group, points in ({"sight": 0, "hearing": 0} | fighter.flash).items():
        found[f"flash {group}"] = (f"{group.title()} Flash Defense", points)
    for number, each in enumerate(who.fighter.reduction):
        found[f"reduction {number}"] = (f"{each.against.title()} Damage Reduction, in %".strip(), each.percent)
    lacked = {key for key in ("stun", "end", "con", "rec", "ego", "pre") if not fighter.has(key)}
    return {key: each for key, each in found.items() if key.removeprefix("full_") not in lacked}


def _corrected(fighter: Fighter, change: FigureChange) -> Fighter:
    """A `percent` changes the Damage Reduction whose place in the list is its `sort`."""
    if change.figure != "percent":
        return changed(fighter, [change])
    shares = (
        replace(each, percent=max(0, min(100, each.percent + change.amount))) if str(at) == change.sort else each
        for at, each in enumerate(fighter.reduction)
    )
    return replace(fighter, reduction=tuple(shares))


def _with_correction(who: Combatant, change: FigureChange) -> Combatant:
    return replace(who, fighter=_corrected(who.fighter, change), corrections=(*who.corrections, change))


def with_fighter(who: Combatant, fighter: Fighter) -> Combatant:
    """The same character with new figures, as after a change of armour. The GM's corrections are made again."""
    fighter = replace(fighter, name=who.name)
    for change in who.corrections:
        fighter = _corrected(fighter, change)
    if fighter == who.fighter:
        return who
    return replace(who, fighter=fighter, condition=still_owned(who.condition, fighter))


def change_fighter(fight: Fight, combatant: str, fighter: Fighter) -> FightStep:
    """It logs only what follows, such as a Power that stops because it has been stowed."""
    return update_combatant(fight, with_fighter(fight[combatant], fighter))


def _shown(what: str, value: int) -> str:
    if what not in SWITCHES:
        return str(value)
    return "yes" if value else "no"


def correct(fight: Fight, combatant: str, what: str, value: int) -> FightStep:
    who = fight[combatant]
    if not (found := correctable(who).get(what)):
        raise RefusedError(f"{who.name} has no “{what[:40]}” to change.")
    name, was = found
    kind, _, which = what.partition(" ")  # an ability's id, which names a supply, has no space
    least = -MAX_LEVELS if what in _MAY_BE_NEGATIVE else 0
    most = _MOST.get(kind, MAX_LEVELS)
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
        who = replace(who, stance=replace(who.stance, dcv=value))
    elif which:
        who = _with_correction(who, FigureChange("percent" if kind == "reduction" else kind, value - was, which))
    elif what in _DEFENSES:
        who = _with_correction(who, FigureChange(what, value - was))
    elif what in _OF_THE_FIGHTER:
        who = _with_correction(who, FigureChange(_OF_THE_FIGHTER[what][2], value - was))
    else:
        who = replace(who, condition=set_current(who.condition, who.fighter, what, value))
    text = f"The GM corrects {who.name}: {name} from {_shown(what, was)} to {_shown(what, value)}."
    return update_combatant(fight, who, [line_hiding_npc(who, text)])
