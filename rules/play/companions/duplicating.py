"""Duplicates come out as hurt as their original, and share what they have lost when they go back."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction

from rules.core.fields import RefusedError
from rules.core.rounding import round_cost
from rules.effects.powers.calling import Calling
from rules.effects.powers.power import Power
from rules.play.actions import HALVES, acting_anywhere, close_missed_attack, stun_end_and_body
from rules.play.combatant import Combatant
from rules.play.companions.choosing import duplicates_within
from rules.play.condition import Called, Condition
from rules.play.fight import Fight, FightStep, line_hiding_npc, update_combatant

_LOSSES = ("stun_lost", "end_lost", "body_lost")


def duplicate(who: Combatant, power: Power, calling: Calling, kept_by: str, *, in_fight: bool) -> tuple[Combatant, str]:
    """Outside a fight no Phases are counted, so all of them come. Also returns what to log."""
    coming = duplicates_within(who, power)
    if in_fight:
        coming = coming[: calling.at_once]
    new = tuple(
        Called(
            id=key,
            kind="duplicate",
            power=power.id,
            sheet=sheet.id,
            name=f"{sheet.name} {place}" if sheet.number > 1 else sheet.name,
            place=place,
            kept_by=kept_by,
            recombining=calling.recombining,
            averages=calling.averages,
        )
        for key, (sheet, place) in enumerate(coming, who.condition.next_called_id)
    )
    names = ", ".join(each.name for each in new) or "no one"
    return who.with_condition(called=(*who.condition.called, *new)), f"{who.name} brings out {names}."


def _most_used(who: Combatant, conditions: Sequence[Condition]) -> dict[str, int]:
    """What a Duplicate has spent stays spent, or it would come out again with its Charges back."""
    most = {key: max(each.charges_used.get(key, 0) for each in conditions) for key in who.fighter.supplies}
    return who.condition.charges_used | {key: used for key, used in most.items() if used}


def recombine(fight: Fight, combatant: str, power: str, duplicates: Mapping[int, Combatant]) -> FightStep:
    """With all of that Power's Duplicates that are alive. `duplicates` are by the id of each Called."""
    out = [each for each in fight[combatant].condition.called if each.power == power and each.id in duplicates]
    going = [each for each in out if not duplicates[each.id].status.dead]
    action = going[0].recombining if going else None
    if not action:
        raise RefusedError(f"{fight[combatant].name} has no Duplicate that can recombine.")
    fight = close_missed_attack(fight)
    who = acting_anywhere(fight, combatant, HALVES[action])
    if action != "zero":
        who = replace(who, stance=replace(who.stance, halved=True))
    conditions = [who.condition, *(duplicates[each.id].condition for each in going)]
    shared = {}
    for what in _LOSSES:
        lost = [getattr(each, what) for each in conditions]
        shared[what] = round_cost(Fraction(sum(lost), len(lost))) if going[0].averages else max(lost)
    still_out = tuple(each for each in who.condition.called if each not in going)
    who = who.with_condition(called=still_out, charges_used=_most_used(who, conditions), **shared)
    text = f"{who.name} recombines with {', '.join(each.name for each in going)}: {stun_end_and_body(who)}."
    return update_combatant(fight, who, [line_hiding_npc(who, text)])
