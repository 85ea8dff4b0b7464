"""The numbers that play needs, read from a Sheet. A fight keeps its own copy, so it outlives any edit."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from rules.build import Ability, Build, walk
from rules.catalogue.effects.figures import EndReserveEffect, RefilledByHandEffect, ReserveRecoveryEffect
from rules.core.fields import RefusedError
from rules.costs.declared import modifier_effects, own_effect
from rules.costs.pricing import Priced
from rules.effects.attacks.attack import Attack
from rules.effects.combat import Defense
from rules.effects.combat.charges import Charges
from rules.effects.combat.defenses import Reduction
from rules.effects.rolls import characteristic_roll
from rules.sheet import Sheet

_LONGEST_NAME = 80  # it is repeated on every line of the chart and the log


@dataclass(frozen=True)
class Guard:
    """PD and ED on the Hit Locations up to a roll."""

    up_to: int
    pd: Defense
    ed: Defense


@dataclass(frozen=True)
class Reserve:
    """An Endurance Reserve."""

    name: str
    full: int
    rec: int  # what comes back each Turn


@dataclass(frozen=True, kw_only=True)
class Fighter:
    """With every Power on, and under the load carried. STUN, END and BODY are the full values."""

    name: str
    spd: int
    initiative: int
    dex_roll: int
    con: int
    rec: int
    stun: int
    end: int
    body: int
    ocv: int
    dcv: int
    omcv: int
    dmcv: int
    pd: Defense  # against a blow that has no Hit Location
    ed: Defense
    mental: Defense = field(default_factory=Defense)
    power: Defense = field(default_factory=Defense)
    flash: dict[str, int] = field(default_factory=dict)  # by Sense Group
    guards: tuple[Guard, ...] = ()
    negation: dict[str, int] = field(default_factory=dict)
    reduction: tuple[Reduction, ...] = ()
    knockback_resistance: int = 0
    takes_stun: bool = True
    can_be_stunned: bool = True
    attacks: tuple[Attack, ...] = ()
    charges: dict[str, Charges] = field(default_factory=dict)  # by the id of the ability that has them
    reserves: dict[str, Reserve] = field(default_factory=dict)  # the same

    @property
    def supplies(self) -> dict[str, Charges | Reserve]:
        return {**self.charges, **self.reserves}

    def attack(self, key: str) -> Attack:
        for each in self.attacks:
            if each.id == key:
                return each
        raise RefusedError(f"{self.name} has no such attack.")


def _usable(defense: Defense) -> Defense:
    total = max(0, defense.total)
    return replace(defense, total=total, resistant=max(0, min(defense.resistant, total)))


def _recovery(part: Priced) -> int:
    if not own_effect(part, ReserveRecoveryEffect) or modifier_effects(part, RefilledByHandEffect):
        return 0
    return max(0, part.ability.levels)


def _reserves(sheet: Sheet, abilities: dict[str, Ability]) -> Iterator[tuple[str, Reserve]]:
    for row in sheet.rows():
        if own_effect(row.priced, EndReserveEffect) and (reserve := abilities[row.id]).carried and reserve.levels > 0:
            yield row.id, Reserve(row.title, reserve.levels, sum(map(_recovery, row.priced.members)))


def _in_play(attack: Attack, burden: int) -> Attack:
    """`burden` is the DCV lost to the load carried. A fight has no use for the working."""
    return replace(attack, dcv=attack.dcv - burden, level_sources=(), working=())


def fighter_of(sheet: Sheet, build: Build) -> Fighter:
    """`build` is the one that the Sheet was made from."""
    combat, protection, stats = sheet.combat, sheet.combat.protection, sheet.combat.stats
    abilities = {ability.id: ability for ability in walk(build.abilities)}
    burden = min(-sheet.load.dcv, max(0, stats["dcv"]))
    guards: list[Guard] = []
    for place in combat.locations:
        pd, ed = _usable(place.pd), _usable(place.ed)
        if guards and (guards[-1].pd, guards[-1].ed) == (pd, ed):
            guards.pop()
        guards.append(Guard(place.high, pd, ed))
    return Fighter(
        name=sheet.profile.name.strip()[:_LONGEST_NAME] or "Unnamed",
        spd=len(combat.phases_with_powers),
        initiative=combat.initiative,
        dex_roll=characteristic_roll(stats["dex"], "DEX").target + sheet.load.dcv,
        con=stats["con"],
        rec=max(0, stats["rec"]),
        stun=combat.full["stun"],
        end=combat.full["end"],
        body=combat.full["body"],
        ocv=stats["ocv"],
        dcv=stats["dcv"] - burden,
        omcv=stats["omcv"],
        dmcv=stats["dmcv"],
        pd=_usable(protection.pd),
        ed=_usable(protection.ed),
        mental=_usable(protection.exotic["mental"]),
        power=_usable(protection.exotic["power"]),
        flash=protection.flash,
        guards=tuple(guards),
        negation=protection.negation,
        reduction=protection.reduction,
        knockback_resistance=protection.knockback,
        takes_stun=combat.takes_stun,
        can_be_stunned=combat.can_be_stunned,
        attacks=tuple(_in_play(attack, burden) for attack in sheet.attacks if attack.carried),
        charges=combat.charges,
        reserves=dict(_reserves(sheet, abilities)),
    )
