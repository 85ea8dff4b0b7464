"""What a character buys: abilities, with their adders and modifiers."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Annotated, Literal, get_args

from pydantic import AfterValidator, Field, StringConstraints

from rules.core.fields import MAX_ABILITIES, Count, Key, Levels, Line, Number, Positive, Prose, strict
from rules.core.safe_xml import well_formed
from rules.core.time_chart import LONGEST

Section = Literal[
    "characteristics", "skills", "perks", "talents", "martial_arts", "powers", "complications", "equipment"
]
SECTIONS: tuple[Section, ...] = get_args(Section)
SECTION_NAMES: dict[Section, str] = {section: section.replace("_", " ").title() for section in SECTIONS}
PAID_SECTIONS = SECTIONS[:6]

Training = Literal["full", "proficiency", "familiarity", "everyman", "levels-only"]
XmlName = Annotated[str, StringConstraints(pattern=r"^[A-Za-z_][A-Za-z0-9_.-]*$", max_length=100)]
# Tells an adder or a modifier from its neighbours in the editor. It is no choice, so it is in no comparison or dump.
ChoiceId = Annotated[Key, Field(exclude=True)]
# The fields that an import may fill in from text.
Guessable = Literal[
    "applies_to",
    "weapon_group",
    "added_dc",
    "flashed_sense",
    "str_minimum",
    "locations",
    "defense",
    "only_against",
    "silver_source",
    "adjusts",
    "damage_kinds",
    "side_effect",
    "rolled_on",
    "time_limit",
]
SideEffectKind = Literal["", "stun", "drain", "flash", "narrated"]
HitLocationRoll = Annotated[int, Field(ge=3, le=18)]
Keys = Annotated[tuple[Key, ...], Field(max_length=MAX_ABILITIES)]
MOST_KINDS = 20
FewKeys = Annotated[tuple[Key, ...], Field(max_length=MOST_KINDS)]


@strict
@dataclass(frozen=True, kw_only=True)
class Scope:
    """The attacks or Skills that something applies to: all that any field names."""

    abilities: Keys = ()  # by id; a container stands for all that it holds
    entries: Keys = ()  # whatever is bought from these catalogue entries
    subjects: Annotated[tuple[Line, ...], Field(max_length=MAX_ABILITIES)] = ()  # Skills, even ones not yet bought
    weapon_groups: Keys = ()
    classes: Keys = ()  # such as `hth`, `spells` or `agility`

    def __bool__(self) -> bool:
        return any(vars(self).values())

    def __or__(self, other: "Scope") -> "Scope":
        return Scope.of([*self.names(), *other.names()])

    def names(self) -> Iterator[tuple[str, str]]:
        """Each thing that it names, as the field's name and the key."""
        return ((name, key) for name, keys in vars(self).items() for key in keys)

    @staticmethod
    def of(names: Iterable[tuple[str, str]]) -> "Scope":
        keys: dict[str, list[str]] = {}
        for name, key in dict.fromkeys(names):
            keys.setdefault(name, []).append(key)
        return Scope(**{name: tuple(each) for name, each in keys.items()})


@strict
@dataclass(frozen=True, kw_only=True)
class Original:
    """What a HERO Designer element held beyond our own fields, kept so that an export loses nothing."""

    tag: XmlName | None = None
    attributes: dict[XmlName, Prose] = field(default_factory=dict)
    elements: tuple[Annotated[str, AfterValidator(well_formed)], ...] = ()


@strict
@dataclass(frozen=True, kw_only=True)
class FormerEntry:
    """The house entry that a custom ability or modifier was, before it came to a campaign that lacks it."""

    key: Key
    name: Line
    cost: Number  # of the custom one, as it was made
    words: Prose = ""  # what was added to its notes
    applied_to: bool = False  # a Scope named the entry, and now names the custom one
    option_name: Line = ""
    # The choices that the custom one replaced.
    option: Key = ""
    label: Line = ""
    levels: Levels = 0
    training: Training = "full"
    base: Number | None = None
    per_level: Number | None = None

    def __str__(self) -> str:
        return self.name


@strict
@dataclass(frozen=True, kw_only=True)
class Choice:
    """What abilities, adders and modifiers have in common."""

    key: Key
    option: Key = ""
    levels: Levels = 0
    label: Line = ""  # the player's wording in place of the catalogue's name
    option_text: Line = ""  # the same for the option
    subject: Line = ""
    notes: Prose = ""
    # Figures set by hand or by a file. None leaves each to the catalogue.
    base: Number | None = None
    per_level: Number | None = None
    level_size: Positive | None = None
    adders: "tuple[Adder, ...]" = ()
    modifiers: "tuple[Modifier, ...]" = ()
    hdc: Original | None = None


@strict
@dataclass(frozen=True, kw_only=True)
class Adder(Choice):
    id: ChoiceId = field(default="", compare=False)
    folder: bool = False  # not bought itself; it only holds the adders under it


@strict
@dataclass(frozen=True, kw_only=True)
class Modifier(Choice):
    """An Advantage or a Limitation, by the sign of its value."""

    id: ChoiceId = field(default="", compare=False)
    comment: Line = ""
    value: Number | None = None  # a final value, typed or pasted, that stands over any arithmetic
    private: bool = False  # on a container: not passed to its members
    derives_surcharge: bool = False  # Autofire's +1 follows from the attack; otherwise it is as a file stated
    applies_to: Scope = Scope()  # the partner of Linked; the Skill of Requires A Roll
    str_minimum: Count | None = None  # for a custom Limitation that is a STR Minimum
    only_against: Line = ""  # the condition under which a defense works; empty for always
    damage_kinds: FewKeys = ()  # those that meet that condition, or that Healing or Regeneration cannot mend
    side_effect: SideEffectKind = ""  # empty for Normal Damage
    adjusts: FewKeys = ()  # what a Side Effect Drains
    rolled_on: Key = ""  # the Characteristic of Requires A Roll
    time_limit: Annotated[int, Field(ge=0, le=LONGEST)] = 0  # in seconds
    former: FormerEntry | None = None
    guessed: tuple[Guessable, ...] = ()  # the fields that were guessed from text, and that nobody has picked since
    corrected: bool = False  # a person replaced a guess; a cleared choice would otherwise have the guess's digest


@strict
@dataclass(frozen=True, kw_only=True)
class Origin:
    """The library item that an ability was copied from."""

    item: Key
    version: Key
    name: Line
    unofficial: bool = False
    digest: Key = ""  # of the ability as copied, to tell whether the player has since edited it

    def __str__(self) -> str:
        return self.name


@strict
@dataclass(frozen=True, kw_only=True)
class Share:
    """The party's vehicle or base that a Perk puts its points into."""

    key: Key
    name: Line  # as it was when it was picked

    def __str__(self) -> str:
        return self.name


@strict
@dataclass(frozen=True, kw_only=True)
class Ability(Choice):
    id: Key
    section: Section
    name: Line = ""
    amounts: dict[Key, Levels] = field(default_factory=dict)  # the entry's further numbers, such as PD and ED
    characteristic: Key = ""  # what a Skill rolls on; empty is the entry's first
    training: Training = "full"
    native: bool = False
    sense_group: Key = ""
    applies_to: Scope = Scope()  # for levels, a Talent that adds damage, a naked Advantage or a Weapon Familiarity
    weapon_group: Key = ""
    added_dc: Count = 0  # by a custom Talent whose amount `dc` is 0
    flashed_sense: Key = ""  # the Sense Group of a Martial Flash; empty for Sight
    locations: Annotated[tuple[HitLocationRoll, ...], Field(max_length=16)] = ()  # those covered; empty for all
    defense: Key = ""  # the defense or kind of damage meant by a naked Resistant, a Damage Reduction or a Blast
    silver_source: Key = ""  # the row of the starting silver table that a Perk stands for
    adjusts: FewKeys = ()  # of an Adjustment Power: catalogue keys, kinds of damage such as `magic`, or `simplified`
    damage_kinds: FewKeys = ()  # that an attack does, such as fire, or that a Vulnerability is to
    guessed: tuple[Guessable, ...] = ()  # the fields that were guessed from text, and that nobody has picked since
    corrected: bool = False  # a person replaced a guess; a cleared choice would otherwise have the guess's digest
    counts: Literal["always", "when-used", "never"] = "when-used"  # in the first figure of 15/25, the second, or none
    covers_base: bool = False  # its Advantages also cover the Characteristic already owned
    uses_end: bool = False  # custom Powers only
    fixed_slot: bool = True
    spell: bool = False
    magic_system: Key = ""  # the key of the one that this spell belongs to
    granted: bool = False  # a gift of the GM, which costs nothing
    off: bool = False  # kept, but left out of every sheet and revision
    from_gm: bool = False  # equipment just as the GM made it; only the server sets this, and clears it on an edit
    treasure: bool = False  # equipment that the GM handed out, which needs no approval; set like `granted`
    quantity: Positive = 1
    multiplier: Number = Fraction(1)
    price: Number = Fraction(0)  # of one, in silver
    weight_kg: Number = Fraction(0)  # of one
    carried: bool = True  # False: stowed
    packed: bool = False  # armour or the like that is carried but not worn
    share_in: Share | None = None
    origin: Origin | None = None
    former: FormerEntry | None = None
    unpriced: Line = ""  # why an import or a paste could not work out the cost
    members: "tuple[Ability, ...]" = ()


def walk(abilities: Iterable[Ability]) -> Iterator[Ability]:
    """Every ability, each container before its members."""
    for ability in abilities:
        yield ability
        if ability.members:
            yield from walk(ability.members)


def bought(adders: Iterable[Adder]) -> Iterator[Adder]:
    """The adders paid for, out of their folders."""
    for adder in adders:
        if adder.folder:
            yield from bought(adder.adders)
        else:
            yield adder
