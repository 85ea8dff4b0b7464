"""Telling people what has happened: on their home page, and by email."""

from collections.abc import Iterable
from datetime import datetime

from django.db.models import Q, QuerySet

from builder.accounts import mail
from builder.models import Character, Notice, User


def gms_of(character: Character) -> QuerySet[User]:
    """The GMs of its campaign, except its own player."""
    gms = User.objects.filter(memberships__campaign=character.campaign_id, memberships__is_gm=True)
    return gms.exclude(pk=character.owner_id)


def tell(
    people: Iterable[User], text: str, path: str = "", *, about: Character | None = None, detail: str = ""
) -> None:
    """`detail` goes only into the email, since the page at `path` shows it."""
    people = list(people)
    Notice.objects.filter(user__in=people, character=about, text=text, path=path).delete()
    Notice.objects.bulk_create(Notice(user=person, character=about, text=text, path=path) for person in people)
    mail.send(people, text, path, detail)


def tell_player(character: Character, gm: User, text: str, path: str, detail: str = "") -> None:
    if character.answers_to_a_gm and character.owner_id != gm.pk:
        tell([character.owner], text, path, about=character, detail=detail)


def forget_notices(*characters: Character) -> None:
    """Those about them or their companions, whose pages some who were told can no longer open."""
    Notice.objects.filter(Q(character__in=characters) | Q(character__companion__keeper__in=characters)).delete()


def clear_notices(user: User, until: datetime) -> None:
    user.notices.filter(at__lte=until).delete()


def mark_read(user: User, path: str) -> None:
    """Delete the user's notices about one page."""
    notices = user.notices.filter(path=path)
    if notices.exists():  # reading a page should not queue for SQLite's one writer
        notices.delete()
