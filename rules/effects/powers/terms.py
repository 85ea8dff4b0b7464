"""What it takes to use one ability, and how long it lasts, from its modifiers."""

from dataclasses import replace

from rules.catalogue.effects.actions import AreaEffect, ChargesEffect, DurationEffect, EndEffect
from rules.catalogue.effects.using import (
    CastingEffect,
    ConcentrationEffect,
    ContinuingEffect,
    ExtraTimeEffect,
    GrantEffect,
    HardToDispelEffect,
    MaintainedEffect,
    PersistenceEffect,
    SideEffectsEffect,
    SideEffectTermsEffect,
    ThroughoutEffect,
    TimeLimitEffect,
)
from rules.core.fields import MAX_MULTIPLYING_LEVELS
from rules.core.rounding import increments
from rules.costs.declared import modifier_effects
from rules.costs.modifiers import Valued
from rules.costs.pricing import Priced
from rules.effects.attacks.bought import links_of
from rules.effects.placed import effects_of
from rules.effects.powers.declared import modifier_size, within
from rules.effects.powers.power import Delay, Power, SideEffect

_STARTED = (CastingEffect, ChargesEffect, ConcentrationEffect, ExtraTimeEffect, GrantEffect, TimeLimitEffect)


def duration_of(item: Priced) -> str:
    """An entry that states none, such as a Characteristic, is persistent."""
    effects = effects_of(item)
    changed = effects.first(DurationEffect)
    return changed.duration if changed else item.entry.duration or "persistent"


def own_end(item: Priced) -> int:
    """More STR or Running, or a naked Advantage, is paid for when it is put to use, and not for being on."""
    paid_in_use = item.entry.kind == "characteristic" or item.entry.pricing == "naked-advantage"
    costs = any(each.change == "costs" for each in effects_of(item).all(EndEffect))
    return 0 if paid_in_use and not costs else item.end


def is_always_on(item: Priced) -> bool:
    return any(each.always_on or each.inherent for each in effects_of(item).all(PersistenceEffect))


def takes_starting(item: Priced) -> bool:
    """Apart from any roll."""
    return bool(own_end(item)) or any(map(effects_of(item).first, _STARTED))


def _delay(item: Priced) -> Delay:
    times = effects_of(item).all(ExtraTimeEffect)
    return Delay(
        full_phase=any(each.full_phase for each in times),
        half_dex=any(each.half_dex for each in times),
        next_phase=any(each.next_phase for each in times),
        seconds=max((each.seconds for each in times), default=0),
        no_other_actions=any(each.no_other_actions for each in times),
    )


def _side_effect(valued: Valued, size: SideEffectsEffect) -> SideEffect:
    modifier, terms = valued.modifier, within(valued, SideEffectTermsEffect)
    return SideEffect(
        kind=modifier.side_effect,
        least=size.least,
        share=size.share,
        when=next((each.when for each in terms if each.when), "failure"),
        hits=next((each.hits for each in terms if each.hits), "user"),
        drains=modifier.adjusts,
        text=modifier.comment or modifier.subject,
    )


def _with_recipients(power: Power, item: Priced) -> Power:
    effects = effects_of(item)
    if not (grants := effects.declared(GrantEffect)):
        return replace(power, recipients=0) if power.does == "adjust" and effects.all(AreaEffect) else power
    counts = [each.effect.recipients for each in grants]
    doublings = sum(max(0, each.choice.levels) for each in grants if each.effect.doubles_recipients)
    unwilling = any(each.effect.unwilling for each in grants)
    return replace(
        power,
        only_on="others" if unwilling or any(each.effect.others_only for each in grants) else "anyone",
        recipients=0 if 0 in counts else max(counts) << min(doublings, MAX_MULTIPLYING_LEVELS // 4),
        grantor_pays=unwilling or any(each.effect.grantor_pays for each in grants),
        # One who may not want it has to be hit, which the GM judges.
        does="narrate" if unwilling and power.does == "switch" else power.does,
        action="attack" if unwilling else power.action,
    )


def _with_duration(power: Power, item: Priced) -> Power:
    effects = effects_of(item)
    maintained, continuing = effects.first(MaintainedEffect), effects.first(ContinuingEffect)
    persistence, end = effects.all(PersistenceEffect), own_end(item)
    upkeep = increments(end, 2) if maintained and maintained.halved else end
    if not power.stays_on or any(each.only_to_activate for each in effects.all(EndEffect)):
        upkeep = 0
    limits = [valued.modifier.time_limit for valued, _ in modifier_effects(item, TimeLimitEffect)]
    natural = duration_of(item) in ("persistent", "inherent") and not upkeep
    one_phase = 1 if power.stays_on and effects.all(ChargesEffect) and not any(limits) else 0
    return replace(
        power,
        upkeep=upkeep,
        lasts=max([*limits, continuing.seconds if continuing else 0]),
        lasts_phases=continuing.phases if continuing else one_phase,
        persistent=all(each.persistent for each in persistence) and bool(natural or persistence or continuing),
        inherent=item.entry.duration == "inherent" or any(each.inherent for each in persistence),
    )


def with_terms(power: Power, item: Priced) -> Power:
    concentration = next(iter(modifier_effects(item, ConcentrationEffect)), None)
    hard = [modifier_size(valued.entry, valued.modifier) for valued, _ in modifier_effects(item, HardToDispelEffect)]
    power = replace(
        power,
        end=own_end(item),
        delay=_delay(item),
        concentration=concentration[1].dcv if concentration else "full",
        concentrates_throughout=bool(concentration and within(concentration[0], ThroughoutEffect)),
        free_limbs=any(each.free_limbs for each in effects_of(item).all(CastingEffect)),
        side_effects=tuple(_side_effect(*each) for each in modifier_effects(item, SideEffectsEffect)),
        linked_to=tuple(key for link in links_of(item) for key in link.applies_to.abilities),
        dispel_times=max(hard, default=1),
    )
    return _with_recipients(_with_duration(power, item), item)
