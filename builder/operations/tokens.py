"""A request's token ensures that it is applied only once, however often it is sent.

The editor's tokens are `window.number`, and count up in each window, so one that arrives late is recognised too.
"""

import re
from hashlib import sha256

from builder.models import Character

_NUMBERED = re.compile(r"(\w+)\.([0-9]+)")
_WINDOWS_KEPT = 20


def token_for(page_token: str, *sent: str) -> str:
    """A token for this text from this page, so that different text from the same page is not taken for a duplicate."""
    return sha256(ascii((page_token, sent)).encode()).hexdigest()[:40] if page_token else ""


def is_duplicate(character: Character, token: str) -> bool:
    if numbered := _NUMBERED.fullmatch(token):
        latest = dict(character.latest_requests).get(numbered[1])
        if latest is not None:
            return bool(int(numbered[2]) <= latest)
    return bool(token) and character.journal.filter(token=token).exists()


def record_token(character: Character, token: str) -> None:
    """The caller holds the character's lock, and saves it."""
    if numbered := _NUMBERED.fullmatch(token):
        others = [each for each in character.latest_requests if each[0] != numbered[1]]
        character.latest_requests = [[numbered[1], int(numbered[2])], *others][:_WINDOWS_KEPT]
