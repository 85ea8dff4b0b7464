"""What an ability adds to a character's figures while it is at work."""

from collections.abc import Mapping

from rules.catalogue.effects.figures import (
    DamageReductionEffect,
    HardenedEffect,
    ImpenetrableEffect,
    MegascaleEffect,
    MovementEffect,
)
from rules.catalogue.effects.using import TargetingSenseEffect
from rules.costs.declared import modifier_effects, own_effect
from rules.effects.bonuses import bonuses_of, is_resistant
from rules.effects.combat.resistance import PHYSICAL, Resistance
from rules.effects.placed import effects_of
from rules.effects.powers.power import FigureChange
from rules.effects.sources import EVERYWHERE, Source


def _levels(source: Source, kind: type[HardenedEffect | ImpenetrableEffect]) -> int:
    return max((max(1, valued.modifier.levels) for valued, _ in modifier_effects(source.item, kind)), default=0)


def _bonuses(source: Source) -> list[FigureChange]:
    ability = source.item.ability
    if ability.section == "characteristics" and ability.levels > 0:
        return [FigureChange(ability.key, ability.levels, resistant=is_resistant(source.item))]
    hardened, impenetrable = _levels(source, HardenedEffect), _levels(source, ImpenetrableEffect)
    locations = () if source.locations == EVERYWHERE else tuple(sorted(source.locations))
    return [
        FigureChange(each.to, each.amount, each.sort, each.resistant, hardened, impenetrable, each.worn, locations)
        for each in bonuses_of(source)
    ]


def changes_of(source: Source, own: Mapping[str, int]) -> tuple[FigureChange, ...]:
    """`own` is each Characteristic before Powers."""
    item = source.item
    entry, ability = item.entry, item.ability
    found = _bonuses(source)
    if ability.section != "characteristics":
        _, resisting = Resistance([source], own).at_best(dict.fromkeys(PHYSICAL, ()))
        found += [FigureChange(f"resistant_{key}", each.amount) for key in PHYSICAL for each in resisting[key]]
    if reduction := own_effect(item, DamageReductionEffect):
        found.append(
            FigureChange("reduction", reduction.percent, reduction.against or ability.defense, reduction.resistant)
        )
    in_combat = not modifier_effects(item, MegascaleEffect)
    if own_effect(item, MovementEffect) and entry.kind == "power" and entry.duration != "instant" and in_combat:
        found.append(FigureChange(entry.key, ability.levels, "movement"))
    if effects_of(item).first(TargetingSenseEffect):
        found.append(FigureChange("targeting", 1, ability.sense_group or entry.sense_group))
    return tuple(found)
