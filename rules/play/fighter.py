"""The numbers that play needs, read from a Sheet. A fight keeps its own copy, so it outlives any edit."""

import re
from dataclasses import dataclass, field, replace

from rules import catalogue
from rules.attacks.rows import Attack
from rules.combat import Defense, Figure
from rules.combat.charges import Charges
from rules.combat.defenses import Reduction
from rules.fields import RefusedError
from rules.play.success import Kind
from rules.rolls import characteristic_roll
from rules.sheet import Row, Sheet

_LONGEST_NAME = 80  # it is repeated on every line of the chart and the log


@dataclass(frozen=True)
class Guard:
    """PD and ED on the Hit Locations up to a roll."""

    up_to: int
    pd: Defense
    ed: Defense


@dataclass(frozen=True, kw_only=True)
class Fighter:
    """With every Power on. STUN, END and BODY are the full values."""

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
    guards: tuple[Guard, ...] = ()
    negation: dict[str, int] = field(default_factory=dict)
    reduction: tuple[Reduction, ...] = ()
    knockback_resistance: int = 0
    takes_stun: bool = True
    can_be_stunned: bool = True
    attacks: tuple[Attack, ...] = ()
    charges: dict[str, Charges] = field(default_factory=dict)  # by the id of the ability that has them

    def attack(self, key: str) -> Attack:
        for each in self.attacks:
            if each.id == key:
                return each
        raise RefusedError(f"{self.name} has no such attack.")


@dataclass(frozen=True)
class Rollable:
    key: str
    name: str
    kind: Kind
    roll: int
    with_powers: int


def _figures(text: str) -> list[int]:
    """The one or two numbers of `15`, `15/25` or `12-/14-`."""
    return [int(number) for number in re.findall(r"(?<!\d)-?\d+", text)]


def roll_kind(row: Row) -> Kind:
    return "characteristic" if catalogue.abilities()[row.key].roll in ("characteristic", "perception") else "skill"


def perceptions(sheet: Sheet) -> list[Figure]:
    return [*(figure for figure in sheet.combat.other if figure.name == "Perception"), *sheet.combat.senses]


def rollables(sheet: Sheet) -> list[Rollable]:
    """Every roll on a Sheet as it was made, before any `rolled_high`."""
    found: list[tuple[str, str, Kind, str]] = [
        *((row.id, row.name, "characteristic", row.roll_text) for row in sheet.characteristics),
        *((f"sense-{at}", each.name, "characteristic", each.value) for at, each in enumerate(perceptions(sheet))),
        *((row.id, row.title, roll_kind(row), row.roll_text) for row in sheet.rows()),
    ]
    return [
        Rollable(key, name, kind, rolls[0], rolls[-1]) for key, name, kind, text in found if (rolls := _figures(text))
    ]


def _usable(defense: Defense) -> Defense:
    total = max(0, defense.total)
    return replace(defense, total=total, resistant=max(0, min(defense.resistant, total)))


def fighter_of(sheet: Sheet) -> Fighter:
    combat, protection, stats = sheet.combat, sheet.combat.protection, sheet.combat.stats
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
        dex_roll=characteristic_roll(stats["dex"], "DEX").target,
        con=stats["con"],
        rec=max(0, stats["rec"]),
        stun=combat.full["stun"],
        end=combat.full["end"],
        body=combat.full["body"],
        ocv=stats["ocv"],
        dcv=stats["dcv"],
        omcv=stats["omcv"],
        dmcv=stats["dmcv"],
        pd=_usable(protection.pd),
        ed=_usable(protection.ed),
        mental=_usable(protection.exotic["mental"]),
        power=_usable(protection.exotic["power"]),
        guards=tuple(guards),
        negation=protection.negation,
        reduction=protection.reduction,
        knockback_resistance=protection.knockback,
        takes_stun=combat.takes_stun,
        can_be_stunned=combat.can_be_stunned,
        attacks=tuple(replace(attack, notes=(), working=()) for attack in sheet.attacks if attack.carried),
        charges=combat.charges,
    )
