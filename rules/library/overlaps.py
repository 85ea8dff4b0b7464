"""Finds what a character would pay for twice, such as Stealth from both a race and an archetype."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace

from rules.build import Ability, Adder, bought
from rules.campaign import CampaignRules
from rules.catalogue import Catalogue, Entry, adder_entry
from rules.catalogue.effects.actions import CombatLevelsEffect, PenaltyLevelsEffect, SkillLevelsEffect
from rules.core.memo import remembered
from rules.costs.pricing import price_alone
from rules.library.items import digest, slug


def is_skill_levels(entry: Entry) -> bool:
    """Levels of any sort. They add up, so a second purchase is no duplicate."""
    return any(isinstance(each, CombatLevelsEffect | PenaltyLevelsEffect | SkillLevelsEffect) for each in entry.effects)


def _is_familiarity(ability: Ability, catalogue: Catalogue) -> bool:
    """Such as Weapon Familiarity or Weapon Element, which give nothing but their categories."""
    return catalogue.abilities[ability.key].pricing == "familiarity"


@remembered
def _identity(ability: Ability, catalogue: Catalogue) -> tuple[str, ...]:
    entry = catalogue.abilities[ability.key]
    if ability.modifiers or ability.members or entry.kind in ("power", "characteristic"):
        return (digest(ability),)
    identity = [ability.key]
    if entry.subject:
        identity.append(slug(ability.subject))
    if entry.custom:
        identity.append(slug(ability.label or ability.name))
    if entry.kind != "skill":
        identity += [ability.option, slug(ability.option_text), slug(ability.name)]
    if entry.kind == "perk":
        identity += [each.key for each in ability.adders]
    return tuple(identity)


def _covered(ability: Ability, adder: Adder, catalogue: Catalogue) -> set[str]:
    """The categories that this adder gives. A group gives each of its members."""
    entry = catalogue.abilities[ability.key]
    kinds = (adder_entry(entry.adders, each.key) for each in bought([adder]))
    keys = {each.key for kind in kinds for each in (kind, *kind.adders) if not kind.custom}
    return {f"{ability.key} {key}" for key in keys or {slug(adder.label)}}


def _has_categories(ability: Ability, catalogue: Catalogue) -> bool:
    if not ability.adders or ability.modifiers:
        return False
    if ability.section == "skills":
        return catalogue.abilities[ability.key].pricing != "language"  # whose adder is literacy
    return _is_familiarity(ability, catalogue)


def _is_blank(ability: Ability, catalogue: Catalogue) -> bool:
    """A free Skill that is still to be filled in, such as a blank Area Knowledge. Any other free one replaces it."""
    free = ability.native or ability.training == "everyman"
    return free and not (ability.subject or _has_categories(ability, catalogue))


def comparable(abilities: Iterable[Ability], catalogue: Catalogue) -> Iterator[Ability]:
    """One that is switched off counts, or it would be paid for twice on being switched on."""
    for ability in abilities:
        if ability.section in ("characteristics", "equipment"):
            continue
        entry = catalogue.abilities[ability.key]
        if entry.is_list or entry.kind == "enhancer":
            yield from comparable(ability.members, catalogue)
        if not (entry.is_list or is_skill_levels(entry) or ability.training == "levels-only"):
            yield ability


@remembered
def _rank(ability: Ability, rules: CampaignRules) -> tuple[bool, int, bool, int]:
    cost = price_alone(replace(ability, granted=False), rules).real
    breadth = 0
    if _is_familiarity(ability, rules.ruleset):
        breadth = max((len(_covered(ability, each, rules.ruleset)) for each in ability.adders), default=0)
    return not ability.native, -breadth, _is_blank(ability, rules.ruleset), -cost


def best_first(abilities: Iterable[Ability], rules: CampaignRules) -> list[Ability]:
    return sorted(abilities, key=lambda ability: _rank(ability, rules))


@dataclass
class OwnedSoFar:
    """The abilities that a character has so far, for telling how much of another would be new."""

    catalogue: Catalogue
    _had: set[tuple[str, ...]] = field(default_factory=set)
    _categories: set[str] = field(default_factory=set)
    _free: set[str] = field(default_factory=set)

    def add(self, ability: Ability) -> None:
        self._had.add(_identity(ability, self.catalogue))
        if ability.native or ability.training == "everyman":
            self._free.add(ability.key)
        if _has_categories(ability, self.catalogue):
            self._categories.update(*(_covered(ability, each, self.catalogue) for each in ability.adders))

    def new_part(self, ability: Ability) -> Ability | None:
        """The ability without what is had already."""
        if _has_categories(ability, self.catalogue):
            adders = tuple(
                each for each in ability.adders if not _covered(ability, each, self.catalogue) <= self._categories
            )
            if adders == ability.adders or (ability.levels and not adders):
                return ability
            return replace(ability, adders=adders) if adders else None
        if _is_blank(ability, self.catalogue) and ability.key in self._free:
            return None
        if _identity(ability, self.catalogue) in self._had and not _is_familiarity(ability, self.catalogue):
            return None
        return ability

    def old_part(self, ability: Ability) -> Ability | None:
        """As much of the ability as is had already."""
        if not _has_categories(ability, self.catalogue):
            return None if self.new_part(ability) else ability
        adders = tuple(each for each in ability.adders if _covered(ability, each, self.catalogue) <= self._categories)
        if adders == ability.adders:
            return ability
        return replace(ability, adders=adders) if adders else None

    def has(self, ability: Ability) -> bool:
        return any(each is ability for each in comparable([ability], self.catalogue)) and self.new_part(ability) is None


def owned_among(abilities: Iterable[Ability], catalogue: Catalogue) -> OwnedSoFar:
    owned = OwnedSoFar(catalogue)
    for ability in comparable(abilities, catalogue):
        owned.add(ability)
    return owned


def owned_in_full(abilities: Iterable[Ability], catalogue: Catalogue) -> OwnedSoFar:
    """Everyman Skills and Familiarities are left out, since the full Skill is still worth buying."""
    owned = OwnedSoFar(catalogue)
    for ability in comparable(abilities, catalogue):
        if ability.training == "full":
            owned.add(ability)
    return owned
