"""What a blow's force does beside its damage: Knockback, and the harm that a Move By or Through does its maker."""

from collections.abc import Iterable
from dataclasses import replace

from rules.effects.attacks.attack import Attack
from rules.effects.attacks.damage import Damage
from rules.effects.attacks.maneuvers import damage_to_attacker, standard_moves
from rules.play.damage import Harm, body_counted, knockback, knockback_dice, through_defenses
from rules.play.dice import Dice, Die, Throw, throw
from rules.play.fight import Fight, FightStep, line_hiding_npc, line_hiding_npc_numbers, update_combatant
from rules.play.health import hurt
from rules.play.imposing import knock_down


def _is_martial(attack: Attack) -> bool:
    if attack.maneuver is None:
        return attack.source == "maneuver"
    return all(attack.maneuver != each.maneuver for each in standard_moves().values())


def knock_back(
    fight: Fight, target: str, attack: Attack, thrown: Throw, die: Die, conditions: Iterable[str]
) -> tuple[FightStep, int]:
    """With the metres. Players do not see how far an NPC goes, as that would give away its Knockback Resistance."""
    foe, conditions = fight[target], list(conditions)
    killing = attack.damage is not None and attack.damage.kind == "killing"
    if killing:
        conditions.append("killing")
    if _is_martial(attack):
        conditions.append("martial-maneuver")
    body = attack.knockback_times * (thrown.total if killing else body_counted(thrown))
    metres = knockback(body, throw(knockback_dice(conditions), die).total, foe.figures.knockback_resistance)
    if not metres or foe.figures.kind.fixed:
        return FightStep(fight, (line_hiding_npc(foe, f"{foe.name} is not knocked back."),)), 0
    fight, fallen = knock_down(fight, target)
    return FightStep(fight, (line_hiding_npc(foe, f"{foe.name} is knocked back {metres}m."), *fallen)), metres


def recoil(fight: Fight, attacker: str, attack: Attack, rolled: Harm, *, stays_put: bool) -> FightStep:
    """The attacker's share meets their PD as Normal Damage does."""
    stun = damage_to_attacker(attack.maneuver, rolled.stun, target_moved=not stays_put)
    body = damage_to_attacker(attack.maneuver, rolled.body, target_moved=not stays_put)
    if not (stun or body):
        return FightStep(fight, ())
    who = fight[attacker]
    taken = through_defenses(Damage(), Throw(Dice(1), (), stun, body), who.figures)
    numbers = f"{stun} STUN and {body} BODY, of which {taken.stun} STUN and {taken.body} BODY get through"
    line = line_hiding_npc_numbers(who, f"{who.name} takes a share of the blow", numbers)
    return update_combatant(fight, replace(who, condition=hurt(who.condition, who.fighter, taken)), [line])
