"""An Adjustment Power: what it raises, lowers, restores or dispels, and on what terms."""

from dataclasses import dataclass, field
from typing import Literal

from rules.catalogue.effects.actions import AdjustmentEffect, DiceEffect
from rules.catalogue.effects.lasting import AdjustmentTermsEffect, NotAgainstEffect, Recipient
from rules.core.time_chart import DAY, TURN
from rules.costs.declared import modifier_effects
from rules.costs.pricing import Priced
from rules.effects.attacks.damage import Damage
from rules.effects.placed import effects_of
from rules.effects.powers.damage_kinds import tidy_kinds
from rules.effects.powers.declared import modifier_size

SIMPLIFIED = "simplified"  # Healing of STUN and BODY at once, read as Normal Damage
_ABSORBED_AT_MOST = 2  # times its BODY


@dataclass(frozen=True, kw_only=True)
class Adjuster:
    change: Literal["raise", "lower", "restore", "absorb", "dispel"]
    adjusts: tuple[str, ...] = ()  # as `Ability.adjusts`
    dice: Damage = field(default_factory=Damage)  # of an Aid or a Healing; an attack has its own
    at_once: int = 1
    fades_every: int = TURN
    reuse_after: int = DAY
    only_on: Recipient = "anyone"
    only_restores: bool = False
    not_against: tuple[str, ...] = ()  # kinds of damage that it does not heal
    # For Absorption.
    absorbs: Literal["", "pd", "ed"] = ""
    body: int = 0  # from one hit
    most: int = 0


def not_against(item: Priced) -> tuple[str, ...]:
    limits = modifier_effects(item, NotAgainstEffect)
    return tidy_kinds(kind for valued, _ in limits for kind in valued.modifier.damage_kinds)


def adjuster_of(item: Priced) -> Adjuster | None:
    effects = effects_of(item)
    if not (effect := effects.first(AdjustmentEffect)):
        return None
    terms, dice = effects.all(AdjustmentTermsEffect), set(effects.all(DiceEffect))
    sized = [
        (modifier_size(each.entry, each.modifier), term) for each, term in modifier_effects(item, AdjustmentTermsEffect)
    ]
    levels = max(0, item.ability.levels)
    absorbed = levels if effect.change == "absorb" else 0
    rolled = Damage(dice=levels, half_die=any(each.half_die for each in dice), pips=sum(each.pips for each in dice))
    return Adjuster(
        change=effect.change,
        adjusts=item.ability.adjusts,
        dice=rolled if effect.change in ("raise", "restore") else Damage(),
        at_once=max((size for size, term in sized if term.several), default=1),
        fades_every=max([TURN, *(each.fades_every for each in terms)]),
        reuse_after=min((each.reuse_after for each in terms if each.reuse_after), default=DAY),
        only_on=next((each.only_on for each in terms if each.only_on), "anyone"),
        only_restores=any(each.only_restores for each in terms),
        not_against=not_against(item),
        absorbs=next((each.absorbs for each in terms if each.absorbs), ""),
        body=absorbed,
        most=absorbed * _ABSORBED_AT_MOST * max((size for size, term in sized if term.raises_maximum), default=1),
    )
