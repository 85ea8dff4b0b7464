"""Fills what Quick Start still lacks, at random but with some sense. It never undoes a choice."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from fractions import Fraction
from random import Random

from rules.build import Ability, Build, edits, walk
from rules.campaign import CampaignRules
from rules.catalogue import Catalogue
from rules.catalogue.effects.attacking import TwoHandedEffect
from rules.catalogue.effects.figures import DefenseEffect
from rules.core.fields import RefusedError
from rules.core.memo import remembered
from rules.costs.chosen_effects import chosen_effect
from rules.effects.attacks.attack import Attack
from rules.effects.equipment.coins import silver_in
from rules.effects.equipment.gear import pieces, shelf_of
from rules.effects.equipment.money import ready_to_pay
from rules.effects.sources import EVERYWHERE
from rules.library.items import REQUIRED, SUGGESTED, Item, Library
from rules.library.overlaps import owned_in_full
from rules.library.picks import picks_of
from rules.library.quick_start.choosing import (
    answer,
    begin,
    best_fit,
    choose,
    first_answers,
    has_sense_already,
    picks_allowed,
    picks_of_kind,
)
from rules.library.quick_start.offers import likely_weapons, missing_skills, new_breaches, suited
from rules.library.quick_start.people import with_name_and_looks
from rules.library.quick_start.progress import FURTHER_KINDS, stages
from rules.sheet import Sheet, make_sheet

# What a character needs to keep up in a fight, in the order that Characteristic Sets are spent on it.
_COMBAT_MINIMUMS = {"spd": 3, "ocv": 4, "dcv": 4}
_SUITED_WEIGHT = 3
_MOST_SPELLS = 5
_MOST_GEAR = 8
_PURSE_FOR_A_WEAPON = Fraction(1, 3)  # at most
_PURSE_FOR_A_TOOL = Fraction(1, 5)
_MOST_CONSIDERED = 150  # for one choice, since each that is tried needs a sheet worked out


def surprise(seed: int | str, build: Build, library: Library, rules: CampaignRules, only: str = "") -> Build:
    """One seed always gives one character. It adds no finding, and leaves open whatever the library cannot fill.

    `only` is the key of the one Stage to fill.
    """
    if rules.banned or rules.ask_first or rules.magic_systems:
        rules = replace(rules, in_campaign=True)  # so that an NPC keeps to them too
    if not only:
        build = begin(build, rules)
    elif only == "equipment":
        build = ready_to_pay(build, rules)
    chooser = _RandomChooser(Random(seed), build, library, rules, only)
    chooser.templates()
    if chooser.fills("complications"):
        chooser.complications()
    if chooser.fills("further"):
        chooser.further()
    if chooser.fills("equipment"):
        chooser.equipment()
    if not chooser.fills("about"):
        return chooser.build
    race_id = next((pick.item for pick in picks_of_kind(chooser.build, ["race"])), "")
    return replace(chooser.build, profile=with_name_and_looks(chooser.build.profile, race_id, chooser.random))


def _required(item: Item, catalogue: Catalogue) -> list[Ability]:
    return [entry.ability for entry in item.within(REQUIRED, catalogue)]


@remembered
def _trial_copy(piece: Ability) -> Ability:
    """The same copy each time, so that it is priced once."""
    return edits.copied(piece)


def _resistant_defenses(piece: Ability, catalogue: Catalogue) -> Iterator[tuple[Ability, DefenseEffect]]:
    for each in walk([piece]):
        effect = chosen_effect(catalogue.abilities[each.key], each, DefenseEffect)
        if effect and effect.resistant:
            yield each, effect


def _locations_covered(piece: Ability, catalogue: Catalogue) -> frozenset[int]:
    """The Hit Locations that a piece protects; for a shield, none."""
    if not any(_resistant_defenses(piece, catalogue)):
        return frozenset()
    return frozenset(piece.locations) or EVERYWHERE


def _is_two_handed(weapon: Ability, catalogue: Catalogue) -> bool:
    entry = catalogue.abilities[weapon.key]
    return any(
        chosen_effect(catalogue.modifier_entry(entry, each.key), each, TwoHandedEffect) for each in weapon.modifiers
    )


def _protection(item: Item, catalogue: Catalogue) -> int:
    """Its Resistant PD, summed over the Hit Locations that it covers."""
    total = 0
    for piece in _required(item, catalogue):
        for each, effect in _resistant_defenses(piece, catalogue):
            pd = each.amounts.get("pd", 0) + effect.per_level.get("pd", 0) * each.levels
            total += pd * len(_locations_covered(piece, catalogue))
    return total


class _RandomChooser:
    def __init__(self, random: Random, build: Build, library: Library, rules: CampaignRules, only: str) -> None:
        self.random, self.build, self.library, self.rules, self.only = random, build, library, rules, only
        self.assume_weapons(())

    def assume_weapons(self, weapons: tuple[Ability, ...]) -> None:
        """From now on, hold each choice to the caps as though the character had these weapons."""
        self.assumed_weapons = weapons
        self.sheet = self.sheet_of(self.build)

    def sheet_of(self, build: Build) -> Sheet:
        return make_sheet(replace(build, abilities=(*build.abilities, *self.assumed_weapons)), self.rules)

    def fills(self, stage: str) -> bool:
        return self.only in ("", stage)

    def offered(self, *kinds: str) -> list[Item]:
        """Shuffled. What suits the character tends to come early, and what suits only others late."""

        def place(item: Item) -> float:
            if self.suits(item):
                return self.random.expovariate(_SUITED_WEIGHT)
            if item.suits:
                return self.random.expovariate(1 / _SUITED_WEIGHT)
            return self.random.expovariate(1)

        items = sorted((item for item in self.library.values() if item.kind in kinds), key=lambda item: item.id)
        return sorted((item for item in items if item.entries(self.rules.ruleset)), key=place)[:_MOST_CONSIDERED]

    def fitting(self, *kinds: str) -> list[Item]:
        """Those offered, with what suits only others kept as a last resort."""
        return sorted(self.offered(*kinds), key=self.suits_only_others)

    def first_ability(self, item: Item) -> Ability:
        return item.entries(self.rules.ruleset)[0].ability

    def suits(self, item: Item) -> bool:
        return bool(suited(item, self.build, self.library))

    def suits_only_others(self, item: Item) -> bool:
        return bool(item.suits) and not self.suits(item)

    def try_change(self, change: Callable[[], Build], acceptable: Callable[[Sheet], bool] = lambda sheet: True) -> bool:
        """Makes the change, unless it overspends, adds a breach or gives a sheet that is not `acceptable`."""
        try:
            build = change()
        except RefusedError:
            return False
        sheet = self.sheet_of(build)
        overspent = sheet.points.spent > max(self.sheet.points.spent, sheet.points.total + sheet.points.experience)
        if overspent or new_breaches(self.sheet, sheet) or not acceptable(sheet):
            return False
        self.build, self.sheet = build, sheet
        return True

    def take(self, item: Item, acceptable: Callable[[Sheet], bool] = lambda sheet: True) -> bool:
        return self.try_change(lambda: choose(self.build, item, self.rules, self.random), acceptable)

    def times_taken(self, item: Item) -> int:
        return sum(pick.item == item.id for pick in self.build.profile.picks)

    def is_new(self, item: Item) -> bool:
        owned = owned_in_full(self.build.abilities, self.rules.ruleset)
        return not self.times_taken(item) and not any(map(owned.has, _required(item, self.rules.ruleset)))

    def templates(self) -> None:
        for kind in (kind for step in self.rules.quick_start_steps for kind in step.kinds if self.fills(kind)):
            wanted = picks_allowed(kind, self.rules)
            if wanted > 1:
                self.assume_weapons(likely_weapons(self.build, self.library, self.rules))
            for _ in range(wanted - len(picks_of_kind(self.build, [kind]))):
                items = self.offered(kind)
                if wanted > 1:
                    items.sort(key=lambda item: (self.need_order(item), self.times_taken(item), not self.suits(item)))
                for item in items:
                    if self.take(item):
                        break
        for pick in (each for each in picks_of(self.build) if each.template and each.item in self.library):
            answers = first_answers(self.build, self.library[pick.item], self.rules, pick.entries, self.random)
            if answers != pick.entries.keys() and self.fills(pick.kind):
                self.answer(pick.id, answers)

    def answer(self, pick_id: str, chosen: Iterable[str]) -> bool:
        return self.try_change(lambda: answer(self.build, pick_id, set(chosen), self.library, self.rules))

    def need_order(self, item: Item) -> tuple[bool, ...]:
        """A sort key: first come the items that raise a Characteristic which is below its combat minimum."""
        own = {row.key: row.own for row in self.sheet.characteristics}
        raised = {
            each.key
            for each in _required(item, self.rules.ruleset)
            if each.section == "characteristics" and each.levels > 0
        }
        return tuple(not (key in raised and own[key] < least) for key, least in _COMBAT_MINIMUMS.items())

    def suggestions(self, *, complications: bool) -> None:
        """At most one from each template."""
        for pick in (each for each in picks_of(self.build) if each.template and each.item in self.library):
            room = self.sheet.points.shortfall if complications else self.left()
            entries = [
                entry
                for entry in self.library[pick.item].within(SUGGESTED, self.rules.ruleset)
                if (entry.ability.section == "complications") == complications and 0 < entry.points(self.rules) <= room
            ]
            if entries and self.random.random() < 1 / 2:
                self.answer(pick.id, [*pick.entries, self.random.choice(entries).key])

    def complications(self) -> None:
        self.suggestions(complications=True)
        items = [item for item in self.fitting("complication") if self.is_new(item)]
        while items and (short := self.sheet.points.shortfall):
            # Two of one kind are the likeliest to contradict each other.
            kinds = [row.key for row in self.sheet.part("complications").rows]
            items.sort(key=lambda item: (self.suits_only_others(item), kinds.count(self.first_ability(item).key)))
            costs = [item.points(self.rules) for item in items]
            fitting = best_fit(costs, short)
            self.take(items.pop(fitting[0] if fitting else costs.index(min(costs))))

    def left(self) -> int:
        further = next(
            each for each in stages(self.build, self.sheet, self.library, self.rules) if each.key == "further"
        )
        # Filled on its own, this stage comes before the Complications that pay for it.
        return further.left if self.only else min(further.left, self.sheet.points.left)

    def usable(self, item: Item) -> bool:
        wasted = any(
            has_sense_already(self.build, ability, self.rules.ruleset)
            for ability in _required(item, self.rules.ruleset)
        )
        return self.is_new(item) and not wasted and not missing_skills(item, self.build, self.rules)

    def further(self) -> None:
        self.assume_weapons(likely_weapons(self.build, self.library, self.rules))
        spells = [item for item in self.offered("spell") if self.suits(item)]
        for item in spells:
            room = sum(row.spell for row in self.sheet.rows()) < _MOST_SPELLS
            if room and self.usable(item) and item.points(self.rules) <= self.left():
                self.take(item)
        self.suggestions(complications=False)
        items = [item for item in self.fitting(*FURTHER_KINDS) if item.points(self.rules) > 0]
        costs = {item.id: item.points(self.rules) for item in items}
        while (left := self.left()) > 0:
            items = [item for item in items if costs[item.id] <= left]
            if not (indexes := best_fit([costs[item.id] for item in items], left)):
                break
            item = items.pop(indexes[0])
            if self.usable(item):
                self.take(item)

    def equipment(self) -> None:
        self.assume_weapons(())
        shelves: dict[str, list[Item]] = {"weapon": [], "armour": [], "gear": []}
        for item in self.offered("equipment"):
            shelves[shelf_of(self.first_ability(item), self.rules.ruleset)].append(item)
        has = {shelf_of(piece, self.rules.ruleset) for piece in pieces(self.build.abilities)}
        if "weapon" not in has:
            self.weapon(shelves["weapon"], ranged=False)
            self.weapon(shelves["weapon"], ranged=True)
        if "gear" not in has:
            tools = [item for item in shelves["gear"] if self.suits(item) and self.affords(item, _PURSE_FOR_A_TOOL)]
            self.gear(sorted(tools, key=lambda item: self.first_ability(item).weight_kg))
        if "armour" not in has:
            self.armour(shelves["armour"])
        if "gear" not in has:
            self.gear([item for item in shelves["gear"] if not item.suits and not self.times_taken(item)])

    def affords(self, item: Item, share_of_purse: Fraction) -> bool:
        return item.price(self.rules.ruleset) <= share_of_purse * silver_in(self.build.profile.purse)

    def adds_no_encumbrance(self, sheet: Sheet) -> bool:
        return sheet.load.dcv >= self.sheet.load.dcv

    def has_range(self, ability: Ability) -> bool:
        return self.rules.ruleset.abilities[ability.key].range != "none"

    def weapon(self, items: list[Item], *, ranged: bool) -> None:
        """One of the best in this character's hands."""
        items = [item for item in items if self.affords(item, _PURSE_FOR_A_WEAPON)]
        items = [item for item in items if ranged in map(self.has_range, walk([self.first_ability(item)]))]
        tried = [(item, _trial_copy(self.first_ability(item))) for item in items]
        trial = replace(self.build, abilities=(*self.build.abilities, *(piece for _, piece in tried)))
        attacks = {attack.id: attack for attack in make_sheet(trial, self.rules).attacks}
        rated = []
        for item, piece in tried:
            for part in walk([piece]):
                attack = attacks.get(part.id)
                if attack and not attack.handicapped and self.has_range(part) == ranged:
                    rated.append((self.rating(item, attack), item))
        for _, item in sorted(rated, key=lambda each: -each[0]):
            if self.take(item, self.adds_no_encumbrance):
                break

    def rating(self, weapon: Item, attack: Attack) -> float:
        """Levels with it count most. Chance adds up to 2, and so varies the choice among near equals."""
        rating = attack.dc + (attack.ocv or 0) + 3 * attack.levels + 2 * self.random.random()
        return rating + 2 if self.suits(weapon) else rating

    def armour(self, items: list[Item]) -> None:
        parts = walk(pieces(self.build.abilities))
        main = next((each for each in parts if shelf_of(each, self.rules.ruleset) == "weapon"), None)
        hand_free = not (main and _is_two_handed(main, self.rules.ruleset))
        covered: set[int] = set()
        fitting = [item for item in items if not self.suits_only_others(item)]
        for item in sorted(fitting, key=lambda item: -_protection(item, self.rules.ruleset)):
            locations = _locations_covered(self.first_ability(item), self.rules.ruleset)
            if not locations:  # a shield
                if hand_free and self.take(item, self.adds_no_encumbrance):
                    hand_free = False
            elif covered.isdisjoint(locations) and self.take(item, self.adds_no_encumbrance):
                covered |= locations

    def gear(self, items: list[Item]) -> None:
        for item in items[:_MOST_GEAR]:
            self.take(item, self.adds_no_encumbrance)
