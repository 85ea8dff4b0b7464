"""JSON that names its format and its version."""

import json
from typing import Any, TypeVar

from pydantic import ValidationError

from rules.catalogue.validation import refusal
from rules.core.fields import RefusedError
from rules.core.stored import VERSION, Stored
from rules.core.uploads import text_of

T = TypeVar("T")

_TOO_DEEP = "its JSON nests too deep"


def document_of(data: bytes, name: str, what: str) -> tuple[int, dict[str, Any]]:
    """The version of a file of that format, and the rest of its JSON."""
    text = text_of(data)
    try:
        document = json.loads(text)
    except RecursionError:
        raise RefusedError(_TOO_DEEP) from None
    except ValueError as error:
        raise RefusedError(f"it is damaged, is cut short or is not JSON ({error})") from None
    if not isinstance(document, dict) or document.pop("format", None) != name:
        raise RefusedError(f'it is JSON, but not a Narosia {what}: it lacks "format": "{name}"')
    version = document.pop("version", None)
    for known in range(1, VERSION + 1):
        if version in (known, str(known)):
            return known, document
    raise RefusedError(f"it has format version {version!r:.20}, and this program reads up to version {VERSION}")


def validated(kind: Stored[T], document: object, version: int) -> T:
    try:
        if isinstance(document, dict):
            document = kind.upgraded(document, version)
        return kind.adapter.validate_json(json.dumps(document))
    except ValidationError as error:
        raise refusal(error) from None
    except RecursionError:
        raise RefusedError(_TOO_DEEP) from None
