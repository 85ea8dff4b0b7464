"""The kinds of sheet: characters, vehicles, bases, computers and automata. Each declares what it has."""

from collections.abc import Mapping
from fractions import Fraction
from functools import cache
from typing import Any, Literal

from rules.build import Build, Section, SheetKindKey
from rules.catalogue.effects.figures import MovementEffect
from rules.catalogue.entry import Entry
from rules.catalogue.files import read
from rules.catalogue.model import Data
from rules.core.fields import RefusedError
from rules.core.text import capitalized


class SheetKind(Data):
    key: SheetKindKey
    name: str
    noun: str
    a_noun: str
    summary: str
    notes: tuple[str, ...] = ()  # its own rules, for the sheet
    sections: dict[Section, str] = {}  # what belongs in each, for an empty one
    hdc: str  # HERO Designer's template
    counts_as: SheetKindKey | None = None  # the broader kind that it is one of
    paid_as: Literal["being", "property"] = "being"  # with a Follower or a Summon, or with Vehicles & Bases

    person: bool = False  # it has looks, templates, Everyman Skills, Maxima and starting silver
    creature: bool = False  # it has END, Hit Locations, encumbrance and the campaign's own Characteristics
    characteristics: tuple[str, ...] = ()  # in sheet order; empty for the usual ones
    restated: dict[str, dict[str, Any]] = {}  # by key, the fields in which a Characteristic differs
    own: tuple[str, ...] = ()  # entries that only the kinds that list them may have
    usual: tuple[str, ...] = ()  # entries that any other kind finds only by name
    enhancers: bool = True
    free_movement: bool = False  # of END
    uncapped: tuple[str, ...] = ()  # the keys of the caps that do not hold it

    strike: str = "Strike"  # what it calls a blow of its STR
    maneuvers: tuple[str, ...] | None = None  # the keys of its standard ones, beside Strike; None for them all
    mindless: bool = False
    destroyed_at_zero: bool = False  # BODY
    fixed: bool = False  # it has a volume in place of a mass, and nothing moves it
    size_row: int | None = None  # the row of the Size table that its Size 0 is
    int_per_program: int = 0

    def restate(self, entry: Entry) -> Entry:
        """The entry as this kind has it. What a campaign charges its characters for a restated one does not carry."""
        if changes := self.restated.get(entry.key):
            entry = (entry.standard or entry).but(**changes)
        if self.free_movement and entry.uses_end and entry.effect(MovementEffect) is not None:
            entry = entry.but(uses_end=False)
        return entry


class SizeTable(Data):
    length_m: tuple[Fraction, ...]
    mass_kg: tuple[int, ...]
    volume_m3: tuple[int, ...]
    ocv: int
    ocv_rows: int


def _data() -> dict[str, Any]:
    return read("sheet-kinds.toml")


@cache
def sheet_kinds() -> Mapping[SheetKindKey, SheetKind]:
    return {key: SheetKind.model_validate({"key": key, **raw}) for key, raw in _data()["kinds"].items()}


def kind_of(build: Build) -> SheetKind:
    return sheet_kinds()[build.profile.sheet_kind]


def check_hero(build: Build) -> None:
    """In a campaign a vehicle, a base or a computer is paid for by a hero, and takes no budget or award of its own."""
    kind = kind_of(build)
    if not kind.creature:
        perk = "Vehicles & Bases" if kind.paid_as == "property" else "Follower"
        raise RefusedError(
            f"{capitalized(kind.a_noun)} cannot be a hero of a campaign. Give a hero the {perk} Perk, "
            "press “Build its sheet”, and choose this one there."
        )


@cache
def size_table() -> SizeTable:
    return SizeTable.model_validate(_data()["sizes"])


@cache
def reserved_keys() -> frozenset[str]:
    """The entries that a character cannot have, because they are some other kinds' own."""
    return frozenset(_data()["own_characteristics"]).union(*(kind.own for kind in sheet_kinds().values()))


@cache
def unusual_keys() -> frozenset[str]:
    return frozenset(key for kind in sheet_kinds().values() for key in kind.usual)


def stand_in(key: str) -> int:
    """What a sum takes for a Characteristic that the sheet lacks."""
    value: int = _data()["crew"].get(key, 0)
    return value
