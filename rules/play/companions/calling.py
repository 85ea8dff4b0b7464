"""What a Summon, a Multiform or a Duplication does once it has worked, and how its creatures arrive."""

from rules.effects.powers.power import Power
from rules.play.combatant import Use
from rules.play.companions.choosing import chosen_sheet
from rules.play.companions.duplicating import duplicate
from rules.play.companions.forms import change_form
from rules.play.companions.summoning import summon
from rules.play.condition import Called, Condition
from rules.play.dice import Roller
from rules.play.fight import Fight, FightStep, line_hiding_npc, update_combatant
from rules.play.fighter import Fighter


def call(fight: Fight, combatant: str, power: Power, use: Use, kept_by: str, roller: Roller) -> FightStep:
    """`kept_by` is the id of the Running Power that it ends with, if any."""
    who, calling = fight[combatant], power.calling
    assert calling
    if calling.kind == "duplicate":
        who, text = duplicate(who, power, calling, kept_by, in_fight=bool(fight.turn))
    elif not (sheet := chosen_sheet(who, power, use)):  # it went while the Power was under way
        text = f"{power.name} comes to nothing."
    elif calling.kind == "form":
        return change_form(fight, combatant, sheet, kept_by, roller)
    else:
        earlier = {each.kept_by for each in who.condition.called if each.power == power.id} - {kept_by}
        who, text = summon(who.switched_off(*earlier), power, calling, sheet, kept_by)
    return update_combatant(fight, who, [line_hiding_npc(who, text)])


def on_arrival(called: Called, fighter: Fighter, caller: Condition, *, in_fight: bool) -> Condition:
    """Outside a fight, a summoned creature has the time to stop being Stunned."""
    if called.kind == "duplicate":
        return Condition(
            stun_lost=caller.stun_lost,
            end_lost=caller.end_lost,
            body_lost=caller.body_lost,
            wounds=caller.wounds,
            stable=caller.stable,
            charges_used=caller.charges_used,
            prepared=caller.prepared,
        )
    return Condition(stunned=in_fight and fighter.can_be_stunned and not called.travels)
