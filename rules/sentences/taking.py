"""What it takes to use a Power, and how long it lasts."""

import re
from collections.abc import Iterator, Mapping

from rules.catalogue.effects.actions import ChargesEffect, FocusEffect
from rules.catalogue.effects.using import CastingEffect
from rules.core.rolling_high import TARGETS, bonus_for
from rules.core.text import listed
from rules.core.time_chart import span_text
from rules.costs.clips import clip_count
from rules.costs.declared import modifier_effects
from rules.costs.modifiers import Valued
from rules.costs.pricing import Priced
from rules.effects.powers.power import Power, SideEffect
from rules.sentences.declared import count_text, extras
from rules.wording.phrases import bracketed

_ARTICLE = re.compile(r"(an?|the|any|your|his|her|their|its)\b", re.IGNORECASE)
_WORDS_IN_A_NAME = 3  # more than this may be a sentence
_ACTIONS = {"zero": "No time", "half": "Half Phase", "full": "Full Phase", "attack": "An attack"}
_MISHAPS = {"jams": "A failure jams it.", "burns-out": "A failure burns it out, though it works that once."}
_WHEN = {
    "failure": "If it fails",
    "always": "Each time it is used",
    "ending": "When it ends",
    "named-act": "When something agreed with the GM is done",
}
_VICTIMS = {"user": "you", "recipient": "its target", "both": "you and its target", "surroundings": "what is nearby"}


def rolling(power: Power, active: int, *, high: bool) -> Iterator[str]:
    """`active` is of the whole, for a part of a compound Power."""
    roll, purpose = power.roll, "to cast" if power.spell else "to use it"
    if at_each_hit := next((each.roll for each in power.conditional if each.roll), None):
        roll, purpose = at_each_hit, "each time it is hit"
    if roll is None:
        return
    penalty = roll.penalty(active)
    if roll.target is None:
        at_penalty = f", rolled at -{penalty}" if penalty else ""
        yield f"Needs {roll.name}, which you lack{at_penalty}."
        return
    needed = roll.target - penalty
    dice = f"3d6{bonus_for(needed, roll.kind):+} against {TARGETS[roll.kind]}" if high else f"{needed}-"
    name = f" ({roll.name})" if roll.name else ""
    how_often = ", each Phase" if roll.every_phase else ""
    yield f"Roll {dice}{name} {purpose}{how_often}."
    if roll.on_failure:
        yield _MISHAPS[roll.on_failure]


def time_text(power: Power) -> str:
    delay = power.delay
    if power.does == "passive":
        return ""
    if delay.seconds:
        return span_text(delay.seconds)
    if delay.next_phase:
        return "Extra Phase"
    if delay.full_phase:
        return "Full Phase"
    return "Delayed Phase" if delay.half_dex else _ACTIONS[power.action]


def _waiting(power: Power) -> str:
    delay = power.delay
    nothing_else = ", and you can do nothing else" if delay.no_other_actions else ""
    if delay.seconds:
        return f"Takes {span_text(delay.seconds)}{nothing_else}."
    if delay.next_phase:
        return f"Goes off in your next Phase{nothing_else}."
    if delay.full_phase:
        return "Takes your whole Phase."
    return "Goes off late, at half your DEX." if delay.half_dex else ""


def lasting(power: Power) -> tuple[str, str]:
    """For a card, and as a sentence."""
    if power.does == "passive":
        at_work = power.changes or power.conditional or power.adjusters or power.regeneration
        return ("Always", "It needs no switching on.") if at_work else ("", "")
    if power.calling and not power.stays_on:
        return "", ""
    if not power.stays_on:
        return "Instant", ""
    if power.lasts or power.lasts_phases:
        span = span_text(power.lasts) if power.lasts else count_text(power.lasts_phases, "Phase")
        return span, f"Lasts {span}."
    if power.upkeep:
        return "While you pay END", "Lasts while you pay for it."
    return "Until ended", f"Lasts until you end it{'' if power.persistent else ', or are Stunned or Knocked Out'}."


def _focus(valued: Valued) -> str:
    words = valued.modifier.subject or valued.modifier.comment
    if not 0 < len(words.split()) <= _WORDS_IN_A_NAME:
        return bracketed("the object that is its Focus", [words, *extras(valued)])
    return bracketed(words if _ARTICLE.match(words) else f"your {words}", list(extras(valued)), apart=True)


def _needs(item: Priced) -> str:
    needs = [_focus(valued) for valued, _ in modifier_effects(item, FocusEffect)]
    for valued, effect in modifier_effects(item, CastingEffect):
        needs.append(bracketed(effect.needs or valued.entry.name, [valued.modifier.comment, *extras(valued)]))
    return f"Needs {listed(list(dict.fromkeys(needs)))}." if needs else ""


def _side_effect(effect: SideEffect, active: int) -> str:
    words = f": “{effect.text}”" if effect.text else ""
    return f"{_WHEN[effect.when]}, a {effect.points(active)}-point Side Effect strikes {_VICTIMS[effect.hits]}{words}."


def terms(item: Priced, power: Power, titles: Mapping[str, str]) -> Iterator[str]:
    yield _waiting(power)
    yield lasting(power)[1]
    yield _needs(item)
    if power.concentration != "full":
        dcv = "halved" if power.concentration == "half" else "0"
        yield f"Your DCV is {dcv} while you {'keep it up' if power.concentrates_throughout else 'start it'}."
    if partners := [titles[key] for key in power.linked_to if key in titles]:
        yield f"Works only together with {listed(partners)}."
    yield from (_side_effect(each, power.active) for each in power.side_effects)
    if slot := power.slot:
        claim = f"up to {slot.claim}" if slot.variable else slot.claim
        yield f"Takes {claim} of the {slot.room} points in {slot.framework_name}."


def charges(item: Priced, *, shared: bool) -> Iterator[str]:
    """`shared`: Charges that it inherits are one supply for its whole framework."""
    for valued, _ in modifier_effects(item, ChargesEffect)[:1]:
        uses = count_text(valued.modifier.levels * clip_count(valued.entry, valued.modifier), "use")
        among = ", shared with the other slots" if shared and valued.inherited else ""
        details = list(extras(valued))
        yield bracketed(f"{uses}{'' if details else ' a day'}{among}", details) + "."


def end_sentence(start: int, upkeep: int, *, each_shot: bool = False) -> str:
    if upkeep and upkeep != start:
        return f"{start} END, then {upkeep} a Phase."
    if not start:
        return "No END."
    if each_shot:
        return f"{start} END a shot."
    return f"{start} END a Phase." if upkeep else f"{start} END."
