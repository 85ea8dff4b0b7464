"""What of a live character goes into a revision, and so needs the GM's approval."""

import hashlib
import json
from collections.abc import Iterable, Iterator
from dataclasses import replace
from operator import attrgetter

from rules.build import Ability, Build, Companion, Profile, Purse, choices_json, walk
from rules.build.companions import with_each, without_orphans
from rules.build.switching import switched_on
from rules.catalogue import Catalogue
from rules.core.memo import remembered
from rules.core.stored import Stored
from rules.effects.equipment.gear import is_folder, needs_approval, pieces, with_state_of

_BUILD = Stored(Build)
_BY_ID = attrgetter("id")


def _untouched(ability: Ability, catalogue: Catalogue) -> bool:
    """A Characteristic at its starting value. A file can put anything else in that section too."""
    if ability.section != "characteristics" or catalogue.abilities[ability.key].kind != "characteristic":
        return False
    return not (ability.levels or ability.base or ability.adders or ability.modifiers or ability.members)


def _judged(ability: Ability, catalogue: Catalogue) -> Ability:
    """Without its play state, where it came from, or the order of its members. That of parts can matter."""
    listed = catalogue.abilities[ability.key].holds == "members"
    members = sorted(ability.members, key=_BY_ID) if listed else ability.members
    ability = replace(ability, origin=None, from_gm=False, members=tuple(_judged(each, catalogue) for each in members))
    return replace(ability, quantity=1, carried=True, packed=False) if ability.section == "equipment" else ability


def _json(value: object) -> str:
    """Sorted, because PostgreSQL hands JSON back with its keys in another order."""
    return json.dumps(value, sort_keys=True)


@remembered
def _judged_json(ability: Ability, catalogue: Catalogue) -> str:
    return _json(choices_json(_judged(ability, catalogue)))


def fingerprint(build: Build, catalogue: Catalogue) -> str:
    """The same for two Builds that the GM would approve as one. Experience is the GM's own to give."""
    build = switched_on(build)
    abilities = build.abilities
    judged = [ability for ability in abilities if ability.section != "equipment" and not _untouched(ability, catalogue)]
    judged += (piece for piece in pieces(abilities) if needs_approval(piece, catalogue))
    judged.sort(key=_BY_ID)
    # The kind of sheet is no choice that can change, though an upgrade may put it right.
    profile = replace(build.profile, purse=Purse(), picks=(), emblem="", sheet_kind=Profile.sheet_kind)
    about = _BUILD.to_digest(Build(profile=profile))
    templates = sorted(str(pick) for pick in build.profile.picks if pick.template)
    # Revisions store the digest, so this text must stay the JSON of `[build, templates]`.
    fields = [f'"abilities": [{", ".join(_judged_json(each, catalogue) for each in judged)}]'] if judged else []
    fields += (f"{_json(name)}: {_json(value)}" for name, value in about.items())
    if build.companions:
        companions = (
            (each.id, each.ability, each.matching_complications, fingerprint(each.build, catalogue))
            for each in build.companions
        )
        fields.append(f'"companions": {_json(sorted(companions))}')
    return hashlib.sha256(f"[{{{', '.join(fields)}}}, {_json(templates)}]".encode()).hexdigest()


def with_play_state(approved: Build, live: Build, catalogue: Catalogue) -> Build:
    """The approved character with today's emblem, purse, plain gear, quantities and keeping.

    A weapon or armour that awaits approval is left out, and an approved one that has since gone is stowed.
    """
    others = tuple(ability for ability in approved.abilities if ability.section != "equipment")
    allowed = {piece.id: piece for piece in pieces(approved.abilities) if needs_approval(piece, catalogue)}
    taken = {ability.id for ability in walk((*others, *allowed.values()))}

    def today(abilities: Iterable[Ability]) -> Iterator[Ability]:
        for ability in abilities:
            if ability.id in allowed:
                yield with_state_of(allowed.pop(ability.id), ability)
            elif is_folder(ability) and ability.id not in taken:
                yield replace(ability, members=tuple(today(ability.members)))
            elif not needs_approval(ability, catalogue) and taken.isdisjoint(each.id for each in walk([ability])):
                yield ability

    equipment = tuple(today(each for each in switched_on(live).abilities if each.section == "equipment"))
    gone = (replace(piece, carried=False) for piece in allowed.values())
    profile = replace(approved.profile, purse=live.profile.purse, emblem=live.profile.emblem)
    companions = {each.id: each.build for each in live.companions}

    def companion_today(each: Companion) -> Companion:
        return replace(each, build=with_play_state(each.build, companions.get(each.id, each.build), catalogue))

    played = replace(approved, profile=profile, abilities=(*others, *equipment, *gone))
    return with_each(without_orphans(played), companion_today)
