"""Which slots of a Multipower or a pool can be on together."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from rules.catalogue.effects.figures import FrameworkEffect
from rules.core.rounding import round_cost
from rules.costs.modifiers import advantages_of
from rules.costs.pricing import Priced, applied_to_base

# The choice is exact for a framework of fewer points than this. Beyond it, time still grows in step with the slots.
_MOST_COMBINATIONS = 256


@dataclass(frozen=True)
class Slot:
    id: str
    framework: str  # its id
    framework_name: str
    room: int  # the reserve or the pool
    claim: int  # what the slot takes of it at full power
    variable: bool  # it can be on at part of its power, for that part of its claim


class Candidate(NamedTuple):
    """A slot, and what it adds to one figure at full power."""

    claim: int
    worth: int
    variable: bool = False


def own_active(slot: Priced) -> int:
    """Active Points without the Advantages that the framework hands down."""
    if not advantages_of(each for each in slot.modifiers if each.inherited):
        return slot.active
    advantages = advantages_of(each for each in applied_to_base(slot.entry, slot.modifiers) if not each.inherited)
    parts = () if slot.entry.holds == "members" else slot.members
    return round_cost(slot.base * (1 + advantages)) + sum(map(own_active, parts))


def room_in(framework: Priced, effect: FrameworkEffect) -> int:
    ability = framework.ability
    return ability.levels if effect.shares == "pool" else ability.amounts.get("reserve", 0)


def slot_in(framework: Priced, effect: FrameworkEffect, member: Priced) -> Slot:
    """A slot that is too large draws a warning, which the GM may waive. So it counts, but fills the framework."""
    room = max(1, room_in(framework, effect))
    ability = framework.ability
    pooled = effect.shares == "pool"
    return Slot(
        id=member.ability.id,
        framework=ability.id,
        framework_name=ability.name or ability.label or framework.entry.name,
        room=room,
        claim=max(0, min(room, member.real if pooled else own_active(member))),
        variable=not pooled and not member.ability.fixed_slot,
    )


class _Combination(NamedTuple):
    claim: int
    worth: int
    on: int  # a bit for each candidate


def _combinations(room: int, candidates: Sequence[Candidate]) -> list[_Combination]:
    """Of the fixed slots: those that fit, and that no smaller combination equals."""
    found = [_Combination(0, 0, 0)]
    for place, (claim, worth, variable) in enumerate(candidates):
        if variable or worth <= 0:
            continue
        bit = 1 << place
        larger = [_Combination(c.claim + claim, c.worth + worth, c.on | bit) for c in found if c.claim + claim <= room]
        by_size = sorted(found + larger, key=lambda each: (each.claim, -each.worth))
        found = by_size[:1]
        for each in by_size:
            if each.worth > found[-1].worth:
                found.append(each)
        if len(found) > _MOST_COMBINATIONS:
            found = [*found[:-1:2], found[-1]]
    return found


@lru_cache(maxsize=256)
def best_shares(room: int, candidates: tuple[Candidate, ...]) -> tuple[Fraction, ...]:
    """How much of each slot to switch on, from 0 to 1, for the most that they are worth together."""
    variable = [place for place, each in enumerate(candidates) if each.variable and each.worth > 0]
    variable.sort(key=lambda place: Fraction(candidates[place].claim, candidates[place].worth))

    def topped_up(fixed: _Combination) -> tuple[Fraction, dict[int, Fraction]]:
        """Variable slots take what is left, the best value first."""
        left, worth, shares = room - fixed.claim, Fraction(fixed.worth), {}
        for place in variable:
            each = candidates[place]
            shares[place] = Fraction(1) if each.claim <= left else Fraction(left, each.claim)
            worth += shares[place] * each.worth
            left -= each.claim
            if left < 0:
                break
        return worth, shares

    best = max(_combinations(room, candidates), key=lambda each: topped_up(each)[0])
    shares = topped_up(best)[1]
    return tuple(shares.get(place, Fraction(best.on >> place & 1)) for place in range(len(candidates)))
