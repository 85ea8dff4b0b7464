"""How wide text prints. Told this, typst sets a table's cell once, not three times to find its column and row."""

from collections.abc import Iterable, Sequence
from functools import cache
from math import ceil
from pathlib import Path
from typing import Literal

from PIL import ImageFont

Face = Literal["Regular", "Semibold"]

UNKNOWN = 100.0  # ems, more than any line, which leaves the row for typst to measure
_UNITS = 1000
_FOR_KERNING = 1.02
# The letters of our font: Latin, Greek, Cyrillic and punctuation. Others come from a system's font, of any width.
_LETTERS_IN_FONT = ((0x20, 0x7F), (0xA0, 0x180), (0x391, 0x3CF), (0x400, 0x460), (0x2013, 0x2027))


@cache
def _letters(face: Face) -> dict[str, int]:
    font = ImageFont.truetype(Path(__file__).parent / "fonts" / f"SourceSans3-{face}.otf", _UNITS)
    letters = [chr(code) for first, past in _LETTERS_IN_FONT for code in range(first, past)]
    return {each: ceil(font.getlength(each) * _FOR_KERNING) for each in letters}


def ems(text: str, face: Face = "Semibold") -> float:
    """No less than its width on one line. Semibold is the wider face."""
    try:
        return sum(map(_letters(face).__getitem__, text)) / _UNITS
    except KeyError:
        return UNKNOWN


def with_widths(rows: Sequence[Sequence[object]], widths: Sequence[Sequence[float]]) -> dict[str, object]:
    """What `sized-table` in `tables.typ` takes."""
    return {"rows": rows, "ems": widths, "widest": [max(column) for column in zip(*widths, strict=True)]}


def sized_table(rows: Iterable[Sequence[str]]) -> dict[str, object]:
    listed = list(rows)
    return with_widths(listed, [[ems(cell) for cell in row] for row in listed])
