"""Which of a character's attacks, Powers and Skills a phrase names."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, reduce
from operator import or_

from rules.build import Ability, Scope, walk
from rules.catalogue import Catalogue, Entry
from rules.catalogue.effects.actions import NakedAdvantageEffect
from rules.core.text import caseless
from rules.formats.guessing.weapons import groups_called, weapon_group_in
from rules.formats.guessing.words import words

_ATTACK_CLASSES = {
    "hth": words("HTH melee"),
    "ranged": words("ranged missile"),
    "spells": words("spell magic orison"),
    "powers": words("power"),
    "weapons": words("weapon"),
    "maneuvers": words("martial arts maneuver"),
    "unarmed": words("unarmed barehanded brawling punch kick fist"),
    "strength": words("STR strength"),
    "mental": words("mental"),
    "killing": words("killing"),
    "normal": words("normal"),
}
_SKILL_CLASSES = {
    "agility": words("DEX agility based"),
    "intellect": words("INT intellect based"),
    "interaction": words("PRE interaction based"),
    "background": words("background"),
}
_COMBAT_VALUES = words("OCV DCV OMCV DMCV CV")  # in “+2 OCV with Bite”, this names no attack
_A_ROLL = re.compile(r"(?:with )?(all )?(str|dex|con|int|ego|pre|per)(?:ception)?(?: rolls?)?", re.IGNORECASE)
_STEM = 6  # few enough letters that Herbalism meets Herbalist
_AROUND_A_SKILL = re.compile(r"^with |(?: skill)? rolls?$| skill$", re.IGNORECASE)


def _stems(said: Iterable[str]) -> frozenset[str]:
    return frozenset(word[:_STEM] for word in said)


def attack_classes_in(text: str) -> tuple[str, ...]:
    return tuple(key for key, names in _ATTACK_CLASSES.items() if names & words(text))


@dataclass(frozen=True)
class _Owned:
    ability: Ability
    entry: Entry
    said: frozenset[str]  # in its own name and its containers'

    @property
    def known_by(self) -> frozenset[str]:
        return self.said | words(self.entry.name, *self.entry.also)

    @property
    def skill_stems(self) -> frozenset[str]:
        own = self.ability
        return _stems(words(own.name, own.label, own.subject, self.entry.name, *self.entry.also))


def _owned(abilities: Iterable[Ability], catalogue: Catalogue, above: frozenset[str] = frozenset()) -> Iterator[_Owned]:
    for ability in abilities:
        said = above | words(ability.name, ability.label)
        yield _Owned(ability, catalogue.abilities[ability.key], said)
        yield from _owned(ability.members, catalogue, said)


class _Index:
    def __init__(self, known: Iterable[tuple[_Owned, frozenset[str]]]) -> None:
        self._owned: list[_Owned] = []
        self._by_word: dict[str, set[int]] = defaultdict(set)
        for index, (owned, said) in enumerate(known):
            self._owned.append(owned)
            for word in said:
                self._by_word[word].add(index)

    def having(self, said: frozenset[str]) -> list[_Owned]:
        found = set.intersection(*(self._by_word[word] for word in said)) if said else set()
        return [self._owned[index] for index in sorted(found)]


def _by_id(found: Sequence[_Owned]) -> Scope:
    """A container stands for its members, so that one added later is covered too."""
    held = {member.id for each in found for member in each.ability.members}
    return Scope(abilities=tuple(each.ability.id for each in found if each.ability.id not in held))


def _holds_an_attack(ability: Ability, catalogue: Catalogue) -> bool:
    entry = catalogue.abilities[ability.key]
    if entry.is_attack and entry.kind != "characteristic":
        return True
    return any(_holds_an_attack(member, catalogue) for member in ability.members)


class AbilityFinder:
    """Finds those of these abilities that a phrase names."""

    def __init__(self, abilities: Sequence[Ability], catalogue: Catalogue) -> None:
        self.catalogue = catalogue
        self._abilities = abilities

    @cached_property
    def _attacks(self) -> _Index:
        return _Index(
            (each, each.known_by)
            for each in _owned(self._abilities, self.catalogue)
            if _holds_an_attack(each.ability, self.catalogue)
        )

    @cached_property
    def _attack_ids(self) -> dict[str, list[str]]:
        found = defaultdict(list)
        for each in walk(self._abilities):
            if _holds_an_attack(each, self.catalogue):
                entry = self.catalogue.abilities[each.key]
                found[caseless(each.name or each.label or entry.hdc_alias or entry.name)].append(each.id)
        return found

    @cached_property
    def _powers(self) -> _Index:
        powers = (
            each
            for each in _owned(self._abilities, self.catalogue)
            if each.entry.kind in ("power", "characteristic", "framework")
        )
        return _Index((each, each.known_by) for each in powers if not each.entry.effect(NakedAdvantageEffect))

    @cached_property
    def _skills(self) -> _Index:
        skills = (
            each for each in _owned(self._abilities, self.catalogue) if each.entry.kind == "skill" and each.entry.roll
        )
        return _Index((each, each.skill_stems) for each in skills if each.ability.training != "levels-only")

    @cached_property
    def _ids(self) -> set[str]:
        return {each.id for each in walk(self._abilities)}

    def has(self, ability_id: str) -> bool:
        return ability_id in self._ids

    def _attack(self, phrase: str) -> Scope:
        if not (said := words(phrase) - _COMBAT_VALUES):
            return Scope()
        if groups := groups_called(phrase):
            return Scope(weapon_groups=groups)
        if classes := tuple(key for key, names in _ATTACK_CLASSES.items() if said <= names):
            return Scope(classes=classes)
        if said == words("Strike"):
            return Scope(entries=("str",))
        if named := self._attacks.having(said) or self._attacks.having(said - _ATTACK_CLASSES["spells"]):
            return _by_id(named)
        if group := weapon_group_in(phrase):
            return Scope(weapon_groups=(group,))
        return Scope(classes=attack_classes_in(phrase)[:1])

    def attacks_called(self, name: str) -> Scope:
        """Those with just that name, or the frameworks that hold them."""
        return Scope(abilities=tuple(self._attack_ids.get(caseless(name), ())))

    def attacks(self, phrases: Iterable[str]) -> Scope:
        return reduce(or_, map(self._attack, phrases), Scope())

    def powers(self, phrases: Iterable[str], but: str) -> Scope:
        """Attacks or other Powers, leaving out the ability with the id `but`."""
        scope = Scope()
        for phrase in (each for each in phrases if words(each)):
            if words(phrase) & _ATTACK_CLASSES["strength"]:
                scope |= Scope(classes=("strength",))
            elif named := [each for each in self._powers.having(words(phrase)) if each.ability.id != but]:
                scope |= _by_id(named)
            else:
                scope |= self._attack(phrase)
        return scope

    def _skill(self, phrase: str) -> Scope:
        """By subject or entry where that says enough, as those also find a Skill that is bought later."""
        said = words(phrase)
        if classes := tuple(key for key, names in _SKILL_CLASSES.items() if said <= names):
            return Scope(classes=classes)
        scope = Scope()
        for each in self._skills.having(_stems(said)):
            if words(each.ability.subject) == said:
                scope |= Scope(subjects=(each.ability.subject,))
            elif words(each.entry.name) == said:
                scope |= Scope(entries=(each.entry.key,))
            else:
                scope |= Scope(abilities=(each.ability.id,))
        listed = (each for each in self.catalogue.abilities.values() if each.kind == "skill" and each.roll)
        return scope or Scope(entries=tuple(each.key for each in listed if words(each.name) == said))

    def _skill_or_roll(self, phrase: str) -> Scope:
        """“DEX Rolls” is the Characteristic's alone, and “all DEX Rolls” takes in its Skills."""
        if not (found := _A_ROLL.fullmatch(" ".join(phrase.split()))):
            return self._skill(phrase)
        roll = Scope(classes=(f"{found[2].lower()}-roll",))
        return self._skill(phrase) | roll if found[1] else roll

    def skills(self, phrases: Iterable[str]) -> Scope:
        return reduce(or_, map(self._skill_or_roll, phrases), Scope())

    def skill_to_roll(self, phrase: str) -> Scope:
        """One that the character lacks is taken to be the subject of a Skill yet to be bought."""
        if not words(phrase):
            return Scope()
        # By subject where there is one, as a magic system knows its Skill by that.
        found = [each.ability for each in self._skills.having(_stems(words(phrase)))]
        named = {each.key for each in found if words(each.subject) == words(phrase)}
        meant = [each for each in found if each.key not in named or words(each.subject) == words(phrase)]
        if meant and all(each.subject for each in meant):
            return Scope(subjects=tuple(dict.fromkeys(each.subject for each in meant)))
        return self._skill(phrase) or Scope(subjects=(_AROUND_A_SKILL.sub("", phrase.strip()),))
