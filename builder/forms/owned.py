"""What a character has that a level, a Talent or a modifier can apply to."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

from builder.storage.rows import Draft
from rules.build.switching import all_on
from rules.catalogue.tables import tables
from rules.costs.pricing import Priced, every, price_build
from rules.effects.attacks.bought import attacks_in
from rules.effects.placed import Placed, placed
from rules.effects.skills import rolled_skills, title_with_subject
from rules.wording.scopes import ATTACK_CLASS_NAMES

ScopeKey = tuple[str, str]  # a field of Scope, and a key in it


class Owned:
    """What the character has, even if it is switched off. It is priced only if a field needs it."""

    def __init__(self, draft: Draft) -> None:
        self._draft = draft

    @cached_property
    def _places(self) -> list[Placed]:
        draft = self._draft
        beside = (each for each in draft.beside if each.section != "characteristics")
        build = replace(draft.build, abilities=(*beside, *draft.build.abilities))
        return list(placed(price_build(all_on(build), draft.rules)))

    @cached_property
    def titles(self) -> dict[str, str]:
        return {
            place.item.ability.id: title_with_subject(place.item) if place.item.entry.kind == "skill" else place.name
            for place in self._places
        }

    def attacks(self, within: tuple[str, ...]) -> Iterator[ScopeKey]:
        found = [each for place in self._places for each in attacks_in(place) if set(within) <= set(each.classes)]
        if "mental" not in within and "wounding" not in within:
            yield "entries", "str"
        for attack in found:
            yield from (("abilities", key) for key in (*attack.holders, attack.id))
        if "mental" not in within:
            yield from weapon_groups()
            yield from (("classes", key) for key in ATTACK_CLASS_NAMES)

    def powers(self, but: Priced) -> Iterator[ScopeKey]:
        own = {each.ability.id for each in every([but])}
        yield "classes", "strength"
        for item in (place.item for place in self._places):
            if item.ability.section in ("powers", "equipment", "martial_arts") and item.ability.id not in own:
                yield "abilities", item.ability.id

    def skills(self) -> Iterator[ScopeKey]:
        """By subject or entry where there is one, so that the pick still holds in a library copy."""
        for item in (place.item for place in rolled_skills(self._places)):
            if item.ability.subject:
                yield "subjects", item.ability.subject
            elif item.entry.custom or item.entry.subject:
                yield "abilities", item.ability.id
            else:
                yield "entries", item.entry.key


def weapon_groups() -> Iterator[ScopeKey]:
    return (("weapon_groups", each.key) for each in sorted(tables().weapon_groups, key=lambda each: each.name))
