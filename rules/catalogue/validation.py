"""Refuses a Build that is past the limits or names what the catalogue lacks, wherever it came from."""

import re
from collections import Counter
from collections.abc import Iterable

from pydantic import ValidationError

from rules.build import SECTION_NAMES, Ability, Adder, Build, Choice, Modifier, walk
from rules.build.companions import every_build, every_companion
from rules.build.sizes import MAX_CHARACTER, build_size, size_of
from rules.catalogue import Catalogue, Entry, adder_entry, adders_of
from rules.catalogue.effects.companions import CompanionEffect
from rules.core.fields import (
    MAX_ABILITIES,
    MAX_ADDERS,
    MAX_COMPANION_DEPTH,
    MAX_COMPANIONS,
    MAX_DEPTH,
    MAX_LEVELS,
    MAX_MODIFIERS,
    RefusedError,
)
from rules.core.memo import remembered

# Ids go into addresses and HTML ids.
_ID = re.compile(r"[A-Za-z0-9][A-Za-z0-9#._-]*")
COMPANION_ID = re.compile(r"[A-Za-z0-9-]{1,20}")


class Ids:
    """Gives the abilities of one file their ids: each file's own, made safe, and `17#2` for a repeat."""

    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue = catalogue
        self._given: set[str] = set()
        self._repeats: Counter[str] = Counter()

    def give(self, wanted: str) -> str:
        check_count(len(self._given) + 1 - len(self._catalogue.characteristics))
        given = safe = re.sub(r"[^A-Za-z0-9#._-]", "-", wanted[:90]).lstrip("#._-") or "0"
        while given in self._given:
            self._repeats[safe] += 1
            given = f"{safe}#{self._repeats[safe] + 1}"
        self._given.add(given)
        return given


def check_build(build: Build, catalogue: Catalogue, originals: object = None) -> None:
    """`originals` is the JSON of what the character keeps from an `.hdc` beside its Build, such as a template."""
    check_companions(build)
    check_count(sum(_check_sheet(each, catalogue) for each in every_build(build)))
    if build_size(build) + size_of(originals or {}) > MAX_CHARACTER:
        raise RefusedError(f"a character holds at most {MAX_CHARACTER // 2**20} MB of abilities and text")


def _check_sheet(build: Build, catalogue: Catalogue) -> int:
    """The character's own or one companion's. Returns how many abilities it has beside the Characteristics."""
    held_back = [each.ability for pick in build.profile.picks for each in pick.overlaps if each.ability]
    _check_abilities([*build.abilities, *held_back], 1, catalogue)
    _check_held_back(held_back)
    # A list's modifiers are worked out and shown on every member, so a small file could ask for a huge sheet.
    if _handed_down([*build.abilities, *held_back]) > MAX_ABILITIES * MAX_MODIFIERS:
        raise RefusedError(f"lists and frameworks hand down at most {MAX_ABILITIES * MAX_MODIFIERS:,} modifiers in all")
    ids = Counter(ability.id for ability in walk(build.abilities))
    if repeated := [ability_id for ability_id, count in ids.items() if count > 1]:
        raise RefusedError(f"two abilities have the id “{repeated[0]}”")
    for companion in build.companions:
        paying = (each for each in walk(build.abilities) if each.id == companion.ability)
        if not any(catalogue.abilities[each.key].effect(CompanionEffect) for each in paying):
            raise RefusedError(f"no Follower, Summon or the like pays for the companion {str(companion)[:60]}")
    return max(0, ids.total() - len(catalogue.of(build).characteristics))


def _companion_depth(build: Build) -> int:
    return max((1 + _companion_depth(each.build) for each in build.companions), default=0)


def check_companions(build: Build) -> None:
    """Their number, depth and ids, which is quick."""
    if not build.companions:
        return
    ids = [each.id for each in every_companion(build)]
    if len(ids) > MAX_COMPANIONS:
        raise RefusedError(f"a character has at most {MAX_COMPANIONS} companions with sheets")
    if _companion_depth(build) > MAX_COMPANION_DEPTH:
        raise RefusedError(f"companions own one another at most {MAX_COMPANION_DEPTH} deep")
    if len(set(ids)) < len(ids) or not all(map(COMPANION_ID.fullmatch, ids)):
        raise RefusedError("each companion needs an id of its own, of at most 20 letters, digits and hyphens")


def _check_held_back(abilities: list[Ability]) -> None:
    """Each can become one of the character's own, without passing through an import again."""
    check_count(len(list(walk(abilities))))
    for ability in walk(abilities):
        if ability.granted or ability.from_gm:
            raise RefusedError("an ability in a pick's overlaps cannot be marked as the GM's")
        if ability.section in ("characteristics", "equipment"):
            raise RefusedError(f"a pick's overlaps cannot hold {SECTION_NAMES[ability.section]}")


def _handed_down(abilities: Iterable[Ability]) -> int:
    return sum(_count(each.modifiers) * len(list(walk(each.members))) for each in walk(abilities) if each.members)


def check_count(abilities: int) -> None:
    if abilities > MAX_ABILITIES:
        raise RefusedError(f"a character holds at most {MAX_ABILITIES:,} abilities")


def check_depth(depth: int) -> None:
    if depth > MAX_DEPTH:
        raise RefusedError(f"abilities, adders and modifiers nest at most {MAX_DEPTH} deep")


def _check_abilities(abilities: Iterable[Ability], depth: int, catalogue: Catalogue) -> None:
    for ability in abilities:
        _check_ability(ability, depth, catalogue)


@remembered
def _check_ability(ability: Ability, depth: int, catalogue: Catalogue) -> None:
    check_depth(depth)
    entry = catalogue.abilities.get(ability.key)
    if entry is None:
        raise RefusedError(f"the catalogue has no ability “{ability.key}”")
    title = (ability.name or ability.label or entry.name)[:60]
    if not _ID.fullmatch(ability.id):
        raise RefusedError(f"the id of {title} may hold only letters, digits and #._-")
    if (entry.kind == "complication") != (ability.section == "complications") and not entry.is_list:
        raise RefusedError(f"{title} does not belong in {SECTION_NAMES[ability.section]}")
    if unknown := ability.amounts.keys() - {amount.key for amount in entry.amounts}:
        raise RefusedError(f"{title}: {entry.name} has no amount “{min(unknown)}”")
    if any(member.section != ability.section for member in ability.members):
        raise RefusedError(f"{title} holds an ability of another section")
    if _count(ability.modifiers) + _count(ability.adders) > MAX_ADDERS + MAX_MODIFIERS:
        raise RefusedError(f"{title} has more than {MAX_ADDERS + MAX_MODIFIERS} adders and modifiers")
    _check_choice(ability, entry, title, 1, catalogue)
    _check_abilities(ability.members, depth + 1, catalogue)


def _count(choices: Iterable[Choice]) -> int:
    count = 0
    for choice in choices:
        count += 1 + _count(choice.adders) + _count(choice.modifiers)
    return count


def _check_choice(choice: Choice, entry: Entry, title: str, depth: int, catalogue: Catalogue) -> None:
    check_depth(depth)
    if abs(choice.levels) > entry.level_limit:
        raise RefusedError(f"{title}: {entry.name} takes at most {entry.level_limit:,} levels")
    if len(choice.modifiers) > MAX_MODIFIERS:
        raise RefusedError(f"{title} has more than {MAX_MODIFIERS} modifiers")
    value = choice.value if isinstance(choice, Modifier) else None
    stated = [figure for figure in (choice.base, choice.per_level, value) if figure is not None]
    if any(abs(figure) > MAX_LEVELS for figure in stated):
        raise RefusedError(f"{title}: a cost is at most {MAX_LEVELS:,}")
    if choice.key != entry.key and not stated and not (isinstance(choice, Adder) and choice.folder):
        kind = "modifier" if isinstance(choice, Modifier) else "adder"
        raise RefusedError(f"{title} has no {kind} “{choice.key}” in the catalogue, and no cost is given for it")
    offered = adders_of(entry, choice)
    for adder in choice.adders:
        _check_choice(adder, adder_entry(offered, adder.key), title, depth + 1, catalogue)
    for modifier in choice.modifiers:
        _check_choice(modifier, catalogue.modifier_entry(entry, modifier.key), title, depth + 1, catalogue)


def refusal(error: ValidationError) -> RefusedError:
    """The first thing that pydantic found, as one line."""
    first = error.errors(include_url=False, include_context=False, include_input=False)[0]
    where = ".".join(str(step)[:40] for step in first["loc"])
    unknown = first["type"] == "unexpected_keyword_argument"
    cause = "there is no such field" if unknown else first["msg"].removeprefix("Value error, ")
    return RefusedError(f"{where}: {cause}" if where else cause)
