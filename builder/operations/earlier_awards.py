"""The experience and gifts that a character brings into a campaign. They may not count there, but stay its own."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace

from django.db.models import Q, QuerySet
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
UNCOUNTED = (State.ASKED, State.DECLINED)  # of requests for experience


def gifts_in(build: Build) -> list[Ability]:
    return [ability for ability in walk(build.abilities) if ability.granted]


def ledger_entries_of(keepers: list[Character]) -> QuerySet[LedgerEntry]:
    """With those of their companions."""
    theirs = Character.objects.filter(Q(pk__in=[each.pk for each in keepers]) | Q(companion__keeper__in=keepers))
    return LedgerEntry.objects.filter(character__in=theirs)


def entries_for_gifts(
    character: Character, ledger: Iterable[LedgerEntry], build: Build, before: Build | None = None
) -> list[LedgerEntry]:
    """Unsaved, for gifts that came in a file or a copy and are in no ledger. With no campaign, they count in none.

    One that differs from what it was `before` it was carried to this campaign is recorded again, as it now is.
    """
    recorded = {entry.ability.id for entry in ledger if entry.ability}
    unchanged = gifts_in(before or build)
    return [
        LedgerEntry(character=character, stored_ability=ABILITY.dump(gift), reason="Granted before it joined")
        for gift in gifts_in(build)
        if gift.id not in recorded or gift not in unchanged
    ]


def record_gifts(character: Character, build: Build, before: Build | None = None) -> None:
    LedgerEntry.objects.bulk_create(entries_for_gifts(character, character.ledger.all(), build, before))


def _with_requests(character: Character, build: Build, states: Collection[str]) -> Build:
    requested = sum(entry.points for entry in character.ledger.filter(campaign=character.campaign, state__in=states))
    return replace(build, experience=min(MAX_LEVELS, build.experience + requested))


def with_requested_experience(character: Character, build: Build, states: Collection[str] = (State.ASKED,)) -> Build:
    """Its companions' too."""
    rows = rows_of(character.keeper, build)

    def with_its_requests(each: Companion) -> Companion:
        return replace(each, build=_with_requests(rows[each.id], each.build, states))

    return throughout(_with_requests(character, build, states), lambda each: with_each(each, with_its_requests))


def keepers_asking(keepers: list[Character], states: Collection[str] = (State.ASKED,)) -> set[int]:
    """The keys of those who have such a request for experience, or whose companions do."""
    asked = ledger_entries_of(keepers).filter(state__in=states)
    return set(asked.values_list(Coalesce("character__companion__keeper", "character"), flat=True))


def _with_gifts(ability: Ability, gifts: Mapping[str, Ability], catalogue: Catalogue) -> Ability:
    """Each is judged alone, since outside a campaign a gift is free whatever holds it."""
    (judged,) = with_grants((ability,), gifts, (), catalogue)
    if judged.granted:
        return judged
    return replace(ability, members=tuple(_with_gifts(member, gifts, catalogue) for member in ability.members))


def with_earlier_gifts(character: Character, build: Build, ledger: list[LedgerEntry], catalogue: Catalogue) -> Build:
    """A leaving character's Build, with the gifts that did not count in its campaign."""
    earlier = (each for each in ledger if each.state == State.COUNTS and each.campaign_id != character.campaign_id)
    gifts = {entry.ability.id: entry.ability for entry in earlier if entry.ability}
    return replace(build, abilities=tuple(_with_gifts(ability, gifts, catalogue) for ability in build.abilities))
