"""Puts abilities that were made under one set of rules in terms of another, which is never changed for them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from rules.build import Ability, Adder, Build, Modifier, Scope, walk
from rules.build.profile import with_held_back
from rules.campaign import CampaignRules
from rules.campaign.extra_characteristics import extra_characteristic, is_unbought, lacking, with_extras_relabelled
from rules.campaign.house_entries import HouseEntry, HouseModifier, HouseSkill, HouseTalent
from rules.campaign.magic import system_with_key
from rules.costs.base import Context
from rules.costs.own_values import own_values
from rules.formats.carrying import customs
from rules.formats.carrying.differences import differences, house_difference
from rules.formats.carrying.used import held_in, with_entries_of
from rules.formats.guessing.house_entries import counterpart

C = TypeVar("C", Ability, Modifier, Adder)


@dataclass(frozen=True)
class CarriedOver:
    build: Build
    notes: tuple[str, ...]  # what is not as it was


def _option_in(house: HouseModifier, key: str, name: str, *, guessed: bool) -> str | None:
    """None if it has options, and none of them is this one."""
    if not house.options or not (key or guessed):
        return ""
    found = counterpart(key, name, house.options)
    return found.key if found else None


class _Carrier:
    def __init__(self, build: Build, source: CampaignRules, target: CampaignRules) -> None:
        self.source, self.target = source, target
        self.notes: dict[str, None] = {}
        self._context = Context(source, source.ruleset, own_values(build, source.ruleset))
        self._abilities: dict[str, HouseEntry] = {each.key: each for each in source.house_skills}
        self._abilities |= {each.key: each for each in source.house_talents}
        self._modifiers = {each.key: each for each in source.house_modifiers}
        self._lacking = lacking(source.extra_characteristics, target)
        self._found = {
            key: self._in_target(customs.custom_key(house), key, house.name) for key, house in self._abilities.items()
        }
        everything = list(walk(held_in(build)))
        scopes = [each.applies_to for each in everything]
        scopes += [modifier.applies_to for each in everything for modifier in each.modifiers]
        self._applied_to = {key for scope in scopes for key in scope.entries}
        # A scope that names an entry names its custom stand-ins by id, and the entry again once they are restored.
        self._ids: dict[str, list[str]] = {}
        self._keys: dict[str, str] = {}
        for ability in walk(build.abilities):
            self._ids.setdefault(ability.key, []).append(ability.id)
            if ability.former and ability.former.applied_to and (house := self._returning(ability)):
                self._keys[ability.id] = house.key

    def _in_target(self, custom_key: str, key: str, name: str) -> HouseEntry | None:
        if custom_key == "custom-skill":
            return counterpart(key, name, self.target.house_skills)
        is_talent = custom_key in ("custom-talent", "custom-perk")
        return counterpart(key, name, self.target.house_talents) if is_talent else None

    def _returning(self, ability: Ability) -> HouseEntry | None:
        """The target's house entry that this custom ability was made from, in an earlier move."""
        if ability.former is None or not customs.is_as_carried(ability, self.source.ruleset):
            return None
        return self._in_target(ability.key, ability.former.key, ability.former.name)

    def _say(self, *notes: str) -> None:
        self.notes |= dict.fromkeys(filter(None, notes))

    def _say_found(self, house: HouseEntry, found: HouseEntry) -> None:
        if found.key != house.key:
            self._say(f"{house.name} was taken to be this campaign’s {found.name}, by its name.")
        self._say(house_difference(house, self.source, found, self.target))

    def _scope(self, scope: Scope) -> Scope:
        names: list[tuple[str, str]] = []
        for field, key in scope.names():
            if field == "abilities" and key in self._keys:
                names.append(("entries", self._keys[key]))
            elif field != "entries" or key not in self._abilities:
                names.append((field, key))
            elif found := self._found[key]:
                names.append((field, found.key))
            elif key in self._ids:
                names += (("abilities", each) for each in self._ids[key])
            elif isinstance(self._abilities[key], HouseSkill):
                names.append(("subjects", self._abilities[key].name))
        return scope if names == list(scope.names()) else Scope.of(names)

    def _inside(self, choice: C) -> C:
        adders, modifiers = tuple(map(self._inside, choice.adders)), tuple(map(self._modifier, choice.modifiers))
        return replace(choice, adders=adders, modifiers=modifiers)

    def _modifier(self, modifier: Modifier) -> Modifier:
        modifier = replace(self._inside(modifier), applies_to=self._scope(modifier.applies_to))
        if house := self._modifiers.get(modifier.key):
            name = next((each.name for each in house.options if each.key == modifier.option), "")
            found, option = self._modifier_for(house.key, house.name, modifier.option, name)
            if found:
                self._say_found(house, found)
                return replace(modifier, key=found.key, option=option)
            what = f"{house.name} ({name})" if name else house.name
            self._say(f"{what} is not in this campaign, so it is now a custom modifier of the same value.")
            return customs.as_custom_modifier(modifier, house)
        if (former := modifier.former) and customs.is_as_carried(modifier, self.source.ruleset):
            found, option = self._modifier_for(former.key, former.name, former.option, former.option_name)
            if found:
                self._say(f"The custom {former.name} is now this campaign’s {found.name}.")
                return customs.restored_modifier(modifier, former, found.key, option)
        return modifier

    def _modifier_for(self, key: str, name: str, option: str, option_name: str) -> tuple[HouseModifier | None, str]:
        found = counterpart(key, name, self.target.house_modifiers)
        chosen = _option_in(found, option, option_name, guessed=found.key != key) if found else None
        return (None, "") if chosen is None else (found, chosen)

    def _magic_system(self, key: str) -> str:
        system = system_with_key(self.source.magic_systems, key)
        found = counterpart(key, system.name, self.target.magic_systems) if system else None
        return found.key if found else key

    def ability(self, ability: Ability) -> Ability:
        returning = self._returning(ability)
        ability = replace(
            self._inside(ability),
            applies_to=self._scope(ability.applies_to),
            magic_system=self._magic_system(ability.magic_system),
            share_in=None,
            members=tuple(map(self.ability, ability.members)),
        )
        if house := self._abilities.get(ability.key):
            if found := self._found[house.key]:
                self._say_found(house, found)
                return replace(ability, key=found.key)
            self._say(f"{house.name} is not in this campaign, so it is now a custom ability at the same cost.")
            if isinstance(house, HouseTalent) and house.effect:
                self._say(f"What {house.name} gives no longer counts on the sheet.")
            return customs.as_custom_ability(ability, house, self._context, applied_to=house.key in self._applied_to)
        if returning and ability.former:
            self._say(f"The custom {ability.former.name} is now this campaign’s {returning.name}.")
            return customs.restored_ability(ability, ability.former, returning.key)
        if (extra := extra_characteristic(ability, self.source)) and extra in self._lacking:
            self._say(f"{extra.name} is not a Characteristic of this campaign. The points in it keep their cost.")
            return replace(ability, per_level=extra.cost * extra.step, level_size=extra.step)
        return ability

    def build(self, build: Build) -> Build:
        kept = (
            each
            for each in build.abilities
            if not (is_unbought(each) and extra_characteristic(each, self.source) in self._lacking)
        )
        picks = tuple(with_held_back(pick, self.ability) for pick in build.profile.picks)
        return replace(build, abilities=tuple(map(self.ability, kept)), profile=replace(build.profile, picks=picks))


def carried_over(build: Build, source: CampaignRules, target: CampaignRules) -> CarriedOver:
    """A house entry that `target` has too is used, and any other becomes a custom one. Its costs are `target`'s."""
    # A file may name entries of the target's own.
    carrier = _Carrier(build, with_entries_of(source, target), target)
    moved = with_extras_relabelled(carrier.build(build), source, target)
    notes = [*carrier.notes, *differences(build, source, target)]
    companions = []
    for companion in build.companions:
        theirs = carried_over(companion.build, source, target)
        notes += theirs.notes
        companions.append(replace(companion, build=theirs.build))
    return CarriedOver(replace(moved, companions=tuple(companions)), tuple(dict.fromkeys(notes)))


def abilities_carried_over(
    groups: Sequence[tuple[Ability, ...]], source: CampaignRules, target: CampaignRules
) -> tuple[list[tuple[Ability, ...]], tuple[str, ...]]:
    """Each group is carried by itself, as the items of a library are. With the notes on all of them."""
    source = with_entries_of(source, target)
    moved = []
    notes: dict[str, None] = {}
    for abilities in groups:
        carrier = _Carrier(Build(abilities=abilities), source, target)
        moved.append(tuple(map(carrier.ability, abilities)))
        notes |= carrier.notes
    return moved, tuple(notes)
