"""Vulnerabilities and Susceptibilities, as numbers for play."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction

from rules.catalogue.effects.lasting import SusceptibilityEffect, VulnerabilityEffect
from rules.core.fields import Number
from rules.costs.pricing import Priced, every
from rules.effects.placed import effects_of
from rules.effects.powers.damage_kinds import tidy_kinds
from rules.wording import title


@dataclass(frozen=True, kw_only=True)
class Multipliers:
    """Of what an attack rolls, before defenses."""

    stun: Number = Fraction(1)
    body: Number = Fraction(1)
    effect: Number = Fraction(1)


@dataclass(frozen=True, kw_only=True)
class Vulnerability:
    id: str
    name: str
    kinds: tuple[str, ...]  # with none, only the GM can say that an attack meets it
    times: Multipliers


@dataclass(frozen=True, kw_only=True)
class Susceptibility:
    id: str
    name: str
    dice: int
    every: int = 0  # seconds; 0 if it strikes once, or each Phase
    each_phase: bool = False


def greatest(multipliers: Iterable[Multipliers | VulnerabilityEffect]) -> Multipliers:
    found = [Multipliers(), *multipliers]
    return Multipliers(
        stun=max(each.stun for each in found),
        body=max(each.body for each in found),
        effect=max(each.effect for each in found),
    )


def vulnerabilities_of(priced: Iterable[Priced]) -> Iterator[Vulnerability]:
    for item in every(priced):
        if item.entry.effect(VulnerabilityEffect):
            kinds, times = tidy_kinds(item.ability.damage_kinds), greatest(effects_of(item).all(VulnerabilityEffect))
            yield Vulnerability(id=item.ability.id, name=title(item), kinds=kinds, times=times)


def susceptibilities_of(priced: Iterable[Priced]) -> Iterator[Susceptibility]:
    for item in every(priced):
        if item.entry.effect(SusceptibilityEffect):
            terms = effects_of(item).all(SusceptibilityEffect)
            yield Susceptibility(
                id=item.ability.id,
                name=title(item),
                dice=max(1, *(each.dice for each in terms)),
                every=max(each.seconds for each in terms),
                each_phase=any(each.each_phase for each in terms),
            )
