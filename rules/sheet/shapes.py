"""The Sheet and its rows."""

from collections.abc import Container, Iterator
from dataclasses import field
from fractions import Fraction
from typing import Literal

from rules.build import Profile, Section
from rules.build.companions import key_within
from rules.catalogue import Catalogue
from rules.catalogue.effects.companions import Role
from rules.catalogue.sheet_kinds import SheetKind
from rules.checks.caps import Measure
from rules.checks.findings import Finding, Mend
from rules.checks.remarks import Remark
from rules.core.frozen import dataclass
from rules.core.memo import WhenRead
from rules.core.quantity import Quantity
from rules.costs.budget import Points
from rules.costs.pricing import Priced, every
from rules.costs.working import Step
from rules.effects.attacks.attack import Attack
from rules.effects.attacks.choice import Attacker
from rules.effects.attacks.moves import Arsenal
from rules.effects.combat import Combat
from rules.effects.equipment.gear import Keeping
from rules.effects.equipment.load import Load
from rules.effects.powers.at_rest import AtRest
from rules.wording import title

SlotKind = Literal["", "fixed", "variable", "pool"]


@dataclass(frozen=True)
class RollStep(Step):
    """The working of a roll, which rolling high adds to."""


@dataclass(frozen=True, kw_only=True)
class Equipment:
    quantity: int
    weight_kg: Fraction  # of one
    price: Fraction  # of one, in silver
    keeping: Keeping
    packed: bool


@dataclass(frozen=True, kw_only=True)
class Row:
    """One ability."""

    priced: Priced = field(compare=False, repr=False)
    id: str
    key: str
    title: str  # a short name to refer to it by
    name: str  # the player's own name for it, if any
    text: WhenRead[str] = WhenRead()  # the write-up that follows the name
    notes: str
    depth: int
    part: bool  # priced and written out within the row above it
    active: int
    real: int
    cost: int
    slot: SlotKind
    end: int
    charges: int
    roll: int | None  # its own, at all times
    rolls: Quantity | None  # that roll without and with Powers or, for a spell, the roll to cast it
    rolls_high: bool = False
    no_roll: str = ""  # why a Power that needs a Skill roll shows none
    spell: bool
    carried: bool
    equipment: Equipment | None
    origin: str  # the library item that it came from
    unofficial: bool
    caution: WhenRead[str] = WhenRead()
    unpriced: str
    working: WhenRead[tuple[Step, ...]] = WhenRead()

    @property
    def is_list(self) -> bool:
        return self.priced.entry.is_list


@dataclass(frozen=True, kw_only=True)
class CharacteristicRow:
    id: str
    key: str
    name: str
    own: int  # as bought, before Powers
    value: Quantity
    raised: bool  # by a Power or by gear
    roll: int | None
    rolls: Quantity | None
    start: int
    cost: int
    text: str  # its adders and modifiers, if it has any
    working: tuple[Step, ...]


@dataclass(frozen=True, kw_only=True)
class Part:
    """One section of the sheet."""

    section: Section
    name: str
    points: int
    rows: WhenRead[tuple[Row, ...]] = WhenRead()


@dataclass(frozen=True)
class Trait:
    """Who the character is: `Race`, `Drothmal`."""

    name: str
    value: str
    unofficial: bool = False


@dataclass(frozen=True)
class Link:
    id: str  # of the row that shows it on a sheet
    title: str


@dataclass(frozen=True, kw_only=True)
class Sheet:
    catalogue: Catalogue  # where the keys of its rows are found
    priced: tuple[Priced, ...] = field(compare=False, repr=False)  # as today's catalogue prices them
    profile: Profile
    traits: tuple[Trait, ...]  # the templates taken, then the patron
    load: WhenRead[Load] = WhenRead()
    points: Points
    characteristics: WhenRead[tuple[CharacteristicRow, ...]] = WhenRead()
    parts: tuple[Part, ...]
    combat: WhenRead[Combat] = WhenRead()
    at_rest: WhenRead[AtRest | None] = WhenRead()  # PD and ED with nothing switched on, if any has to be
    attacks: WhenRead[tuple[Attack, ...]] = WhenRead()
    arsenal: Arsenal
    attackers: WhenRead[dict[str, Attacker]] = WhenRead()  # by the attack's id, as a slot may crowd out another
    measures: WhenRead[tuple[Measure, ...]] = WhenRead()  # the same keys in the same order on every sheet
    findings: tuple[Finding, ...]  # its companions' too, with their keys and ids from `key_within`
    mends: dict[str, tuple[Mend, ...]] = field(default_factory=dict, compare=False)  # by the key of a finding
    review: WhenRead[tuple[Remark, ...]] = WhenRead()
    rolls_high: bool = False  # its rolls are worded as bonuses
    companions: "tuple[CompanionSheet, ...]" = ()

    @property
    def kind(self) -> SheetKind:
        return self.catalogue.kind

    def has(self, characteristic: str) -> bool:
        return characteristic in self.catalogue.characteristics

    def part(self, section: Section) -> Part:
        return next(part for part in self.parts if part.section == section)

    def rows(self) -> Iterator[Row]:
        return (row for part in self.parts for row in part.rows)

    def links(self, wanted: Container[str] | None = None) -> dict[str, Link]:
        """By the id of each ability, its companions' too, and of each companion. `wanted` spares some of its own."""
        links, whole = {}, ""
        for item in every(self.priced):
            if not item.is_part:  # a part links to the ability that it belongs to
                whole = item.ability.id
            if wanted is None or item.ability.id in wanted:
                links[item.ability.id] = Link(whole, title(item))
        for each in self.companions:
            links[key_within(each.id)] = Link(key_within(each.id), each.name)
            for key, link in each.sheet.links().items():
                links[key_within(each.id, key)] = Link(key_within(each.id, link.id), f"{each.name}: {link.title}")
        return links

    def every_companion(self, prefix: str = "") -> "Iterator[tuple[str, CompanionSheet]]":
        """Each before its own companions, with what this sheet puts before its ids and keys."""
        for each in self.companions:
            yield prefix + key_within(each.id), each
            yield from each.sheet.every_companion(prefix + key_within(each.id))


@dataclass(frozen=True, kw_only=True)
class CompanionSheet:
    id: str
    name: str
    ability: str  # the id of its owner's, which pays for it
    paid_by: str  # that ability's title
    role: Role
    working: str  # of its Total Points
    sheet: Sheet
