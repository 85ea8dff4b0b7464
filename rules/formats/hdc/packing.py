"""The record's JSON as it stands in a note: compressed, since people see that note in other programs."""

import base64
import zlib

from rules.core.fields import MAX_UPLOAD, RefusedError

_WORD = 60  # characters between spaces, so that the note wraps
_DAMAGED = "it has been changed or cut short"


def packed(text: str) -> str:
    letters = base64.b64encode(zlib.compress(text.encode(), level=9)).decode()
    return " ".join(letters[start : start + _WORD] for start in range(0, len(letters), _WORD))


def unpacked(letters: str) -> bytes:
    unpacker = zlib.decompressobj()
    try:
        data = unpacker.decompress(base64.b64decode(letters), MAX_UPLOAD + 1)
    except (ValueError, zlib.error):
        raise RefusedError(_DAMAGED) from None
    if len(data) > MAX_UPLOAD:
        raise RefusedError(f"it unpacks to more than {MAX_UPLOAD // 2**20} MB")
    if not unpacker.eof:
        raise RefusedError(_DAMAGED)
    return data
