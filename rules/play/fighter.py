"""The numbers that play needs. A fight keeps its own copy, so it outlives any edit."""

from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property

from rules.build import SheetKindKey
from rules.campaign import standard_ruleset
from rules.catalogue import Entry
from rules.catalogue.effects.using import ActionLength
from rules.catalogue.sheet_kinds import SheetKind, sheet_kinds
from rules.core.fields import Number, RefusedError
from rules.core.time_chart import TURN
from rules.effects.attacks.attack import Attack
from rules.effects.attacks.choice import Attacker
from rules.effects.attacks.moves import Arsenal
from rules.effects.combat import Defense
from rules.effects.combat.charges import Charges
from rules.effects.combat.defenses import Reduction
from rules.effects.equipment.load import Load, load_at
from rules.effects.powers.power import ConditionalDefense, Pool, Power
from rules.effects.powers.weaknesses import Multipliers, Susceptibility, Vulnerability

_SAME_NAME = ("dex", "con", "ego", "pre", "ocv", "dcv", "omcv", "dmcv", "spd", "rec", "end", "body", "stun")
# The field of a Fighter that holds each Characteristic, where one does.
CHARACTERISTIC_FIELDS = {"str": "strength", "int": "intelligence"} | {key: key for key in _SAME_NAME}
NATURAL_MOVEMENT = ("running", "swimming", "leaping")
CHARACTERISTICS = {key: key.upper() for key in (*CHARACTERISTIC_FIELDS, "pd", "ed")} | {
    key: key.title() for key in NATURAL_MOVEMENT
}


def cost_per_point(characteristic: Entry) -> Fraction:
    return Fraction(characteristic.per_level, characteristic.level_size) or Fraction(1)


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
    rec: int
    every: int = TURN  # seconds
    personal: bool = False  # it recovers when its owner does, and at no other time
    limited: bool = False  # it recovers only while `Condition.refilling` names it


@dataclass(frozen=True, kw_only=True)
class Form:
    """The other form whose figures a Fighter has."""

    id: str  # the companion's
    name: str
    action: ActionLength = "half"  # to change back
    true_fatal_loss: int  # of BODY, in the true form


@dataclass(frozen=True, kw_only=True)
class Fighter:
    """Under the load carried. STUN, END and BODY are the full values.

    As `fighter_of` gives it, nothing that has to be switched on is counted. `figures_in_play` gives another, with
    what is on and what has been done to the character.
    """

    name: str
    sheet_kind: SheetKindKey = "character"
    form: Form | None = None
    spd: int
    initiative: int
    dex_roll: int
    con: int
    rec: int
    stun: int
    end: int
    body: int
    ocv: int  # without any weapon's own
    dcv: int
    omcv: int
    dmcv: int
    strength: int = 10
    dex: int = 10
    intelligence: int = 10
    ego: int = 10
    pre: int = 10
    perception: int = 11  # the roll
    targeting: tuple[str, ...] = ("sight",)  # the Sense Groups that have a Targeting Sense
    movement: dict[str, int] = field(default_factory=dict)  # metres before any load, by the entry's key
    costs: dict[str, Number] = field(default_factory=dict)  # of a point, by Characteristic, where the campaign's differ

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
    has_hit_locations: bool = True
    ocv_to_hit: int = 0  # what its Size adds to an attacker's OCV
    conditional: tuple[ConditionalDefense, ...] = ()  # in none of the figures above
    vulnerabilities: tuple[Vulnerability, ...] = ()
    susceptibilities: tuple[Susceptibility, ...] = ()
    multipliers: Multipliers = field(default_factory=Multipliers)  # of one attack's dice; `defending` sets them

    load_kg: Number = Fraction(0)
    burden: int = 0  # the DCV that the load has taken
    load_end: int = 0  # each Turn

    attacks: tuple[Attack, ...] = ()  # each with no maneuver or level
    arsenal: Arsenal | None = None  # None: it has only those attacks, as a stock foe or one stored by 0.2.0 does
    unavailable: tuple[str, ...] = ()  # as for an Attacker
    powers: tuple[Power, ...] = ()
    pools: dict[str, Pool] = field(default_factory=dict)  # by the id of the ability
    charges: dict[str, Charges] = field(default_factory=dict)  # the same
    reserves: dict[str, Reserve] = field(default_factory=dict)  # the same

    @cached_property
    def supplies(self) -> dict[str, Charges | Reserve]:
        """In the order of their names, since PostgreSQL hands a stored fight back with its keys in another."""
        both: dict[str, Charges | Reserve] = {**self.charges, **self.reserves}
        return dict(sorted(both.items(), key=lambda each: each[1].name))

    @property
    def kind(self) -> SheetKind:
        return sheet_kinds()[self.sheet_kind]

    def has(self, characteristic: str) -> bool:
        """For one that it lacks, the field holds a stand-in."""
        if characteristic == "stun" and not self.kind.person:
            return self.takes_stun
        return characteristic in standard_ruleset().of_kind(self.sheet_kind).characteristics

    @property
    def form_id(self) -> str:
        return self.form.id if self.form else ""

    @property
    def load(self) -> Load:
        return load_at(self.load_kg, self.strength)

    @property
    def attacker(self) -> Attacker:
        unavailable = frozenset(self.unavailable)
        return Attacker(strength=self.strength, ocv=self.ocv, dcv=self.dcv, omcv=self.omcv, unavailable=unavailable)

    @cached_property
    def powers_by_id(self) -> dict[str, Power]:
        return {each.id: each for each in self.powers}

    @property
    def bare_strike(self) -> Attack | None:
        """The attack with STR alone. None for what has no STR."""
        return self.attacks[0] if self.attacks and self.has("str") else None

    def attack(self, key: str) -> Attack:
        for each in self.attacks:
            if each.id == key:
                return each
        raise RefusedError(f"{self.name} has no such attack.")

    def characteristic(self, key: str) -> int:
        """Of PD and ED, the part that is not Resistant."""
        if key in ("pd", "ed"):
            defense: Defense = getattr(self, key)
            return defense.total - defense.resistant
        return getattr(self, CHARACTERISTIC_FIELDS[key]) if key in CHARACTERISTIC_FIELDS else self.movement.get(key, 0)

    def cost_of(self, key: str) -> Fraction:
        """In Character Points, of one point of a Characteristic."""
        return self.costs.get(key) or cost_per_point(standard_ruleset().characteristics[key])
