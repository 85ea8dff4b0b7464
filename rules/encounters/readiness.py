"""Both sides come to a fight ready: unhurt, and with the Powers on that help them in it."""

from dataclasses import replace

from rules import play
from rules.core.fields import RefusedError
from rules.effects.powers.power import FigureChange, Power
from rules.play import Combatant, Fighter, Roller, Use
from rules.play.choosing import started_by_attacks
from rules.play.slots import claims, multipower_slot, points_free

_NO_HELP = ("int", "pre", "perception", "targeting", "running", "swimming", "leaping")


def reserve_for(who: Combatant, end: int) -> str:
    """The key of an Endurance Reserve that can pay that much; empty if there is none."""
    return next((key for key in sorted(who.fighter.reserves) if 0 < end <= who.status.supplies[key]), "")


def switching_on(who: Combatant, power: Power) -> Use:
    return Use(power=power.id, reserve=reserve_for(who, power.end + power.upkeep))


def _counts_in_a_fight(change: FigureChange) -> bool:
    return change.amount > 0 and change.sort != "movement" and change.figure not in _NO_HELP


def _helps(power: Power, fighter: Fighter) -> bool:
    """Whether it can be switched on beforehand at no harm, and raises a defense or an attack."""
    if power.does != "switch" or power.only_on == "others" or power.concentrates_throughout:
        return False
    if any(each.when == "always" for each in power.side_effects):
        return False
    figures = any(map(_counts_in_a_fight, power.changes))
    return figures or bool(power.conditional or power.regeneration) or _aids_attacks(power, fighter)


def _aids_attacks(power: Power, fighter: Fighter) -> bool:
    moves = fighter.arsenal.moves if fighter.arsenal else ()
    groups = (group for move in moves for group in (*move.bonuses.levels, *move.bonuses.talents))
    return any(addend.ability in power.parts for group in groups for addend in group.addends)


def _attacks_with_room(who: Combatant) -> set[str]:
    """Of those in a Multipower, the ids of the ones that can be used at full size."""
    held = claims(who.fighter, who.condition)
    slots = ((each.id, multipower_slot(who.fighter, each)) for each in who.fighter.powers if each.does == "attack")
    return {key for key, slot in slots if slot and points_free(who.fighter, held, slot) >= slot.claim}


def _middling_die() -> int:
    return 3


def made_ready(who: Combatant) -> Combatant:
    """In the sheet's order. A Power stays off if it would take the room that an attack needs in a Multipower."""
    with_attacks = started_by_attacks(who)
    for power in (each for each in who.fighter.powers if each.id not in with_attacks and _helps(each, who.fighter)):
        use = replace(switching_on(who, power), no_roll=True)
        try:
            (after,) = play.use_power(play.gathering(who), "1", use, Roller(_middling_die)).fight.combatants
        except RefusedError:
            continue
        if _attacks_with_room(after) == _attacks_with_room(who):
            who = replace(who, condition=replace(after.condition, end_lost=0, stun_lost=0))
    return who
