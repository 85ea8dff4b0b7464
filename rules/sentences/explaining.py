"""Puts the sentences of each Power on a Sheet together."""

from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from rules.build import Build
from rules.catalogue.effects import actions, figures, lasting, using
from rules.costs.chosen_effects import chosen_effects
from rules.costs.modifiers import Valued
from rules.costs.own_values import own_values
from rules.costs.pricing import Priced, every
from rules.effects.attacks.attack import Attack
from rules.effects.frameworks import room_in
from rules.effects.powers.making import PowerPart, power_parts
from rules.sentences import taking
from rules.sentences.declared import modifier_sentence, untold_adders
from rules.sentences.doing import doing
from rules.sentences.reach import Reach, reach_of
from rules.sheet import Sheet

# A modifier with one of these is told through the Power's numbers. Any other is told in its entry's words.
_TOLD = (
    actions.AreaEffect,
    actions.ChargesEffect,
    actions.EndEffect,
    actions.FocusEffect,
    actions.RangeEffect,
    figures.OnlyAgainstEffect,
    using.CastingEffect,
    using.ConcentrationEffect,
    using.ExtraTimeEffect,
    using.SideEffectsEffect,
)
_TOLD_WITH_ADDERS = (actions.ChargesEffect, actions.FocusEffect, using.CastingEffect)
_TOLD_OF_AN_ATTACK = (actions.AutofireEffect, actions.CombatValueEffect)


@dataclass(frozen=True, kw_only=True)
class Explanation:
    text: str
    facts: tuple[tuple[str, str], ...] = ()  # Range, Area, Time and Duration, for a card
    limitations: tuple[str, ...] = ()  # their names, with those that it inherits


@dataclass(frozen=True, kw_only=True)
class _Told:
    """One Power, or one part of a compound Power."""

    part: PowerPart
    attack: Attack | None
    reach: Reach
    roll: list[str]
    does: list[str]
    terms: list[str]


def _is_told(valued: Valued, part: PowerPart, attack: Attack | None, titles: Container[str]) -> bool:
    power, modifier = part.power, valued.modifier
    if part.item.entry.effect(actions.NakedAdvantageEffect) and valued.value > 0 and not modifier.private:
        return False  # it is lent to other abilities
    for effect in chosen_effects(valued.entry, modifier):
        if isinstance(effect, _TOLD) or (attack and isinstance(effect, _TOLD_OF_AN_ATTACK)):
            return True
        match effect:
            case actions.RequiredRollEffect():
                return bool(power.roll or any(each.roll for each in power.conditional))
            case actions.DamageEffect(defense="special"):
                return attack is not None
            case actions.LinkedEffect():
                return any(key in titles for key in power.linked_to)
            case using.TimeLimitEffect():
                return bool(power.lasts and power.stays_on)
            case lasting.AdjustmentTermsEffect(only_restores=False, raises_maximum=False):
                return True
    return bool(modifier.only_against)


def _remarks(part: PowerPart, attack: Attack | None, titles: Container[str]) -> Iterator[str]:
    for each in part.item.modifiers:
        if not _is_told(each, part, attack, titles):
            yield modifier_sentence(each)
        elif not any(map(each.entry.effect, _TOLD_WITH_ADDERS)):
            yield untold_adders(each)


def _tell(part: PowerPart, active: int, sheet: Sheet, titles: Mapping[str, str]) -> _Told:
    item, power = part.item, part.power
    attack = next((each for each in sheet.attacks if each.id == item.ability.id and not each.maneuver), None)
    reach = reach_of(item, power, attack)
    others = _remarks(part, attack, titles)
    charges = taking.charges(item, shared=power.slot is not None)
    return _Told(
        part=part,
        attack=attack,
        reach=reach,
        roll=list(taking.rolling(power, active, high=sheet.rolls_high)),
        does=list(filter(None, doing(item, power, attack, reach, part.only_against))),
        terms=list(filter(None, (reach.sentence, *taking.terms(item, power, titles), *others, *charges))),
    )


def _end(parts: Sequence[_Told]) -> str:
    if all(each.part.power.does == "passive" for each in parts):
        return ""
    start = sum(each.attack.end if each.attack else each.part.power.end for each in parts)
    if not start and any(each.part.item.end for each in parts):
        return "It costs END as it is put to use."
    autofire = all(each.attack and each.attack.shots > 1 for each in parts)
    return taking.end_sentence(start, sum(each.part.power.upkeep for each in parts), each_shot=autofire)


def _sentences(parts: Sequence[_Told]) -> Iterator[str]:
    """What every part shares is said once: its roll first, and its terms last."""
    shared = [term for term in parts[0].terms if all(term in each.terms for each in parts)]
    one_roll = all(each.roll == parts[0].roll for each in parts)
    if one_roll:
        yield from parts[0].roll
    for number, each in enumerate(parts):
        if number:
            yield "Also:"
        if not one_roll:
            yield from each.roll
        yield from each.does
        yield from (term for term in dict.fromkeys(each.terms) if term not in shared)
    if shared and len(parts) > 1:
        yield "For all of it:"
    yield from dict.fromkeys(shared)
    yield _end(parts)


def _either(texts: Iterable[str]) -> str:
    return " / ".join(dict.fromkeys(filter(None, texts)))


def _limitations(items: Iterable[Priced]) -> tuple[str, ...]:
    found = (each for item in items for each in item.modifiers if each.value < 0)
    return tuple(dict.fromkeys(each.modifier.label or each.entry.name for each in found))


def _of_power(parts: Sequence[_Told]) -> Explanation:
    facts = {
        "Range": _either(each.reach.range_text for each in parts),
        "Area": _either(each.reach.area_text for each in parts),
        "Time": _either(taking.time_text(each.part.power) for each in parts),
        "Duration": _either(taking.lasting(each.part.power)[0] for each in parts),
    }
    return Explanation(
        text=" ".join(filter(None, _sentences(parts))),
        facts=tuple((name, value) for name, value in facts.items() if value),
        limitations=_limitations(each.part.item for each in parts),
    )


def _of_framework(item: Priced, effect: figures.FrameworkEffect) -> Explanation:
    room = room_in(item, effect)
    if effect.shares == "pool":
        text = f"You can have Powers ready whose Real Costs come to {room} points, and can change which."
    else:
        text = f"Its Powers share {room} points: you can use any at once whose Active Points fit in that."
    changing = (each for each in item.modifiers if each.entry.effect(using.PoolChangeEffect))
    return Explanation(text=" ".join([text, *map(modifier_sentence, changing)]))


def explanations(sheet: Sheet, only: Container[str] | None = None) -> dict[str, Explanation]:
    """By the id of each row among the Powers, or of `only` those. A list has none, and a part is told in its whole."""
    wanted = [
        row.priced
        for row in sheet.part("powers").rows
        if not (row.part or row.priced.entry.is_list) and (only is None or row.id in only)
    ]
    if not wanted:
        return {}
    priced = [row.priced for row in sheet.rows() if not row.depth]
    bought = own_values(Build(abilities=tuple(each.ability for each in priced)), sheet.catalogue)
    parts = power_parts(priced, bought, {each.ability.id for each in every(wanted)})
    titles, found = {row.id: row.title for row in sheet.rows()}, {}
    for item in wanted:
        if item.entry.kind == "characteristic" and not sheet.catalogue.suits(item.entry):
            found[item.ability.id] = Explanation(text=f"It does nothing for {sheet.kind.a_noun}.")
            continue
        if effect := item.entry.effect(figures.FrameworkEffect):
            found[item.ability.id] = _of_framework(item, effect)
            continue
        # A compound Power does nothing but what its parts do.
        doers = [each for each in every([item]) if not (each.members and each.entry.plain == "")]
        found[item.ability.id] = _of_power(
            [_tell(parts[each.ability.id], item.active, sheet, titles) for each in doers]
        )
    return found
