"""Email, where SMTP is configured. It goes out after the commit and on its own thread, so no action waits on it."""

import logging
import threading
from collections.abc import Iterable
from textwrap import shorten

from django.conf import settings
from django.core.mail import EmailMessage, get_connection
from django.db import transaction

from builder.models import User

_log = logging.getLogger(__name__)
THREAD_NAME = "mail"


def send(people: Iterable[User], text: str, path: str = "", detail: str = "") -> None:
    if not settings.EMAIL_HOST:
        return
    # The site's address comes from the settings, because whoever sends a request chooses its Host header.
    link = settings.SITE_URL + (path or "/") if settings.SITE_URL else ""
    ending = "To stop these messages, remove your email address from your Narosia account."
    body = "\n\n".join(part for part in (text, detail, link, ending) if part)
    _post(people, text, body)


def can_send_links() -> bool:
    return bool(settings.EMAIL_HOST and settings.SITE_URL)


def send_reset(person: User, path: str) -> None:
    asked = f"Choose a new password for {person}."
    ending = "It works once, within a day. If you did not ask for it, do nothing: your password is unchanged."
    _post([person], asked, f"{asked}\n\n{settings.SITE_URL}{path}\n\n{ending}")


def _post(people: Iterable[User], headline: str, body: str) -> None:
    subject = shorten(f"Narosia: {headline}", 150, placeholder="…")
    if letters := [EmailMessage(subject, body, to=[person.email]) for person in people if person.email]:
        thread = threading.Thread(target=_deliver, args=[letters], name=THREAD_NAME, daemon=True)
        transaction.on_commit(thread.start, robust=True)


def _deliver(letters: list[EmailMessage]) -> None:
    # One at a time, so that a refused address does not stop the others.
    for letter in letters:
        try:
            get_connection().send_messages([letter])
        except (OSError, ValueError) as error:
            _log.warning("Mail to %s was not sent: %s", letter.to[0], error)
