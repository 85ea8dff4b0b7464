"""The GM says whether an attack meets a defense or a Vulnerability that names no kind of damage.

The answer is kept for the fight, for that attack on that character and on any copy of it. It is asked for as soon as
both are in the fight, because a hit that had to wait for it would tell the player that there is something to ask.
"""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from rules.core.fields import RefusedError
from rules.effects.attacks.attack import Attack
from rules.play.combatant import Combatant
from rules.play.defending import conditions_to_judge, could_matter, dcv_met
from rules.play.fight import Fight, FightStep, LogLine, public_line
from rules.play.pending import Pending, first_of


def _questions(who: Combatant, attack: Attack, foe: Combatant) -> dict[str, str]:
    """The key of each in `Fight.rulings`, by the id of the defense or the Vulnerability."""
    beside_the_point = {each.id for each in foe.figures.conditional if not could_matter(each, attack)}
    ids = (key for key in conditions_to_judge(foe.figures) if key not in beside_the_point)
    return {key: f"{who.ref or who.id}/{attack.id}/{foe.ref or foe.id}/{key}" for key in ids}


def ruled_to_meet(fight: Fight, who: Combatant, attack: Attack, foe: Combatant) -> list[str]:
    return [key for key, question in _questions(who, attack, foe).items() if fight.rulings.get(question)]


class Question(NamedTuple):
    key: str  # in `Fight.rulings`
    about: str  # the NPC, and its defense or Vulnerability
    attack: str
    met: bool | None  # None until it has been answered


def _attacks_of(who: Combatant) -> list[Attack]:
    """With those that are stowed or not prepared, which may be at hand later."""
    arsenal = who.fighter.arsenal
    attacks = (each.attack for each in arsenal.moves) if arsenal else who.fighter.attacks
    found: dict[str, Attack] = {}
    for attack in (each for each in attacks if each.damage):
        found.setdefault(attack.id, attack)  # a weapon that can be thrown is there twice
    return list(found.values())


def questions_ahead(fight: Fight) -> Iterator[Question]:
    """Of each attack that a player could make on an NPC."""
    npcs = {each.ref or each.id: each for each in reversed(fight.combatants) if each.npc and not each.status.dead}
    heroes = {each.ref or each.id: each for each in fight.combatants if not each.npc}
    attacks = [(hero, attack) for hero in heroes.values() for attack in _attacks_of(hero)]
    for foe in reversed(npcs.values()):
        for key, name in conditions_to_judge(foe.figures).items():
            for who, attack in attacks:
                if question := _questions(who, attack, foe).get(key):
                    answer = fight.rulings.get(question)
                    yield Question(question, f"{foe.name}: {name}", f"{who.name}'s {attack.name}", answer)


def to_judge(fight: Fight) -> dict[str, tuple[str, bool | None]]:
    """For the hit that awaits its damage: by id, each one's name and the last answer, if there has been one."""
    pending = fight.pending
    if not pending or not pending.check.success or not pending.attack.damage:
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
        foe, conditions = fight[caught.id], dict(caught.conditions)
        for part in (attack, *attack.linked, *(pending.to_come or ())):
            certain = (key for key in conditions.get(part.id, ()) if key not in _questions(who, part, foe))
            conditions[part.id] = (*certain, *ruled_to_meet(fight, who, part, foe))
        everyone.append(replace(caught, conditions=conditions))
    return _with_dcv_moved(fight, pending, replace(pending, caught=tuple(everyone), others=()))


def _ruled(fight: Fight, answers: Mapping[str, bool]) -> FightStep:
    """An attack that is open follows them, with the rest of a spray. Players hear only of what they waited for."""
    waited, pending = awaits_ruling(fight), fight.pending
    fight = replace(fight, rulings={**fight.rulings, **answers})
    line = LogLine("The GM rules on what the attacks meet.", "")
    if not pending:
        return FightStep(fight, (line,))
    ruled = [_as_ruled(fight, each) for each in (pending, *pending.others)]
    if ruled[0].check.success != pending.check.success:
        line = public_line(f"The GM rules it a {'hit' if ruled[0].check.success else 'miss'}.")
    elif waited:
        line = public_line("The GM has ruled on the hit.")
    return FightStep(replace(fight, pending=first_of(ruled)), (line,))


def judge_ahead(fight: Fight, asked: Collection[str], met: Collection[str]) -> FightStep:
    """Both are keys of `questions_ahead`. What the GM was not `asked`, as on an older screen, stays open."""
    return _ruled(fight, {each.key: each.key in met for each in questions_ahead(fight) if each.key in asked})


def judge(fight: Fight, met: Collection[str]) -> FightStep:
    """`met` are the ids, among those `to_judge`, that the attack meets."""
    if not (pending := fight.pending) or not to_judge(fight):
        raise RefusedError("No hit is waiting for a ruling.")
    questions = (_questions(fight[pending.attacker], pending.attack, fight[each.id]) for each in pending.struck)
    return _ruled(fight, {question: key in met for each in questions for key, question in each.items()})
