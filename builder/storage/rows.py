"""Turns the rows of a character and its companions into a Build, and a changed Build into row changes."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any, NamedTuple

from django.utils import timezone

from builder import models
from builder.storage.ability_rows import as_edited, load_abilities, store_abilities
from builder.storage.formats import PROFILE, RULES, rules_from
from rules.build import Ability, Build, Companion, walk
from rules.build.companions import without_orphans
from rules.build.edits import Abilities
from rules.campaign import CampaignRules, standard_ruleset
from rules.catalogue.effects.companions import CompanionEffect
from rules.costs.companions import Allowance
from rules.costs.party_property import Funds

# None has an index, which the database would write again too.
_EDITED_COLUMNS = ["name", "profile", "own_rules", "own_experience", "version", "latest_requests", "changed_at"]


@dataclass(frozen=True)
class Draft:
    """A live character's choices, and the rules that price them."""

    build: Build
    rules: CampaignRules
    beside: tuple[Ability, ...] = ()  # for a PasteWorkbench, what the character has already; it is never stored
    allowance: Allowance | None = None  # for a companion or the party's property, what is paid for
    funds: Funds | None = None  # for the party's property, what has been put into it
    whole: "Draft | None" = field(default=None, compare=False, repr=False)  # for a companion, what it was taken from

    def with_changes(self, **changes: Any) -> "Draft":
        return replace(self, build=replace(self.build, **changes))


def _own_build(character: models.Character, abilities: Abilities) -> Build:
    profile = PROFILE.load(character.profile | {"name": character.name})
    return Build(profile=profile, experience=character.own_experience, abilities=abilities)


def _own_builds(characters: Iterable[models.Character]) -> dict[int, Build]:
    by_pk = {character.pk: character for character in characters}
    return {pk: _own_build(by_pk[pk], abilities) for pk, abilities in load_abilities(by_pk).items()}


@cache
def _keys_that_pay() -> frozenset[str]:
    return frozenset(key for key, entry in standard_ruleset().abilities.items() if entry.effect(CompanionEffect))


def _with_companions(builds: dict[int, Build]) -> dict[int, Build]:
    paying = _keys_that_pay()
    keepers = [pk for pk, build in builds.items() if any(each.key in paying for each in walk(build.abilities))]
    rows = list(models.Companion.objects.filter(keeper__in=keepers, deleted_at=None)) if keepers else []
    if not rows:
        return builds
    own = _own_builds(rows)
    owned_by: dict[tuple[int, str], list[models.Companion]] = defaultdict(list)
    for row in sorted(rows, key=lambda row: row.position):
        owned_by[row.keeper_id, row.owner_ref].append(row)

    def whole(build: Build, keeper: int, ref: str) -> Build:
        companions = tuple(
            Companion(
                id=row.ref,
                ability=row.ability_ref,
                matching_complications=row.matching_complications,
                build=whole(own[row.pk], keeper, row.ref),
            )
            for row in owned_by[keeper, ref]
        )
        # Read without the lock, the rows of a companion can be newer than those of its owner.
        return without_orphans(replace(build, companions=companions))

    return builds | {pk: whole(builds[pk], pk, "") for pk in keepers}


def load_builds(characters: Iterable[models.Character]) -> dict[int, Build]:
    """As stored. One query for them all, and two more for any companions."""
    return _with_companions(_own_builds(characters))


def load_drafts(characters: Iterable[models.Character]) -> dict[int, Draft]:
    """Under each character's own rules."""
    characters = list(characters)
    builds = load_builds(characters)
    return {each.pk: Draft(builds[each.pk], rules_from(each.own_rules)) for each in characters}


def load_to_edit(locked: models.Character) -> Draft:
    """As `load_drafts` would give it. One keystroke after another need not read the abilities again."""
    abilities = as_edited(locked)
    if abilities is None:
        return load_drafts([locked])[locked.pk]
    return Draft(_with_companions({locked.pk: _own_build(locked, abilities)})[locked.pk], rules_from(locked.own_rules))


def _store_own(character: models.Character, before: Build | None, after: Build, only: list[str] | None = None) -> None:
    if before is None or before.profile != after.profile:
        character.name = after.profile.name
        character.profile = PROFILE.dump(replace(after.profile, name=""))
        PROFILE.load(character.profile)
    if before is None or before.experience != after.experience:
        character.own_experience = after.experience
    character.version += 1
    character.save(update_fields=only)
    store_abilities(character, before.abilities if before else (), after.abilities)


class _Placed(NamedTuple):
    owner_ref: str
    position: int
    companion: Companion  # without its own companions


def _placed(build: Build, owner_ref: str = "") -> Iterator[_Placed]:
    for position, companion in enumerate(build.companions):
        yield _Placed(owner_ref, position, replace(companion, build=replace(companion.build, companions=())))
        yield from _placed(companion.build, companion.id)


def _store_companions(keeper: models.Character, before: Build, after: Build) -> None:
    """The row of one that is removed stays, so that Undo finds its portrait, its experience and its address."""
    old, new = ({each.companion.id: each for each in _placed(build)} for build in (before, after))
    changed = [ref for ref in old | new if old.get(ref) != new.get(ref)]
    if not changed:
        return
    rows = {row.ref: row for row in keeper.companions.filter(ref__in=changed)}
    for ref in changed:
        row = rows.get(ref) or models.Companion(keeper=keeper, ref=ref, kind=models.Character.Kind.COMPANION)
        if ref not in new:
            row.abilities.all().delete()
            row.deleted_at = timezone.now()
            row.save(update_fields=["deleted_at"])
            continue
        row.owner_ref, row.position, companion = new[ref]
        row.ability_ref, row.matching_complications = companion.ability, companion.matching_complications
        row.owner_id, row.campaign_id, row.deleted_at = keeper.owner_id, keeper.campaign_id, None
        _store_own(row, old[ref].companion.build if ref in old else None, companion.build)


def store(character: models.Character, before: Draft | None, after: Draft) -> None:
    """Write what differs, reading it back first so that nothing unreadable is stored. The caller holds the lock."""
    if before is None or before.rules != after.rules:
        character.own_rules = RULES.dump(after.rules)
    if before is None:
        _store_own(character, None, after.build)
    else:
        _store_own(character, before.build, after.build, only=_EDITED_COLUMNS)
    _store_companions(character, before.build if before else Build(), after.build)
