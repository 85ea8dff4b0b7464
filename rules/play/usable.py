"""Finding a character's Power, and whether it can be used."""

from rules.effects.attacks.attack import Attack
from rules.effects.powers.power import Power
from rules.play.combatant import Combatant
from rules.play.companions.choosing import duplicates_within
from rules.play.figures import adjusted_share
from rules.play.slots import unprepared


def power_behind(who: Combatant, attack: Attack) -> Power:
    """A punch or a maneuver has no terms to meet."""
    plain = Power(id=attack.id, name=attack.name, does="attack", parts=(attack.id,))
    return who.fighter.powers_by_id.get(attack.id, plain)


def power_called(who: Combatant, key: str) -> Power:
    return who.fighter.powers_by_id.get(key) or power_behind(who, who.figures.attack(key))


def source_of(who: Combatant, power: str) -> str:
    """The same in every fight, and different for each copy of an NPC."""
    return f"{who.ref}/{who.name}/{power}"


def _partner_that_is_off(who: Combatant, power: Power) -> Power | None:
    """Of a Linked Power. A partner that is an attack is for the AttackChoice to bring."""
    on = {each.id for _, each in who.running} | {power.starts}
    partners = [each for each in who.fighter.powers if {each.id, *each.parts}.intersection(power.linked_to)]
    lasting = [each for each in partners if each.does == "switch" and power.id not in each.linked_to]
    return lasting[0] if lasting and not any(each.id in on for each in lasting) else None


def why_not_usable(who: Combatant, power: Power) -> str:
    """Empty if nothing stands in the way but, perhaps, its cost or the moment."""
    condition = who.condition
    if power.does == "passive":
        return f"{power.name} is always at work."
    if power.does == "switch" and any(each.power == power.id and not each.granted for each in condition.on):
        return f"{power.name} is on already."
    if power.calling and power.calling.kind == "duplicate" and not duplicates_within(who, power):
        return f"All of {who.name}'s Duplicates are out."
    if power.slot and any(each.id == power.id for each in unprepared(who.fighter, condition)):
        return f"{power.name} is not prepared."
    if jam := next((each for each in condition.lasting.jams if each.power == power.id), None):
        return f"{power.name} is {jam.label.lower()}."
    if not adjusted_share(who.fighter, condition, power):
        return f"{power.name} has been Drained away."
    if power.free_limbs and any(not each.against_ego for each in condition.lasting.entangles):
        return f"{power.name} needs Gestures, and {who.name} is Entangled."
    if power.id in who.tried:
        return f"{power.name} has failed in this Phase, and can be tried again in the next."
    if power.linked_to and (partner := _partner_that_is_off(who, power)):
        return f"{power.name} is Linked to {partner.name}, which is off."
    return ""


def started_with(who: Combatant, power: Power) -> Power | None:
    """The rest of an attack's compound Power, unless that is on already or cannot be."""
    rest = who.fighter.powers_by_id.get(power.starts)
    return rest if rest and not why_not_usable(who, rest) else None
