"""Characters leave a campaign, hundreds at once if it is deleted. Their new drafts are worked out before the lock."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from typing import Any

from django.db.models import Q

from builder.models import (
    Campaign,
    Character,
    Companion,
    JournalEntry,
    LedgerEntry,
    PartyProperty,
    PasteWorkbench,
    Revision,
    User,
)
from builder.models.workbenches import as_subclass
from builder.operations.earlier_awards import (
    UNCOUNTED,
    entries_for_gifts,
    keepers_asking,
    ledger_entries_of,
    with_earlier_gifts,
    with_requested_experience,
)
from builder.operations.locks import before_locking, lock_characters, read_again
from builder.operations.notices import forget_notices
from builder.operations.pastes import carry_workbench
from builder.operations.waivers import end_every_waiver
from builder.queries.drafts import Ledgers
from builder.queries.party_property import funds_of
from builder.storage.ability_rows import prepare_rows
from builder.storage.rows import Draft, load_drafts, store
from rules.build.shares import without_shares
from rules.campaign import CampaignRules
from rules.campaign.presets import without_limits
from rules.core.progress import with_progress
from rules.costs.party_property import Funds
from rules.formats.carrying import only_used

# Takes the locked campaign, the characters and who releases them. Returns their new drafts, by pk.
Release = Callable[[Campaign, list[Character], User], dict[int, Draft]]


@dataclass(frozen=True)
class _Basis:
    """All that the new drafts depend on."""

    characters: list[Character]
    versions: list[tuple[int, datetime]]
    rules: CampaignRules
    library_stamp: str
    ledger: list[tuple[Any, ...]]
    funds: dict[int, Funds]


@dataclass(frozen=True)
class _Departure:
    stored: Draft
    rules_in_force: CampaignRules
    own: Draft
    new_entries: list[LedgerEntry]


def prepare_release(campaign: Campaign, characters: Iterable[Character]) -> Release:
    """Call what it returns under the campaign's lock, once the characters have been taken from the table.

    The campaign's costs, awards and gifts become each one's own, beside the experience and gifts that it brought.
    """
    return partial(_release, before_locking(_departures, _basis(read_again(campaign), characters)))


def _basis(campaign: Campaign, characters: Iterable[Character]) -> _Basis:
    characters = sorted(characters, key=lambda each: each.pk)
    for character in characters:
        character.campaign = campaign
    party_property = [each for each in characters if each.is_party_property]
    return _Basis(
        characters=characters,
        versions=[(each.version, each.changed_at) for each in characters],
        rules=campaign.rules,
        library_stamp=campaign.library_stamp,
        ledger=list(ledger_entries_of(characters).values_list("pk", "campaign", "state", "points", "stored_ability")),
        funds=funds_of(party_property) if party_property else {},
    )


def _departures(basis: _Basis) -> dict[int, _Departure]:
    drafts, ledgers = load_drafts(basis.characters), Ledgers(basis.characters)
    asking = keepers_asking(basis.characters, UNCOUNTED)
    gifts: dict[int, list[LedgerEntry]] = defaultdict(list)
    for entry in LedgerEntry.objects.filter(character__in=basis.characters, stored_ability__isnull=False):
        gifts[entry.character_id].append(entry)
    departures = {}
    for character in with_progress(basis.characters, "Preparing character"):
        stored, recorded = drafts[character.pk], gifts[character.pk]
        in_force = ledgers.apply_to(character, stored)
        build = in_force.build
        if character.pk in asking:
            build = with_requested_experience(character, build, UNCOUNTED)
        new_entries = entries_for_gifts(character, recorded, stored.build)  # 0.2.0 did not record them on joining
        build = without_shares(with_earlier_gifts(character, build, [*recorded, *new_entries], basis.rules.ruleset))
        prepare_rows(build, stored.build)
        own = Draft(build, without_limits(only_used(in_force.rules, build)))
        departures[character.pk] = _Departure(stored, in_force.rules, own, new_entries)
    return departures


def _release(
    departures_for: Callable[[_Basis], dict[int, _Departure]], campaign: Campaign, leaving: list[Character], by: User
) -> dict[int, Draft]:
    characters = lock_characters(Character.objects.filter(pk__in=[each.pk for each in leaving]))
    departures = departures_for(_basis(campaign, characters))
    end_every_waiver(campaign, characters)
    LedgerEntry.objects.bulk_create(entry for each in departures.values() for entry in each.new_entries)
    # One that rejoins requests this experience again, so these entries would count twice.
    ledger_entries_of(characters).filter(campaign=campaign, state__in=UNCOUNTED).delete()
    waiting = Revision.objects.filter(character__in=characters, state=Revision.State.WAITING)
    waiting.update(state=Revision.State.WITHDRAWN)
    forget_notices(*characters)
    _close_journals(campaign, characters, by)
    PartyProperty.objects.filter(sheet__in=characters).delete()
    Companion.objects.filter(keeper__in=characters).update(campaign=None)
    Character.objects.filter(pk__in=departures).update(campaign=None, kind=Character.Kind.PLAYER, gm_editor=None)
    for character in characters:
        character.campaign = None  # which the rows of its companions repeat
        store(character, departures[character.pk].stored, departures[character.pk].own)
    _carry_workbenches(departures)
    return {pk: each.own for pk, each in departures.items()}


def _close_journals(campaign: Campaign, characters: list[Character], by: User) -> None:
    """Their edits hold gifts as the campaign saw them, so undoing one now would turn a gift into a purchase."""
    settled = JournalEntry.State.SETTLED
    JournalEntry.objects.filter(character__in=characters).exclude(state=settled).update(state=settled)
    JournalEntry.objects.bulk_create(
        JournalEntry(character=each, user=by, what=f"Left {campaign}", state=settled) for each in characters
    )


def _carry_workbenches(departures: dict[int, _Departure]) -> None:
    theirs = Q(pasted_for__in=departures) | Q(pasted_for__companion__keeper__in=departures)
    for workbench in PasteWorkbench.objects.filter(theirs).select_related("pasted_for").order_by("pk"):
        departure = departures[as_subclass(workbench.pasted_for).keeper.pk]
        carry_workbench(workbench.pasted_for, departure.rules_in_force, departure.own.rules)
