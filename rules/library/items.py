"""One item of a library, and its entries: one for each ability, under its heading."""

import hashlib
import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from typing import Literal
from weakref import WeakKeyDictionary

from rules.build import PLAIN_KINDS, SECTIONS, Ability, Profile, Section, choices_json, edits, kind_name, walk
from rules.build.guesses import as_chosen
from rules.campaign import CampaignRules, extra_characteristics
from rules.catalogue import Catalogue, home_section
from rules.catalogue.search import BY_NAME, in_other_words, score
from rules.core.fields import MAX_LEVELS, Key, Line, strict
from rules.core.memo import remembered
from rules.costs.pricing import price_alone
from rules.effects.equipment.gear import pieces, worth
from rules.wording import title

_HEADING = re.compile(
    r"\W*(?:(?P<required>required)|(?P<suggested>suggested|suggestions|optional|recommended)"
    r"|(?:choose|pick|select)\s+(?P<points>\d{1,4})\s*(?:character\s+)?(?:points?|pts?|cp)\b)(?P<rest>.*)",
    re.IGNORECASE,
)
_REST_OF_HEADING = re.compile(
    r"(?:\W|abilities|entries|equipment"
    r"|(?:characteristic|skill|perk|talent|power|spell|orison|complication)s?|and|or)*+",
    re.IGNORECASE,
)
LONGEST_SUMMARY = 300  # of one that is made from other text
_KINDS: dict[Section, str] = {"martial_arts": "martial-art", "equipment": "equipment"}


@dataclass(frozen=True)
class EntryGroup:
    """The entries under one heading. With no `points` they are required or suggested; with them, a choice."""

    heading: str = "Required"
    points: int | None = None
    suggested: bool = False
    number: int = 0  # tells two choices with one heading apart


REQUIRED = EntryGroup()
SUGGESTED = EntryGroup("Suggested", suggested=True)


def group_named(text: str) -> EntryGroup | None:
    """`Required`, `Suggested Talents` or `Choose 6 points of these`."""
    match = _HEADING.fullmatch(text.strip())
    if not match:
        return None
    if match["points"]:
        return EntryGroup(f"Choose {int(match['points'])} points", int(match["points"]))
    # A Power called Required Reading is no heading.
    if not _REST_OF_HEADING.fullmatch(match["rest"]):
        return None
    return REQUIRED if match["required"] else SUGGESTED


@dataclass(frozen=True)
class ItemEntry:
    key: str  # from what it is, so that it survives an export or a fresh paste
    ability: Ability
    group: EntryGroup

    @cached_property
    def digest(self) -> str:
        return digest(self.ability)

    @property
    def raises(self) -> str:
        """The Characteristic, if the entry only adds to one: its key, or `=` and the name of a campaign's own."""
        ability = self.ability
        if ability.section != "characteristics":
            return ""
        return f"={ability.label}"[:100] if ability.key == extra_characteristics.KEY else ability.key

    def points(self, rules: CampaignRules) -> int:
        return price_alone(self.ability, rules).paid


@dataclass(frozen=True)
class _Contents:
    """An item's entries under one catalogue, and what follows from them."""

    entries: tuple[ItemEntry, ...]

    @cached_property
    def version(self) -> str:
        given = ([each.key, each.group.heading, each.digest, str(each.ability.quantity)] for each in self.entries)
        return _hashed(sorted(given))

    @cached_property
    def choices(self) -> tuple[EntryGroup, ...]:
        return tuple(dict.fromkeys(each.group for each in self.entries if each.group.points is not None))

    @cached_property
    def equipment_digests(self) -> frozenset[str]:
        given = list(pieces(entry.ability for entry in self.entries))
        return frozenset([*map(digest, given), *map(digest_with_guesses, given)])


CREATURE = "creature"
# What the players may do with a creature: nothing, read its sheet, or take it as a companion too.
Access = Literal["hidden", "seen", "companion"]


@strict
@dataclass(frozen=True, kw_only=True)
class Creature:
    """What an item holds beside its abilities, if it is a whole character. Its name and emblem are the item's."""

    profile: Profile = field(default_factory=Profile)
    access: Access = "hidden"


@strict
@dataclass(frozen=True, kw_only=True)
class Item:
    id: Key
    kind: Key  # one of PLAIN_KINDS, a kind of template, or CREATURE
    name: Line
    summary: Line = ""  # what it is good for
    unofficial: bool = False
    suits: tuple[Line, ...] = ()  # the names of items that it goes well with
    # For an ability that was renamed or replaced: from the key that it would have, to the one that holders know.
    entry_keys: dict[Key, Key] = field(default_factory=dict, hash=False)
    picture: Key = ""  # its key; empty for whatever suits it
    creature: Creature | None = None
    abilities: tuple[Ability, ...] = ()

    @property
    def is_template(self) -> bool:
        return self.kind not in PLAIN_KINDS and self.creature is None

    @cached_property
    def _contents_by_catalogue(self) -> WeakKeyDictionary[Catalogue, _Contents]:
        return WeakKeyDictionary()

    def _contents(self, catalogue: Catalogue) -> _Contents:
        """Campaigns share an Item, and the catalogue says in which section each of its abilities belongs."""
        known = self._contents_by_catalogue
        if (contents := known.get(catalogue)) is None:
            contents = known[catalogue] = _Contents(self._entries(catalogue))
        return contents

    def _entries(self, catalogue: Catalogue) -> tuple[ItemEntry, ...]:
        seen: Counter[str] = Counter()
        entries = []
        # Storage keeps the order within a section only.
        for ability, group in _grouped(
            sorted(self.abilities, key=lambda each: SECTIONS.index(each.section)), REQUIRED, catalogue
        ):
            key = own_key(ability)
            key = self.entry_keys.get(key, key)
            seen[key] += 1
            entries.append(ItemEntry(key if seen[key] == 1 else f"{key}.{seen[key]}", ability, group))
        return tuple(entries)

    def entries(self, catalogue: Catalogue) -> tuple[ItemEntry, ...]:
        return self._contents(catalogue).entries

    def version(self, catalogue: Catalogue) -> str:
        """It changes with what the item gives, and not with its name, summary, ids or order."""
        return self._contents(catalogue).version

    def choices(self, catalogue: Catalogue) -> tuple[EntryGroup, ...]:
        return self._contents(catalogue).choices

    def equipment_digests(self, catalogue: Catalogue) -> frozenset[str]:
        return self._contents(catalogue).equipment_digests

    def price(self, catalogue: Catalogue) -> Fraction:
        """In silver."""
        return worth(entry.ability for entry in self.within(REQUIRED, catalogue))

    def within(self, group: EntryGroup, catalogue: Catalogue) -> list[ItemEntry]:
        return [entry for entry in self.entries(catalogue) if entry.group == group]

    def points(self, rules: CampaignRules) -> int:
        """What it costs with its choices made and no suggestion taken. For a Complication, what it is worth."""
        worth_points = self.kind == "complication"
        counted = [
            each for each in self.entries(rules.ruleset) if (each.ability.section == "complications") == worth_points
        ]
        chosen = sum(group.points or 0 for group in {each.group for each in counted})
        return chosen + sum(each.points(rules) for each in counted if each.group == REQUIRED)


Library = Mapping[str, Item]


def library_of(items: Iterable[Item]) -> Library:
    return {item.id: item for item in items}


def search_items(items: Iterable[Item], query: str) -> list[tuple[float, Item]]:
    """Those that match, the best first, each with its score."""
    typed, reworded = slug(query), in_other_words(query)

    def rated(item: Item) -> float:
        rating = score(query, [item.name], f"{kind_name(item.kind)} {item.summary}")
        if reworded:
            rating = max(rating, score(reworded, [item.name]))
        if len(typed) > 3 and typed in slug(item.name):  # "sword" finds Longsword
            return max(rating, BY_NAME)
        return rating

    scored = ((rated(item), item) for item in items)
    return sorted((each for each in scored if each[0]), key=lambda each: -each[0])


def slug(text: str) -> str:
    return re.sub(r"[\W_]+", "-", text.casefold()).strip("-")[:80]


def own_key(ability: Ability) -> str:
    return slug(f"{ability.key} {ability.name or ability.subject or ability.label or _categories(ability)}")


def _categories(ability: Ability) -> str:
    return " ".join(each.key for each in ability.adders) if ability.section == "skills" else ""


def _hashed(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:24]


def unmarked(ability: Ability) -> Ability:
    """Without `granted`, `from_gm`, `treasure` and `origin`, which only a campaign can set."""
    members = tuple(map(unmarked, ability.members))
    return replace(ability, granted=False, from_gm=False, treasure=False, origin=None, members=members)


def _without_play_state(ability: Ability) -> Ability:
    amounts = {key: amount for key, amount in ability.amounts.items() if amount}
    ability = replace(
        ability, id="", off=False, hdc=None, amounts=amounts, members=tuple(map(_without_play_state, ability.members))
    )
    return replace(ability, quantity=1, carried=True, packed=False) if ability.section == "equipment" else ability


@remembered
def digest(ability: Ability) -> str:
    """The same for two abilities that differ only in id, origin and play state."""
    places = {each.id: str(place) for place, each in enumerate(walk([ability]))}
    return _hashed(choices_json(_without_play_state(unmarked(edits.repointed(ability, places, keep_others=False)))))


@remembered
def digest_with_guesses(ability: Ability) -> str:
    """It never equals a plain digest, which would also fit the same ability with other guesses."""
    return _hashed(["with guesses", digest(as_chosen(ability))])


def _in_usual_section(ability: Ability, catalogue: Catalogue) -> Ability:
    """A List holds one section, so what comes out of a group goes back to its own."""
    entry = catalogue.abilities[ability.key]
    if ability.section in ("equipment", "complications") or entry.is_list:
        return ability
    if entry.kind == "characteristic":
        if not (ability.name or ability.adders or ability.modifiers or ability.members):
            return Ability(
                id=ability.id, section="characteristics", key=ability.key, label=ability.label, levels=ability.levels
            )
        counts = "always" if ability.section == "characteristics" else ability.counts
        return replace(edits.in_section(ability, "powers"), counts=counts)
    return (
        ability if ability.section == "powers" and ability.modifiers else edits.in_section(ability, home_section(entry))
    )


def _grouped(
    abilities: Iterable[Ability], group: EntryGroup, catalogue: Catalogue
) -> Iterator[tuple[Ability, EntryGroup]]:
    for number, ability in enumerate(each for each in abilities if not each.off):
        inner = group_named(ability.name or ability.label) if catalogue.abilities[ability.key].is_list else None
        if inner:
            shared = tuple(each for each in ability.modifiers if not each.private)
            members = (replace(each, modifiers=each.modifiers + shared) for each in ability.members)
            place = MAX_LEVELS * group.number + number + 1
            yield from _grouped(members, inner if inner.points is None else replace(inner, number=place), catalogue)
        elif (placed := _in_usual_section(unmarked(ability), catalogue)).section != "characteristics" or placed.levels:
            yield placed, group


def item_from(ability: Ability, rules: CampaignRules) -> Item:
    """One ability, from a character or a prefab, as an item of its own."""
    priced = price_alone(ability, rules)
    kind = _KINDS.get(ability.section) or ability.section.removesuffix("s")
    if priced.is_spell:
        kind = "spell"
    name = title(priced)[:200]
    ours = bool(ability.origin and ability.origin.unofficial)
    return Item(id=slug(name), kind=kind, name=name, unofficial=ours, abilities=(_unused(unmarked(ability)),))


def _unused(ability: Ability) -> Ability:
    return replace(ability, off=False, carried=True, packed=False, members=tuple(map(_unused, ability.members)))


def is_touched(ability: Ability) -> bool:
    """False only for a Characteristic that is as every character starts with it."""
    return ability.section != "characteristics" or bool(ability.levels or ability.modifiers or ability.adders)
