"""What a hit leaves behind, beside STUN and BODY."""

from rules.catalogue.effects.actions import AttackEffect, DiceEffect, DurationEffect
from rules.catalogue.effects.lasting import EntangleStruck, EntangleTermsEffect, MentalLevelsEffect, OverTimeEffect
from rules.catalogue.effects.using import MaintainedEffect
from rules.core.frozen import dataclass
from rules.core.time_chart import TURN
from rules.costs.declared import modifier_effects
from rules.costs.pricing import Priced
from rules.effects.placed import Placed, effects_of
from rules.effects.powers.adjuster import Adjuster, adjuster_of
from rules.effects.powers.damage_kinds import MAGIC, tidy_kinds
from rules.effects.powers.declared import within


@dataclass(frozen=True, kw_only=True)
class EntangleTerms:
    pd: int = 0  # beyond 1 for each die rolled
    ed: int = 0
    no_defense: bool = False
    one_body: bool = False
    struck: EntangleStruck = "first"
    against_ego: bool = False


@dataclass(frozen=True, kw_only=True)
class OverTime:
    increments: int  # with the first, which comes on the hit
    every: int  # seconds
    defenses_once: bool = False
    locks_out: bool = False


@dataclass(frozen=True, kw_only=True)
class OnHit:
    adjuster: Adjuster | None = None
    mental_levels: tuple[str, ...] = ()  # what it achieves at EGO, and at each 10 more
    entangle: EntangleTerms = EntangleTerms()
    over_time: OverTime | None = None
    constant: bool = False  # it strikes again in each of its user's Phases
    maintained: bool = False  # what it did lasts for as long as its user pays


def _entangle(item: Priced) -> EntangleTerms:
    effects = effects_of(item)
    terms = [(each.effect, max(0, each.choice.levels)) for each in effects.declared(EntangleTermsEffect)]
    body_dice = sum(
        each.effect.body_dice_per_level * max(0, each.choice.levels) for each in effects.declared(DiceEffect)
    )
    return EntangleTerms(
        pd=sum(each.pd_per_level * levels for each, levels in terms) - body_dice,
        ed=sum(each.ed_per_level * levels for each, levels in terms) - body_dice,
        no_defense=any(each.no_defense for each, _ in terms),
        one_body=any(each.one_body for each, _ in terms),
        struck=next((each.struck for each, _ in terms if each.struck), "first"),
        against_ego=any(each.against_ego for each, _ in terms),
    )


def _over_time(item: Priced) -> OverTime | None:
    if not effects_of(item).first(OverTimeEffect):
        return None
    terms = [each for valued in item.modifiers for each in within(valued, OverTimeEffect)]
    if not (increments := max((each.increments for each in terms), default=0)):
        return None
    return OverTime(
        increments=increments,
        every=max(each.seconds for each in terms) or TURN,
        defenses_once=any(each.defenses_once for each in terms),
        locks_out=any(each.locks_out for each in terms),
    )


def on_hit_of(item: Priced, attack: AttackEffect) -> OnHit:
    mental = item.entry.effect(MentalLevelsEffect)
    return OnHit(
        adjuster=adjuster_of(item),
        mental_levels=mental.levels if mental else (),
        entangle=_entangle(item) if attack.entangles else EntangleTerms(),
        over_time=_over_time(item),
        constant=any(each.duration == "constant" for _, each in modifier_effects(item, DurationEffect)),
        maintained=bool(modifier_effects(item, MaintainedEffect)),
    )


def is_magic(place: Placed) -> bool:
    return any(each.is_spell for each in (place.item, *place.above))


def damage_kinds_of(place: Placed) -> tuple[str, ...]:
    """Those picked for it, and magic for a spell."""
    return tidy_kinds((*place.item.ability.damage_kinds, MAGIC if is_magic(place) else ""))
