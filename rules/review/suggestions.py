"""A few ways to spend experience, each on more of something that the character already relies on."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import count, islice

from rules.build import Ability, Build, edits, walk
from rules.campaign import CampaignRules
from rules.catalogue.effects.actions import AttackEffect, CombatLevelsEffect
from rules.core.text import caseless
from rules.costs.base import skill_characteristic
from rules.effects.placed import effects_of
from rules.effects.rolls import characteristic_roll
from rules.play import rolled_high
from rules.sheet import Row, Sheet, make_sheet
from rules.sheet.attack_text import attack_text
from rules.sheet.wording import roll_text

_MOST = 5
_TRIED_OF_A_KIND = 4  # each needs a Sheet worked out
_MOST_CHANGES = 4
_STR_PER_DC = 5
_ROLL_WORTH_RAISING = 15  # 95 times in 100 already succeeds


@dataclass(frozen=True)
class Improvement:
    ability: Ability
    levels: int  # more
    label: str

    @property
    def key(self) -> str:
        """It holds the levels had now, so the same improvement cannot be made twice."""
        return f"{self.ability.id} {self.ability.levels} {self.levels}"

    def made(self, build: Build) -> Build:
        more = replace(self.ability, levels=self.ability.levels + self.levels)
        return replace(build, abilities=edits.swapped(build.abilities, more.id, more))


@dataclass(frozen=True)
class Suggestion:
    improvement: Improvement
    cost: int
    changes: tuple[str, ...]  # `Stealth 12- → 13-`


def has_experience_to_spend(sheet: Sheet) -> bool:
    return sheet.points.budgeted and sheet.points.experience > 0 and sheet.points.left > 0


class _Ideas:
    """Each method gives one kind of improvement, the best first."""

    def __init__(self, build: Build, sheet: Sheet) -> None:
        self._sheet, self._stats = sheet, {row.key: row for row in sheet.characteristics}
        gifts = {each.id for each in walk(gift for gift in walk(build.abilities) if gift.granted)}
        self._own = {each.id: each for each in walk(build.abilities) if each.id not in gifts}
        self._rows = [row for row in sheet.rows() if row.id in self._own and row.equipment is None]
        attacks = (each for each in sheet.attacks if each.carried and each.damage and each.source != "str")
        uncastable = {row.id for row in self._rows if row.no_roll}
        self._attacks = sorted((each for each in attacks if each.id not in uncastable), key=lambda each: -each.dc)

    def _raise(self, key: str, by: int) -> Iterator[Improvement]:
        if (row := self._stats.get(key)) and row.id in self._own:
            yield Improvement(self._own[row.id], by, f"+{by} {row.name}")

    def _skills(self) -> list[Row]:
        rows = (row for row in self._rows if row.priced.entry.kind == "skill" and row.roll is not None)
        return [row for row in rows if row.priced.ability.training == "full" and row.cost]

    def casting(self) -> Iterator[Improvement]:
        scopes = [each.modifier.applies_to for row in self._rows if row.spell for each in row.priced.modifiers]
        subjects = {caseless(subject) for each in scopes for subject in each.subjects}
        systems = [row.priced.magic for row in self._rows if row.priced.magic]
        for row in self._skills():
            subject = row.priced.ability.subject
            picked = any(row.id in each.abilities or row.key in each.entries for each in scopes)
            if (
                picked
                or caseless(subject) in subjects
                or any(each.is_casting_skill(row.key, subject) for each in systems)
            ):
                yield Improvement(self._own[row.id], 1, f"+1 to {row.title}")

    def hitting(self) -> Iterator[Improvement]:
        if self._attacks:
            yield from self._raise("omcv" if self._attacks[0].uses_omcv else "ocv", 1)
        for row in self._rows:
            if effects_of(row.priced).first(CombatLevelsEffect):
                yield Improvement(self._own[row.id], 1, f"+1 to {row.title}")

    def harming(self) -> Iterator[Improvement]:
        for attack in self._attacks:
            ability = self._own.get(attack.id)
            effect = self._sheet.catalogue.abilities[attack.entry].effect(AttackEffect)
            if ability and ability.section == "powers" and effect and not effect.levels_are_str:
                yield Improvement(ability, 1, f"+1d6 to {attack.name}")
            elif attack.adds_str:
                yield from self._raise("str", _STR_PER_DC - (attack.strength - (attack.str_minimum or 0)) % _STR_PER_DC)

    def guarding(self) -> Iterator[Improvement]:
        for key, by in (("dcv", 1), ("pd", 2), ("stun", 4), ("ed", 2)):
            yield from self._raise(key, by)

    def characteristics(self) -> Iterator[Improvement]:
        """The Characteristic that most of its Skills roll on, as far as its next better roll."""
        rolled_on = Counter(skill_characteristic(row.priced.entry, row.priced.ability) for row in self._skills())
        for key, _ in rolled_on.most_common():
            if row := self._stats.get(key):
                now = characteristic_roll(row.own).target
                yield from self._raise(
                    key, next(by for by in count(1) if characteristic_roll(row.own + by).target > now)
                )

    def skills(self) -> Iterator[Improvement]:
        for row in sorted(self._skills(), key=lambda each: -each.cost):
            if (row.roll or 0) < _ROLL_WORTH_RAISING:
                yield Improvement(self._own[row.id], 1, f"+1 to {row.title}")

    def staying_power(self) -> Iterator[Improvement]:
        if any(row.end for row in self._sheet.part("powers").rows):
            yield from self._raise("end", 5)
        yield from self._raise("rec", 1)

    def by_kind(self) -> list[list[Improvement]]:
        kinds = (
            self.casting,
            self.hitting,
            self.harming,
            self.guarding,
            self.characteristics,
            self.skills,
            self.staying_power,
        )
        return [list(islice(kind(), _TRIED_OF_A_KIND)) for kind in kinds]


def _figures(sheet: Sheet) -> dict[str, tuple[str, str]]:
    """What a player would notice, each with its name."""
    found = {row.id: (row.name, str(row.own)) for row in sheet.characteristics}
    for attack in (each for each in sheet.attacks if each.carried and each.source != "str"):
        found[f"damage {attack.id}"] = (attack.name, attack_text(attack).damage)
        found[f"hit {attack.id}"] = (f"{attack.name}, {attack.values[0]}", str(attack.ocv))
        found[f"levels {attack.id}"] = (f"{attack.name}, levels", str(attack.levels))
    for row in (each for each in sheet.rows() if each.priced.ability.section != "characteristics"):
        found[f"roll {row.id}"] = (
            f"{row.title}, roll" if row.priced.ability.section == "powers" else row.title,
            roll_text(row),
        )
        found[f"end {row.id}"] = (f"{row.title}, END", str(row.end))
    return found


def _changes(before: Sheet, after: Sheet, improvement: Improvement) -> tuple[str, ...]:
    """Those of what is bought come first, so that any drawback of it is not cut off."""
    old, new = _figures(before), _figures(after)
    keys = [key for key in new if key in old and old[key][1] != new[key][1]]
    keys.sort(key=lambda key: key.rpartition(" ")[2] != improvement.ability.id)
    changes = [f"{new[key][0]} {old[key][1]} → {new[key][1]}" for key in keys]
    if len(changes) > _MOST_CHANGES + 1:
        return *changes[:_MOST_CHANGES], f"and {len(changes) - _MOST_CHANGES} more"
    return tuple(changes)


def suggestion_of(improvement: Improvement, build: Build, rules: CampaignRules, sheet: Sheet) -> Suggestion | None:
    """None unless it is affordable, breaks nothing further, and makes a difference. `sheet` is the Build's."""
    after = make_sheet(improvement.made(build), rules)
    cost = after.points.spent - sheet.points.spent
    if not 0 < cost <= sheet.points.left:
        return None
    if not all(any(old.covers(new) for old in sheet.findings) for new in after.findings):
        return None
    if rules.roll_high:
        sheet, after = rolled_high(sheet), rolled_high(after)
    changes = _changes(sheet, after, improvement)
    return Suggestion(improvement, cost, changes) if changes else None


def find_improvement(key: str, build: Build, sheet: Sheet) -> Improvement | None:
    return next((each for kind in _Ideas(build, sheet).by_kind() for each in kind if each.key == key), None)


def suggestions(build: Build, rules: CampaignRules, sheet: Sheet) -> list[Suggestion]:
    """At most one of each kind. Each fits by itself."""
    found: dict[str, Suggestion] = {}
    for kind in _Ideas(build, sheet).by_kind():
        untried = (each for each in kind if each.ability.id not in found)
        if fitting := next(filter(None, (suggestion_of(each, build, rules, sheet) for each in untried)), None):
            found[fitting.improvement.ability.id] = fitting
        if len(found) == _MOST:
            break
    return list(found.values())
