"""Side Effects. No defense applies to them."""

from collections.abc import Iterable
from dataclasses import replace

from rules.effects.attacks.damage import POINTS_PER_DC
from rules.effects.powers.adjuster import Adjuster
from rules.effects.powers.power import SideEffect
from rules.play.adjusting import AdjustmentPoints, adjust
from rules.play.combatant import Combatant
from rules.play.damage import Harm, body_counted
from rules.play.dice import MAX_DICE, Dice, Roller
from rules.play.fight import LogLine, Outcome, line_hiding_npc_numbers, public_line
from rules.play.health import hurt
from rules.play.landing import flashed
from rules.play.lasting.flash import SIGHT

SIDE_EFFECT = "side effect"  # the name of the roll
_POINTS_PER_DRAIN_DIE = 10


def side_effect_dice(effect: SideEffect, active: int) -> Dice | None:
    """None: the GM says what happens."""
    if effect.kind == "narrated" or (effect.kind == "drain" and not effect.drains):
        return None
    per_die = _POINTS_PER_DRAIN_DIE if effect.kind == "drain" else POINTS_PER_DC
    whole, rest = divmod(effect.points(active), per_die)
    return Dice(min(whole, MAX_DICE - 1), 2 * rest >= per_die)


def suffer_one(who: Combatant, effect: SideEffect, active: int, roller: Roller, name: str = SIDE_EFFECT) -> Outcome:
    opening = f"{who.name} suffers a Side Effect"
    if not (dice := side_effect_dice(effect, active)):
        told = ", ".join(filter(None, (effect.text, f"{effect.points(active)} Active Points, for the GM to apply")))
        return who, [line_hiding_npc_numbers(who, opening, told)]
    thrown = roller.throw(name, dice)
    if effect.kind == "flash":
        line = line_hiding_npc_numbers(who, opening, f"{thrown}")
        who, lines = flashed(who, SIGHT, body_counted(thrown))
        return who, [line, *lines]
    if effect.kind == "drain":
        drain = Adjuster(change="lower", adjusts=effect.drains, at_once=len(effect.drains))
        who, said = adjust(who, AdjustmentPoints(adjuster=drain, rolled=thrown.total, source=SIDE_EFFECT))
        return who, [line_hiding_npc_numbers(who, opening, f"{thrown}. {said}".rstrip(". "))]
    harm = Harm(thrown.total if who.figures.takes_stun else 0, 0 if effect.kind == "stun" else body_counted(thrown))
    who = replace(who, condition=hurt(who.condition, who.fighter, harm))
    return who, [line_hiding_npc_numbers(who, opening, f"{thrown} takes {harm.stun} STUN and {harm.body} BODY")]


def suffer(who: Combatant, effects: Iterable[SideEffect], active: int, roller: Roller) -> Outcome:
    """Those that fall on the Power's user. Any that fall on its recipient are for whoever knows who that is."""
    lines: list[LogLine] = []
    for at, effect in enumerate(effects):
        if effect.hits == "surroundings":
            lines.append(public_line(f"A Side Effect strikes {who.name}'s surroundings. The GM says how."))
        elif effect.hits != "recipient":
            who, log = suffer_one(who, effect, active, roller, f"{SIDE_EFFECT} {at + 1}" if at else SIDE_EFFECT)
            lines += log
    return who, lines
