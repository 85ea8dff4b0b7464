"""What is picked here, stated as the names by which Foundry VTT finds it.

It rolls the Skill whose NAME is the COMMENTS of a Requires A Roll, and applies a level only to the attacks that the
level's free custom adders name.
"""

from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import replace
from fractions import Fraction
from itertools import chain, count

from rules.build import Ability, Adder, Build, Modifier, bought
from rules.build.edits import each_changed
from rules.catalogue.effects.actions import AttackBonus, RequiredRollEffect, SkillLevelsEffect
from rules.core.fields import MAX_ADDERS, MAX_LINE
from rules.costs.chosen_effects import chosen_effect
from rules.costs.pricing import Priced
from rules.effects.attacks.attack import Attack
from rules.effects.attacks.targets import AttackTargets
from rules.effects.placed import Placed, effects_of, placed
from rules.effects.scope import Targets
from rules.effects.skills import as_target, rolled_skills, title_with_subject
from rules.formats.hdc.attributes import USUAL_DEFENSE
from rules.formats.hdc.wording import standard_alias
from rules.sheet import Sheet
from rules.wording import title

# Hundreds of levels on hundreds of attacks would otherwise make a file that nothing can read.
_MOST_ATTACKS_NAMED = 2000


def _shown(item: Priced) -> str:
    return item.ability.name or item.ability.label or standard_alias(item.entry, item.ability.levels)


def _only_names(adder: Adder) -> bool:
    return adder.key == "custom" and not (adder.base or adder.per_level or adder.adders or adder.modifiers)


class _Names:
    """The names that abilities go by in the file. One that has none is given one that nothing else has."""

    def __init__(self, places: list[Placed]) -> None:
        self.given: dict[str, str] = {}  # by id
        self._uses = Counter(_shown(place.item).casefold() for place in places)

    def _give(self, item: Priced, *wanted: str) -> str:
        if item.ability.id not in self.given:
            self._uses[_shown(item).casefold()] -= 1
            numbered = (f"{wanted[-1][: MAX_LINE - 10]} {number}" for number in count(2))
            name = next(each for each in chain(wanted, numbered) if not self._uses[each.casefold()])
            self._uses[name.casefold()] += 1
            self.given[item.ability.id] = name[:MAX_LINE]
        return self.given[item.ability.id]

    def of_skill(self, item: Priced) -> str:
        return item.ability.name or self._give(item, item.ability.subject or title(item), title_with_subject(item))

    def of_attack(self, item: Priced) -> str:
        if item.ability.id not in self.given and (item.ability.name or self._uses[_shown(item).casefold()] == 1):
            return _shown(item)
        return self._give(item, _shown(item))


class _Naming:
    def __init__(self, sheet: Sheet) -> None:
        places = list(placed(row.priced for row in sheet.rows() if not row.depth))
        self.names, self._catalogue = _Names(places), sheet.catalogue
        self._places = {place.item.ability.id: place for place in places}
        self._rolls = {row.id: row.roll or 0 for row in sheet.rows()}
        self._skills = rolled_skills(places)
        self._skill_targets = Targets([as_target(place) for place in self._skills])
        self._attacks = [move.attack for move in sheet.arsenal.moves]
        self._attack_targets = AttackTargets(self._attacks)
        self._room = _MOST_ATTACKS_NAMED

    def _skill_rolled(self, item: Priced, modifier: Modifier) -> Priced | None:
        """The one that the sheet rolls: the best, and one among the Skills before one that a Power gives."""
        if (system := item.magic) and system.is_rolled_by(modifier.applies_to):
            items = (place.item for place in self._skills)
            found = [each for each in items if system.is_casting_skill(each.entry.key, each.ability.subject)]
        else:
            found = [self._skills[at].item for at in sorted(self._skill_targets.named(modifier.applies_to))]
        return max(
            found, key=lambda each: (each.ability.section == "skills", self._rolls[each.ability.id]), default=None
        )

    def _modifier(self, item: Priced, modifier: Modifier) -> Modifier:
        roll = chosen_effect(self._catalogue.modifier_entry(item.entry, modifier.key), modifier, RequiredRollEffect)
        if roll and roll.on == "characteristic" and modifier.rolled_on in self._catalogue.characteristics:
            return replace(modifier, comment=self._catalogue.characteristics[modifier.rolled_on].hdc)
        if not roll or roll.on != "skill":
            return modifier
        if skill := self._skill_rolled(item, modifier):
            return replace(modifier, comment=self.names.of_skill(skill))
        return replace(modifier, comment=modifier.comment or next(iter(modifier.applies_to.subjects), ""))

    def _attack_name(self, attack: Attack, level: Ability) -> str:
        """A framework that was picked stands for its slots, and a compound Power for a part with no name."""
        if attack.source == "str":
            return attack.name
        place = self._places[attack.id]
        picked = (each for each in place.above if each.ability.id in level.applies_to.abilities)
        whole = None if place.item.ability.name else place.whole
        return self.names.of_attack(next((each for each in picked if not each.entry.is_list), whole or place.item))

    def _folded_names(self, ids: Iterable[str]) -> set[str]:
        return {_shown(self._places[key].item).casefold() for key in ids}

    def _known_as(self, attack: Attack) -> set[str]:
        """Each name by which an adder may mean it."""
        return {attack.name.casefold()} if attack.source == "str" else self._folded_names([attack.id, *attack.holders])

    def _without_others(self, adders: tuple[Adder, ...], covered: Collection[int]) -> list[Adder]:
        """An imported level keeps its adders when the player picks other attacks for it."""
        free = {each.label.casefold() for each in adders if _only_names(each)}
        others = (attack for at, attack in enumerate(self._attacks if free else ()) if at not in covered)
        outdated = {name for attack in others for name in self._known_as(attack) & free}
        return [each for each in adders if not (_only_names(each) and each.label.casefold() in outdated)]

    def _adders(self, place: Placed) -> tuple[Adder, ...]:
        """A level's adders name just the attacks that it is known to apply to."""
        item, effects = place.item, effects_of(place.item)
        bonus = effects.first(AttackBonus)
        if not self._room or not bonus or item.entry.custom or item.entry.house or effects.all(SkillLevelsEffect):
            return item.ability.adders
        covered, assumed = self._attack_targets.covered(place, bonus)
        adders = list(item.ability.adders)
        # What the file itself said stands, until a person picks otherwise.
        if item.ability.applies_to and "applies_to" not in item.ability.guessed:
            adders = self._without_others(item.ability.adders, {*covered, *assumed})
        named = {adder.label.casefold() for adder in bought(adders)}
        for attack in (self._attacks[at] for at in sorted(covered)):
            if not self._room or len(adders) >= MAX_ADDERS:
                break
            if self._folded_names(attack.holders) & named:
                continue
            if (name := self._attack_name(attack, item.ability)).casefold() not in named:
                named.add(name.casefold())
                adders.append(Adder(key="custom", label=name, base=Fraction(0)))
                self._room -= 1
        return tuple(adders)

    def _subject(self, item: Priced) -> str:
        """What an attack is against, or what a Power adjusts, if that was picked and not typed."""
        ability, entries = item.ability, self._catalogue.abilities
        if ability.subject or not item.entry.subject:
            return ability.subject
        if item.entry.hdc in USUAL_DEFENSE:
            return ability.defense.upper()
        return ", ".join(entries[key].name if key in entries else key.upper() for key in ability.adjusts)

    def ability(self, ability: Ability) -> Ability:
        place = self._places[ability.id]
        adders = self._adders(place)
        modifiers = tuple(self._modifier(place.item, each) for each in ability.modifiers)
        return replace(ability, adders=adders, modifiers=modifiers, subject=self._subject(place.item))


def with_names(build: Build, sheet: Sheet) -> Build:
    """`sheet` is the Build's own, which has nothing switched off."""
    naming = _Naming(sheet)
    build = each_changed(build, naming.ability)
    return each_changed(build, lambda each: replace(each, name=naming.names.given.get(each.id, each.name)))
