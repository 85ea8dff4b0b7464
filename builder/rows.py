"""Turns a character's rows into a Build, and the difference between two Builds into row changes."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from builder import models
from builder.stored import ABILITY, PROFILE, RULES
from rules.build import SECTIONS, Ability, Build
from rules.campaign import CampaignRules


@dataclass(frozen=True)
class Draft:
    """A live character's choices, and the rules that price them."""

    build: Build
    rules: CampaignRules

    def but(self, **changes: Any) -> "Draft":
        return Draft(replace(self.build, **changes), self.rules)


def load_drafts(characters: Iterable[models.Character]) -> dict[int, Draft]:
    """As stored, under each character's own rules. Two queries, however many characters."""
    by_id = {character.pk: character for character in characters}
    modifiers = defaultdict(list)
    modifier_rows = models.Modifier.objects.filter(ability__character__in=by_id).order_by("position")
    for ability_pk, key, levels, details in modifier_rows.values_list("ability", "key", "levels", "details"):
        modifiers[ability_pk].append({"key": key, "levels": levels, **details})

    held: dict[tuple[int, str], list[dict[str, Any]]] = defaultdict(list)
    ability_rows = models.Ability.objects.filter(character__in=by_id).order_by("position", "pk")
    for pk, owner, ref, container, section, key, levels, details in ability_rows.values_list(
        "pk", "character", "ref", "container", "section", "key", "levels", "details"
    ):
        columns = {"id": ref, "section": section, "key": key, "levels": levels}
        held[owner, container].append(details | columns | {"modifiers": modifiers[pk], "members": held[owner, ref]})

    drafts = {}
    for pk, character in by_id.items():
        top = sorted(held[pk, ""], key=lambda ability: SECTIONS.index(ability["section"]))
        build = Build(
            profile=PROFILE.load(character.profile | {"name": character.name}),
            experience=character.own_experience,
            abilities=tuple(map(ABILITY.load, top)),
        )
        drafts[pk] = Draft(build, RULES.load(character.own_rules))
    return drafts


@dataclass(frozen=True)
class Placed:
    container: str
    position: int
    ability: Ability  # without its members


def placed(abilities: Iterable[Ability], container: str = "") -> Iterator[Placed]:
    counts = dict.fromkeys(SECTIONS, 0)
    for ability in abilities:
        yield Placed(container, counts[ability.section], replace(ability, members=()) if ability.members else ability)
        counts[ability.section] += 1
        yield from placed(ability.members, ability.id)


def store(character: models.Character, before: Draft | None, after: Draft) -> None:
    """Write what differs. The caller holds the character's lock."""
    if before is None or before.build.profile != after.build.profile:
        character.profile = PROFILE.dump(replace(after.build.profile, name=""))
        character.name = after.build.profile.name
    if before is None or before.rules != after.rules:
        character.own_rules = RULES.dump(after.rules)
    if before is None or before.build.experience != after.build.experience:
        character.own_experience = after.build.experience
    character.version += 1
    character.save()

    old = {each.ability.id: each for each in placed(before.build.abilities if before else ())}
    new = {each.ability.id: each for each in placed(after.build.abilities)}
    if gone := old.keys() - new.keys():
        character.abilities.filter(ref__in=gone).delete()
    _write(character, [each for ref, each in new.items() if each != old.get(ref)], old)


def _write(character: models.Character, changed: list[Placed], old: dict[str, Placed]) -> None:
    rows, new_modifiers = [], []
    for each in changed:
        ability = each.ability
        # Checked again on the way in, so that nothing is ever stored that could not be read back.
        details = ABILITY.dump(ability)
        ABILITY.load(details)
        modifiers = details.pop("modifiers", [])
        row = models.Ability(
            character=character,
            ref=details.pop("id"),
            container=each.container,
            position=each.position,
            section=details.pop("section"),
            key=details.pop("key"),
            levels=details.pop("levels", 0),
            details=details,
        )
        rows.append(row)
        if ability.modifiers != (old[ability.id].ability.modifiers if ability.id in old else ()):
            new_modifiers.append((row, modifiers))
    models.Ability.objects.bulk_create(
        rows,
        update_conflicts=True,
        unique_fields=["character", "ref"],
        update_fields=["container", "position", "section", "key", "levels", "details"],
    )
    if new_modifiers:
        models.Modifier.objects.filter(ability__in=[row for row, _ in new_modifiers]).delete()
        models.Modifier.objects.bulk_create(
            models.Modifier(ability=row, position=n, key=each.pop("key"), levels=each.pop("levels", 0), details=each)
            for row, modifiers in new_modifiers
            for n, each in enumerate(modifiers)
        )
