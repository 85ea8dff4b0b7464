from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib import messages
from django.http import HttpRequest

from rules.core.fields import RefusedError


def sentence(cause: RefusedError) -> str:
    text = str(cause)
    return text[:1].upper() + text[1:].rstrip(".") + "."


@contextmanager
def reporting(request: HttpRequest, success: str) -> Iterator[None]:
    """Says on the next page what came of an action."""
    try:
        yield
    except RefusedError as cause:
        messages.error(request, sentence(cause))
    else:
        messages.success(request, success)
