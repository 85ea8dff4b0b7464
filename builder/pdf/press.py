"""Turns a folder of layouts into a PDF. As a script, it takes the layout's path."""

import sys
from functools import cache
from pathlib import Path

import typst

_EMPTY_RUNS = 5  # so that a PDF outlasts one more, and the fonts that each uses stay


@cache
def _fonts() -> typst.Fonts:
    """Ours, typst's own and the system's, found once."""
    return typst.Fonts(font_paths=[Path(__file__).parent / "fonts"])


def pressed(layout: Path) -> bytes:
    return typst.compile(layout, root=layout.parent, font_paths=_fonts())


def age_cache() -> None:
    """typst keeps all that it works out for ten runs, and has no setting for it. Empty runs count among the ten."""
    for _ in range(_EMPTY_RUNS):
        typst.compile(b"", font_paths=_fonts())


if __name__ == "__main__":
    sys.stdout.buffer.write(pressed(Path(sys.argv[1])))
