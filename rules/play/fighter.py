"""The numbers that play needs, read from a Sheet. A fight keeps its own copy, so it outlives any edit."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from rules import catalogue
from rules.attacks.rows import Attack
from rules.combat import Defense, Figure
from rules.combat.defenses import Reduction
from rules.play.success import Kind
from rules.sheet import Row, Sheet

_NOT_IN_USE = re.compile("stowed|not carried|not worn")


@dataclass(frozen=True)
class Armour:
    """One defense in one place."""

    total: int = 0
    resistant: int = 0
    hardened: int = 0  # levels, on the part that is not Resistant
    resistant_hardened: int = 0
    impenetrable: int = 0


@dataclass(frozen=True)
class Guard:
    """PD and ED on the Hit Locations up to a roll."""

    up_to: int
    pd: Armour
    ed: Armour


@dataclass(frozen=True)
class Charges:
    name: str
    full: int
    used_by: tuple[str, ...]  # the ids of the abilities that draw on them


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
    pd: Armour  # against a blow that has no Hit Location
    ed: Armour
    mental: Armour = Armour()
    power: Armour = Armour()
    guards: tuple[Guard, ...] = ()
    negation: dict[str, int] = field(default_factory=dict)
    reduction: tuple[Reduction, ...] = ()
    knockback_resistance: int = 0
    takes_stun: bool = True
    can_be_stunned: bool = True
    attacks: tuple[Attack, ...] = ()
    charges: dict[str, Charges] = field(default_factory=dict)  # by the id of the ability that has them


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


def _with_holders(sheet: Sheet) -> Iterator[tuple[Row, ...]]:
    """Each row, after those that hold it."""
    path: tuple[Row, ...] = ()
    for row in sheet.rows():
        path = (*path[: row.depth], row)
        yield path


def _charges(sheet: Sheet) -> dict[str, Charges]:
    found: dict[str, Charges] = {}
    for *holders, row in _with_holders(sheet):
        if row.key != "list" and (number := re.search(r"\[(\d+)\]", row.end_text)):
            # Charges on a framework are one supply for every slot that has none of its own.
            shared = next((each.id for each in reversed(holders) if each.id in found), None)
            if shared and not re.search(r"\d (?:\w+ )*Charges?\b", row.text):
                found[shared] = replace(found[shared], used_by=(*found[shared].used_by, row.id))
            else:
                found[row.id] = Charges(row.title, int(number[1]), (row.id,))
    return found


def _levels(advantage: str, texts: Sequence[str]) -> int:
    """The most levels of an Advantage in any of these write-ups."""
    pattern = re.compile(rf"\b{advantage} \((?:x?(\d+)[^;()]*; )?\+")
    return max((int(match[1] or 1) for text in texts for match in pattern.finditer(text)), default=0)


class _Defenses:
    """Hardened and Impenetrable are on a Sheet only in its write-ups, so each counts for its whole layer."""

    def __init__(self, sheet: Sheet) -> None:
        equipment = {row.id for row in sheet.part("equipment").rows}
        # Each is a catalogue key, a write-up, and the name under which it is worn, if it is.
        self.toughened: list[tuple[str, str, str]] = []
        for *holders, row in _with_holders(sheet):
            shared = (re.split("all (?:slots|parts) ", each.text, maxsplit=1)[1:] for each in holders)
            text = " ".join([row.text, *(part for parts in shared for part in parts)])
            if "Hardened" in text or "Impenetrable" in text:
                worn = row.id in equipment and catalogue.abilities()[row.key].resistant
                if not any(_NOT_IN_USE.search(each.gear) for each in (*holders, row)):
                    self.toughened.append((row.key, text, row.title if worn else ""))

    def armour(self, key: str, defense: Defense, worn: Sequence[str]) -> Armour:
        here = [(kind, text) for kind, text, name in self.toughened if not name or name in worn]
        own = [text for kind, text in here if kind == key]
        resistant = [text for text in own if "Resistant (" in text]
        if key in ("pd", "ed"):
            gives = re.compile(rf"[1-9]\d* {key.upper()}\b")
            resistant += [text for kind, text in here if catalogue.abilities()[kind].resistant and gives.search(text)]
        return Armour(
            max(0, defense.total),
            max(0, min(defense.resistant, defense.total)),
            _levels("Hardened", own),
            _levels("Hardened", resistant),
            _levels("Impenetrable", own + resistant),
        )


def fighter_of(sheet: Sheet) -> Fighter:
    combat, protection, defenses = sheet.combat, sheet.combat.protection, _Defenses(sheet)
    rows = {row.key: row for row in sheet.characteristics}
    values = {figure.name: _figures(figure.value)[-1] for figure in combat.values}
    guards: list[Guard] = []
    for place in combat.locations:
        pd, ed = defenses.armour("pd", place.pd, place.armour), defenses.armour("ed", place.ed, place.armour)
        if guards and (guards[-1].pd, guards[-1].ed) == (pd, ed):
            guards.pop()
        guards.append(Guard(place.high, pd, ed))
    worn = [name for place in combat.locations for name in place.armour]
    automaton = " ".join(row.text for row in sheet.rows() if row.key == "automaton").casefold()
    return Fighter(
        name=sheet.profile.name.strip() or "Unnamed",
        spd=len(combat.phases_with_powers),
        initiative=combat.initiative,
        dex_roll=_figures(rows["dex"].roll_text)[-1],
        con=_figures(rows["con"].value_text)[-1],
        rec=max(0, _figures(rows["rec"].value_text)[-1]),
        stun=combat.full["stun"],
        end=combat.full["end"],
        body=combat.full["body"],
        ocv=values["OCV"],
        dcv=values["DCV"],
        omcv=values["OMCV"],
        dmcv=values["DMCV"],
        pd=defenses.armour("pd", protection.pd, worn),
        ed=defenses.armour("ed", protection.ed, worn),
        mental=defenses.armour("mental-defense", Defense(protection.mental, 0), worn),
        power=defenses.armour("power-defense", Defense(protection.power, 0), worn),
        guards=tuple(guards),
        negation=protection.negation,
        reduction=protection.reduction,
        knockback_resistance=protection.knockback,
        takes_stun="takes no stun" not in automaton,
        can_be_stunned="cannot be stunned" not in automaton,
        attacks=tuple(replace(attack, notes=(), working=()) for attack in sheet.attacks if attack.carried),
        charges=_charges(sheet),
    )
