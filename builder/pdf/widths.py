"""How wide text prints. Told this, typst sets a table's cell once, not three times to find its column and row."""

from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path

from PIL import ImageFont

UNKNOWN = 100.0  # ems, more than any line, which leaves the row for typst to measure
_UNITS = 1000
_FOR_KERNING = 1.02
# Latin, Greek, Cyrillic and punctuation. Other letters may come from a system's font, of any width.
_OURS = ((0x20, 0x7F), (0xA0, 0x180), (0x391, 0x3CF), (0x400, 0x460), (0x2013, 0x2027))


@cache
def _letters() -> dict[str, float]:
    """In the widest face of the tables."""
    font = ImageFont.truetype(Path(__file__).parent / "fonts" / "SourceSans3-Semibold.otf", _UNITS)
    letters = [chr(code) for first, past in _OURS for code in range(first, past)]
    return {each: font.getlength(each) * _FOR_KERNING / _UNITS for each in letters}


def ems(text: str) -> float:
    """No less than its width on one line."""
    try:
        return sum(map(_letters().__getitem__, text))
    except KeyError:
        return UNKNOWN


def sized(rows: Iterable[Sequence[object]], widths: Iterable[Sequence[float]]) -> dict[str, object]:
    """What `ledger` in the layouts takes."""
    rounded = [[round(width, 2) for width in row] for row in widths]
    return {"rows": list(rows), "ems": rounded, "widest": [max(column) for column in zip(*rounded, strict=True)]}


def ledger(rows: Iterable[Sequence[str]]) -> dict[str, object]:
    listed = list(rows)
    return sized(listed, ([ems(cell) for cell in row] for row in listed))
