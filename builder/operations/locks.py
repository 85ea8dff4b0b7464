"""Locks. A campaign is always taken before its characters, and characters in the order of their keys."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from django.db import Error, connection, transaction
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404

from builder.models import Campaign, Character, Companion
from builder.queries.by_key import character_or_404
from rules.core.fields import RefusedError

Basis = TypeVar("Basis")
Result = TypeVar("Result")


class AccountBusyError(Exception):
    pass


def before_locking(work: Callable[[Basis], Result], basis: Basis) -> Callable[[Basis], Result]:
    """Does long work now, since on SQLite a lock stops everyone's writes. `work` must write nothing.

    Call what it returns under the lock, with the basis as it then is. The work is done again only if that differs.
    """
    outcome: Result | RefusedError | KeyError
    try:
        outcome = work(basis)
    except (RefusedError, KeyError) as cause:  # with no lock, what one read names may be missing from another
        outcome = cause

    def under_lock(current: Basis) -> Result:
        if current != basis:
            return work(current)
        if isinstance(outcome, (RefusedError, KeyError)):
            raise outcome
        return outcome

    return under_lock


def _found(campaigns: QuerySet[Campaign]) -> Campaign:
    if (campaign := campaigns.first()) is None:
        raise RefusedError("That campaign has just been deleted.")
    return campaign


def read_again(campaign: Campaign) -> Campaign:
    """For work before the lock. Older rules may lack a house entry that a character has since bought."""
    return _found(Campaign.objects.filter(pk=campaign.pk))


@contextmanager
def locked_campaign(campaign: Campaign) -> Iterator[Campaign]:
    """The campaign as it is now, locked against other changes to its rules and its people."""
    with transaction.atomic():
        # `no_key` lets a request that has locked one of its characters add rows that refer to the campaign.
        yield _found(Campaign.objects.select_for_update(no_key=True).filter(pk=campaign.pk))


@contextmanager
def locked_in_campaign(character: Character) -> Iterator[Character]:
    """The character as it is now, if it is still in the campaign where the access check found it."""
    with locked(character) as current:
        if current.campaign_id is None or current.campaign_id != character.campaign_id or current.deleted_at:
            raise RefusedError(f"{current} is not in the campaign.")
        yield current


@contextmanager
def locked(character: Character) -> Iterator[Character]:
    """The character as it is now, locked against every other write to it. A companion's lock is its keeper's.

    One that has been deleted for good since the access check is a 404, as it would now be there.
    """
    with transaction.atomic():
        if character.kind != Character.Kind.COMPANION:
            yield character_or_404(character.pk, lock=True)
            return
        keeper = character_or_404(get_object_or_404(Companion, pk=character.pk).keeper_id, lock=True)
        companion = get_object_or_404(Companion.objects.select_related("campaign"), pk=character.pk)
        companion.keeper = keeper
        yield companion


def lock_characters(characters: QuerySet[Character]) -> list[Character]:
    """As `locked` does, in one query and until the caller's transaction ends."""
    return list(characters.select_for_update(no_key=True).order_by("pk"))


@contextmanager
def locked_for_heavy_work(account: int) -> Iterator[None]:
    """Among all the servers of one PostgreSQL. It does not wait, and it stops no write.

    The lock is the connection's, so it ends with a killed server or a restart of the database.
    """
    if connection.vendor != "postgresql":
        yield
        return
    with connection.cursor() as cursor:
        # Otherwise PostgreSQL takes two hours to notice that a server's machine has gone.
        cursor.execute("SET tcp_keepalives_idle = 30; SET tcp_keepalives_interval = 10")
        cursor.execute("SELECT pg_try_advisory_lock(%s)", [account])
        if not cursor.fetchone()[0]:
            raise AccountBusyError
    try:
        yield
    finally:
        try:
            with connection.cursor() as cursor:
                cursor.execute("SELECT pg_advisory_unlock(%s)", [account])
        except Error:
            connection.close()  # or later requests would use it, still locked
