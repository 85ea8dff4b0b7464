"""From the bytes of a user's file to its text."""

from json import detect_encoding

from bs4 import UnicodeDammit

from rules.core.fields import MAX_UPLOAD, RefusedError, printable

_OTHER_FILES = {
    b"%PDF": "it is a PDF, not a character file",
    b"PK\x03\x04": "it is a ZIP archive: unpack it, and choose the files in it",
    b"\x89PNG": "it is a picture, not a character file",
    b"\xff\xd8\xff": "it is a picture, not a character file",
}


def _check_upload(data: bytes) -> None:
    """`data` need hold only one byte more than the limit."""
    if len(data) > MAX_UPLOAD:
        raise RefusedError(f"it is larger than {MAX_UPLOAD // 2**20} MB")
    for start, cause in _OTHER_FILES.items():
        if data.startswith(start):
            raise RefusedError(cause)


def decoded(data: bytes) -> str:
    """Every kind of file becomes text here. Encodings are tried in order, since guessing by content misreads some."""
    if not data:
        return ""
    text = UnicodeDammit(data, user_encodings=[detect_encoding(data), "windows-1252"])
    known = (
        str(text.original_encoding).startswith(("utf-", "windows-1252")) and not text.contains_replacement_characters
    )
    if text.unicode_markup is None or not known or "\0" in text.unicode_markup[:100]:
        raise RefusedError(
            "it is truncated, or is not text in UTF-8, UTF-16 or Windows' Western encoding: save it again as UTF-8"
        )
    return text.unicode_markup


def text_of(data: bytes) -> str:
    """The text of an uploaded XML or JSON file, without the stray characters that would stop its parser."""
    _check_upload(data)
    if text := printable(decoded(data)).lstrip("\ufeff").strip():
        return text
    raise RefusedError("it is empty")
