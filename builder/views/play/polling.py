"""Stamps that tell a poll, in one query, whether its page would be any different."""

from typing import Any

from django.db.models import Exists, F, Func, OuterRef, Q, Subquery
from django.utils.crypto import salted_hmac

from builder.models import Character, Companion, Membership, Revision
from builder.queries.access import Request, entrusted_to, visible

_OF_THE_TABLE = (
    "campaign__table__version",
    "campaign__table__public_version",
    "campaign__stored_rules",
    "edits",
    "approvals",
)
_GONE = "gone"  # the stamp of a page that this person cannot open
_SEEN_BY_PLAYERS = (Character.Kind.PLAYER, Character.Kind.PROPERTY)


def _stamp(found: tuple[Any, ...] | None) -> str:
    """A hash that changes whenever the page would. A player's ignores changes that only the GM can see."""
    if found is None:
        return _GONE
    gm, version, public_version, *rest = found
    return salted_hmac("table", repr((gm, (version if gm else public_version) or 0, rest))).hexdigest()[:16]


def _sheets(request: Request) -> dict[str, Subquery]:
    """Sums that move when a sheet in the campaign does. A player's leave out the NPCs."""
    gm = Q(campaign__in=Membership.objects.filter(user=request.user, is_gm=True).values("campaign"))
    seen = Character.objects.filter(gm | Q(kind__in=_SEEN_BY_PLAYERS), campaign=OuterRef("campaign"))
    approved = Revision.objects.filter(campaign=OuterRef("campaign"), state=Revision.State.APPROVED)
    return {
        "edits": Subquery(seen.order_by().values(total=Func(F("version"), function="SUM"))),
        "approvals": Subquery(approved.order_by().values(total=Func(F("pk"), function="COUNT"))),
    }


def table_stamp(request: Request, pk: int) -> str:
    member = Membership.objects.filter(user=request.user, campaign=pk).annotate(**_sheets(request))
    return _stamp(member.values_list("is_gm", *_OF_THE_TABLE).first())


def play_stamp(request: Request, pk: int) -> str:
    runs = Membership.objects.filter(campaign=OuterRef("campaign"), user=request.user, is_gm=True)
    theirs = Q(pk__in=visible(request.user).values("pk")) | Q(pk__in=entrusted_to(request.user).values("pk"))
    itself_or_keeper = Q(pk=pk) | Q(pk__in=Companion.objects.filter(pk=pk).values("keeper"))
    character = Character.objects.filter(theirs, itself_or_keeper).annotate(gm=Exists(runs), **_sheets(request))
    return _stamp(character.values_list("gm", *_OF_THE_TABLE, "version", "table__version").first())


def is_unchanged(request: Request, seen: str) -> bool:
    return seen != _GONE and request.GET.get("seen") == seen
