from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib import messages
from django.http import HttpRequest

from builder.forms.fields import MAX_NOTE
from rules.core.fields import RefusedError, printable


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


def typed(request: HttpRequest, name: str) -> str:
    text = printable(request.POST.get(name, "")).strip()
    if len(text) > MAX_NOTE:
        raise RefusedError(f"That is longer than {MAX_NOTE:,} characters. Shorten it and send it again.")
    return text
