from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib import messages
from django.http import HttpRequest

from rules.core.fields import RefusedError

_MOST_REMARKS = 20


def sentence(cause: RefusedError) -> str:
    text = str(cause)
    return text[:1].upper() + text[1:].rstrip(".") + "."


def show_remarks(request: HttpRequest, remarks: tuple[str, ...]) -> None:
    for remark in remarks[:_MOST_REMARKS]:
        messages.warning(request, remark[:300])
    if len(remarks) > _MOST_REMARKS:
        messages.warning(request, f"And {len(remarks) - _MOST_REMARKS:,} more remarks.")


@contextmanager
def reporting(request: HttpRequest, success: str = "") -> Iterator[None]:
    """Says what came of an action on a page that the view chooses, which may not be the form's."""
    try:
        yield
    except RefusedError as cause:
        messages.error(request, sentence(cause))
    else:
        if success:
            messages.success(request, success)
