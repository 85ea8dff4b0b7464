"""The GM says whether an attack meets a defense or a Vulnerability that names no kind of damage.

The answer is kept for the fight, for that attack on that character and on any copy of it.
"""

from collections.abc import Collection
from dataclasses import replace

from rules.core.fields import RefusedError
from rules.effects.attacks.attack import Attack
from rules.play.combatant import Combatant
from rules.play.defending import conditions_to_judge, could_matter, dcv_met
from rules.play.fight import Fight, FightStep, public_line
from rules.play.pending import Pending, first_of


def _questions(who: Combatant, attack: Attack, foe: Combatant) -> dict[str, str]:
    """The key of each in `Fight.rulings`, by the id of the defense or the Vulnerability."""
    beside_the_point = {each.id for each in foe.figures.conditional if not could_matter(each, attack)}
    ids = (key for key in conditions_to_judge(foe.figures) if key not in beside_the_point)
    return {key: f"{who.ref or who.id}/{attack.id}/{foe.ref or foe.id}/{key}" for key in ids}


def ruled_to_meet(fight: Fight, who: Combatant, attack: Attack, foe: Combatant) -> list[str]:
    return [key for key, question in _questions(who, attack, foe).items() if fight.rulings.get(question)]


def to_judge(fight: Fight) -> dict[str, tuple[str, bool | None]]:
    """For the hit that awaits its damage: by id, each one's name and the last answer, if there has been one."""
    if not (pending := fight.pending) or not pending.check.success or not pending.attack.damage:
        return {}
    found = {}
    for foe in (fight[each.id] for each in pending.struck):
        names = conditions_to_judge(foe.figures)
        for key, question in _questions(fight[pending.attacker], pending.attack, foe).items():
            found[key] = names[key], fight.rulings.get(question)
    return found


def awaits_ruling(fight: Fight) -> bool:
    return any(answer is None for _, answer in to_judge(fight).values())


def _with_dcv_moved(fight: Fight, before: Pending, after: Pending) -> Pending:
    """Such a defense may add DCV, and so turn the hit into a miss."""
    attack, check = after.attack, after.check
    if attack.area or after.to_come is not None or check.dcv is None:
        return after
    who, foe = fight[after.attacker], fight[after.target]
    was, now = (dcv_met(who, foe, attack, each.caught[0].conditions.get(attack.id, ())) for each in (before, after))
    return replace(after, check=replace(check, dcv=check.dcv + now - was))


def _as_ruled(fight: Fight, pending: Pending) -> Pending:
    who, attack, everyone = fight[pending.attacker], pending.attack, []
    for caught in pending.caught:
        foe = fight[caught.id]
        certain = (key for key in caught.conditions.get(attack.id, ()) if key not in _questions(who, attack, foe))
        conditions = (*certain, *ruled_to_meet(fight, who, attack, foe))
        everyone.append(replace(caught, conditions=caught.conditions | {attack.id: conditions}))
    return _with_dcv_moved(fight, pending, replace(pending, caught=tuple(everyone), others=()))


def judge(fight: Fight, met: Collection[str]) -> FightStep:
    """`met` are the ids, among those `to_judge`, that the attack meets. The rest of a spray follows the ruling too."""
    if not (pending := fight.pending) or not to_judge(fight):
        raise RefusedError("No hit is waiting for a ruling.")
    for caught in pending.struck:
        questions = _questions(fight[pending.attacker], pending.attack, fight[caught.id])
        fight = replace(fight, rulings=fight.rulings | {question: key in met for key, question in questions.items()})
    ruled = [_as_ruled(fight, each) for each in (pending, *pending.others)]
    line = public_line("The GM has ruled on the hit." if ruled[0].check.success else "The GM rules it a miss.")
    return FightStep(replace(fight, pending=first_of(ruled)), (line,))
