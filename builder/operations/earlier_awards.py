"""The experience and gifts that a character brings into a campaign. They may not count there, but stay its own."""

from collections.abc import Mapping
from dataclasses import replace

from django.db.models import Q
from django.db.models.functions import Coalesce

from builder.models import Character, LedgerEntry
from builder.queries.companions import rows_of
from builder.queries.grants import with_grants
from builder.storage.formats import ABILITY
from rules.build import Ability, Build, Companion, walk
from rules.build.companions import throughout, with_each
from rules.catalogue import Catalogue
from rules.core.fields import MAX_LEVELS

State = LedgerEntry.State


def gifts_in(build: Build) -> list[Ability]:
    return [ability for ability in walk(build.abilities) if ability.granted]


def record_gifts(character: Character, build: Build, before: Build | None = None) -> None:
    """A gift that came in a file or a copy is in no ledger yet. Its entry has no campaign, so it counts in none.

    One that differs from what it was `before` it was carried to this campaign is recorded again, as it now is.
    """
    recorded = {entry.ability.id for entry in character.ledger.all() if entry.ability}
    unchanged = gifts_in(before or build)
    for gift in gifts_in(build):
        if gift.id not in recorded or gift not in unchanged:
            character.ledger.create(stored_ability=ABILITY.dump(gift), reason="Granted before it joined")


def _with_requests(character: Character, build: Build, *states: str) -> Build:
    requested = sum(entry.points for entry in character.ledger.filter(campaign=character.campaign, state__in=states))
    return replace(build, experience=min(MAX_LEVELS, build.experience + requested))


def _with_companions_requests(character: Character, build: Build, *states: str) -> Build:
    rows = rows_of(character.keeper, build)

    def with_its_requests(each: Companion) -> Companion:
        return replace(each, build=_with_requests(rows[each.id], each.build, *states))

    return throughout(_with_requests(character, build, *states), lambda each: with_each(each, with_its_requests))


def keepers_asking(keepers: list[Character]) -> set[int]:
    """The keys of those for whom, or for whose companions, experience awaits a GM."""
    theirs = Q(character__in=keepers) | Q(character__companion__keeper__in=keepers)
    asked = LedgerEntry.objects.filter(theirs, state=State.ASKED)
    return set(asked.values_list(Coalesce("character__companion__keeper", "character"), flat=True))


def with_asked_experience(character: Character, build: Build) -> Build:
    return _with_companions_requests(character, build, State.ASKED)


def _with_gifts(ability: Ability, gifts: Mapping[str, Ability], catalogue: Catalogue) -> Ability:
    """Each is judged alone, since outside a campaign a gift is free whatever holds it."""
    (judged,) = with_grants((ability,), gifts, (), catalogue)
    if judged.granted:
        return judged
    return replace(ability, members=tuple(_with_gifts(member, gifts, catalogue) for member in ability.members))


def with_earlier_awards(character: Character, in_campaign: Build, catalogue: Catalogue) -> Build:
    """A leaving character's Build, with the experience and gifts that did not count here. The caller holds its lock."""
    earlier = character.ledger.filter(state=State.COUNTS).exclude(campaign=character.campaign)
    gifts = {entry.ability.id: entry.ability for entry in earlier if entry.ability}
    build = _with_companions_requests(character, in_campaign, State.ASKED, State.DECLINED)
    # If it rejoins, it requests this experience again, so these entries would count twice.
    theirs = LedgerEntry.objects.filter(Q(character=character) | Q(character__companion__keeper=character))
    theirs.filter(campaign=character.campaign, state__in=[State.ASKED, State.DECLINED]).delete()
    return replace(build, abilities=tuple(_with_gifts(ability, gifts, catalogue) for ability in build.abilities))
