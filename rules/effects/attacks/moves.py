"""A character's attacks as plain numbers, which a fight can keep. STR and the Combat Values are not among them."""

from dataclasses import field, replace
from fractions import Fraction
from functools import cached_property

from rules.build import SheetKindKey
from rules.catalogue.effects.actions import ManeuverEffect
from rules.catalogue.effects.attacking import Knack
from rules.catalogue.sheet_kinds import SheetKind, sheet_kinds
from rules.core.fields import Number
from rules.core.frozen import dataclass
from rules.core.rounding import round_cost
from rules.effects.attacks.attack import Attack
from rules.effects.attacks.changes import Changes
from rules.effects.characteristics import Bonus, Values
from rules.effects.scope import Addend, Group


@dataclass(frozen=True, kw_only=True)
class AttackBonuses:
    """All that applies to one attack."""

    levels: tuple[Group, ...] = ()
    talents: tuple[Group, ...] = ()  # in Damage Classes
    occasional: tuple[Group, ...] = ()  # the same, from Talents that work only in certain circumstances
    extra_dc: tuple[Group, ...] = ()  # of a martial maneuver
    accuracy: tuple[Group, ...] = ()  # OCV built into the weapon
    range_levels: tuple[Group, ...] = ()  # Penalty Skill Levels
    advantages: tuple[Group, ...] = ()  # names those on STR, and naked ones
    partners: tuple[Group, ...] = ()  # names the attacks that can land with it: Linked, or parts of one whole
    unfamiliar: bool = False
    martial: bool = False  # a Weapon Element covers it
    follows: bool = False  # it is Linked to another attack, and cannot be made alone
    # The most that `partners` and `advantages` can add, for the cap.
    linked: tuple[Group, ...] = ()  # in Damage Classes
    advantage_points: tuple[Group, ...] = ()
    advantage_percent: tuple[Group, ...] = ()


@dataclass(frozen=True)
class Move:
    """An attack or a maneuver alone, or an attack made with the maneuver that is its `style`."""

    attack: Attack
    bonuses: AttackBonuses = field(default_factory=AttackBonuses)
    style: "Move | None" = None

    def made_with(self, style: "Move") -> "Move":
        return replace(self, style=style)

    @property
    def name(self) -> str:
        if not self.style:
            return self.attack.name
        return self.style.name if self.attack.source == "str" else f"{self.attack.name} with {self.style.name}"

    @property
    def maneuver(self) -> ManeuverEffect | None:
        return (self.style or self).attack.maneuver

    @property
    def rolled(self) -> Attack:
        """Whose dice count, if any do. A weapon adds nothing to a maneuver that is no blow, such as a Nerve Strike."""
        maneuver = self.maneuver
        if not self.style or not maneuver or maneuver.damage in ("normal", "killing", "weapon"):
            return self.attack
        return self.style.attack

    @property
    def levels(self) -> tuple[Group, ...]:
        """Those that cover the attack or the maneuver, each once."""
        if self.style and self.style.attack.hth == self.attack.hth:
            return tuple(dict.fromkeys(self.bonuses.levels + self.style.levels))
        return self.bonuses.levels

    @property
    def flexible_levels(self) -> list[Group]:
        """Those that can also go to DCV or damage."""
        return [group for group in self.levels if not group.ocv_only]

    def from_maneuver(self, amount: int | None) -> Addend:
        attack = (self.style or self).attack
        return Addend(amount or 0, attack.name, attack.id)


@dataclass(frozen=True, kw_only=True)
class ExtraAdvantage:
    """Advantages bought apart from an attack: on STR, or naked."""

    id: str
    name: str
    covers: int  # Active Points of the attack
    value: Number  # of those that affect damage
    changes: Changes
    on_strength: bool = False
    strength_value: Number = Fraction(0)  # of those that add to what STR costs in END
    end: int = 0  # of a naked one

    @property
    def points(self) -> int:
        """The most Active Points that it adds to the damage."""
        return round_cost(self.covers * self.value)

    @property
    def percent(self) -> int:
        return int(100 * self.value)


@dataclass(frozen=True)
class EasyStrength:
    """Points of STR with Reduced Endurance."""

    id: str
    points: int
    free: bool  # or else half


@dataclass(frozen=True)
class AttackSkill:
    """Such as Rapid Attack."""

    id: str
    knack: Knack
    only: str = ""  # the class of attacks that it is limited to


@dataclass(frozen=True, kw_only=True)
class Arsenal:
    moves: tuple[Move, ...]  # each attack and martial maneuver as bought, the bare Strike first
    advantages: dict[str, ExtraAdvantage] = field(default_factory=dict)
    shields: tuple[Addend, ...] = ()  # in DCV
    easy_strength: tuple[EasyStrength, ...] = ()
    skills: tuple[AttackSkill, ...] = ()
    built_in: tuple[str, ...] = ()  # the ids of OCV bonuses that serve one weapon only
    idle_mental_levels: tuple[Addend, ...] = ()  # with no mental attack to serve, they still raise DMCV
    str_per_end: int = 5
    points_per_end: int = 10
    sheet_kind: SheetKindKey = "character"

    @property
    def kind(self) -> SheetKind:
        return sheet_kinds()[self.sheet_kind]

    @property
    def bare_hands(self) -> Move:
        return self.moves[0]

    @cached_property
    def martial_maneuvers(self) -> list[Move]:
        return [each for each in self.moves if each.maneuver]

    @cached_property
    def by_id(self) -> dict[tuple[str, bool], Move]:
        """By id, and by whether it is thrown."""
        return {(each.attack.id, each.attack.thrown): each for each in self.moves}

    def general(self, values: Values, key: str) -> list[Bonus]:
        """The bonuses to a Characteristic that serve every attack."""
        return [bonus for bonus in values.stacked(key) if bonus.source.id not in self.built_in]
